"""What a property written in Python works with, and how its code is called."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Protocol

from aurora_tui.errors import InputError
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen import Screen

Given = str | int | Decimal
SLIPS = (
    ArithmeticError,
    AttributeError,
    ImportError,
    LookupError,
    NameError,
    OSError,
    RuntimeError,
    StopIteration,
    SystemExit,
    TypeError,
    ValueError,
    LineError,
)
"""Mistakes in code, as against the exceptions with which a run unwinds a check."""


class Tester(Protocol):
    """Lines and selectors are written as in TOML. Keyword arguments become `$names`."""

    @property
    def screen(self) -> Screen: ...

    @property
    def random(self) -> Random:
        """Make every random choice with this, so that a seed repeats the check."""

    def do(self, step: str, /, **names: Given) -> None: ...

    def holds(self, condition: str, /, **names: Given) -> bool: ...

    def text(self, selector: str, /, **names: Given) -> str: ...

    def texts(self, selector: str, /, **names: Given) -> list[str]: ...

    def number(self, selector: str, /, **names: Given) -> Decimal: ...

    def count(self, selector: str, /, **names: Given) -> int: ...


@dataclass(frozen=True)
class Code:
    body: Callable[[Tester], None]
    when: Callable[[Screen], bool] | None = None

    @property
    def path(self) -> Path:
        return Path(self.body.__code__.co_filename)

    def applies(self, screen: Screen) -> bool:
        with blaming(self.path):
            return self.when is None or self.when(screen)

    def run(self, tester: Tester) -> None:
        with blaming(self.path):
            self.body(tester)


@contextmanager
def blaming(path: Path, mistakes: tuple[type[BaseException], ...] = SLIPS) -> Iterator[None]:
    """Tell a mistake in a tester's code by its line."""
    try:
        yield
    except SyntaxError as error:
        raise InputError.at(path, f"this is not valid Python ({error.msg})", error.lineno) from None
    except mistakes as error:
        cause = str(error) if isinstance(error, LineError) else f"{type(error).__name__}: {error}"
        frame = frame_in(path, error)
        raise InputError.at(path, cause, frame.lineno if frame else None) from None


def frame_in(path: Path, error: BaseException) -> traceback.FrameSummary | None:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if Path(frame.filename) == path), None)

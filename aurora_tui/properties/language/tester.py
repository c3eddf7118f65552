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
CODE_MISTAKES = (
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
"""The exceptions that mean a mistake in a tester's code, unlike those with which a run unwinds a check."""


class Tester(Protocol):
    """The app, as a property in Python drives and reads it.

    Lines and selectors are written as in TOML. Keyword arguments become `$names`.
    """

    @property
    def screen(self) -> Screen:
        """The screen now, once it has settled."""

    @property
    def random(self) -> Random:
        """The source to use for every random choice, so that a seed repeats the check."""

    def do(self, step: str, /, **names: Given) -> None:
        """Carry out a step, such as `tap #save`."""

    def holds(self, condition: str, /, **names: Given) -> bool:
        """Whether a condition holds."""

    def text(self, selector: str, /, **names: Given) -> str:
        """The text of the first widget that matches."""

    def texts(self, selector: str, /, **names: Given) -> list[str]:
        """The texts of all the widgets that match."""

    def number(self, selector: str, /, **names: Given) -> Decimal:
        """The first number that the first matching widget shows."""

    def count(self, selector: str, /, **names: Given) -> int:
        """The number of widgets that match."""


@dataclass(frozen=True)
class Code:
    """The functions of a property that is written in Python."""

    body: Callable[[Tester], None]
    when: Callable[[Screen], bool] | None = None

    @property
    def path(self) -> Path:
        """The file that defines them."""
        return Path(self.body.__code__.co_filename)

    def applies(self, screen: Screen) -> bool:
        """Whether the `when` function, if there is one, accepts a screen."""
        with blaming(self.path):
            return self.when is None or self.when(screen)

    def run(self, tester: Tester) -> None:
        """Call the property's function."""
        with blaming(self.path):
            self.body(tester)


@contextmanager
def blaming(path: Path, mistakes: tuple[type[BaseException], ...] = CODE_MISTAKES) -> Iterator[None]:
    """Turn a mistake in a tester's code into an `InputError` that names its file and line."""
    try:
        yield
    except SyntaxError as error:
        raise InputError.at(path, f"this is not valid Python ({error.msg})", error.lineno) from None
    except mistakes as error:
        cause = str(error) if isinstance(error, LineError) else f"{type(error).__name__}: {error}"
        frame = frame_in(path, error)
        raise InputError.at(path, cause, frame.lineno if frame else None) from None


def frame_in(path: Path, error: BaseException) -> traceback.FrameSummary | None:
    """The innermost frame of an error's traceback that lies in a file, or None."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if Path(frame.filename) == path), None)

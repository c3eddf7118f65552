"""Values of a TOML file that know where they were written, so that an error can say."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Self, TypeVar

from aurora_tui.errors import InputError
from aurora_tui.screen.reading import MEGABYTE, read_text
from aurora_tui.workspace.lines import TOKEN, Place, locate

SYNTAX_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number", list: "a list", dict: "a table"}
LISTED_CHOICES = 12
FENCE = re.compile(r"\A```\w*|^```(?=\s*\Z)", re.MULTILINE)
BACKSLASHES = "put text with backslashes in single quotes"
SLIPS = {
    r"(^|[=\[])\s*'[^']*\w'\w": "a line with an apostrophe goes in three quotes: '''…'''",
    r'(^|[=\[])\s*"[^"]*"\w': "put the line in single quotes, since it holds double ones",
    r"""^\s*['"]""": "end each line of a list with a comma",
}

T = TypeVar("T")


@dataclass(frozen=True)
class Node:
    value: object
    path: Path
    source: str
    place: Place = ()

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(read_text(path, MEGABYTE), path)

    @classmethod
    def parse(cls, source: str, path: Path) -> Self:
        try:
            return cls(tomllib.loads(source), path, source)
        except tomllib.TOMLDecodeError as error:
            if (tidy := _tidied(source)) != source:
                return cls.parse(tidy, path)
            parts = SYNTAX_ERROR.fullmatch(str(error))
            line = int(parts[2]) if parts and parts[2] else source.rstrip().count("\n") + 1
            cause = f"this is not valid TOML ({parts[1] if parts else error})"
            raise InputError.at(path, cause + _advice(source.split("\n")[line - 1], cause), line) from None
        except (RecursionError, ValueError):
            raise InputError.at(path, "a value is too long or nested too deeply") from None

    def error(self, cause: str) -> InputError:
        return InputError.at(self.path, cause, locate(self.source).get(self.place))

    def of_kind(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            key = next(key for key in reversed(self.place) if isinstance(key, str))
            subject = key if self.place[-1] == key else f"each item of {key}"
            raise self.error(f"{subject} must be {KINDS[kind]}")
        return self.value

    def table(self, allowed: Collection[str] | None = None) -> dict[str, Self]:
        entries = {key: self._child(key, value) for key, value in self.of_kind(dict).items()}
        for key, entry in entries.items():
            if allowed is not None:
                entry.check(key, "key", allowed)
        return entries

    def items(self) -> list[Self]:
        """A lone text counts as a list of one."""
        if isinstance(self.value, str):
            return [self]
        return [self._child(index, value) for index, value in enumerate(self.of_kind(list))]

    def check(self, name: str, kind: str, known: Collection[str]) -> str:
        if name in known:
            return name
        if close := get_close_matches(name, known, n=1):
            raise self.error(f"{name!r} is no {kind}; the nearest is {close[0]!r}")
        advice = f"; use {', '.join(known)}" if 0 < len(known) <= LISTED_CHOICES else ""
        raise self.error(f"{name!r} is no {kind}{advice}")

    def _child(self, key: str | int, value: object) -> Self:
        return replace(self, value=value, place=(*self.place, key))


def _tidied(source: str) -> str:
    """Without what copying from a web page or a chat adds, and with each line where it was."""
    source = FENCE.sub("", re.sub(r"\r(?!\n)", "\n", source))
    return re.sub(f"({TOKEN.pattern})|\xa0", lambda found: found[1] or " ", source, flags=re.DOTALL)


def _advice(line: str, cause: str) -> str:
    """For the slips that people make with quotes."""
    if "\\" in line and ("Unescaped" in cause or "hex value" in cause):
        return f"; {BACKSLASHES}"
    if "Unclosed array" not in cause and "Expected newline" not in cause:
        return ""
    return next((f"; {advice}" for slip, advice in SLIPS.items() if re.search(slip, line)), "")

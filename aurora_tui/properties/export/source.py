"""Pieces of Python source. A property's own words are always quoted, so they can never become code."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable
from textwrap import wrap

from aurora_tui.text import printable

WIDTH = 100
INDENT = "    "


class NoEquivalentError(Exception):
    """A construct cannot be exported. The message names it."""


def literal(text: str) -> str:
    """A text as a string literal, in double quotes unless that takes more escapes."""
    written = repr(text)
    return f'"{written[1:-1]}"' if '"' not in text else written


def comment(text: str) -> list[str]:
    """A text as wrapped comment lines."""
    return [f"# {line}" for line in wrap(printable(text), WIDTH)]


def docstring(text: str) -> str:
    """A text as a one-line docstring."""
    escaped = repr(" ".join(text.split()).replace("'", "\0"))[1:-1].replace("\\x00", "'").replace('"', '\\"')
    return f'"""{escaped}"""'


def identifier(name: str, taken: Collection[str]) -> str:
    """A name as a Python identifier that is no keyword or builtin, and is not `taken`."""
    word = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name)).strip("_")
    if not word.isidentifier():
        word = f"_{word}" if f"_{word}".isidentifier() else "unnamed"
    while word in taken or keyword.iskeyword(word) or hasattr(builtins, word):
        word += "_"
    return word


def indented(lines: Iterable[str]) -> list[str]:
    """Lines indented by one level."""
    return [INDENT + line if line else "" for line in lines]

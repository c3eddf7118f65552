"""The columns of the form values: what a heading means, which are secret, and the default of each."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, reduce
from operator import getitem
from typing import Any

from aurora_tui.workspace.paths import shipped_path

KEY_COLUMNS = ("app", "persona")
DEFAULT_VALUES = {
    "email": "tester@example.com",
    "username": "aurora_tester",
    "password": "Aurora#Test2024",
    "phone": "2025550143",
    "first_name": "Aurora",
    "last_name": "Tester",
    "full_name": "Aurora Tester",
    "street": "1 Example Street",
    "city": "Springfield",
    "state": "Massachusetts",
    "zip": "01101",
    "country": "United States",
    "birth_date": "1990-01-15",
    "age": "35",
    "pin": "2468",
    "search": "blue",
    "message": "This is a test",
}
STANDARD_COLUMNS = (*KEY_COLUMNS, *DEFAULT_VALUES)
DEFAULT_PHONE_IN_FULL = f"+1{DEFAULT_VALUES['phone']}"
"""The built-in phone number with its country's code."""
MIN_LETTERS_INSIDE_WORD = 6
"""From this length a secret's name counts inside a longer word too, as in `Benutzerpasswort`."""


def column_name(heading: str) -> str:
    """The column that a heading names: `First Name`, `first-name` and `FirstName` are all `first_name`."""
    name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
    return _standard_spellings().get(name.replace("_", ""), name)


def is_secret_column(column: str) -> bool:
    """Whether a column's name says, in any language of the shipped heuristics, that it holds a secret."""
    return keeps_spaces(column) or bool(_secret_names().search(_without_accents(column)))


def keeps_spaces(column: str) -> bool:
    """Whether the spaces around a column's cells are part of their values, as for `password`."""
    anywhere, as_word = (_phrases("sheet", "secrets", key) for key in ("anywhere", "as_word"))
    parts = re.findall(r"(?<![^_])[^\d_]+", column)
    return any(name in column for name in anywhere) or any(name in parts for name in as_word)


def standard_headings(cells: Iterable[str]) -> int:
    """How many standard columns a row names, which tells the header from titles and values."""
    return len({column_name(cell) for cell in cells}.intersection(STANDARD_COLUMNS))


@cache
def _shipped() -> dict[str, Any]:
    """The shipped heuristics file. A workspace's is not read, so that it cannot make a secret plain."""
    return tomllib.loads(shipped_path("heuristics.toml").read_text(encoding="utf-8"))


@cache
def _phrases(*keys: str) -> tuple[str, ...]:
    """The phrases of one entry of the shipped heuristics."""
    lines: Any = reduce(getitem, keys, _shipped())
    return tuple(phrase.strip() for line in lines for phrase in line.split(",") if phrase.strip())


@cache
def _standard_spellings() -> dict[str, str]:
    """The standard column of each heading, which is written without spaces or underscores."""
    spellings = {name.replace("_", ""): name for name in STANDARD_COLUMNS}
    for name in _shipped()["sheet"]["headings"]:
        spellings |= {heading.replace(" ", ""): name for heading in _phrases("sheet", "headings", name)}
    return spellings


@cache
def _secret_names() -> re.Pattern[str]:
    phrases = list(_phrases("sheet", "secrets", "translated"))
    for column in _phrases("sheet", "secrets", "columns"):
        phrases += _phrases("columns", column)
    return re.compile("|".join(map(_pattern_of, phrases)))


def _pattern_of(phrase: str) -> str:
    """A regular expression that finds a phrase in a column's name, however that is split into words."""
    letters = [letter for letter in _without_accents(phrase.casefold()) if letter.isalnum()]
    pattern = "_?".join(letters)
    if phrase.startswith("="):
        return f"^{pattern}$"
    is_unspaced_script = unicodedata.east_asian_width(letters[0]) == "W"
    if is_unspaced_script or len(letters) >= MIN_LETTERS_INSIDE_WORD:
        return pattern
    return rf"(?<![^\W\d_]){pattern}(?![^\W\d_])"


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))

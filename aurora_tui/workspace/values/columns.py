"""The columns of the form values: what a heading means, which are secret, and the default of each."""

import re
from collections.abc import Iterable
from functools import cache

from aurora_tui.built_in import shipped_phrases
from aurora_tui.secrecy.names import folded, is_secret_heading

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
CODE = "otp"
"""The column of the one-time code. It has no default, and is there only if the tester says how to get one."""
STANDARD_COLUMNS = (*KEY_COLUMNS, *DEFAULT_VALUES)
DEFAULT_PHONE_IN_FULL = f"+1{DEFAULT_VALUES['phone']}"
"""The built-in phone number with its country's code."""


def column_name(heading: str) -> str:
    """The column that a heading names: `First Name`, `first-name` and `FirstName` are all `first_name`."""
    name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
    return _standard_spellings().get(name.replace("_", ""), name)


def standard_column(column: str) -> str | None:
    """The standard column that a column is, or is named like in any language: `password` for `passwort`."""
    return column if column in DEFAULT_VALUES else _synonyms().get(folded(column))


def spoken_secret(column: str) -> str:
    """What a message calls the secret in a column."""
    return {"pin": "PIN", CODE: "one-time code"}.get(column, column)


def is_secret_column(column: str) -> bool:
    """Whether a column's name says, in any language of the shipped heuristics, that it holds a secret."""
    return keeps_spaces(column) or is_secret_heading(column)


def keeps_spaces(column: str) -> bool:
    """Whether the spaces around a column's cells are part of their values, as for `password`."""
    anywhere, as_word = (shipped_phrases("sheet", "secrets")[key] for key in ("anywhere", "as_word"))
    parts = re.findall(r"(?<![^_])[^\d_]+", column)
    return any(name in column for name in anywhere) or any(name in parts for name in as_word)


def standard_headings(cells: Iterable[str]) -> int:
    """How many standard columns a row names, which tells the header from titles and values."""
    return len({column_name(cell) for cell in cells}.intersection(STANDARD_COLUMNS))


@cache
def _standard_spellings() -> dict[str, str]:
    """The standard column of each heading, which is written without spaces or underscores."""
    spellings = {name.replace("_", ""): name for name in STANDARD_COLUMNS}
    for name, headings in shipped_phrases("sheet", "headings").items():
        spellings |= {heading.replace(" ", ""): name for heading in headings}
    return spellings


@cache
def _synonyms() -> dict[str, str]:
    return {
        folded(phrase): name for name, phrases in shipped_phrases("columns").items() for phrase in phrases
    }

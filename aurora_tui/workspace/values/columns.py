"""The columns of the form values: what a heading means, and the default of each."""

import re
from collections.abc import Iterable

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
SYNONYMS = {
    "app": ("package", "package_name"),
    "email": ("email_address",),
    "phone": ("phone_number", "telephone"),
    "first_name": ("given_name",),
    "last_name": ("surname", "family_name"),
    "street": ("street_address",),
    "zip": ("zip_code", "postcode", "postal_code"),
    "birth_date": ("date_of_birth", "birthday", "dob"),
}
"""As columns of their own, these would lose their fields to the standard column's default."""
SPELLINGS = {
    spelling.replace("_", ""): name
    for name in STANDARD_COLUMNS
    for spelling in (name, *SYNONYMS.get(name, ()))
}
SECRET_NAME = re.compile(
    r"pass(word|wd|code|phrase)|secret|token|(^|_)(pass|pwd|pin|otp|cvv|cvc|key)(_|\d|$)"
)


def column_name(heading: str) -> str:
    """`First Name`, `first-name` and `FirstName` are all `first_name`."""
    name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
    return SPELLINGS.get(name.replace("_", ""), name)


def is_secret_column(column: str) -> bool:
    return bool(SECRET_NAME.search(column))


def standard_headings(cells: Iterable[str]) -> int:
    """How many standard columns a row names, which tells the header from titles and values."""
    return len({column_name(cell) for cell in cells}.intersection(STANDARD_COLUMNS))

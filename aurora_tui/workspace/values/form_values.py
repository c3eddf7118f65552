"""The values that apply to one app and persona."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Self

from aurora_tui.errors import InputError
from aurora_tui.reading import well_formed
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.columns import DEFAULT_VALUES, KEY_COLUMNS, is_secret_column, keeps_spaces
from aurora_tui.workspace.values.sheet import ValueSheet

VARIABLE = re.compile(r"\$\{(\w+)\}")
SPOILT = re.compile(r"\d([.,]\d+)?E\+\d\d+|#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE)!)")
"""A long number cut short, or a formula's error."""
SERIAL_DATE = re.compile(r"\d{5}")
WHOLE_NUMBERS = ("age", "phone", "pin", "zip")
FORMATTED = re.compile(r"(\d+|[1-9]\d{0,2}([,. '\u2019])\d{3}(\2\d{3})*)([.,]00?)?")
"""A whole number in a number format: `35.0`, `2,468`."""
DOTTED_PHONE = re.compile(r"\d{3}(\.\d{3})+")

ORDERS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ("%Y %m %d",),
    r"\d\d?\.\d\d?\.\d{4}": ("%d %m %Y",),
    r"\d\d?([-/])\d\d?\1\d{4}": ("%d %m %Y", "%m %d %Y"),
    r"\d\d?([- ])[A-Za-z]{3,9}\1\d{4}": ("%d %b %Y", "%d %B %Y"),
    r"[A-Za-z]{3,9} \d\d?,? \d{4}": ("%b %d %Y", "%B %d %Y"),
}
MIDNIGHT = re.compile(r"[ T](0?0:00(:00)?|12:00(:00)? AM)\Z")
SHORT_YEAR = re.compile(r"\d\d?([-/.])(\d\d?|[A-Za-z]{3})\1\d\d")


@dataclass
class FormValues:
    """What to type into fields, by column, for one app and persona."""

    _values: Mapping[str, str] = field(default_factory=lambda: DEFAULT_VALUES, repr=False)
    _from_environment: frozenset[str] = frozenset()
    _former_secrets: frozenset[str] = field(default=frozenset(), repr=False)

    @classmethod
    def load(cls, workspace: Workspace, app: str = "", persona: str = "") -> Self:
        """Read the values from the spreadsheet.

        Rows for the app outrank the default row, and the persona's outrank both. Empty cells inherit.
        """
        sheet = ValueSheet.load(workspace)
        app, persona = app.casefold(), persona.strip().casefold()
        if persona and not any(row.persona == persona for row in sheet.rows):
            raise InputError.at(workspace.values, f"no row has {persona!r} in its persona column")
        rows = [row for row in sheet.rows if row.app in ("", app) and row.persona in ("", persona)]
        rows.sort(key=lambda row: (bool(row.persona), bool(row.app)))
        cells = {
            column: (cell, row.place)
            for row in rows
            for column, cell in row.cells.items()
            if cell.strip() and column not in KEY_COLUMNS
        }
        values, from_environment = dict(DEFAULT_VALUES), set()
        for column, (cell, place) in cells.items():
            try:
                values[column] = _value_of(column, cell)
            except ValueError as error:
                raise InputError.at(workspace.values, str(error), place + 1) from None
            if VARIABLE.fullmatch(cell.strip()):
                from_environment.add(column)
        return cls(values, frozenset(from_environment))

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of all columns."""
        return tuple(self._values)

    @property
    def secrets(self) -> frozenset[str]:
        """The values to mask.

        Those that an edit has replaced are among them, since the app may still show them.
        """
        return self._former_secrets.union(
            value for name, value in self._values.items() if self.is_secret(name)
        )

    def value(self, column: str) -> str:
        """The value in a column."""
        return self._values[column]

    def day(self, column: str) -> date | None:
        """The value as a date, to be picked or typed as a field asks.

        None if it is no single date, or is secret.
        """
        days = days_named(self._values[column])
        return days.pop() if len(days) == 1 and not self.is_secret(column) else None

    def is_secret(self, column: str) -> bool:
        """Whether a column is secret, by its name or because its value comes from the environment."""
        return is_secret_column(column) or column in self._from_environment

    def adopt(self, newer: Self) -> None:
        """Take the values of a later reading, so that edits reach a run under way."""
        self._former_secrets = self.secrets
        self._values, self._from_environment = newer._values, newer._from_environment


def _value_of(column: str, cell: str) -> str:
    text = cell.strip()
    if variable := VARIABLE.fullmatch(text):
        if not os.environ.get(name := variable[1]):
            raise ValueError(f"{column} names the environment variable {name}, which is empty or not set")
        if os.environ[name] != well_formed(os.environ[name]):
            raise ValueError(f"{column} names the environment variable {name}, which is not UTF-8 text")
        return os.environ[name]
    if SPOILT.fullmatch(text) or (column == "birth_date" and SERIAL_DATE.fullmatch(text)):
        result = "a number or an error" if is_secret_column(column) else text
        raise ValueError(f"a spreadsheet program turned {column} into {result}; enter it again as text")
    if column == "birth_date" and len(days := sorted(days_named(text))) > 1:
        raise ValueError(f"{column} is {text}, which may be either day; write {days[0]} or {days[1]}")
    if column == "birth_date" and lacks_century(text):
        raise ValueError(f"{column} is {text}, which has no century; write it as in 1990-01-15")
    if column in WHOLE_NUMBERS and (digits := _digits(column, text)):
        return digits
    return cell if keeps_spaces(column) else text


def _digits(column: str, text: str) -> str | None:
    # This also makes plain the no-break spaces between thousands, and full-width digits.
    number = FORMATTED.fullmatch(unicodedata.normalize("NFKC", text))
    is_typed_so = " " in text or (column == "phone" and DOTTED_PHONE.fullmatch(text))
    if not number or is_typed_so:
        return None
    return re.sub(r"\D", "", number[1])


def days_named(text: str) -> set[date]:
    """The days that a text may mean: none if it is no date, and two for one like `01/02/1990`.

    A spreadsheet program saves `1990-01-15` again in its own country's way.
    """
    text = MIDNIGHT.sub("", text)
    orders = next((orders for shape, orders in ORDERS.items() if re.fullmatch(shape, text)), ())
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(datetime.strptime(re.sub(r"[-/.,]", " ", text), order).date())
    return days


def lacks_century(text: str) -> bool:
    """Whether a text is a date with a year of two digits."""
    return bool(SHORT_YEAR.fullmatch(MIDNIGHT.sub("", text)))

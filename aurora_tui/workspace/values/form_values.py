"""The values that apply to one app and persona."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Self

from aurora_tui.errors import InputError
from aurora_tui.reading import well_formed
from aurora_tui.screen.secrets import Secrets
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.columns import (
    CODE,
    DEFAULT_VALUES,
    KEY_COLUMNS,
    is_secret_column,
    keeps_spaces,
    standard_column,
)
from aurora_tui.workspace.values.sheet import SheetRow, ValueSheet
from aurora_tui.workspace.values.spelled import SecretSources
from aurora_tui.workspace.values.totp import Totp, is_totp

NEXT_CODE = "(the next one-time code)"
"""The value of a column whose code is made only when it is typed."""
DRY_CODE = "000000"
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
    sources: SecretSources = field(default_factory=SecretSources, repr=False, compare=False)
    """Where the secrets came from that were typed and are in no column."""
    totp: Totp | None = None
    """The secret that one-time codes are made from, unless a command fetches them."""
    rows: Mapping[str, SheetRow] = field(default_factory=dict, compare=False)
    """The row that gives each column, if one does."""
    sheet_name: str = ""
    new_code: Callable[[], str] = field(default=lambda: DRY_CODE, repr=False, compare=False)
    """Gets the code that `NEXT_CODE` stands for. Only a run's does so, and it may raise `ActionError`."""
    secrets: Secrets = field(default_factory=Secrets, init=False, repr=False, compare=False)
    """All that is secret in the run that uses these values, beginning with their own secret columns."""

    def __post_init__(self) -> None:
        known = (value for column, value in self._values.items() if self.is_secret(column))
        self.secrets.add(*(value for value in known if value != NEXT_CODE))

    @classmethod
    def load(cls, workspace: Workspace, app: str = "", persona: str = "") -> Self:
        """Read the values from the spreadsheet.

        Rows for the app outrank the default row, and the persona's outrank both. Empty cells inherit.
        """
        sheet = ValueSheet.load(workspace)
        has_command = bool(Settings.load(workspace).of(app).code_command)
        app, persona = app.casefold(), persona.strip().casefold()
        if persona and not any(row.persona == persona for row in sheet.rows):
            raise InputError.at(workspace.values, f"no row has {persona!r} in its persona column")
        rows = [row for row in sheet.rows if row.app in ("", app) and row.persona in ("", persona)]
        rows.sort(key=lambda row: (bool(row.persona), bool(row.app)))
        cells = {
            column: (cell if keeps_spaces(column) else cell.strip(), row)
            for row in rows
            for column, cell in row.cells.items()
            if cell.strip() and column not in KEY_COLUMNS
        }
        cells |= {standard: cells[column] for standard, column in _stand_ins(cells).items()}
        values, from_environment = dict(DEFAULT_VALUES), set()
        totps: dict[str, Totp] = {}
        for column, (cell, row) in cells.items():
            try:
                values[column] = _value_of(column, cell)
                if is_totp(column, values[column]):
                    totps[column] = _totp_in(column, values[column])
            except ValueError as error:
                raise InputError.at(workspace.values, str(error), row.place + 1) from None
            if VARIABLE.fullmatch(cell.strip()):
                from_environment.add(column)
        given = {column: row for column, (_, row) in cells.items()}
        never_typed = [text for column, totp in totps.items() for text in (values[column], totp.secret)]
        if totps or has_command:
            values |= {column: NEXT_CODE for column in values if values[column] in never_typed}
            values[CODE] = NEXT_CODE
        totp = None
        if has_command:
            given.pop(CODE, None)
        elif totps:
            column = max(totps, key=lambda column: rows.index(given[column]))
            totp, given[CODE] = totps[column], given[column]
        loaded = cls(
            values, frozenset(from_environment), SecretSources(workspace), totp, given, workspace.values.name
        )
        loaded.secrets.add(*never_typed)
        return loaded

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of all columns. Those that still have their built-in value come last."""
        return tuple(
            sorted(self._values, key=lambda column: column in DEFAULT_VALUES and not self.is_own(column))
        )

    def value(self, column: str) -> str:
        """The value in a column."""
        return self._values[column]

    def is_own(self, column: str) -> bool:
        """Whether a standard column's value is the tester's own, and not the built-in one."""
        return self._values.get(column, DEFAULT_VALUES[column]) != DEFAULT_VALUES[column]

    def typed_for(self, column: str | None, source: str) -> str | None:
        """The text that a saved step stands for: its source's if that is known, or else its column's."""
        return (source and self.sources.text_of(source)) or self._values.get(column or "")

    def day(self, column: str) -> date | None:
        """The value as a date, to be picked or typed as a field asks.

        None if it is no single date, or is secret.
        """
        days = days_named(self._values[column])
        return days.pop() if len(days) == 1 and not self._is_secret_by_origin(column) else None

    def is_secret(self, column: str) -> bool:
        """Whether a column is secret: by its name, as coming from the environment, or by what it holds."""
        return self._is_secret_by_origin(column) or self._values.get(column) in self.secrets

    def _is_secret_by_origin(self, column: str) -> bool:
        is_code = self._values.get(column) == NEXT_CODE
        return is_code or is_secret_column(column) or column in self._from_environment

    def adopt(self, newer: Self) -> None:
        """Take the values of a later reading, so that edits reach a run under way.

        A secret that was replaced stays secret, since the app may still show it.
        """
        self.secrets.add(*newer.secrets)
        self._values, self._from_environment = newer._values, newer._from_environment
        self.totp, self.rows = newer.totp, newer.rows


def sheet_secrets(workspace: Workspace) -> dict[str, str]:
    """Every secret in the sheet, whichever app and persona it is for, with its column."""
    found = {}
    for row in ValueSheet.load(workspace).rows:
        for column, cell in row.cells.items():
            is_secret = is_secret_column(column) or VARIABLE.fullmatch(cell.strip()) or is_totp(column, cell)
            if cell.strip() and is_secret:
                # A cell that cannot be used is refused by the run that needs it.
                with suppress(ValueError):
                    found[_value_of(column, cell)] = column
    return found


def workspace_secrets(workspace: Workspace) -> Secrets:
    """The secrets that a workspace's files hold, for work that belongs to no one run."""
    return Secrets([*sheet_secrets(workspace), *SecretSources(workspace).evident()])


def _stand_ins(cells: Mapping[str, tuple[str, SheetRow]]) -> dict[str, str]:
    """The column, such as `passwort`, that fills each standard one which the sheet leaves open."""
    filled = set(cells)
    if "password" in cells and cells["password"][0] == DEFAULT_VALUES["password"]:
        filled.remove("password")  # The default sheet comes with it.
    standards = {column: standard_column(column) for column in reversed(list(cells))}
    return {name: column for column, name in standards.items() if name and name not in (*filled, column)}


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


def _totp_in(column: str, text: str) -> Totp:
    try:
        return Totp.parse(text)
    except ValueError as error:
        raise ValueError(f"{column} is no TOTP secret: {error}") from None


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

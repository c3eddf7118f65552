"""The values that apply to one app and persona."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.errors import InputError
from aurora_tui.navigate.values.columns import KEY_COLUMNS, is_secret_column
from aurora_tui.navigate.values.defaults import DEFAULT_VALUES
from aurora_tui.navigate.values.sheet import ValueSheet
from aurora_tui.workspace.paths import Workspace

VARIABLE = re.compile(r"\$\{(\w+)\}")
SPOILT = re.compile(r"\d[.,]\d+E\+\d+|#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE)!)")
"""A long number cut short, or a formula's error."""


@dataclass
class FormValues:
    _values: Mapping[str, str] = field(default_factory=lambda: DEFAULT_VALUES, repr=False)
    _from_environment: frozenset[str] = frozenset()

    @classmethod
    def load(cls, workspace: Workspace, app: str = "", persona: str = "") -> Self:
        """Rows for the app outrank the default row, and the persona's outrank both; empty cells inherit."""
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
            if variable := VARIABLE.fullmatch(cell.strip()):
                values[column] = os.environ.get(variable[1], "")
                from_environment.add(column)
                if not values[column]:
                    cause = (
                        f"{column} names the environment variable {variable[1]}, which is empty or not set"
                    )
                    raise InputError.at(workspace.values, cause, place + 1)
            elif is_secret_column(column):
                values[column] = cell
            elif SPOILT.fullmatch(cell.strip()):
                cause = f"a spreadsheet program turned {column} into {cell.strip()}; enter it again as text"
                raise InputError.at(workspace.values, cause, place + 1)
            else:
                values[column] = cell.strip()
        return cls(values, frozenset(from_environment))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._values)

    @property
    def secrets(self) -> frozenset[str]:
        return frozenset(value for column, value in self._values.items() if self.is_secret(column))

    def value(self, column: str) -> str:
        return self._values[column]

    def is_secret(self, column: str) -> bool:
        return is_secret_column(column) or column in self._from_environment

    def adopt(self, newer: Self) -> None:
        """Take the values of a later reading, so that edits reach a run under way."""
        self._values, self._from_environment = newer._values, newer._from_environment

"""The spreadsheet as the tester sees it: named columns, and a row for each app or persona."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path
from typing import Self

from aurora_tui.errors import InputError
from aurora_tui.reading import MEGABYTE, UNREADABLE, EncodingError, read_bytes, read_text
from aurora_tui.text import printable
from aurora_tui.workspace.files import locked, write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.columns import (
    DEFAULT_VALUES,
    KEY_COLUMNS,
    STANDARD_COLUMNS,
    column_name,
    is_secret_column,
    standard_headings,
)
from aurora_tui.workspace.values.csv_grid import changed_csv, new_csv, read_csv

Grid = list[list[str]]
Changes = Mapping[tuple[int, int], str]
"""New text by row and column, counted from 0."""

MAX_BYTES = 5 * MEGABYTE
MAX_ROWS = 10_000
MAX_COLUMNS = 500

EVERY = ("", "default", "*")
"""What an app or persona cell says when its row is for all of them."""
DEFAULT_GRID = [list(STANDARD_COLUMNS), ["default", "", *DEFAULT_VALUES.values()]]
COMMENT = re.compile(r"#\s")
ADDRESS = re.compile(r"\w@\w")


def read_grid(workspace: Workspace) -> Grid:
    """The workspace's CSV or XLSX file as rows of text."""
    path = workspace.values
    if path.suffix.lower() == ".xlsx":
        from aurora_tui.workspace.values.xlsx_grid import read_xlsx

        grid = read_xlsx(read_bytes(path, MAX_BYTES), path, MAX_ROWS + 1, MAX_COLUMNS + 1)
    else:
        grid = read_csv(_csv_text(workspace), path, MAX_ROWS + 1)
    if len(grid) > MAX_ROWS or any(any(row[MAX_COLUMNS:]) for row in grid):
        raise InputError.at(path, f"the sheet has more than {MAX_ROWS:,} rows or {MAX_COLUMNS} columns")
    # macOS may store an accent apart from its letter, which no keyboard types and no heading matches.
    return [[unicodedata.normalize("NFC", cell) for cell in row] for row in grid]


def change_grid(workspace: Workspace, changes: Changes) -> None:
    """Change some cells of the workspace's CSV or XLSX file, and leave the rest as it was saved."""
    path = workspace.values
    if path.suffix.lower() == ".xlsx":
        from aurora_tui.workspace.values.xlsx_grid import changed_xlsx

        write_atomically(path, changed_xlsx(read_bytes(path, MAX_BYTES), changes, path))
    else:
        write_atomically(path, changed_csv(_csv_text(workspace), changes, path))


@dataclass(frozen=True)
class SheetRow:
    """One row of values, by column."""

    place: int
    """Its position in the file, counted from 0."""
    cells: dict[str, str] = field(repr=False)

    @property
    def app(self) -> str:
        """The app that it is for, in lower case, or empty if it is for all."""
        return self._key("app")

    @property
    def persona(self) -> str:
        """The persona that it is for, in lower case, or empty if it is for all."""
        return self._key("persona")

    def __str__(self) -> str:
        return f"row {self.place + 1} ({', '.join(filter(None, (self.app, self.persona))) or 'default'})"

    def _key(self, column: str) -> str:
        key = self.cells.get(column, "").strip().casefold()
        return "" if key in EVERY else key


@dataclass(frozen=True)
class ValueSheet:
    """The spreadsheet as it was when read.

    Each edit reads it afresh, so that other people's changes are kept.
    """

    workspace: Workspace
    columns: dict[str, int]
    """Each column's position, in the file's order."""
    rows: tuple[SheetRow, ...]
    _header: int
    _grid: Grid

    @classmethod
    def load(cls, workspace: Workspace) -> Self:
        """Read the workspace's spreadsheet, or the default one if it has none."""
        path = workspace.values
        grid = read_grid(workspace) if path.exists() else DEFAULT_GRID
        header = _find_header(grid, path)
        columns = _name_columns(grid[header], path, header)
        filled = [place for place in range(header + 1, len(grid)) if _holds_values(grid[place])]
        rows = tuple(_read_row(grid[place], place, columns, path) for place in filled)
        _refuse_repeats(rows, path)
        return cls(workspace, columns, rows, header, grid)

    def set_cell(self, row: SheetRow, column: str, text: str) -> Self:
        """Write one cell, and return the sheet as it then is."""

        def change(sheet: Self) -> Changes:
            same = next((r for r in sheet.rows if (r.app, r.persona) == (row.app, row.persona)), None)
            if same is None or column not in sheet.columns:
                raise InputError.at(self.workspace.values, "that cell was removed by another program")
            edited = SheetRow(same.place, same.cells | {column: text})
            _refuse_repeats((*(r for r in sheet.rows if r is not same), edited), self.workspace.values)
            return {(same.place, sheet.columns[column]): text}

        return self._edit(change)

    def add_column(self, heading: str) -> Self:
        """Add a column unless it is there, and return the sheet as it then is."""
        name = column_name(heading)
        if not name:
            raise InputError("A column's name needs a letter or a digit.")
        return self._edit(
            lambda sheet: {} if name in sheet.columns else {(sheet._header, sheet._width): name}
        )

    def add_row(self, app: str = "", persona: str = "") -> Self:
        """Add a row for an app, a persona or both, and return the sheet as it then is."""
        keys = {column: key for column, key in zip(KEY_COLUMNS, (app, persona), strict=True) if key.strip()}
        keys = keys or {"app": "default"}
        for column in keys:
            self.add_column(column)

        def change(sheet: Self) -> Changes:
            row = SheetRow(len(sheet._grid), keys)
            _refuse_repeats((*sheet.rows, row), self.workspace.values)
            return {(row.place, sheet.columns[column]): key for column, key in keys.items()}

        return self._edit(change)

    @property
    def _width(self) -> int:
        return max(self.columns.values()) + 1

    def _edit(self, change: Callable[[Self], Changes]) -> Self:
        create_sheet(self.workspace)
        with locked(self.workspace.values):
            if changes := change(self.load(self.workspace)):
                change_grid(self.workspace, changes)
            return self.load(self.workspace)


def create_sheet(workspace: Workspace) -> None:
    """Give a workspace without a spreadsheet the default one, for the tester to edit."""
    workspace.create()
    if not workspace.values.exists():
        with locked(workspace.values):
            # Another desk may have made and edited it while we waited.
            if not workspace.values.exists():
                write_atomically(workspace.values, new_csv(DEFAULT_GRID))


def _csv_text(workspace: Workspace) -> str:
    path, encoding = workspace.values, Settings.load(workspace).encoding
    try:
        return read_text(path, MAX_BYTES, encoding)
    except EncodingError as error:
        cause = (
            f"this is not {encoding} text ({_unreadable_row(error.text, path)}); save it as CSV UTF-8, "
            f"or name its encoding under [defaults] in {workspace.settings.name}, as in "
            'encoding = "cp1252" for Western European text, "cp1251" for Cyrillic or "gbk" for Chinese'
        )
        raise InputError.at(path, cause, error.line) from None


def _unreadable_row(text: str, path: Path) -> str:
    """The first row with unreadable bytes, for a message. A cell that may be secret is left out."""
    grid = read_csv(text, path, MAX_ROWS)
    names = list(map(column_name, grid[_find_header(grid, path)]))
    row = next((cells for cells in grid if UNREADABLE in "".join(cells)), [])
    # In a row of another length, a password may stand under any heading.
    return printable(",".join(map(_quotable, row, names if len(row) == len(names) else repeat(""))))


def _quotable(cell: str, column: str) -> str:
    if column in STANDARD_COLUMNS and not is_secret_column(column):
        return cell
    return f"…{UNREADABLE}…" if UNREADABLE in cell else "…"


def _holds_values(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return bool(filled) and filled != ["#"] and not COMMENT.match(cells[0])


def _find_header(grid: Grid, path: Path) -> int:
    """The header's position: the row with the most standard columns, or else the first of the fullest."""
    places = [place for place, cells in enumerate(grid) if _holds_values(cells)]
    if not places:
        raise InputError.at(path, "the sheet is empty; delete it to get the default one")
    return max(
        places, key=lambda at: (standard_headings(grid[at]), sum(bool(cell.strip()) for cell in grid[at]))
    )


def _name_columns(headings: list[str], path: Path, place: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for position, name in enumerate(map(column_name, headings)):
        if name in columns:
            raise InputError.at(
                path, f"columns {columns[name] + 1} and {position + 1} are both {name}", place + 1
            )
        if name:
            columns[name] = position
    if not columns or any(map(ADDRESS.search, headings)):
        cause = "a row above the values must name the columns, such as email and password"
        raise InputError.at(path, cause, place + 1)
    return columns


def _read_row(cells: list[str], place: int, columns: dict[str, int], path: Path) -> SheetRow:
    if any(cell.strip() for cell in cells[max(columns.values()) + 1 :]):
        cause = "the row has more cells than there are columns; quote any value that holds the separator"
        raise InputError.at(path, cause, place + 1)
    return SheetRow(place, {name: cells[at] if at < len(cells) else "" for name, at in columns.items()})


def _refuse_repeats(rows: tuple[SheetRow, ...], path: Path) -> None:
    first: dict[tuple[str, str], SheetRow] = {}
    for row in rows:
        earlier = first.setdefault((row.app, row.persona), row)
        if earlier is not row:
            cause = f"this row is for the same app and persona as line {earlier.place + 1}; change one"
            raise InputError.at(path, cause, row.place + 1)

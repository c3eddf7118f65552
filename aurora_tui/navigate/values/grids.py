"""CSV and XLSX files as rows of text, changed cell by cell so that the rest stays as it was saved."""

import csv
import re
import warnings
from collections.abc import Mapping
from datetime import datetime, time
from io import BytesIO, StringIO
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from aurora_tui.errors import InputError
from aurora_tui.screen.reading import MEGABYTE, read_bytes, read_text
from aurora_tui.workspace.files import write_atomically

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

Grid = list[list[str]]
Changes = Mapping[tuple[int, int], str]
"""New text by row and column, counted from 0."""

MAX_BYTES = 5 * MEGABYTE
MAX_ROWS = 10_000
MAX_COLUMNS = 500
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n", re.IGNORECASE)
QUOTED_FORMULA = re.compile(r'="([^"]*)"')
"""How people keep a spreadsheet from dropping leading zeros."""


def read_grid(path: Path) -> Grid:
    grid = _read_workbook(path) if _is_workbook(path) else _read_csv(path)
    if len(grid) > MAX_ROWS or any(len(row) > MAX_COLUMNS for row in grid):
        raise InputError.at(path, f"the sheet has more than {MAX_ROWS:,} rows or {MAX_COLUMNS} columns")
    return grid


def change_grid(path: Path, changes: Changes) -> None:
    write_atomically(
        path, _changed_workbook(path, changes) if _is_workbook(path) else _changed_csv(path, changes)
    )


def csv_text(grid: Grid, separator: str = ",") -> str:
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(grid)
    return text.getvalue()


def _is_workbook(path: Path) -> bool:
    return path.suffix == ".xlsx"


def _read_csv(path: Path) -> Grid:
    grid, _ = _parse_csv(path)
    return [[found[1] if (found := QUOTED_FORMULA.fullmatch(cell)) else cell for cell in row] for row in grid]


def _parse_csv(path: Path) -> tuple[Grid, str]:
    text = read_text(path, MAX_BYTES)
    declared = SEPARATOR_LINE.match(text)
    separator = declared[1] if declared else _likely_separator(text)
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return list(reader), separator
    except csv.Error as error:
        raise InputError.at(
            path, f"a quote is misplaced or never closed ({error})", reader.line_num
        ) from None


def _likely_separator(text: str) -> str:
    """The one that splits some line into the most names; titles and values may hold the others."""
    lines = text.splitlines()[:50]

    def most_names(separator: str) -> int:
        cells = ([cell.strip('" ') for cell in line.split(separator)] for line in lines)
        return max((sum(bool(re.fullmatch(r"[\w -]+", cell)) for cell in row) for row in cells), default=0)

    return max(SEPARATORS, key=most_names)


def _changed_csv(path: Path, changes: Changes) -> str:
    grid, separator = _parse_csv(path)
    for (row, column), text in changes.items():
        grid += [[] for _ in range(row + 1 - len(grid))]
        grid[row] += [""] * (column + 1 - len(grid[row]))
        grid[row][column] = f'="{text}"' if text.startswith(" ") and '"' not in text else text
    content = csv_text(grid, separator)
    # Without the mark, Excel reads UTF-8 in the local code page.
    return content if content.isascii() else f"\ufeff{content}"


def _open_workbook(path: Path, *, results: bool) -> "Workbook":
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(BytesIO(read_bytes(path, MAX_BYTES)), data_only=results)
    except (BadZipFile, KeyError, OSError, SyntaxError, TypeError, ValueError):
        raise InputError.at(path, "this is not an XLSX workbook, or it is damaged or encrypted") from None


def _first_filled(workbook: "Workbook") -> "Worksheet":
    visible = [
        sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"
    ] or workbook.worksheets
    return next((sheet for sheet in visible if sheet.max_row > 1 and sheet.max_column > 1), visible[0])


def _read_workbook(path: Path) -> Grid:
    sheet = _first_filled(_open_workbook(path, results=True))
    # Formatting alone can stretch a sheet to a million empty rows.
    rows = sheet.iter_rows(
        max_row=min(sheet.max_row, MAX_ROWS + 1), max_col=min(sheet.max_column, MAX_COLUMNS)
    )
    grid = [[_as_shown(cell.value, cell.number_format) for cell in row] for row in rows]
    while grid and not any(grid[-1]):
        grid.pop()
    return grid


def _as_shown(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        return str(int(value)).zfill(len(number_format) if set(number_format) == {"0"} else 0)
    return str(value)


def _changed_workbook(path: Path, changes: Changes) -> bytes:
    workbook = _open_workbook(path, results=False)
    sheet = _first_filled(workbook)
    if any(cell.data_type == "f" for row in sheet.iter_rows() for cell in row):
        raise InputError.at(
            path, "saving would blank the results of its formulas; edit it in a spreadsheet program"
        )
    for (row, column), text in changes.items():
        cell = sheet.cell(row + 1, column + 1, text)
        cell.data_type = "s"  # Or a leading "=" would make a formula.
        cell.number_format = "@"
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()

"""An XLSX workbook's sheet of values as rows of text, each cell as a spreadsheet program shows it."""

import re
import warnings
import zlib
from collections.abc import Mapping
from datetime import datetime, time
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.worksheet.worksheet import Worksheet

from aurora_tui.errors import InputError
from aurora_tui.navigate.values.columns import standard_headings
from aurora_tui.screen.reading import MEGABYTE

MAX_UNPACKED_BYTES = 20 * MEGABYTE
ROWS_SAMPLED, COLUMNS_SAMPLED = 20, 50
DIGIT_PATTERN = re.compile(r"0[0 \\-]*")
"""Number formats that pad with zeros, such as `00000` for a postcode."""
DAMAGE = (BadZipFile, EOFError, LookupError, OSError, RuntimeError, SyntaxError, TypeError, ValueError)


def read_xlsx(data: bytes, path: Path, rows: int, columns: int) -> list[list[str]]:
    """No further than `rows` and `columns`, since formatting alone can stretch a sheet to a million rows."""
    sheet = _sheet_of_values(_open(data, path, results=True))
    cells = sheet.iter_rows(max_row=min(sheet.max_row, rows), max_col=min(sheet.max_column, columns))
    grid = [[_as_shown(cell.value, cell.number_format) for cell in row] for row in cells]
    for row in grid:
        while row and not row[-1]:
            row.pop()
    while grid and not grid[-1]:
        grid.pop()
    return grid


def changed_xlsx(data: bytes, changes: Mapping[tuple[int, int], str], path: Path) -> bytes:
    workbook = _open(data, path, results=False)
    if any(cell.data_type == "f" for sheet in workbook.worksheets for row in sheet.rows for cell in row):
        raise InputError.at(
            path, "saving would blank the results of its formulas; edit it in a spreadsheet program"
        )
    sheet = _sheet_of_values(workbook)
    for (row, column), text in changes.items():
        cell = sheet.cell(row + 1, column + 1)
        if isinstance(cell, MergedCell):
            raise InputError.at(path, f"{cell.coordinate} is merged with another cell")
        if ILLEGAL_CHARACTERS_RE.search(text):
            raise InputError.at(path, "a workbook cannot hold control characters")
        cell.value = text
        cell.data_type = "s"  # Or a leading "=" would make a formula.
        cell.number_format = "@"
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _open(data: bytes, path: Path, *, results: bool) -> Workbook:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError.at(
                path, f"the workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB"
            )
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(BytesIO(data), data_only=results)
    except (*DAMAGE, zlib.error):
        raise InputError.at(path, "this is not an XLSX workbook, or it is damaged or encrypted") from None


def _sheet_of_values(workbook: Workbook) -> Worksheet:
    """The first of those that look most like one; a cover sheet or notes may come before it."""

    def promise(sheet: Worksheet) -> tuple[bool, int, bool]:
        rows = sheet.iter_rows(
            max_row=min(sheet.max_row, ROWS_SAMPLED),
            max_col=min(sheet.max_column, COLUMNS_SAMPLED),
            values_only=True,
        )
        headings = max((standard_headings(str(cell) for cell in row if cell) for row in rows), default=0)
        return sheet.sheet_state == "visible", min(headings, 2), sheet.max_row > 1 and sheet.max_column > 1

    return max(workbook.worksheets, key=promise)


def _as_shown(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return str(int(value)).zfill(
            number_format.count("0") if DIGIT_PATTERN.fullmatch(number_format) else 0
        )
    return str(value)

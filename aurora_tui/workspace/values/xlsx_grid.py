"""An XLSX workbook's sheet of values as rows of text, each cell as a spreadsheet program shows it."""

import re
import warnings
import zlib
from collections.abc import Iterator, Mapping
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, MergedCell
from openpyxl.worksheet.worksheet import Worksheet

from aurora_tui.errors import InputError
from aurora_tui.reading import MEGABYTE
from aurora_tui.workspace.values.columns import standard_headings

MAX_UNPACKED_BYTES = 20 * MEGABYTE
ROWS_SAMPLED = 20
DIGIT_PATTERN = re.compile(r"0[0 \\-]*")
"""Number formats that pad with zeros, such as `00000` for a postcode."""
PERCENTAGE = re.compile(r"0(\.0+)?%")
DIGITS_KEPT = 15
"""How many digits of a number spreadsheet programs keep. They make zeros of any further ones."""
DAMAGE = (BadZipFile, EOFError, LookupError, OSError, RuntimeError, SyntaxError, TypeError, ValueError)


def read_xlsx(data: bytes, path: Path, rows: int, columns: int) -> list[list[str]]:
    """The cells of a workbook's sheet of values.

    Whatever lies beyond `rows` or `columns` is put in the last of them, so that the caller notices.
    """
    grid: list[list[str]] = []
    for line, cell in _spread(_sheet_of_values(_open(data, path, results=True)), rows):
        grid += [[] for _ in range(line - len(grid))]
        row, column = grid[line - 1], min(cell.column, columns)
        row += [""] * (column - len(row))
        row[column - 1] = _as_shown(cell.value, cell.number_format)
    return grid


def changed_xlsx(data: bytes, changes: Mapping[tuple[int, int], str], path: Path) -> bytes:
    """A workbook with new text in some cells, by row and column.

    Raises `InputError` if saving would harm it.
    """
    workbook = _open(data, path, results=False)
    if any(cell.data_type == "f" for sheet in workbook.worksheets for cell in _filled(sheet)):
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
            workbook = load_workbook(BytesIO(data), data_only=results)
    except (*DAMAGE, zlib.error):
        raise InputError.at(path, "this is not an XLSX workbook, or it is damaged or encrypted") from None
    if not workbook.worksheets:
        raise InputError.at(path, "no sheet can be read; save it as an ordinary workbook, not a strict one")
    return workbook


def _sheet_of_values(workbook: Workbook) -> Worksheet:
    """The first sheet that looks most like form values. A cover sheet or notes may come before it."""

    def likelihood(sheet: Worksheet) -> tuple[bool, int, bool]:
        cells = _filled(sheet)
        headings = standard_headings(str(cell.value) for cell in cells if cell.row <= ROWS_SAMPLED)
        return sheet.sheet_state == "visible", min(headings, 2), len(cells) > 1

    return max(workbook.worksheets, key=likelihood)


def _filled(sheet: Worksheet) -> list[Cell]:
    """The cells that hold a value.

    Formatting alone can extend a sheet to a million rows, and openpyxl's public ways would visit each. So its
    private `_cells` is read; its version is pinned, and a test checks the member.
    """
    cells = vars(sheet)["_cells"].values()
    return [cell for cell in cells if cell.value is not None]


def _spread(sheet: Worksheet, rows: int) -> Iterator[tuple[int, Cell]]:
    """Each cell with every row that it stands in. A value that is merged downwards is for all of them."""
    bottoms = {(merged.min_row, merged.min_col): merged.max_row for merged in sheet.merged_cells}
    for cell in _filled(sheet):
        bottom = bottoms.get((cell.row, cell.column), cell.row)
        if bottom > cell.row and standard_headings([str(cell.value)]):
            bottom = cell.row
        yield from ((line, cell) for line in range(min(cell.row, rows), min(bottom, rows) + 1))


def _as_shown(value: object, number_format: str) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value)
    if abs(value) >= 10**DIGITS_KEPT:
        return f"{Decimal(value):.5E}"
    if PERCENTAGE.fullmatch(number_format):
        return f"{value:.{number_format.count('0') - 1}%}"
    width = number_format.count("0") if DIGIT_PATTERN.fullmatch(number_format) else 0
    return f"{value:.{DIGITS_KEPT}g}".zfill(width)

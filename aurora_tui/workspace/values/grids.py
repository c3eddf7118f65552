"""CSV and XLSX files as rows of text, changed cell by cell so that the rest stays as it was saved."""

from collections.abc import Mapping
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import MEGABYTE, read_bytes, read_text
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.values.csv_grid import changed_csv, read_csv

Grid = list[list[str]]
Changes = Mapping[tuple[int, int], str]
"""New text by row and column, counted from 0."""

MAX_BYTES = 5 * MEGABYTE
MAX_ROWS = 10_000
MAX_COLUMNS = 500


def read_grid(path: Path) -> Grid:
    if path.suffix.lower() == ".xlsx":
        from aurora_tui.workspace.values.xlsx_grid import read_xlsx

        grid = read_xlsx(read_bytes(path, MAX_BYTES), path, MAX_ROWS + 1, MAX_COLUMNS + 1)
    else:
        grid = read_csv(read_text(path, MAX_BYTES), path, MAX_ROWS + 1)
    if len(grid) > MAX_ROWS or any(any(row[MAX_COLUMNS:]) for row in grid):
        raise InputError.at(path, f"the sheet has more than {MAX_ROWS:,} rows or {MAX_COLUMNS} columns")
    return grid


def change_grid(path: Path, changes: Changes) -> None:
    if path.suffix.lower() == ".xlsx":
        from aurora_tui.workspace.values.xlsx_grid import changed_xlsx

        write_atomically(path, changed_xlsx(read_bytes(path, MAX_BYTES), changes, path))
    else:
        write_atomically(path, changed_csv(read_text(path, MAX_BYTES), changes, path))

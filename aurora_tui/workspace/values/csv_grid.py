"""A CSV file as rows of text. An edit rewrites only the rows that it touches."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aurora_tui.errors import InputError
from aurora_tui.workspace.values.columns import standard_headings

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n", re.IGNORECASE)
LINES_SAMPLED = 50
CHARACTERS_SAMPLED = 50_000
PLAIN_NAME = re.compile(r"[\w -]+")
LITERAL = re.compile(r'="((?:[^"]|"")*)"')
"""A formula that is only text, which spreadsheets show as it stands: `="01101"`."""
NEEDS_LITERAL = re.compile(r"[=+\-@\s]|(0\d+|\d{12,}|\d{4}-\d\d-\d\d)\Z")
"""Values to write as a `LITERAL`, lest a spreadsheet run or reformat them, or we drop their spaces."""


class _Record(NamedTuple):
    cells: list[str]
    source: str


def read_csv(text: str, path: Path, rows: int) -> list[list[str]]:
    """The cells of a CSV text, up to `rows` rows."""
    records = islice(_parse(text, _separator_of(text), path), rows)
    return [list(map(_unwrapped, record.cells)) for record in records]


def changed_csv(text: str, changes: Mapping[tuple[int, int], str], path: Path) -> str:
    """A CSV text with new text in some cells, by row and column."""
    separator = _separator_of(text)
    ending = "\r\n" if "\r\n" in text else "\n"
    records = list(_parse(text if text.endswith(("\n", "\r")) else text + ending, separator, path))
    for (row, column), value in changes.items():
        records += [_Record([], ending)] * (row + 1 - len(records))
        cells = [_wrapped(cell) if cell.startswith(" ") else cell for cell in records[row].cells]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = _as_text(value)
        records[row] = _Record(cells, _line(cells, separator) + ending)
    content = "".join(record.source for record in records)
    # Without the mark, Excel reads UTF-8 in the local code page.
    return content if content.isascii() else f"\ufeff{content}"


def new_csv(grid: Sequence[Sequence[str]]) -> str:
    """The CSV text of a grid, with commas."""
    return "".join(_line(list(map(_as_text, row)), ",") + "\n" for row in grid)


def _line(cells: Sequence[str], separator: str) -> str:
    line = StringIO()
    csv.writer(line, delimiter=separator).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def _as_text(value: str) -> str:
    return _wrapped(value) if NEEDS_LITERAL.match(value) else value


def _wrapped(value: str) -> str:
    return '="{}"'.format(value.replace('"', '""'))


def _unwrapped(cell: str) -> str:
    literal = LITERAL.fullmatch(cell)
    return literal[1].replace('""', '"') if literal else cell


def _parse(text: str, separator: str, path: Path) -> Iterator[_Record]:
    lines = StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 0
    try:
        for cells in reader:
            yield _Record(cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        raise InputError.at(path, f"a quote is misplaced or never closed ({error})", start + 1) from None


def _separator_of(text: str) -> str:
    """The separator that splits some line into the most headings. Titles and values may hold the others."""
    if declared := SEPARATOR_LINE.match(text):
        return declared[1]
    lines = text[:CHARACTERS_SAMPLED].splitlines()[:LINES_SAMPLED]

    def headings(separator: str) -> tuple[int, int]:
        rows = ([cell.strip('" ') for cell in line.split(separator)] for line in lines)
        counts = ((standard_headings(row), sum(map(bool, map(PLAIN_NAME.fullmatch, row)))) for row in rows)
        return max(counts, default=(0, 0))

    return max(SEPARATORS, key=headings)

"""The tester's word on a violation, kept in the bug's folder."""

from pathlib import Path
from typing import Literal

import msgspec

from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1
RULING_FILE = "ruling.json"

Ruling = Literal["real bug", "false alarm"]


class _Record(msgspec.Struct):
    ruling: Ruling


def rule(folder: Path, ruling: Ruling) -> None:
    write_record(folder / RULING_FILE, _Record(ruling), FORMAT)


def ruling_of(folder: Path) -> Ruling | None:
    path = folder / RULING_FILE
    return read_record(path, _Record, FORMAT, "a ruling on a bug").ruling if path.is_file() else None

"""The tester's word on a violation, kept in the bug's folder."""

from pathlib import Path
from typing import Literal

import msgspec

from aurora_tui.errors import InputError
from aurora_tui.screen.reading import read_text
from aurora_tui.workspace.files import check_format, write_atomically

FORMAT = 1
RULING_FILE = "ruling.json"

Ruling = Literal["real bug", "false alarm"]


def rule(folder: Path, ruling: Ruling) -> None:
    write_atomically(folder / RULING_FILE, msgspec.json.encode({"format": FORMAT, "ruling": ruling}) + b"\n")


def ruling_of(folder: Path) -> Ruling | None:
    if not (path := folder / RULING_FILE).is_file():
        return None
    try:
        record = msgspec.json.decode(read_text(path), type=dict[str, object])
        check_format(path, record.get("format"), FORMAT)
        ruling: Ruling = msgspec.convert(record.get("ruling"), Ruling)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError.at(path, f"this is not a ruling on a bug ({error})") from None
    return ruling

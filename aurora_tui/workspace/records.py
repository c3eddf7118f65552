"""The JSON files that Aurora writes for itself: an object with a `format`, checked against a type."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from aurora_tui.errors import InputError
from aurora_tui.reading import read_text
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.workspace.files import check_format, write_atomically

Record = TypeVar("Record")


def read_record(path: Path, kind: type[Record], newest: int, what: str) -> Record:
    """Read a file as a `kind`, passing over unknown keys.

    `newest` is the latest format that is known, and `what` completes the error "this is not".
    """
    data = parse_object(read_text(path), str(path))
    check_format(path, data.get("format"), newest)
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise InputError.at(path, f"this is not {what} ({error})") from None


def write_record(path: Path, record: object, version: int) -> None:
    """Write a dataclass or a dict as JSON, with `version` as its format."""
    data = {"format": version, **msgspec.to_builtins(record)}
    write_atomically(path, json.dumps(data, ensure_ascii=False, indent=2) + "\n")

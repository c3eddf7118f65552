"""Typed access to the loosely typed JSON of other tools."""

import json
from typing import Any

from aurora_tui.errors import InputError
from aurora_tui.reading import well_formed_json
from aurora_tui.screen.box import Box
from aurora_tui.screen.readers.hierarchy import MAX_COORDINATE

JsonObject = dict[str, Any]


def parse_json(text: str, source: str, line: int | None = None) -> object:
    """The value of a JSON text, with its strings well formed. Give `line` if it is one line of a file."""
    try:
        return json.loads(well_formed_json(text))
    except json.JSONDecodeError as error:
        cause = f"the JSON is not well formed ({error.msg})"
        raise InputError.at(source, cause, line or error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError.at(source, "the JSON is nested too deep or has a number too long", line) from None


def parse_object(text: str, source: str, line: int | None = None) -> JsonObject:
    """The object in a JSON text. Raises `InputError` for anything else."""
    data = parse_json(text, source, line)
    if not isinstance(data, dict):
        raise InputError.at(source, "the JSON must be an object", line)
    return data


def text_of(value: object) -> str:
    """The value if it is a string, the first string of a list, or else empty."""
    if isinstance(value, list):
        value = next((item for item in value if isinstance(item, str)), None)
    return value if isinstance(value, str) else ""


def list_of(value: object) -> list[Any]:
    """The value if it is a list, or else an empty one."""
    return value if isinstance(value, list) else []


def object_of(value: object) -> JsonObject:
    """The value if it is an object, or else an empty one."""
    return value if isinstance(value, dict) else {}


def box_of(bounds: object, source: str, place: str) -> Box:
    """The box that four numbers or two corners give. `source` and `place` name it in errors."""
    match bounds:
        case [[left, top], [right, bottom]] | [left, top, right, bottom]:
            numbers = (edge for edge in (left, top, right, bottom) if isinstance(edge, int | float))
            edges = [round(edge) for edge in numbers if abs(edge) <= MAX_COORDINATE]
            if len(edges) == len(Box._fields):
                return Box(*edges)
    raise InputError.at(source, f"{place} needs four numbers as its bounds")

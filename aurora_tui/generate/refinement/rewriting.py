"""Put a changed property into the text of its file, keeping comments, layout and line ends."""

from collections.abc import MutableMapping, Sequence
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array, String

from aurora_tui.properties.language.loading import PARTS, parse_property, toml_literal
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.workspace.document import Node

LONGEST_LINE = 100


def rewritten(text: str, changed: Property) -> str:
    """Only the three parts are taken from `changed`."""
    current = parse_property(text, changed.name, changed.path)
    source = Node.parse(text, changed.path or Path(changed.name)).source
    document = tomlkit.parse(source.replace("\r\n", "\n"))
    for name, key in PARTS.items():
        old: Part[object] = getattr(current, name)
        new: Part[object] = getattr(changed, name)
        if new != old:
            table = document.setdefault(name, tomlkit.table())
            if new.says != old.says:
                table["says"] = new.says
            if new.lines != old.lines:
                _edit_lines(table, key, old.lines, new.lines)
    result = tomlkit.dumps(document)
    return result.replace("\n", "\r\n") if "\r\n" in text else result


def diff(before: str, after: str, name: str) -> list[str]:
    return list(unified_diff(before.splitlines(), after.splitlines(), name, f"{name} (refined)", lineterm=""))


def _edit_lines(
    table: MutableMapping[str, Any], key: str, old: Sequence[object], new: Sequence[object]
) -> None:
    if not isinstance(table.get(key), Array):
        table[key] = tomlkit.array()
        table[key].extend(map(_string, new))
        return
    array = table[key]
    for kind, start, stop, new_start, new_stop in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        if kind == "equal":
            continue
        strings = [_string(line) for line in new[new_start:new_stop]]
        # A line that is changed in place keeps the comment beside it.
        kept = min(stop - start, len(strings))
        for place in reversed(range(start + kept, stop)):
            del array[place]
        for place, string in enumerate(strings, start):
            if place < start + kept:
                array[place] = string
            else:
                array.insert(place, string)
    if "\n" not in (written := array.as_string()) and len(written) > LONGEST_LINE:
        array.multiline(True)


def _string(line: object) -> String:
    string = tomlkit.value(toml_literal(str(line)))
    assert isinstance(string, String)
    return string

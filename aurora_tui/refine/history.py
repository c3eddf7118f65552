"""The refinements that were applied to a property, kept beside it as NAME.history.json."""

from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher, unified_diff
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import Array, String

from aurora_tui.errors import InputError
from aurora_tui.properties.language.loading import PARTS, parse_property, toml_literal
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.reading import read_text
from aurora_tui.refine.change import Change
from aurora_tui.workspace.files import locked, write_atomically, writing
from aurora_tui.workspace.records import read_record, write_record
from aurora_tui.workspace.toml import Node

FORMAT = 1
SUFFIX = ".history.json"

LONGEST_LINE = 100


@dataclass(frozen=True)
class Revision:
    """One change to a property's file, with the reason for it."""

    fault: str
    finding: str
    remedy: str
    before: str
    after: str
    """The file's whole text after the change, as `before` is its text before."""
    applied: str = ""
    """When it was applied, in ISO 8601. Empty if it has not been."""

    def diff(self, path: Path) -> list[str]:
        """The lines of the change as a unified diff."""
        return diff(self.before, self.after, path.name)

    def story(self, path: Path) -> list[str]:
        """The lines that show it in a history: its time and remedy, and then its diff."""
        return [f"{self.applied}  {self.fault}: {self.remedy}", *self.diff(path)]


class _History(msgspec.Struct):
    revisions: list[Revision]


def draft(change: Change, text: str) -> Revision:
    """The revision that a change would make to the text of a property's file."""
    return Revision(change.fault, change.finding, change.remedy, text, rewritten(text, change.worded()))


def revisions_of(path: Path) -> list[Revision]:
    """The revisions that were applied to a property file, oldest first."""
    if not (history := path.with_suffix(SUFFIX)).is_file():
        return []
    return read_record(history, _History, FORMAT, "a property's history").revisions


def apply(revision: Revision, path: Path) -> None:
    """Write a revision to a property file and its history, unless the file was edited meanwhile."""
    with locked(path):
        if read_text(path) != revision.before:
            raise InputError.at(path, "it was edited after the change was proposed; refine it again")
        applied = replace(revision, applied=datetime.now().astimezone().isoformat(timespec="seconds"))
        # The history goes first: should the second write fail, the old text is still in both places.
        _save(path, [*revisions_of(path), applied])
        write_atomically(path, revision.after)


def undo(path: Path) -> Revision:
    """Take back the latest refinement. What was edited since stays, unless it is in the same part."""
    with locked(path):
        if not (revisions := revisions_of(path)):
            raise InputError.at(path, "it has no refinement to undo")
        latest, text = revisions.pop(), read_text(path)
        write_atomically(path, latest.before if text == latest.after else _taken_back(latest, text, path))
        _save(path, revisions)
    return latest


def _taken_back(revision: Revision, text: str, path: Path) -> str:
    """The text of a file that was edited since a revision, with the parts that it changed put back."""
    now, before, after = (
        parse_property(each, path.stem, path) for each in (text, revision.before, revision.after)
    )
    for part in (name for name in PARTS if getattr(before, name) != getattr(after, name)):
        if getattr(now, part) not in (getattr(before, part), getattr(after, part)):
            cause = f"its {part} was edited since; the old text is in {path.with_suffix(SUFFIX).name}"
            raise InputError.at(path, cause)
        now = replace(now, **{part: getattr(before, part)})
    return rewritten(text, now)


def _save(path: Path, revisions: list[Revision]) -> None:
    history = path.with_suffix(SUFFIX)
    if revisions:
        write_record(history, _History(revisions), FORMAT)
    else:
        with writing(history):
            history.unlink(missing_ok=True)


def rewritten(text: str, changed: Property) -> str:
    """A property file's text with the three parts of `changed`. Its comments and other keys stay."""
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
    """The lines of a unified diff between two texts of a file."""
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

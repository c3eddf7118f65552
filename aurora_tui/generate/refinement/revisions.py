"""The refinements that were applied to a property, kept beside it as NAME.history.json."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec

from aurora_tui.errors import InputError
from aurora_tui.generate.refinement.change import Change
from aurora_tui.generate.refinement.rewriting import diff, rewritten
from aurora_tui.properties.language.loading import PARTS, parse_property
from aurora_tui.screen.reading import read_text
from aurora_tui.workspace.files import locked, write_atomically, writing
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1
SUFFIX = ".history.json"


@dataclass(frozen=True)
class Revision:
    fault: str
    finding: str
    remedy: str
    before: str
    after: str
    """The file's whole text."""
    applied: str = ""
    """ISO 8601."""

    def diff(self, path: Path) -> list[str]:
        return diff(self.before, self.after, path.name)

    def story(self, path: Path) -> list[str]:
        return [f"{self.applied}  {self.fault}: {self.remedy}", *self.diff(path)]


class _History(msgspec.Struct):
    revisions: list[Revision]


def draft(change: Change, text: str) -> Revision:
    """`text` is that of the property's file."""
    return Revision(change.fault, change.finding, change.remedy, text, rewritten(text, change.worded()))


def revisions_of(path: Path) -> list[Revision]:
    """Oldest first."""
    if not (history := path.with_suffix(SUFFIX)).is_file():
        return []
    return read_record(history, _History, FORMAT, "a property's history").revisions


def apply(revision: Revision, path: Path) -> None:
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

"""The tester's notes on bugs. They are kept outside the runs, so that they outlast them."""

import msgspec

from aurora_tui.workspace.files import locked
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1


class _Notes(msgspec.Struct):
    apps: dict[str, dict[str, str]]


def read_notes(workspace: Workspace) -> dict[str, dict[str, str]]:
    """The note on each bug, by its app and then its name."""
    path = workspace.bug_notes
    return read_record(path, _Notes, FORMAT, "a file of notes on bugs").apps if path.exists() else {}


def write_note(workspace: Workspace, app: str, name: str, note: str) -> None:
    """Keep a note on a bug, in place of any earlier one."""
    with locked(workspace.bug_notes):
        notes = read_notes(workspace)
        notes.setdefault(app, {})[name] = note
        write_record(workspace.bug_notes, _Notes(notes), FORMAT)

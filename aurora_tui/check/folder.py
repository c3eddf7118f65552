"""A bug on disk: a folder that needs nothing else, so it can be sent or kept as a test."""

from collections.abc import Collection, Container
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from aurora_tui.check.bug import Bug, as_markdown
from aurora_tui.check.property_copy import copy_of
from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes, read_text
from aurora_tui.screen import Picture
from aurora_tui.screen.files import picture_named
from aurora_tui.text import printable
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.records import read_record, write_record
from aurora_tui.workspace.run_log import RunFolder

FORMAT = 1
BUG_FILE = "bug.json"
WRITE_UP = "README.md"
LOGCAT = "logcat.txt"
PICTURES = "pictures"
PROPERTY = "property"
PICTURED_STEPS = 20

RULING_FORMAT = 1
RULING_FILE = "ruling.json"

Ruling = Literal["real bug", "false alarm"]
"""The tester's judgement of a bug."""


class _RulingRecord(msgspec.Struct):
    ruling: Ruling


def bug_folder(run: RunFolder, name: str) -> Path:
    """The folder of a run's bug."""
    return run.path / "bugs" / name


def workspace_around(folder: Path) -> Workspace | None:
    """The workspace that holds a bug's folder, if that is WORKSPACE/runs/RUN/bugs/NAME."""
    roots = (folder if len(folder.parts) > 3 else folder.resolve()).parents[3:4]
    around = map(Workspace, roots)
    return next((each for each in around if each.properties.is_dir() or each.settings.is_file()), None)


def save_bug(bug: Bug, run: RunFolder) -> Path:
    """Write or rewrite a bug's folder and return it. Steps that lack a picture get the run's."""
    folder = bug_folder(run, bug.name)
    found = (picture_of(folder, screen) or run.picture_of(screen) for screen in pictured_screens(bug))
    sources = {source.name: source for source in found if source}
    for name, source in sources.items():
        if not (folder / PICTURES / name).exists():
            write_atomically(folder / PICTURES / name, read_bytes(source))
    write_record(folder / BUG_FILE, bug, FORMAT)
    write_atomically(folder / WRITE_UP, as_markdown(bug, {Path(n).stem: f"{PICTURES}/{n}" for n in sources}))
    _keep_only(sources, folder / PICTURES)
    return folder


def load_bug(folder: Path) -> Bug:
    """The bug that is saved in a folder. Raises `InputError` if there is none, or it is damaged."""
    path = folder / BUG_FILE
    if not path.is_file():
        raise InputError.at(folder, f"this is not a bug's folder, which holds a {BUG_FILE}")
    return read_record(path, Bug, FORMAT, "a saved bug")


def pictured_screens(bug: Bug) -> set[str]:
    """The fingerprints of the screens whose pictures a bug's folder keeps: those of its last steps."""
    return {bug.last_screen, *(step.screen for step in bug.steps[-PICTURED_STEPS:])}


def save_picture(folder: Path, screen: str, picture: Picture) -> None:
    """Save a screen's picture in a bug's folder, in place of any that it has of that screen."""
    older, path = picture_of(folder, screen), folder / PICTURES / f"{screen}{picture.suffix}"
    write_atomically(path, picture.data)
    if older and older != path:
        with suppress(OSError):
            older.unlink()


def picture_of(folder: Path, screen: str) -> Path | None:
    """The bug's own picture of a screen, if it has one.

    It may differ from the run's picture of that screen, since it is taken during the last replay.
    """
    return picture_named(folder / PICTURES, screen)


def save_evidence(
    folder: Path, logcat: str, property_file: Path | None, secrets: Collection[str] = ()
) -> None:
    """Save the app's log in a bug's folder, with a copy of the property's file if there is one."""
    write_atomically(folder / LOGCAT, printable(logcat, keep="\n\t"))
    if property_file:
        write_atomically(folder / PROPERTY / property_file.name, copy_of(property_file, secrets))
        _keep_only({property_file.name}, folder / PROPERTY)


def logcat_of(folder: Path) -> str:
    """The app's log that is saved with a bug, or ""."""
    return read_text(folder / LOGCAT) if (folder / LOGCAT).is_file() else ""


def rule(folder: Path, ruling: Ruling) -> None:
    """Save the tester's ruling on a bug."""
    write_record(folder / RULING_FILE, _RulingRecord(ruling), RULING_FORMAT)


def ruling_of(folder: Path) -> Ruling | None:
    """The tester's ruling on a bug, if there is one."""
    path = folder / RULING_FILE
    return (
        read_record(path, _RulingRecord, RULING_FORMAT, "a ruling on a bug").ruling
        if path.is_file()
        else None
    )


def _keep_only(names: Container[str], folder: Path) -> None:
    for path in folder.glob("*"):
        if path.name not in names:
            with suppress(OSError):
                path.unlink()

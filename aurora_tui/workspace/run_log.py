"""A run's folder: an append-only log of events, and each distinct screen stored once."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated, BinaryIO, Self, get_args

import msgspec

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, Event, RunEnded
from aurora_tui.reading import well_formed_json
from aurora_tui.screen import Screen
from aurora_tui.screen.files import picture_named
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.workspace.files import check_format, locked, write_atomically, writing
from aurora_tui.workspace.paths import Workspace

FORMAT = 1
EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}
MAX_SECONDS = 1e9
TAIL_BYTES = 4096
BUFFER_BYTES = 1 << 16
"""Each read gives up the interpreter, and a thread beside a busy run waits to get it back."""
DAMAGE = (msgspec.DecodeError, RecursionError, ValueError)


class _Header(msgspec.Struct):
    format: object


class _Stamp(msgspec.Struct):
    time: Annotated[float, msgspec.Meta(ge=0, le=MAX_SECONDS)]
    event: str


@dataclass(frozen=True)
class RunFolder:
    """The folder of one run."""

    path: Path

    @classmethod
    def create(cls, workspace: Workspace, started: datetime) -> Self:
        """Make the folder of a new run, named by its start time, with an empty log."""
        workspace.create()
        stamp = f"{started:%Y%m%d-%H%M%S}"
        with writing(workspace.runs):
            workspace.runs.mkdir(exist_ok=True)
            for attempt in count(1):
                path = workspace.runs / (stamp if attempt == 1 else f"{stamp}-{attempt}")
                try:
                    path.mkdir()
                except FileExistsError:
                    continue
                break
        folder = cls(path)
        write_atomically(folder.log, json.dumps({"format": FORMAT}) + "\n")
        return folder

    @classmethod
    def at(cls, path: Path) -> Self:
        """The run in a folder that the user named. Raises `InputError` if it holds none."""
        if not (folder := cls(path)).log.is_file():
            raise InputError.at(path, "this is not a run's folder, which holds an events.jsonl")
        return folder

    @classmethod
    def all_in(cls, workspace: Workspace) -> list[Self]:
        """The workspace's runs, oldest first."""
        return [cls(path) for path in sorted(log.parent for log in workspace.runs.glob("*/events.jsonl"))]

    @property
    def log(self) -> Path:
        """The file of events."""
        return self.path / "events.jsonl"

    @property
    def screens(self) -> Path:
        """The folder of stored screens."""
        return self.path / "screens"

    @property
    def baseline(self) -> "RunFolder":
        """The copies of its baseline's bugs and screens, which are laid out as a run's own are."""
        return RunFolder(self.path / "baseline")

    @contextmanager
    def appending(self) -> Iterator[None]:
        """Lock the log against other writers.

        Half a line at its end, left by a run that was killed, is cut off.
        """
        with locked(self.log, seconds=0):
            with writing(self.log), self.log.open("r+b") as file:
                self._check_header(file.readline())
                file.truncate(file.tell() + sum(len(line) for line in file if line.endswith(b"\n")))
            yield

    def append(self, entry: Entry) -> None:
        """Add an entry to the log, whole or not at all."""
        stamp = {"time": round(entry.time, 3), "event": type(entry.event).__name__}
        line = json.dumps(stamp | vars(entry.event), default=vars)
        with writing(self.log):
            whole = self.log.stat().st_size
            try:
                with self.log.open("ab") as file:
                    file.write(line.encode() + b"\n")
            except OSError:
                # Half a line is harmless only at the end, and a full disk may have room again later.
                os.truncate(self.log, whole)
                raise

    def entries(self, passing: re.Pattern[bytes] | None = None) -> Iterator[Entry]:
        """The log's entries in order. Half a last line, left by a run that was killed, is passed over.

        So are the lines that `passing` matches, which is far quicker than reading them.
        """
        with self._reading() as file:
            self._check_header(file.readline())
            for number, line in enumerate(file, 2):
                if passing and passing.match(line):
                    continue
                if line.endswith(b"\n") and line.strip() and (entry := self._entry(line, number)):
                    yield entry

    def ending(self) -> RunEnded | None:
        """How the run ended, if it has. Only the end of the log is read."""
        with self._reading() as file:
            file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
            *lines, _torn = file.read().split(b"\n")
        entry = self._entry(lines[-1], None) if lines[1:] and lines[-1].strip() else None
        return entry.event if entry and isinstance(entry.event, RunEnded) else None

    def store(self, name: str, screen: Screen) -> None:
        """Save a screen's hierarchy and picture under a name."""
        if screen.widgets:
            write_atomically(self.screens / f"{name}.xml", write_uiautomator(screen))
        if screen.picture:
            write_atomically(self.screens / f"{name}{screen.picture.suffix}", screen.picture.data)

    def picture_of(self, name: str) -> Path | None:
        """The picture of a stored screen, if it has one."""
        return picture_named(self.screens, name)

    @contextmanager
    def _reading(self) -> Iterator[BinaryIO]:
        try:
            with self.log.open("rb", BUFFER_BYTES) as file:
                yield file
        except OSError as error:
            raise InputError.at(self.log, f"cannot be read ({error.strerror})") from None

    def _check_header(self, line: bytes) -> None:
        try:
            # A log that was cut before its first line ended holds nothing.
            has_ended = b"\n" in line or b"\r" in line
            found = msgspec.convert(json.loads(line), _Header).format if has_ended else FORMAT
        except DAMAGE:
            raise InputError.at(self.log, "this is not the log of a run", 1) from None
        check_format(self.log, found, FORMAT)

    def _entry(self, line: bytes, number: int | None) -> Entry | None:
        """The entry in a line, or None for an unknown event.

        A later release may add events and fields without a new format.
        """
        try:
            record = json.loads(well_formed_json(line.decode()))
            stamp = msgspec.convert(record, _Stamp)
            kind = EVENT_TYPES.get(stamp.event)
            return Entry(stamp.time, msgspec.convert(record, kind)) if kind else None
        except DAMAGE as error:
            raise InputError.at(self.log, f"this is not an event of a run ({error})", number) from None

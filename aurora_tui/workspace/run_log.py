"""A run's folder: an append-only log of events, and each distinct screen stored once."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Self, get_args

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, Event
from aurora_tui.screen import Screen
from aurora_tui.screen.files import picture_named
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.workspace.files import check_format, write_atomically, writing
from aurora_tui.workspace.paths import Workspace

FORMAT = 1
EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}
FIELD_NAMES = {kind: [field.name for field in fields(kind)] for kind in EVENT_TYPES.values()}


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def create(cls, workspace: Workspace, started: datetime) -> Self:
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
        """A folder that the user named."""
        if not (folder := cls(path)).log.is_file():
            raise InputError.at(path, "this is not a run's folder, which holds an events.jsonl")
        return folder

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """For more events: half a line at the end, left by a run that was killed, is cut off."""
        folder = cls.at(path)
        with writing(folder.log), folder.log.open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        return folder

    @classmethod
    def all_in(cls, workspace: Workspace) -> list[Self]:
        """Oldest first."""
        return [cls(path) for path in sorted(log.parent for log in workspace.runs.glob("*/events.jsonl"))]

    @property
    def log(self) -> Path:
        return self.path / "events.jsonl"

    @property
    def screens(self) -> Path:
        return self.path / "screens"

    def append(self, entry: Entry) -> None:
        record = {"time": round(entry.time, 3), "event": type(entry.event).__name__, **vars(entry.event)}
        with writing(self.log):
            whole = self.log.stat().st_size
            try:
                with self.log.open("ab") as file:
                    file.write(json.dumps(record).encode() + b"\n")
            except OSError:
                # Half a line is harmless only at the end, and a full disk may have room again later.
                os.truncate(self.log, whole)
                raise

    def entries(self) -> Iterator[Entry]:
        """Every whole line: a run that was killed may have left half of its last one."""
        try:
            with self.log.open("rb") as file:
                for number, line in enumerate(file, 1):
                    if line.endswith(b"\n") and line.strip():
                        yield from self._read_line(line, number)
        except OSError as error:
            raise InputError.at(self.log, f"cannot be read ({error.strerror})") from None

    def store(self, name: str, screen: Screen) -> None:
        if screen.widgets:
            write_atomically(self.screens / f"{name}.xml", write_uiautomator(screen))
        if screen.picture:
            write_atomically(self.screens / f"{name}{screen.picture.suffix}", screen.picture.data)

    def picture_of(self, name: str) -> Path | None:
        return picture_named(self.screens, name)

    def _read_line(self, line: bytes, number: int) -> Iterator[Entry]:
        try:
            record = json.loads(line)
            if number == 1:
                check_format(self.log, record["format"], FORMAT)
            # A later release may add events and fields without a new format.
            elif kind := EVENT_TYPES.get(record["event"]):
                known = {name: record[name] for name in FIELD_NAMES[kind] if name in record}
                yield Entry(float(record["time"]), kind(**known))
        except (KeyError, RecursionError, TypeError, ValueError):
            raise InputError.at(self.log, "this is not an event of a run", number) from None

"""A folder's properties, read again when a file in it changes."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from aurora_tui.properties.language.loading import load_properties
from aurora_tui.properties.language.model import Property, Status


def statuses_checked(*, include_proposed: bool) -> list[Status]:
    return ["accepted", "proposed"] if include_proposed else ["accepted"]


class Shelf:
    def __init__(self, folder: Path, statuses: Collection[Status]) -> None:
        self._folder = folder
        self._statuses = statuses
        self._stamps: set[tuple[str, int, int]] | None = None
        self._properties: list[Property] = []

    def current(self) -> list[Property]:
        """The same list for as long as nothing changes. Raises while a file is broken."""
        stamps = set()
        for path in self._folder.glob("*.*"):
            with suppress(OSError):
                status = path.stat()
                stamps.add((path.name, status.st_mtime_ns, status.st_size))
        if stamps != self._stamps:
            self._properties = [
                each for each in load_properties(self._folder) if each.status in self._statuses
            ]
            self._stamps = stamps
        return self._properties

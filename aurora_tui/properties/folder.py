"""A folder's properties, read again when a file in it changes."""

from collections.abc import Collection
from pathlib import Path

from aurora_tui.properties.language.loading import load_properties
from aurora_tui.properties.language.model import Property, PropertyStatus
from aurora_tui.workspace.files import stamp_of


def statuses_checked(*, include_proposed: bool) -> list[PropertyStatus]:
    """The statuses of the properties that a run checks."""
    return ["accepted", "proposed"] if include_proposed else ["accepted"]


class PropertyFolder:
    """The properties of a folder that have one of the given statuses."""

    def __init__(self, folder: Path, statuses: Collection[PropertyStatus]) -> None:
        self._folder = folder
        self._statuses = statuses
        self._stamps: object = None
        self._properties: list[Property] = []

    def current(self) -> list[Property]:
        """The properties as the files now stand.

        Raises while a file is broken. It is the same list object for as long as nothing changes.
        """
        stamps = {path.name: stamp_of(path) for path in self._folder.glob("*.*")}
        if stamps != self._stamps:
            self._properties = [
                each for each in load_properties(self._folder) if each.status in self._statuses
            ]
            self._stamps = stamps
        return self._properties

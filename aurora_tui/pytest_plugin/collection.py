"""Which files are tests."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from aurora_tui.errors import InputError
from aurora_tui.properties.bugs.folder import BUG_FILE
from aurora_tui.properties.language.loading import is_property_file, load_file
from aurora_tui.pytest_plugin.items import BugTest, PropertyTest
from aurora_tui.pytest_plugin.station import Station
from aurora_tui.runs.replaying import Rerun


class Collection:
    def __init__(self, station: Station) -> None:
        self._station = station

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """Every run has its own copy of a bug. One that is named is still collected."""
        return collection_path.resolve() == self._station.workspace.runs.resolve() or None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        is_shelved = file_path.parent.resolve() == self._station.workspace.properties.resolve()
        if not ((is_shelved and is_property_file(file_path)) or file_path.name == BUG_FILE):
            return None
        file = AuroraFile.from_parent(parent, path=file_path)
        file.station = self._station
        return file


class AuroraFile(pytest.File):
    station: Station

    def collect(self) -> Iterator[pytest.Item]:
        try:
            yield from self._tests()
        except InputError as error:
            raise self.CollectError(str(error)) from None

    def _tests(self) -> Iterator[pytest.Item]:
        if self.path.name == BUG_FILE:
            rerun = Rerun(self.path.parent)
            yield BugTest.from_parent(self, name=rerun.bug.name, station=self.station, rerun=rerun)
            return
        for each in load_file(self.path):
            if each.status in self.station.statuses:
                yield PropertyTest.from_parent(self, name=each.name, station=self.station, subject=each)

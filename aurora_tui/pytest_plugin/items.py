"""A property, and a saved bug, as a test."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from aurora_tui.errors import AuroraError
from aurora_tui.properties.bugs.folder import load_bug
from aurora_tui.properties.bugs.writeup import as_markdown
from aurora_tui.properties.language.model import Property
from aurora_tui.pytest_plugin.station import Station
from aurora_tui.runs.bench import Work
from aurora_tui.runs.checking import Checking
from aurora_tui.runs.findings import findings_of
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.replaying import Rerun
from aurora_tui.workspace.settings import Settings


class PhoneTest(pytest.Item):
    def __init__(self, *, station: Station, **node: Any) -> None:
        super().__init__(**node)
        self._station = station

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def _execute(self, app: str | None, work: Work, options: RunOptions) -> tuple[Recorder, frozenset[str]]:
        """The run, and the names of its app's muted bugs. A test that is for another `app` is skipped."""
        try:
            if app not in (None, self._station.app):
                pytest.skip(f"it is for {app}")
            result = self._station.execute(work, options)
            started = result.tally.started
            assert started is not None
            muted = Settings.load(self._station.workspace).of(self._station.app).muted
        except AuroraError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        self.user_properties += [
            ("run", str(result.folder.path)),
            ("phone", started.serial),
            ("seed", started.seed),
        ]
        return result, muted


class PropertyTest(PhoneTest):
    """Explores with this property alone. A crash on the way fails it too."""

    def __init__(self, *, subject: Property, **node: Any) -> None:
        super().__init__(**node)
        self._subject = subject

    def runtest(self) -> None:
        alone, options = [self._subject], self._station.options
        result, muted = self._execute(
            self._subject.app, lambda bench: Loop(bench, Checking(bench, lambda: alone)).run(), options
        )
        findings = findings_of([(result.folder, result.tally)], muted)
        if told := [
            f"{as_markdown(load_bug(each.path))}\n{each.path}" for each in findings if not each.muted
        ]:
            pytest.fail("\n\n".join(told), pytrace=False)
        verdicts = result.tally.verdicts[self.name]
        if verdicts["violated"]:
            pytest.xfail("muted")
        if not verdicts["passed"]:
            reason = "every check was inconclusive" if verdicts.total() else "the property never applied"
            if self._subject.required:
                pytest.fail(f"It is required, and {reason}: {result.folder.path}", pytrace=False)
            pytest.skip(reason)


class BugTest(PhoneTest):
    """Passes once the bug is gone."""

    def __init__(self, *, rerun: Rerun, **node: Any) -> None:
        super().__init__(**node)
        self._rerun = rerun

    def runtest(self) -> None:
        options = replace(self._station.options, navigator="off")
        _, muted = self._execute(self._rerun.bug.app, self._rerun, options)
        replayed = self._rerun.result
        assert replayed is not None
        if replayed.outcome == "shown" and self.name in muted:
            pytest.xfail("muted")
        if replayed.bug:
            pytest.fail(as_markdown(replayed.bug), pytrace=False)
        if replayed.outcome == "lost":
            pytest.fail(f"The replay is inconclusive: {replayed.detail}", pytrace=False)

"""Write nightly runs to disk, each with the baseline that the one before it gives."""

from datetime import datetime, timedelta

from aurora_tui import events
from aurora_tui.check.baseline import Baseline
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import save_bug
from aurora_tui.workspace.run_log import RunFolder

APP = "com.example.diary"
BUILDS = [events.Build(f"1.{n}", n + 1, model="Pixel 8", android="15", locale="en-GB") for n in range(3)]
TITLES = {
    "crash-save": "Saving a photo crashes the app",
    "count-rises": "Adding an entry raises the count",
    "search-finds": "Search finds an entry by its title",
    "saved-entry": "A saved entry is listed",
}


class Nights:
    def __init__(self, workspace):
        self._workspace, self._time, self._last = workspace, datetime(2025, 1, 5, 2), None

    def run(
        self, build, finds=(), *, replays=None, status="confirmed", beside=False, ending="budget", **more
    ):
        """With `replays`, some outcomes by name, it has a baseline. `beside` is a second phone."""
        self._time += timedelta(seconds=1) if beside else timedelta(days=1)
        run, serial = RunFolder.create(self._workspace, self._time), "second" if beside else "first"
        log = [events.RunStarted(APP, serial, 1, "builtin", "aurora", self._time.isoformat(), build=build)]
        if replays is not None:
            self._baseline = self._baseline if beside else Baseline.read([self._last.path], APP).content
            log.append(self._baseline)
            for bug in self._baseline.bugs:
                log.append(events.ActionSent("replay", {"action": "back"}, ""))
                outcome = "shown" if bug.name in finds else replays.get(bug.name, "lost")
                log.append(events.BugReplayed(bug.identity, outcome))
        log.append(events.ActionSent("explorer", {"action": "back"}, ""))
        for name in finds:
            kind, title = "crash" if name.startswith("crash") else "violation", TITLES.get(name, name)
            texts = "It works.", "It does not."
            save_bug(
                Bug(name, kind, title, APP, False, *texts, "clear", "a", status, build=build, **more), run
            )
            log.append(events.BugSaved(name, title, kind, status, 0, 1))
        for event in (*log, events.RunEnded(ending)):
            run.append(events.Entry(0.0, event))
        self._last = run
        return run


def write_week(workspace):
    """Three nights, which leave a bug of each state."""
    nights = Nights(workspace)
    nights.run(BUILDS[0], ["count-rises", "search-finds", "saved-entry"])
    nights.run(BUILDS[1], ["count-rises", "saved-entry"], replays={"search-finds": "gone"})
    nights.run(BUILDS[2], ["crash-save", "search-finds", "saved-entry"], replays={"count-rises": "gone"})

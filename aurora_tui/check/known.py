"""Take over a baseline's bugs at the start of a run, and replay each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from aurora_tui.check.baseline import Baseline
from aurora_tui.check.collector import BugCollector
from aurora_tui.check.folder import BUG_FILE, PROPERTY, RULING_FILE, bug_folder, load_bug, rule, ruling_of
from aurora_tui.check.property_copy import unmasked
from aurora_tui.check.replay import Replayer, refusal_of, saved_property
from aurora_tui.errors import InputError
from aurora_tui.events import BugReplayed, KnownBug, PropertyChecked
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.properties.language.model import Property
from aurora_tui.reading import read_bytes
from aurora_tui.runs.context import RunContext
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.run_log import RunFolder


def take_over_baseline(context: RunContext) -> None:
    """Copy a run's baseline into its folder, so that the known bugs outlast an app that does not start."""
    recorder = context.recorder
    if context.options.baseline and not recorder.stats.baseline:
        baseline = Baseline.read(context.options.baseline, context.app)
        _copy(baseline, recorder.folder.baseline)
        recorder.record(baseline.content)


class KnownBugs:
    """The replays of the bugs that a run's baseline knows. They take none of the run's budget."""

    def __init__(
        self,
        context: RunContext,
        replayer: Replayer,
        collector: BugCollector,
        checked: Callable[[], Sequence[Property]] | None = None,
    ) -> None:
        """`checked` gives the run's properties, if it checks any."""
        self._context, self._replayer, self._collector = context, replayer, collector
        self._checked = checked
        self._logins_kept = min(replayer.fresh_start.logins_left, 1e9) // 2
        """Half of the log-ins are kept for the run itself."""

    def replay(self) -> bool:
        """Replay those that have not been replayed yet, and return whether there were any."""
        recorder = self._context.recorder
        waiting = recorder.stats.waiting_replays
        for bug in waiting:
            self._context.dispatcher.hand_over("run")
            with recorder.paused():
                try:
                    recorder.record(self._replay(bug))
                except InputError as error:
                    recorder.record(BugReplayed(bug.identity, "lost", str(error)))
        return bool(waiting)

    def _replay(self, known: KnownBug) -> BugReplayed:
        context, recorder = self._context, self._context.recorder
        folder = bug_folder(recorder.folder.baseline, known.name)
        if not (folder / BUG_FILE).is_file():
            return BugReplayed(known.identity, "lost", "its steps were not saved")
        bug = load_bug(folder)
        bug = replace(bug, name=known.identity).also_named(bug.names)
        current = next((each for each in (self._checked or tuple)() if each.name == bug.name), None)
        # Python from a run's folder is not run, since nobody has been asked to trust it.
        is_python = any((folder / PROPERTY).glob("*.py"))
        saved = None if is_python else saved_property(folder, bug)
        saved, ruling = saved and unmasked(saved, context.workspace), ruling_of(folder)
        if self._checked and ruling == "false alarm" and self._is_given_up(bug.name, saved):
            return BugReplayed(known.identity, "withdrawn")
        if is_python and not current:
            return BugReplayed(
                known.identity, "lost", "its property is in Python, and this run does not check it"
            )
        if self._replayer.fresh_start.logins_left <= self._logins_kept:
            return BugReplayed(known.identity, "lost", "the known bugs have used their half of max_logins")
        if refusal := refusal_of(bug, context):
            return BugReplayed(known.identity, "lost", refusal)
        result = self._collector.replay_known(bug, current or saved)
        if current and result.outcome != "lost":
            recorder.record(PropertyChecked(bug.name, "violated" if result.bug else "passed", result.detail))
        if ruling and result.bug:
            rule(bug_folder(recorder.folder, bug.name), ruling)
        return BugReplayed(known.identity, result.outcome, result.detail)

    def _is_given_up(self, name: str, saved: Property | None) -> bool:
        """Whether the tester has deleted, rejected or changed a property since a copy of it was saved."""
        folder = read_folder(self._context.workspace.properties)
        now = next((each for each in folder.properties if each.name == name), None)
        return not now or now.status == "rejected" or bool(saved and _differ(saved, now))


def _differ(one: Property, other: Property) -> bool:
    return any(
        getattr(one, part).lines != getattr(other, part).lines
        for part in ("precondition", "interaction", "postcondition")
    )


def _copy(baseline: Baseline, kept: RunFolder) -> None:
    """Copy a baseline's bugs and screens, so that the next run and the report need no older folder."""
    for bug in baseline.content.bugs:
        folders = [bug_folder(folder, bug.name) for folder in baseline.folders]
        if source := next(filter(Path.is_dir, folders), None):
            for path in filter(Path.is_file, source.rglob("*")):
                write_atomically(bug_folder(kept, bug.name) / path.relative_to(source), read_bytes(path))
            # A bug that was found anew has a new folder, and its ruling is still in the copy beside that.
            for ruled in [each / RULING_FILE for each in folders if (each / RULING_FILE).is_file()][:1]:
                write_atomically(bug_folder(kept, bug.name) / RULING_FILE, read_bytes(ruled))
    for picture in filter(None, map(baseline.picture_of, baseline.content.pages)):
        for path in filter(Path.is_file, (picture, picture.with_suffix(".xml"))):
            write_atomically(kept.screens / path.name, read_bytes(path))

"""What earlier runs found and reached, and what has changed since."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.check.causes.naming import names_of, title_of
from aurora_tui.check.stored_pages import page_name, stored_screen
from aurora_tui.errors import InputError
from aurora_tui.events import (
    QUIET_RUNS,
    AppFailed,
    BaselineLoaded,
    BugKind,
    BugReplayed,
    KnownBug,
    ScreenSeen,
)
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.files import is_file_name
from aurora_tui.workspace.run_log import RunFolder

Change = Literal["new", "known"]
Fate = Literal[Change, "fixed", "withdrawn", "unseen"]


def fate_of(replays: Collection[BugReplayed], *, is_open: bool, showed: bool, needs_one_replay: bool) -> Fate:
    """What one check, on one phone or several, makes of a bug. `is_open` says that it was known before."""
    outcomes = {replay.outcome for replay in replays}
    if showed:
        return "known" if is_open and "withdrawn" not in outcomes else "new"
    if "withdrawn" in outcomes:
        return "withdrawn"
    return "fixed" if is_open and needs_one_replay and "gone" in outcomes else "unseen"


@dataclass
class LoggedFailure:
    """A crash, an ANR or an error, as it first showed in a log."""

    event: AppFailed
    times: int = 0
    names: set[str] = field(default_factory=set)
    """All the names that its bug goes by."""


@dataclass
class PastRun:
    """A run's statistics, with the failures in its log."""

    folder: RunFolder
    stats: RunStats = field(default_factory=RunStats)
    failures: dict[str, LoggedFailure] = field(default_factory=dict)
    """Each failure, by the name that it would get today."""

    @classmethod
    def read(cls, folder: RunFolder) -> Self:
        """The run in a folder."""
        run = cls(folder)
        for entry in folder.entries():
            run.stats.add(entry)
            if isinstance(entry.event, AppFailed):
                run.add_failure(entry.event)
        return run

    def add_failure(self, event: AppFailed) -> str:
        """Count a failure in the log, and return its name."""
        names = names_of(event)
        failure = self.failures.setdefault(names[0], LoggedFailure(event))
        failure.times += 1
        failure.names.update(names)
        return names[0]

    def bugs(self) -> Iterator[KnownBug]:
        """The bugs that showed in it, as if for the first time. `run` of 0.1.0 only logged its failures."""
        unsaved = dict(self.failures)
        for name, saved in self.stats.bugs.items():
            identity = next((each for each, failure in unsaved.items() if name in failure.names), name)
            unsaved.pop(identity, None)
            yield self._known(name, identity, saved.title, saved.kind, flaky=saved.status == "flaky")
        for identity, failure in unsaved.items():
            yield self._known(identity, identity, title_of(failure.event), failure.event.kind, flaky=False)

    def _known(self, name: str, identity: str, title: str, kind: BugKind, *, flaky: bool) -> KnownBug:
        since = self.stats.started.started if self.stats.started else ""
        return KnownBug(name, identity, title, kind, since, self.stats.build, flaky)


@dataclass(frozen=True)
class Baseline:
    """What some earlier runs found and reached, and where its files are."""

    content: BaselineLoaded
    folders: Sequence[RunFolder]
    """Where its bugs' folders and its screens are looked for, in this order."""

    @classmethod
    def read(cls, paths: Sequence[Path], app: str) -> Self:
        """The baseline that the runs in some folders make. Raises `InputError` unless all are of the app."""
        runs = [PastRun.read(RunFolder.at(path)) for path in paths]
        for run in runs:
            if run.stats.started is None:
                raise InputError.at(run.folder.path, "this run never started, so it cannot be a baseline")
            if (other := run.stats.started.app) != app:
                raise InputError.at(run.folder.path, f"this is a run of {other}, and no baseline for {app}")
            _refuse_paths(run)
        whole = RunStats.merged([run.stats for run in runs])
        titles = whole.properties.titles if whole.properties else {}
        pages = {page: seen for run in runs for page, seen in run.stats.first_screens.items()}
        content = BaselineLoaded(
            [run.folder.path.resolve().name for run in runs],
            whole.build,
            Changes.since_baseline(runs).open_bugs,
            list(pages.values()),
            {name: title for name, title in titles.items() if whole.is_decided(name)},
        )
        return cls(content, [*(run.folder for run in runs), *(run.folder.baseline for run in runs)])

    @classmethod
    def kept_by(cls, runs: Sequence[PastRun]) -> Self | None:
        """The baseline that some runs were started with, as they have copied it, if they had one."""
        kept = [run.stats.baseline for run in runs if run.stats.baseline]
        if not kept:
            return None
        bugs = {bug.identity: bug for each in kept for bug in each.bugs}
        return cls(replace(kept[0], bugs=list(bugs.values())), [run.folder.baseline for run in runs])

    def picture_of(self, seen: ScreenSeen) -> Path | None:
        """The picture of one of its screens, if that is still there."""
        return next(filter(None, (folder.picture_of(seen.screen) for folder in self.folders)), None)


class Changes:
    """How the runs of one build, on one phone or several, differ from a baseline."""

    def __init__(self, runs: Sequence[PastRun], baseline: Baseline | None) -> None:
        self.baseline = baseline
        self._runs = runs
        self._shown = {bug.identity: bug for run in runs for bug in run.bugs()}
        self.new: list[KnownBug] = []
        self.known: list[KnownBug] = []
        """The baseline's bugs that showed again."""
        self.fixed: list[KnownBug] = []
        self.unseen: dict[KnownBug, str] = {}
        """The baseline's bugs that did not show and are not proved fixed, each with the reason."""
        earlier = {bug.identity: bug for bug in (baseline.content.bugs if baseline else ())}
        for identity, bug in (self._shown | earlier).items():
            self._sort_in(bug, is_open=identity in earlier)

    @classmethod
    def since_baseline(cls, runs: Sequence[PastRun]) -> Self:
        """How some runs differ from the baseline that they were started with."""
        return cls(runs, Baseline.kept_by(runs))

    @property
    def open_bugs(self) -> list[KnownBug]:
        """The bugs that the next run will know, first those that this one may have had no log-in for."""
        return [*self.unseen, *self.new, *self.known]

    @property
    def counts(self) -> str:
        """How many bugs are new, known and fixed, in words."""
        return f"{len(self.new)} new, {len(self.known) + len(self.unseen)} known, {len(self.fixed)} fixed"

    def change_of(self, name: str) -> Change:
        """Whether the bug of this name, which showed, is in the baseline."""
        return "known" if any(name in (bug.name, bug.identity) for bug in self.known) else "new"

    @cached_property
    def lost_properties(self) -> dict[str, str]:
        """The title of each property that had a verdict, is still checked, and got none."""
        whole = RunStats.merged([run.stats for run in self._runs])
        if not (self.baseline and whole.properties):
            return {}
        titles = whole.properties.titles
        return {
            name: titles[name]
            for name in self.baseline.content.titles
            if name in titles and not whole.is_decided(name)
        }

    @cached_property
    def lost_pages(self) -> dict[ScreenSeen, str]:
        """The first screen and the name of each page that the baseline reached, and these runs did not."""
        if not self.baseline:
            return {}
        # A page's name comes from the first screen that a run saw of it, so the screens are compared too.
        index, reached = PageIndex(), set[str]()
        for run in self._runs:
            for page, seen in run.stats.first_screens.items():
                reached |= {page, seen.layout}
                if screen := stored_screen(run.folder.picture_of(seen.screen), seen):
                    index.add(screen, page)
        lost: dict[ScreenSeen, str] = {}
        for seen in self.baseline.content.pages:
            if seen.page_or_layout not in reached:
                screen = stored_screen(self.baseline.picture_of(seen), seen)
                if (page := index.page_of(screen) if screen else seen.page_or_layout) not in reached:
                    reached.add(page)
                    lost[seen] = page_name(screen, seen.activity) or "a page without a title"
        return lost

    def _sort_in(self, bug: KnownBug, *, is_open: bool) -> None:
        replays = [run.stats.replays[bug.identity] for run in self._runs if bug.identity in run.stats.replays]
        showed, hid = bug.identity in self._shown, any(replay.outcome == "gone" for replay in replays)
        match fate_of(replays, is_open=is_open, showed=showed, needs_one_replay=bug.needs_one_replay):
            case "new":
                self.new.append(self._shown[bug.identity])
            case "known":
                self.known.append(_carried_on(bug, self._shown[bug.identity], hid=hid))
            case "fixed":
                self.fixed.append(bug)
            case "unseen" if hid:
                quiet = bug.quiet_runs + 1
                runs = f"{quiet} of the {QUIET_RUNS} runs that would prove a fix"
                self.unseen[replace(bug, quiet_runs=quiet)] = f"it is flaky, and has stayed away in {runs}"
            case "unseen":
                self.unseen[bug] = replays[0].detail if replays else "it was not replayed"


def _carried_on(earlier: KnownBug, shown: KnownBug, *, hid: bool) -> KnownBug:
    """A known bug that has shown again. It is flaky if it ever was, or if it `hid` from its replay."""
    flaky = earlier.flaky or shown.flaky or hid
    return replace(shown, since=earlier.since, first_build=earlier.first_build, flaky=flaky)


def _refuse_paths(run: PastRun) -> None:
    """Raise `InputError` if a name in a run's log would lead out of a folder. Logs are passed around."""
    kept = run.stats.baseline
    pages = (*run.stats.first_screens.values(), *(kept.pages if kept else ()))
    bugs = (*run.bugs(), *(kept.bugs if kept else ()))
    for name in (*(seen.screen for seen in pages), *(n for bug in bugs for n in (bug.name, bug.identity))):
        if not is_file_name(name):
            raise InputError.at(run.folder.log, f"{name!r} is not the name of a bug or a screen")

"""One list of a workspace's bugs: when each was first and last seen, and whether it is fixed."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from aurora_tui.check.baseline import fate_of
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import BUG_FILE, PROPERTY, RULING_FILE, Ruling, bug_folder, load_bug, ruling_of
from aurora_tui.check.notes import read_notes
from aurora_tui.errors import InputError
from aurora_tui.events import BugReplayed, Build, KnownBug
from aurora_tui.reading import read_bytes
from aurora_tui.report.outline import RunOutline, outlines_in
from aurora_tui.workspace.files import is_file_name
from aurora_tui.workspace.paths import Workspace

SIDE_BY_SIDE_SECONDS = 120
"""Runs on different phones that start within this time are one check."""

BugState = Literal["new", "back", "known", "fixed", "withdrawn"]
"""A bug is new, or back after a fix, until a later run has had the chance to find it."""


class Occasion(NamedTuple):
    """When a run started, in ISO 8601, and what it tested."""

    time: str
    build: Build


@dataclass(frozen=True)
class ListedBug:
    """A bug as it was last saved, with what all the runs of its app say of it."""

    bug: Bug
    folders: tuple[Path, ...]
    """Its latest folder, and any later copy from which the next baseline will take it."""
    state: BugState
    first: Occasion
    last: Occasion
    runs: int
    """How many of the workspace's runs it showed in."""
    fixed: Occasion | None
    """The latest proof of a fix, even if it has come back since."""
    ruling: Ruling | None
    is_ruling_stale: bool
    """Whether it was called a false alarm of a property that has been changed since."""
    note: str

    @property
    def folder(self) -> Path:
        """The folder in which it was last saved."""
        return self.folders[0]


@dataclass
class _Trace:
    """What the runs hold under one name, by each run's place among those of its app."""

    saved: dict[int, str] = field(default_factory=dict)
    """The name of its folder."""
    known: dict[int, KnownBug] = field(default_factory=dict)
    replays: dict[int, BugReplayed] = field(default_factory=dict)


def list_bugs(workspace: Workspace) -> tuple[list[ListedBug], list[InputError]]:
    """The bugs, new ones first and fixed ones last, and an error for each file that could not be read."""
    by_app, problems = defaultdict(list), list[InputError]()
    for run in outlines_in(workspace):
        by_app[run.started.app if run.started else ""].append(run)
    try:
        notes = read_notes(workspace)
    except InputError as error:
        notes = {}
        problems.append(error)
    bugs = [
        bug for app, runs in by_app.items() for bug in _AppRuns(runs, notes.get(app, {}), problems).bugs()
    ]
    bugs.sort(key=lambda each: each.last.time, reverse=True)
    bugs.sort(key=lambda each: get_args(BugState).index(each.state))
    return bugs, problems


class _AppRuns:
    """The runs of one app, oldest first."""

    def __init__(self, runs: Sequence[RunOutline], notes: dict[str, str], problems: list[InputError]) -> None:
        self._runs, self._notes, self._problems = runs, notes, problems
        # Thousands of paths are looked at, and pathlib would take longer than the disk.
        self._bugs_in = [str(bug_folder(run.folder, "")) for run in runs]
        self._traces: defaultdict[str, _Trace] = defaultdict(_Trace)
        self._identities: defaultdict[str, set[str]] = defaultdict(set)
        """What baselines call the bug in each folder. The folder of a failure of 0.1.0 lacks that name."""
        for place, run in enumerate(runs):
            with suppress(OSError), os.scandir(self._bugs_in[place]) as folders:
                for name in sorted(each.name for each in folders if each.is_dir()):
                    self._traces[name].saved[place] = name
            carried = run.baseline.bugs if run.baseline else ()
            for known in (each for each in carried if is_file_name(each.name)):
                self._traces[known.identity].known[place] = known
                self._identities[known.name].add(known.identity)
            for replay in run.replays:
                self._traces[replay.identity].replays[place] = replay

    def bugs(self) -> Iterator[ListedBug]:
        """Each bug that has a folder, under the name that it was last saved with."""
        listed = set[str]()
        for name, trace in sorted(self._traces.items(), key=lambda each: -max(each[1].saved, default=-1)):
            if name in listed or not (folders := self._folders_of(trace)):
                continue
            try:
                bug = load_bug(folders[0])
                names = {name, *bug.names, *self._identities[name]}
                listed |= names
                yield self._listed(bug, names)
            except InputError as error:
                self._problems.append(error)

    def _folders_of(self, trace: _Trace) -> tuple[Path, ...]:
        saved, known = max(trace.saved, default=-1), max(trace.known, default=-1)
        own = [bug_folder(self._runs[saved].folder, trace.saved[saved])] if trace.saved else []
        copy = (
            [bug_folder(self._runs[known].folder.baseline, trace.known[known].name)] if known > saved else []
        )
        return tuple(folder for folder in own + copy if (folder / BUG_FILE).is_file())

    def _listed(self, bug: Bug, names: set[str]) -> ListedBug:
        whole, ordered = _Trace(), [bug.name, *sorted(names - {bug.name})]
        for trace in filter(None, map(self._traces.get, reversed(ordered))):
            whole.saved |= trace.saved
            whole.known |= trace.known
            whole.replays |= trace.replays
        shown = sorted({*whole.saved, *(at for at, each in whole.replays.items() if each.outcome == "shown")})
        occasions = [Occasion(each.since, each.first_build) for each in whole.known.values()]
        first = min([*map(self._occasion, shown[:1]), *occasions], key=lambda each: each.time)
        last = self._occasion(shown[-1]) if shown else Occasion("", bug.build)
        state, fixed = self._standing(bug, whole, shown)
        folders = self._folders_of(whole)
        ruling, is_stale = self._ruling(whole, folders)
        note = next((self._notes[name] for name in ordered if name in self._notes), "")
        return ListedBug(bug, folders, state, first, last, len(shown), fixed, ruling, is_stale, note)

    def _standing(self, bug: Bug, trace: _Trace, shown: list[int]) -> tuple[BugState, Occasion | None]:
        """A bug's state after the last run, and when it was last proved fixed."""
        state: BugState = "known"
        fixed, since, showings = None, -1, set(shown)
        is_open = min(trace.known, default=len(self._runs)) <= min(shown, default=len(self._runs))
        for place in sorted({*shown, *trace.replays}):
            known = trace.known.get(place)
            match fate_of(
                [trace.replays[place]] if place in trace.replays else [],
                is_open=is_open,
                showed=place in showings or any(self._are_side_by_side(place, other) for other in shown),
                needs_one_replay=known.needs_one_replay if known else bug.status != "flaky",
            ):
                case "new":
                    state, since, is_open = "back" if state == "fixed" else "new", place, True
                case "fixed":
                    state, fixed, is_open = "fixed", self._occasion(place), False
                case "withdrawn":
                    state, is_open = "withdrawn", False
        if state in ("new", "back") and self._has_later_chance(since, trace):
            state = "known"
        return state, fixed

    def _has_later_chance(self, place: int, trace: _Trace) -> bool:
        """Whether a run after this one knew the bug, found it again, or had its whole budget to do so."""
        return any(
            (later in trace.saved or later in trace.known or self._runs[later].is_complete)
            and not self._are_side_by_side(place, later)
            for later in range(place + 1, len(self._runs))
        )

    def _are_side_by_side(self, place: int, other: int) -> bool:
        one, two = self._runs[place].started, self._runs[other].started
        if one and two and one.serial != two.serial:
            with suppress(ValueError, TypeError):
                apart = datetime.fromisoformat(one.started) - datetime.fromisoformat(two.started)
                return abs(apart.total_seconds()) <= SIDE_BY_SIDE_SECONDS
        return False

    def _ruling(self, trace: _Trace, folders: tuple[Path, ...]) -> tuple[Ruling | None, bool]:
        """The latest ruling in any of a bug's folders, and whether it is stale."""
        earlier = (
            Path(self._bugs_in[place], name)
            for place, name in sorted(trace.saved.items(), reverse=True)
            if os.access(f"{self._bugs_in[place]}/{name}/{RULING_FILE}", os.F_OK)
        )
        if (
            ruled := next((each for each in folders if ruling_of(each)), None) or next(earlier, None)
        ) is None:
            return None, False
        ruling = ruling_of(ruled)
        return ruling, ruling == "false alarm" and _property_in(ruled) != _property_in(folders[0])

    def _occasion(self, place: int) -> Occasion:
        started = self._runs[place].started
        return Occasion(started.started, started.build) if started else Occasion("", Build())


def _property_in(folder: Path) -> list[bytes]:
    return [read_bytes(path) for path in sorted((folder / PROPERTY).glob("*.*"))]

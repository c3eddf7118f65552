"""What the start and the end of a run's log tell, so that a year of runs can be listed at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.events import ActionSent, BaselineLoaded, BugReplayed, GeneratorRan, RunEnded, RunStarted
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.files import stamp_of
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

OUTLINES_KEPT = 4096
ROUTINE = re.compile(rb'\{"time": [\d.]+, "event": "(?:Screen|ActionSent", "by": "(?:replay|run)")')
"""The lines that make up nearly all of a run's start, and tell nothing that an outline needs."""


@dataclass(frozen=True)
class RunOutline:
    """How a run began, what came of its replays of earlier bugs, and how it ended."""

    folder: RunFolder
    started: RunStarted | None = None
    """Its first event, or None if the log is empty or broken."""
    baseline: BaselineLoaded | None = None
    replays: Sequence[BugReplayed] = ()
    ended: RunEnded | None = None
    checks: bool = False
    """Whether it checked properties."""

    @property
    def is_replay(self) -> bool:
        """Whether it only replayed one bug."""
        return bool(self.replays) and not self.baseline

    @property
    def is_complete(self) -> bool:
        """Whether it explored until its budget was spent."""
        return self.ended is not None and self.ended.reason == "budget"


def outlines_in(workspace: Workspace) -> list[RunOutline]:
    """The workspace's runs, oldest first. A log is read again only when it has changed."""
    return [_outline(run.path, stamp_of(run.log)) for run in RunFolder.all_in(workspace)]


@lru_cache(maxsize=OUTLINES_KEPT)
def _outline(path: Path, _stamp: object) -> RunOutline:
    folder, stats = RunFolder(path), RunStats()
    try:
        for entry in folder.entries(passing=ROUTINE):
            stats.add(entry)
            # Known bugs are replayed before anything is explored.
            if isinstance(entry.event, ActionSent | GeneratorRan) and not stats.waiting_replays:
                break
        ended = folder.ending()
    except InputError:
        ended = None
    replays = list(stats.replays.values())
    return RunOutline(folder, stats.started, stats.baseline, replays, ended, stats.properties is not None)

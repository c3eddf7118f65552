"""How far a run has come with what it is doing now."""

from typing import NamedTuple

from aurora_tui.events import ActionSent, BugSaved, Entry, GeneratorRan
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.stats import RunStats

EXPLORING = "Exploring"
REPLAYING_KNOWN = "Replaying known bugs"
SHRINKING = "Confirming and shortening bugs"
WHOLE_BUDGET = 1000


class Stage(NamedTuple):
    """A part of a run, and how much of it is done. A `total` of 0 means that its size is unknown."""

    label: str
    done: int
    total: int


class RunProgress:
    """The follower of a run's events, which knows its stage."""

    def __init__(self, options: RunOptions) -> None:
        self._options = options
        self._shrinking: list[str] | None = None
        """The bugs that waited when the replays under way began, in the order of their turns."""
        self._shrunk = 0

    def hear(self, entry: Entry, stats: RunStats) -> None:
        """Take in an entry that has been added to `stats`."""
        match entry.event:
            case ActionSent(by="replay"):
                if self._shrinking is None and not stats.waiting_replays:
                    waiting = [name for name, bug in stats.bugs.items() if bug.status == "unconfirmed"]
                    self._shrinking, self._shrunk = waiting, 0
            case ActionSent() | GeneratorRan():
                self._shrinking = None
            case BugSaved(name) if self._shrinking and name in self._shrinking:
                self._shrunk = self._shrinking.index(name)

    def stage(self, stats: RunStats) -> Stage:
        """What the run is doing. Of two budgets, the one that is further spent counts."""
        if self._options.baseline and not stats.baseline:
            # The pace of exploring is not taken from before the replays.
            return Stage(EXPLORING, 0, 0)
        if stats.baseline and stats.waiting_replays:
            return Stage(REPLAYING_KNOWN, len(stats.replays), len(stats.baseline.bugs))
        if self._shrinking is not None:
            return Stage(SHRINKING, self._shrunk, len(self._shrinking))
        budgets = (stats.actions, self._options.actions), (stats.seconds / 60, self._options.minutes)
        shares = [min(spent / budget, 1) for spent, budget in budgets if budget]
        return Stage(EXPLORING, int(max(shares, default=0) * WHOLE_BUDGET), WHOLE_BUDGET if shares else 0)

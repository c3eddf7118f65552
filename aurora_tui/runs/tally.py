"""What a run's events add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.events import (
    ActionSent,
    AppFailed,
    Entry,
    GeneratorRan,
    MethodsCovered,
    RunEnded,
    RunStarted,
    ScreenSeen,
    TarpitEnded,
)


@dataclass
class Tally:
    started: RunStarted | None = None
    ended: RunEnded | None = None
    seconds: float = 0.0
    actions: int = 0
    crashes: int = 0
    """Crashes and ANRs."""
    screens: dict[str, float] = field(default_factory=dict)
    """When each layout of the app was first seen; likewise for activities and methods."""
    activities: dict[str, float] = field(default_factory=dict)
    methods: dict[str, float] = field(default_factory=dict)
    method_total: int | None = None
    endings: Counter[TarpitEnded] = field(default_factory=Counter)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        tally = cls()
        for entry in entries:
            tally.add(entry)
        return tally

    def add(self, entry: Entry) -> None:
        self.seconds = entry.time
        match entry.event:
            case RunStarted() as started:
                self.started = started
            case RunEnded() as ended:
                self.ended = ended
            case ActionSent(by) if by != "replay":
                self.actions += 1
            case GeneratorRan(actions):
                self.actions += actions
            case AppFailed():
                self.crashes += 1
            case ScreenSeen(layout=layout, activity=activity, in_app=True):
                self.screens.setdefault(layout, entry.time)
                if activity:
                    self.activities.setdefault(activity, entry.time)
            case MethodsCovered(methods, total):
                self.methods = dict.fromkeys(methods, entry.time) | self.methods
                self.method_total = total or self.method_total
            case TarpitEnded() as ending:
                self.endings[ending] += 1

    @property
    def tarpits(self) -> int:
        return self.endings.total()

    @property
    def escaped(self) -> int:
        return sum(count for ending, count in self.endings.items() if ending.outcome == "escaped")

    @property
    def changed(self) -> int:
        """Tarpits whose screen changed at all, escapes included: the paper's measure of success."""
        return sum(count for ending, count in self.endings.items() if ending.outcome != "stuck")

    @property
    def coverage(self) -> float | None:
        return min(len(self.methods) / self.method_total, 1) if self.method_total else None

"""What a run's events add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.events import (
    ActionSent,
    AppFailed,
    BugSaved,
    Entry,
    Gap,
    GeneratorRan,
    LoggedIn,
    MethodsCovered,
    PropertiesLoaded,
    PropertyChecked,
    RunEnded,
    RunStarted,
    ScreenSeen,
    TarpitEnded,
    Verdict,
)


@dataclass
class RunStats:
    started: RunStarted | None = None
    ended: RunEnded | None = None
    seconds: float = 0.0
    lost_seconds: float = 0.0
    """With the phone out of reach, or another app in front."""
    in_app: bool = True
    actions: int = 0
    crashes: int = 0
    """Crashes, ANRs and web pages' errors."""
    logins: int = 0
    screens: dict[str, float] = field(default_factory=dict)
    """When each page of the app was first seen; likewise for activities and methods."""
    activities: dict[str, float] = field(default_factory=dict)
    methods: dict[str, float] = field(default_factory=dict)
    method_total: int | None = None
    endings: Counter[TarpitEnded] = field(default_factory=Counter)
    properties: PropertiesLoaded | None = None
    verdicts: defaultdict[str, Counter[Verdict]] = field(default_factory=lambda: defaultdict(Counter))
    """By property."""
    bugs: dict[str, BugSaved] = field(default_factory=dict)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        stats = cls()
        for entry in entries:
            stats.add(entry)
        return stats

    @classmethod
    def merged(cls, all_stats: Sequence[Self]) -> Self:
        """Of phones that ran side by side. The first gives `started` and `ended`."""
        whole = cls(all_stats[0].started, all_stats[0].ended, properties=all_stats[0].properties)
        for stats in reversed(all_stats):
            whole.seconds += stats.seconds
            whole.lost_seconds += stats.lost_seconds
            whole.actions += stats.actions
            whole.crashes += stats.crashes
            whole.logins += stats.logins
            whole.screens |= stats.screens
            whole.activities |= stats.activities
            whole.methods |= stats.methods
            whole.method_total = stats.method_total or whole.method_total
            whole.endings += stats.endings
            whole.bugs |= stats.bugs
            for name, counts in stats.verdicts.items():
                whole.verdicts[name] += counts
        return whole

    def add(self, entry: Entry) -> None:
        if not self.in_app:
            self.lost_seconds += entry.time - self.seconds
        self.seconds = entry.time
        # Nearly all events are of the first two kinds.
        match entry.event:
            case ScreenSeen() as seen:
                self._add_screen(seen)
            case ActionSent() as sent:
                self.actions += sent.by != "replay"
            case RunStarted() as started:
                self.started, self.ended = started, None
            case RunEnded() as ended:
                self.ended = ended
            case GeneratorRan(actions):
                self.actions += actions
            case AppFailed():
                self.crashes += 1
            case LoggedIn():
                self.logins += 1
            case Gap(seconds) if self.in_app:
                self.lost_seconds += seconds
            case _:
                self._add_finding(entry)

    def _add_screen(self, seen: ScreenSeen) -> None:
        self.in_app = seen.in_app
        if seen.in_app:
            self.screens.setdefault(seen.place, self.seconds)
            if seen.activity:
                self.activities.setdefault(seen.activity, self.seconds)

    def _add_finding(self, entry: Entry) -> None:
        match entry.event:
            case PropertiesLoaded() as loaded:
                self.properties = loaded
            case PropertyChecked(name, verdict):
                self.verdicts[name][verdict] += 1
            case BugSaved(name) as bug:
                self.bugs[name] = bug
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
    def tested_seconds(self) -> float:
        return max(self.seconds - self.lost_seconds, 0)

    @property
    def checks(self) -> int:
        return sum(counts.total() for counts in self.verdicts.values())

    @property
    def never_applied(self) -> list[str]:
        names = self.properties.titles if self.properties else ()
        return [name for name in names if not self.verdicts.get(name)]

    @property
    def coverage(self) -> float | None:
        return min(len(self.methods) / self.method_total, 1) if self.method_total else None

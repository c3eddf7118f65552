"""What a run's events add up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.events import (
    ActionSent,
    AppFailed,
    BaselineLoaded,
    BugReplayed,
    BugSaved,
    Build,
    Entry,
    Gap,
    GeneratorRan,
    KnownBug,
    LoggedIn,
    LoginAnswered,
    MethodsCovered,
    Notice,
    PropertiesLoaded,
    PropertyChecked,
    RunEnded,
    RunStarted,
    ScreenSeen,
    StepSkipped,
    TarpitEnded,
    ValueMissing,
    Verdict,
)

REASONS_KEPT = 100
"""How many different reasons are counted for one property, since each may quote a random text."""
TOLD_REFUSAL = re.compile(r"[Tt]he app (?:rejected|still asks for) the (password|pin)\b")
"""How a refused log-in is told in words, which is all that a log of 0.1.0 has of it."""


@dataclass
class RunStats:
    """The totals of a run, which are kept up as its entries are added."""

    started: RunStarted | None = None
    ended: RunEnded | None = None
    seconds: float = 0.0
    lost_seconds: float = 0.0
    """The time with the phone out of reach, or with another app in front."""
    in_app: bool = True
    actions: int = 0
    crashes: int = 0
    """The number of crashes, ANRs and errors."""
    logins: int = 0
    refused_login: LoginAnswered | None = None
    """The app's last answer to a log-in, if that was a refusal."""
    screens: dict[str, float] = field(default_factory=dict)
    """When each page of the app was first seen; likewise for activities and methods."""
    activities: dict[str, float] = field(default_factory=dict)
    methods: dict[str, float] = field(default_factory=dict)
    method_total: int | None = None
    first_screens: dict[str, ScreenSeen] = field(default_factory=dict)
    """The first screen that was seen of each page of the app. Like `stays`, it is not merged."""
    stays: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The seconds that were spent on each page of the app."""
    missing: ValueMissing | None = None
    """What the sheet was last found to lack."""
    endings: Counter[TarpitEnded] = field(default_factory=Counter)
    properties: PropertiesLoaded | None = None
    verdicts: defaultdict[str, Counter[Verdict]] = field(default_factory=lambda: defaultdict(Counter))
    """The counts of verdicts, by property."""
    inconclusive_reasons: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Why checks were inconclusive, by property."""
    bugs: dict[str, BugSaved] = field(default_factory=dict)
    baseline: BaselineLoaded | None = None
    replays: dict[str, BugReplayed] = field(default_factory=dict)
    """The replays of the baseline's bugs, by identity. They are not merged."""
    _page: str | None = None
    """The page of the app that was seen last."""

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Self:
        """The statistics of a log's entries."""
        stats = cls()
        for entry in entries:
            stats.add(entry)
        return stats

    @classmethod
    def merged(cls, all_stats: Sequence[Self]) -> Self:
        """The combined statistics of phones that ran side by side. The first gives `started` and `ended`."""
        whole = cls(all_stats[0].started, all_stats[0].ended)
        for stats in reversed(all_stats):
            whole.seconds += stats.seconds
            whole.lost_seconds += stats.lost_seconds
            whole.actions += stats.actions
            whole.crashes += stats.crashes
            whole.logins += stats.logins
            whole.refused_login = stats.refused_login or whole.refused_login
            whole.screens |= stats.screens
            whole.activities |= stats.activities
            whole.missing = stats.missing or whole.missing
            whole.methods |= stats.methods
            whole.method_total = stats.method_total or whole.method_total
            whole.endings += stats.endings
            whole.bugs |= stats.bugs
            for name, counts in stats.verdicts.items():
                whole.verdicts[name] += counts
            for name, reasons in stats.inconclusive_reasons.items():
                whole.inconclusive_reasons[name] += reasons
        if loaded := [stats.properties for stats in all_stats if stats.properties]:
            whole.properties = PropertiesLoaded(
                {name: title for each in loaded for name, title in each.titles.items()},
                list(dict.fromkeys(name for each in loaded for name in each.required)),
            )
        return whole

    def add(self, entry: Entry) -> None:
        """Take in the log's next entry."""
        self._pass_time(entry.time)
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

    def _pass_time(self, now: float) -> None:
        if not self.in_app:
            self.lost_seconds += now - self.seconds
        elif self._page is not None:
            self.stays[self._page] += now - self.seconds
        self.seconds = now

    def _add_screen(self, seen: ScreenSeen) -> None:
        self.in_app = seen.in_app
        if seen.in_app:
            self._page = seen.page_or_layout
            self.first_screens.setdefault(seen.page_or_layout, seen)
            self.screens.setdefault(seen.page_or_layout, self.seconds)
            if seen.activity:
                self.activities.setdefault(seen.activity, self.seconds)

    def _add_finding(self, entry: Entry) -> None:
        match entry.event:
            case PropertiesLoaded() as loaded:
                self.properties = loaded
            case PropertyChecked() as checked:
                self._add_check(checked)
            case LoginAnswered(refused) as answer:
                self.refused_login = answer if refused else None
            case Notice(text) | StepSkipped(text) if told := TOLD_REFUSAL.match(text):
                self.refused_login = LoginAnswered(refused=True, column=told[1])
            case MethodsCovered(methods, total):
                self.methods = dict.fromkeys(methods, entry.time) | self.methods
                self.method_total = total or self.method_total
            case ValueMissing() as missing:
                self.missing = missing
            case TarpitEnded() as ending:
                self.endings[ending] += 1
            case _:
                self._add_bug(entry)

    def _add_bug(self, entry: Entry) -> None:
        match entry.event:
            case BugSaved(name) as bug:
                self.bugs[name] = bug
            case BaselineLoaded() as baseline:
                self.baseline = baseline
            case BugReplayed(identity) as replay:
                self.replays[identity] = replay

    def _add_check(self, checked: PropertyChecked) -> None:
        self.verdicts[checked.name][checked.verdict] += 1
        if checked.verdict == "inconclusive" and checked.detail:
            reasons = self.inconclusive_reasons[checked.name]
            if checked.detail in reasons or len(reasons) < REASONS_KEPT:
                reasons[checked.detail] += 1

    def is_decided(self, name: str) -> bool:
        """Whether a property has passed or been violated."""
        counts = self.verdicts.get(name)
        return bool(counts and (counts["passed"] or counts["violated"]))

    def commonest_reason(self, name: str) -> str:
        """Why a property's checks were most often inconclusive, or ""."""
        reasons = self.inconclusive_reasons.get(name)
        return reasons.most_common(1)[0][0] if reasons else ""

    @property
    def build(self) -> Build:
        """What the run tested, and on what."""
        return self.started.build if self.started else Build()

    @property
    def waiting_replays(self) -> list[KnownBug]:
        """The baseline's bugs that have not been replayed."""
        return (
            [bug for bug in self.baseline.bugs if bug.identity not in self.replays] if self.baseline else []
        )

    @property
    def tarpits(self) -> int:
        """The number of tarpits that came to an end."""
        return self.endings.total()

    @property
    def escaped(self) -> int:
        """The number of tarpits that were escaped."""
        return sum(count for ending, count in self.endings.items() if ending.outcome == "escaped")

    @property
    def changed(self) -> int:
        """The number of tarpits whose screen changed at all, which is the paper's measure of success."""
        return sum(count for ending, count in self.endings.items() if ending.outcome != "stuck")

    @property
    def tested_seconds(self) -> float:
        """The time with the app in front and the phone in reach."""
        return max(self.seconds - self.lost_seconds, 0)

    @property
    def checks(self) -> int:
        """The number of checks, whatever their verdicts."""
        return sum(counts.total() for counts in self.verdicts.values())

    @property
    def never_applied(self) -> list[str]:
        """The names of the loaded properties that were never checked."""
        names = self.properties.titles if self.properties else ()
        return [name for name in names if not self.verdicts.get(name)]

    @property
    def coverage(self) -> float | None:
        """The share of the app's methods that were run, or None if their total is unknown."""
        return min(len(self.methods) / self.method_total, 1) if self.method_total else None

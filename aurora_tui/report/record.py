"""What the report needs of one run, gathered in a single pass over its log."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from aurora_tui import events
from aurora_tui.check.baseline import PastRun
from aurora_tui.events import Actor, AppFailed, Entry, Outcome, ScreenSeen
from aurora_tui.report.history import Timeline
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder

STEPS_BEFORE_FAILURE = 50


class LoggedAction(NamedTuple):
    """An action in a log, with who sent it and on which screen."""

    action: dict[str, Any]
    by: Actor
    screen: str
    """The screen's fingerprint, which is empty if nobody saw it."""


class LeadUp(NamedTuple):
    """What came before a failure, when it first showed."""

    logged_actions: tuple[LoggedAction, ...]
    """The actions since the app was last started, or only the latest of them if not `complete`."""
    complete: bool
    last_screen: str


@dataclass
class TarpitVisit:
    """One stay in a tarpit."""

    found: events.TarpitFound
    page: str
    time: float
    tried: list[str] = field(default_factory=list)
    outcome: Outcome | None = None
    """How it ended, or None if the run or the tester cut it short."""


class Span(NamedTuple):
    """A period of a run."""

    start: float
    seconds: float


@dataclass
class RunRecord:
    """The pages, moves, tarpits, failures and notices in one run's log."""

    past: PastRun
    """The run as it is compared with a baseline. It shares its statistics with the timeline."""
    timeline: Timeline
    visits: Counter[str] = field(default_factory=Counter)
    moves: Counter[tuple[str, str]] = field(default_factory=Counter)
    pages: dict[str, str] = field(default_factory=dict)
    """The page of each fingerprint."""
    motifs: dict[str, str] = field(default_factory=dict)
    """The motif that each page was last taken for."""
    tarpit_visits: list[TarpitVisit] = field(default_factory=list)
    lead_ups: dict[str, LeadUp] = field(default_factory=dict)
    """What led to each failure, by its name."""
    gaps: list[Span] = field(default_factory=list)
    notices: Counter[str] = field(default_factory=Counter)
    unmatched: Counter[str] = field(default_factory=Counter)

    _screen: str = ""
    _origin: str | None = None
    """The page that the next one is reached from."""
    _replaying: bool = False
    _logged_actions: deque[LoggedAction] = field(
        default_factory=lambda: deque(maxlen=STEPS_BEFORE_FAILURE + 1)
    )

    @classmethod
    def read(cls, folder: RunFolder) -> Self:
        """The record of the run in a folder."""
        past = PastRun(folder)
        record = cls(past, Timeline(past.stats))
        for entry in folder.entries():
            record.timeline.add(entry)
            record._follow(entry.event)
            record._follow_tarpits(entry)
            record._note(entry)
        return record

    @property
    def stats(self) -> RunStats:
        """The run's statistics."""
        return self.timeline.stats

    @property
    def folder(self) -> RunFolder:
        """The run's folder."""
        return self.past.folder

    @property
    def name(self) -> str:
        """The name of the run's folder."""
        return self.folder.path.resolve().name

    @property
    def unreachable_seconds(self) -> float:
        """The time for which the phone was out of reach."""
        return min(sum(gap.seconds for gap in self.gaps), self.stats.lost_seconds)

    def _follow(self, event: events.Event) -> None:
        match event:
            case ScreenSeen():
                self._see(event)
            case events.ActionSent(by, action):
                self._replaying = by == "replay"
                if action.get("action") in ("restart", "clear"):
                    self._origin = None
                    self._logged_actions.clear()
                elif self._screen:
                    self._logged_actions.append(LoggedAction(action, by, self._screen))
            case events.GeneratorRan(sent=sent):
                self._logged_actions.extend(LoggedAction(action, "explorer", "") for action in sent)
            case events.RunStarted() | events.Gap():
                self._origin = None
            case events.ScreenRanked(screen, scores) if scores and screen in self.pages:
                self.motifs[self.pages[screen]] = next(iter(scores))

    def _see(self, seen: ScreenSeen) -> None:
        self._screen = seen.screen
        self.pages[seen.screen] = seen.page_or_layout
        if seen.in_app and seen.page_or_layout != self._origin:
            self.visits[seen.page_or_layout] += not self._replaying
            if self._origin:
                self.moves[self._origin, seen.page_or_layout] += 1
        self._origin = seen.page_or_layout if seen.in_app else None

    def _follow_tarpits(self, entry: Entry) -> None:
        under_way = (
            self.tarpit_visits[-1] if self.tarpit_visits and not self.tarpit_visits[-1].outcome else None
        )
        match entry.event:
            case events.TarpitFound(screen) as found:
                self.tarpit_visits.append(TarpitVisit(found, self.pages.get(screen, screen), entry.time))
            case events.HeuristicStarted(motif) if under_way:
                under_way.tried.append(motif)
            case events.TarpitEnded(outcome) if under_way:
                under_way.outcome = outcome

    def _note(self, entry: Entry) -> None:
        match entry.event:
            case AppFailed() as event:
                logged_actions = tuple(self._logged_actions)
                complete = len(logged_actions) <= STEPS_BEFORE_FAILURE
                lead_up = LeadUp(logged_actions[-STEPS_BEFORE_FAILURE:], complete, self._screen)
                self.lead_ups.setdefault(self.past.add_failure(event), lead_up)
            case events.Gap(seconds):
                self.gaps.append(Span(max(entry.time - seconds, 0), seconds))
            case events.Notice(text):
                self.notices[text] += 1
            case events.FieldUnmatched(label):
                self.unmatched[label] += 1

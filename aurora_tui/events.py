"""Everything that happens in a run. The log, the desk and summaries are all views of these."""

from dataclasses import dataclass, field
from typing import Any, Literal

Actor = Literal["explorer", "navigator", "checker", "generator", "tester", "run", "replay"]
"""`replay` confirms and shrinks bugs, on a time budget of its own."""
Verdict = Literal["passed", "violated", "inconclusive"]
FailureKind = Literal["crash", "anr", "error"]
"""`error`: an uncaught error in a WebView, or a page that the server failed to make. The app lives on."""
FAILURE_NAMES: dict[FailureKind, str] = {"crash": "Crash", "anr": "Not responding", "error": "Page error"}
BugKind = Literal["violation", FailureKind]
Outcome = Literal["escaped", "changed", "stuck"]
"""`changed`: the screen differs, by an error message say, but the blocker is still there."""


@dataclass(frozen=True)
class RunStarted:
    app: str
    serial: str
    seed: int
    explorer: str
    navigator: str
    started: str
    """Wall-clock time, ISO 8601. A run that is resumed logs this event again."""
    actions: int | None = None
    minutes: float | None = None
    """The budget."""


@dataclass(frozen=True)
class ScreenSeen:
    screen: str
    """Its fingerprint, which names its files in the run's `screens` folder."""
    layout: str
    activity: str
    in_app: bool
    page: str = ""
    """The run's name for its page. Format 1 may lack it."""

    @property
    def place(self) -> str:
        """Its page, or in a log without pages its layout."""
        return self.page or self.layout


@dataclass(frozen=True)
class ScreenRanked:
    screen: str
    scores: dict[str, float]
    """The leading motifs, best first."""
    source: str
    unsure: bool


@dataclass(frozen=True)
class MotifOverridden:
    screen: str
    motif: str


@dataclass(frozen=True)
class ActionSent:
    """Logged before the phone gets it."""

    by: Actor
    action: dict[str, Any]
    why: str


@dataclass(frozen=True)
class GeneratorRan:
    """An outside generator sent this many actions of its own."""

    actions: int
    sent: list[dict[str, Any]] = field(default_factory=list)
    """Those that it described, in the form of `ActionSent.action`."""


@dataclass(frozen=True)
class TarpitFound:
    screen: str
    cause: str
    predicted: str


@dataclass(frozen=True)
class HeuristicStarted:
    motif: str


@dataclass(frozen=True)
class StepSkipped:
    """A heuristic's step found nothing to act on. A step that acts is an `ActionSent`."""

    why: str


@dataclass(frozen=True)
class FieldUnmatched:
    """No column of the form values fits this field."""

    label: str


@dataclass(frozen=True)
class HeuristicEnded:
    motif: str
    outcome: Outcome


@dataclass(frozen=True)
class TarpitEnded:
    outcome: Outcome
    predicted: str
    worked: str | None
    """The motif whose heuristic got out, if one did."""


@dataclass(frozen=True)
class AppFailed:
    kind: FailureKind
    summary: str
    trace: str


@dataclass(frozen=True)
class LoggedIn:
    """A password or PIN was given, for the first time since the app was started afresh."""


@dataclass(frozen=True)
class PropertiesLoaded:
    titles: dict[str, str]
    """By name: the properties that this run checks."""
    required: list[str]


@dataclass(frozen=True)
class PropertyChecked:
    name: str
    verdict: Verdict
    detail: str = ""


@dataclass(frozen=True)
class BugSaved:
    """Logged again whenever more is known."""

    name: str
    """Its folder in the run's `bugs`."""
    title: str
    kind: BugKind
    status: Literal["unconfirmed", "confirmed", "flaky"]
    steps: int
    times: int


@dataclass(frozen=True)
class MethodsCovered:
    methods: list[str]
    """Those not reported before."""
    total: int | None


@dataclass(frozen=True)
class Gap:
    """The phone was out of reach for this long, and is back."""

    seconds: float


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class RunEnded:
    reason: Literal["budget", "done", "stopped", "failed"]
    """`done`: the work ended within the budget, as a replay does."""
    detail: str = ""


Event = (
    RunStarted
    | ScreenSeen
    | ScreenRanked
    | MotifOverridden
    | ActionSent
    | GeneratorRan
    | TarpitFound
    | HeuristicStarted
    | StepSkipped
    | FieldUnmatched
    | HeuristicEnded
    | TarpitEnded
    | AppFailed
    | LoggedIn
    | PropertiesLoaded
    | PropertyChecked
    | BugSaved
    | MethodsCovered
    | Gap
    | Notice
    | RunEnded
)


@dataclass(frozen=True)
class Entry:
    time: float
    """Seconds since the run began, less its pauses."""
    event: Event

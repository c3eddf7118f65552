"""The events of a run. The log, the desk and the summaries are all views of these."""

from dataclasses import dataclass, field
from typing import Any, Literal

Actor = Literal["explorer", "navigator", "checker", "generator", "tester", "run", "replay"]
"""Who sent an action. `replay` confirms and shrinks bugs, on a time budget of its own."""
Verdict = Literal["passed", "violated", "inconclusive"]
FailureKind = Literal["crash", "anr", "error"]
"""How an app can fail.

`error` is an uncaught error in JavaScript or Dart, or a page that the server failed to make.
The app lives on.
"""
FAILURE_NAMES: dict[FailureKind, str] = {"crash": "Crash", "anr": "Not responding", "error": "App error"}
"""What the command line, the desk and the report call each kind of failure."""
BugKind = Literal["violation", FailureKind]
Outcome = Literal["escaped", "changed", "stuck"]
"""How a tarpit ended. `changed` means that the screen differs, but the blocker is still there."""
ReplayOutcome = Literal["shown", "gone", "lost"]
"""Whether a bug showed in a replay. `lost` means that its steps could not be followed."""
QUIET_RUNS = 5
"""In how many runs in a row a flaky bug must stay away to count as fixed. One replay proves nothing of it."""
UNKNOWN = "unknown"
SHORT_HASH, LONG_HASH = 7, 12


@dataclass(frozen=True)
class Build:
    """What a run tested, and on what. What is not known is empty, as all is in a run of 0.1.0."""

    version_name: str = ""
    version_code: int | None = None
    apk_sha256: str = ""
    commit: str = ""
    """The commit that a CI job was run for."""
    model: str = ""
    android: str = ""
    locale: str = ""
    aurora: str = ""

    @property
    def name(self) -> str:
        """The shortest words that tell the app's build from others, such as "2.1 (57)"."""
        parts = (self._version, (self.commit or self.apk_sha256)[:SHORT_HASH])
        return " ".join(filter(None, parts)) or UNKNOWN

    @property
    def app_words(self) -> str:
        """All that is known of the app's build."""
        return _listed(
            self._version,
            self.commit and f"commit {self.commit[:LONG_HASH]}",
            self.apk_sha256 and f"APK SHA-256 {self.apk_sha256[:LONG_HASH]}",
        )

    @property
    def phone_words(self) -> str:
        """All that is known of the phone and of Aurora."""
        android, aurora = self.android and f"Android {self.android}", self.aurora and f"Aurora {self.aurora}"
        return _listed(self.model, android, self.locale, aurora)

    @property
    def _version(self) -> str:
        code = f"({self.version_code})" if self.version_code else ""
        return f"{self.version_name} {code}".strip()


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts)) or UNKNOWN


@dataclass(frozen=True)
class RunStarted:
    """The start of a run, with its settings. A run that is resumed logs this event again."""

    app: str
    serial: str
    seed: int
    explorer: str
    navigator: str
    started: str
    """The wall-clock time, in ISO 8601."""
    actions: int | None = None
    minutes: float | None = None
    """With `actions`, the budget. None is no limit."""
    build: Build = Build()


@dataclass(frozen=True)
class ScreenSeen:
    """A screen that differs from the one before it."""

    screen: str
    """Its fingerprint, which names its files in the run's `screens` folder."""
    layout: str
    activity: str
    in_app: bool
    page: str = ""
    """The run's name for its page. Older logs lack it."""

    @property
    def page_or_layout(self) -> str:
        """The name that the screen is counted under: its page, or in a log without pages its layout."""
        return self.page or self.layout


@dataclass(frozen=True)
class ScreenRanked:
    """The classifier's ranking of a screen's motifs."""

    screen: str
    scores: dict[str, float]
    """The leading motifs, best first."""
    source: str
    unsure: bool


@dataclass(frozen=True)
class MotifOverridden:
    """The tester's correction of a screen's motif."""

    screen: str
    motif: str


@dataclass(frozen=True)
class ActionSent:
    """An action, with who sent it and why. It is logged before the phone gets it."""

    by: Actor
    action: dict[str, Any]
    why: str


@dataclass(frozen=True)
class GeneratorRan:
    """A number of actions that an outside generator sent by itself."""

    actions: int
    sent: list[dict[str, Any]] = field(default_factory=list)
    """The actions that it described, in the form of `ActionSent.action`."""


@dataclass(frozen=True)
class TarpitFound:
    """A screen where the navigator takes over, with the cause and the likeliest motif."""

    screen: str
    cause: str
    predicted: str


@dataclass(frozen=True)
class HeuristicStarted:
    """The start of a motif's heuristic."""

    motif: str


@dataclass(frozen=True)
class StepSkipped:
    """A heuristic's step that found nothing to act on. A step that acts is an `ActionSent`."""

    why: str


@dataclass(frozen=True)
class FieldUnmatched:
    """A field that no column of the form values fits."""

    label: str


@dataclass(frozen=True)
class ValueMissing:
    """A form value that the run needs from the tester, since the built-in one will not do."""

    column: str
    text: str


@dataclass(frozen=True)
class HeuristicEnded:
    """The end of a motif's heuristic, with its outcome."""

    motif: str
    outcome: Outcome


@dataclass(frozen=True)
class TarpitEnded:
    """The end of the navigator's attempts at a tarpit, with their outcome."""

    outcome: Outcome
    predicted: str
    worked: str | None
    """The motif whose heuristic got out, if one did."""


@dataclass(frozen=True)
class AppFailed:
    """A crash, ANR or error of the app."""

    kind: FailureKind
    summary: str
    trace: str


@dataclass(frozen=True)
class LoggedIn:
    """A log-in: the first password or PIN that was given since the app was started afresh."""


@dataclass(frozen=True)
class LoginAnswered:
    """The app's refusal of a password, a PIN or a one-time code, or its taking one after a refusal."""

    refused: bool
    column: str = "password"
    text: str = ""
    """What the app said."""
    origin: str = ""
    """Where the secret and the account came from, in words."""
    row: int | None = None
    """The sheet's row that has the secret, or else the account, counted from 1."""


@dataclass(frozen=True)
class PropertiesLoaded:
    """The properties that the run checks from now on."""

    titles: dict[str, str]
    """Each property's title, by its name."""
    required: list[str]


@dataclass(frozen=True)
class PropertyChecked:
    """The verdict of one check of a property."""

    name: str
    verdict: Verdict
    detail: str = ""


@dataclass(frozen=True)
class BugSaved:
    """A bug that was written to its folder. It is logged again whenever more is known."""

    name: str
    """The name of its folder in the run's `bugs`."""
    title: str
    kind: BugKind
    status: Literal["unconfirmed", "confirmed", "flaky"]
    steps: int
    times: int
    other_names: list[str] = field(default_factory=list)
    """The names that other releases give it."""


@dataclass(frozen=True)
class KnownBug:
    """A bug that an earlier run found, and that no run since has seen fixed."""

    name: str
    """The name of its folder, if it has one."""
    identity: str
    """The name that it would get today. That differs only for a failure that 0.1.0 named."""
    title: str
    kind: BugKind
    since: str
    """When the first run that found it started, in ISO 8601."""
    first_build: Build
    flaky: bool = False
    quiet_runs: int = 0
    """In how many runs in a row its steps were carried out, and it did not show."""

    @property
    def needs_one_replay(self) -> bool:
        """Whether it is fixed if it stays away in its next replay."""
        return not self.flaky or self.quiet_runs + 1 >= QUIET_RUNS


@dataclass(frozen=True)
class BaselineLoaded:
    """What the earlier runs, which this one is compared with, found and reached."""

    runs: list[str]
    """The names of their folders."""
    build: Build
    bugs: list[KnownBug]
    pages: list[ScreenSeen]
    """The first screen of each page."""
    titles: dict[str, str]
    """The title of each property that got a verdict, by its name."""


@dataclass(frozen=True)
class BugReplayed:
    """The replay of a known bug, by its identity."""

    identity: str
    outcome: ReplayOutcome | Literal["withdrawn"]
    """`withdrawn` is a false alarm whose property has been changed or dropped since."""
    detail: str = ""


@dataclass(frozen=True)
class MethodsCovered:
    """Methods of the app that have been run."""

    methods: list[str]
    """The methods that were not reported before."""
    total: int | None


@dataclass(frozen=True)
class Gap:
    """A time for which the phone was out of reach. It is logged when the phone is back."""

    seconds: float


@dataclass(frozen=True)
class Notice:
    """A message for the tester."""

    text: str


@dataclass(frozen=True)
class ActionRefused:
    """An action that the guard kept from the phone. Each reason is logged only the first time."""

    by: Actor
    why: str


@dataclass(frozen=True)
class RunEnded:
    """The end of a run, with its reason."""

    reason: Literal["budget", "done", "stopped", "failed"]
    """Why it ended. `done` means that the work ended within the budget, as a replay does."""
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
    | ValueMissing
    | HeuristicEnded
    | TarpitEnded
    | AppFailed
    | LoggedIn
    | LoginAnswered
    | PropertiesLoaded
    | PropertyChecked
    | BugSaved
    | BaselineLoaded
    | BugReplayed
    | MethodsCovered
    | Gap
    | Notice
    | ActionRefused
    | RunEnded
)


@dataclass(frozen=True)
class Entry:
    """One line of a run's log: an event and its time."""

    time: float
    """Seconds since the run began, less its pauses."""
    event: Event

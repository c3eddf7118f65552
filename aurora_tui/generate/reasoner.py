"""The interface of a reasoner, which guesses features, plans their moves and proposes properties."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from aurora_tui.driver import AppDriver
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, Gesture, Move, StepOutcome
from aurora_tui.generate.patterns.pattern import UNKNOWN, Pattern
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen

Standing = Literal["untried", "held", "suspect"]
"""How a proposal has fared. `held`: on a fresh run too. `suspect`: its expected effect was missing."""
ORDINARY, NAVIGATION = 50, 90
"""The ranks of most proposals that no story gave, and of those that only say that a page opens."""
Twist = Literal["", "cancel", "rotate", "restart", "undo"]
"""What is done, during a feature or after it, that its plain attempt does not do."""
LAST_SHARE = 0.15
"""The share of a run's budget that stories and leaders leave for the fresh run. Theirs have held once."""


@dataclass(frozen=True)
class Feature:
    """Something that a user can do with the app, tied to the control that starts it."""

    goal: str
    page: int
    """The number of the control's page."""
    signature: str
    """The control's signature, from `AppModel.signature`."""
    gesture: Gesture = "tap"
    pattern: Pattern = UNKNOWN
    priority: float = 0.5
    """How early it is tried, from 0 to 1: main features first, and last those that destroy others' data."""
    twist: Twist = ""
    via: int | None = None
    """The page to set out from, if not the usual one."""
    watch: int | None = None
    """The page where its item may turn up."""
    after: "Feature | None" = None
    """The feature to carry out just before, so that this one has something to lose."""


@dataclass(frozen=True)
class Scene:
    """A screen, with what a reasoner may need to know about it."""

    screen: Screen
    app_model: AppModel
    motif: str = ""
    known: Sequence[Feature] = ()
    """The features found so far."""


@dataclass(frozen=True)
class Proposal:
    """A generated property, with the evidence that it came from."""

    property: Property
    evidence: Evidence
    standing: Standing = "untried"
    remark: str = ""
    """The reason for its standing, as a sentence for the tester."""
    rank: int = ORDINARY
    """How early the tester is shown it. The lower it is, the more a failure would mean to a user."""


@dataclass(frozen=True)
class Request:
    """A feature or a rule that a tester asks for in plain words."""

    words: str
    actions: int = 400
    """The most actions to spend on it."""
    is_alone: bool = False
    """Whether neither the navigator nor the explorer takes turns meanwhile, as at the desk."""


class Leader(Protocol):
    """What finds features, carries them out and proposes properties by itself, as a language model does."""

    @property
    def features(self) -> dict[str, bool]:
        """The goal of each feature that it has found, and whether it has carried that out."""

    @property
    def proposals(self) -> list[Proposal]:
        """Its proposals, each borne out by its evidence."""

    @property
    def notes(self) -> str:
        """Its latest remarks, which at the end say what it could not find."""

    @property
    def has_begun(self) -> bool:
        """Whether it is past the app's opening, and needs no navigator for what it has opened."""

    @property
    def is_over(self) -> bool:
        """Whether it will take no more turns."""

    def advance(self, screen: Screen) -> bool:
        """Take a turn on the screen in front, and return whether it could."""


class Reasoner(Protocol):
    """What makes the generator's decisions: by patterns alone, or with a language model too."""

    @property
    def tokens(self) -> int:
        """How many tokens have been sent to a language model and received from it."""

    def leader(
        self, driver: AppDriver, request: Request | None = None, known: Sequence[Property] = ()
    ) -> Leader | None:
        """What leads a run after the stories, if anything does. It leaves out the `known` properties.

        With a `request`, it works towards that alone.
        """

    def hypothesise(self, scene: Scene) -> list[Feature]:
        """The features that start on a screen. It is asked when the screen shows a widget not seen before."""

    def plan(self, feature: Feature, so_far: Evidence, scene: Scene) -> Move | None:
        """The next move, or None to give up. It is asked for the first only if the feature is to type."""

    def judge(self, feature: Feature, so_far: Evidence, scene: Scene) -> StepOutcome:
        """The outcome of the last step. The scene shows the screen after it."""

    def synthesise(self, evidence: Evidence, app_model: AppModel) -> list[Proposal]:
        """The candidates that some evidence suggests. The caller tries them on it, and on a fresh run."""

"""What the generator asks of whoever does its thinking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, Gesture, Move, StepOutcome
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen

Standing = Literal["untried", "held", "suspect"]
"""`held`: on a fresh run too. `suspect`: its expected effect was missing, so it may have met a bug."""
Twist = Literal["", "cancel", "rotate", "restart", "undo"]


@dataclass(frozen=True)
class Feature:
    goal: str
    page: int
    """From `Chart.page_of`."""
    signature: str
    """Of the widget that starts it, from `Chart.signature`."""
    gesture: Gesture = "tap"
    pattern: str = ""
    """What it is expected to do, such as `create` or `delete`. Empty if the reasoner cannot tell."""
    priority: float = 0.5
    """From 0 to 1: main features first, and last those that destroy what others need."""
    twist: Twist = ""
    """A further way to carry out a feature that is known already."""
    via: int | None = None
    """The page to set out from, if not the usual one."""
    watch: int | None = None
    """The page where its item may turn up."""
    after: "Feature | None" = None
    """Carried out just before, to give this one something to lose."""


@dataclass(frozen=True)
class Scene:
    screen: Screen
    app_model: AppModel
    motif: str = ""
    known: Sequence[Feature] = ()


@dataclass(frozen=True)
class Proposal:
    property: Property
    evidence: Evidence
    standing: Standing = "untried"
    remark: str = ""
    """Why it stands so, as a sentence for the tester."""


class Reasoner(Protocol):
    @property
    def tokens(self) -> int:
        """Sent to a language model and received from it, so far."""

    def hypothesise(self, scene: Scene) -> list[Feature]:
        """The features that start on a screen. Asked when it shows a widget not seen before."""

    def plan(self, feature: Feature, so_far: Evidence, scene: Scene) -> Move | None:
        """The next event. The first is asked for only if it is to type. None gives up."""

    def judge(self, feature: Feature, so_far: Evidence, scene: Scene) -> StepOutcome:
        """What the last step came to. The scene shows the screen after it."""

    def synthesise(self, evidence: Evidence, app_model: AppModel) -> list[Proposal]:
        """Candidates, which the caller still tries on their evidence and on a fresh run."""

    def understand(self, words: str, scene: Scene) -> Feature | None:
        """The feature that a tester's plain words are about, to be carried out and synthesised from."""

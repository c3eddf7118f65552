"""A property, as data. Change one part with `dataclasses.replace`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar

from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.steps import Step
from aurora_tui.properties.language.tester import Code
from aurora_tui.screen import Screen

PropertyStatus = Literal["proposed", "accepted", "rejected"]
Line = TypeVar("Line")

# Preconditions make no random choice and remember nothing, so they can share one evaluator.
PRECONDITION_EVALUATOR = Evaluator()


@dataclass(frozen=True)
class Part(Generic[Line]):
    """A precondition, interaction or postcondition: its lines, and what they mean in plain words."""

    lines: tuple[Line, ...] = ()
    says: str = ""

    @property
    def words(self) -> str:
        """The part in plain words, or its lines if nobody gave any."""
        return self.says or "; ".join(map(str, self.lines))


@dataclass(frozen=True, kw_only=True)
class Property:
    """A rule of an app: where the precondition holds, the interaction makes the postcondition hold."""

    name: str
    title: str
    precondition: Part[Condition] = Part()
    interaction: Part[Step] = Part()
    postcondition: Part[Condition] = Part()
    route: tuple[Step, ...] = ()
    """The steps that lead to where the precondition holds, for a check that has not come by there."""
    status: PropertyStatus = "accepted"
    origin: str = "tester"
    app: str | None = None
    required: bool = False
    """Whether a run fails if the property never got a verdict."""
    code: Code | None = None
    """The tester's own functions, for a property written in Python."""
    path: Path | None = field(default=None, compare=False)

    @property
    def invariant(self) -> bool:
        """Whether it has no steps, and so is checked on a single screen."""
        return not self.interaction.lines and self.code is None

    def applies(self, screen: Screen) -> bool:
        """Whether the precondition holds on a screen of its app. It never does on an empty hierarchy."""
        if not screen.top or (self.app and screen.package != self.app):
            return False
        if not all(PRECONDITION_EVALUATOR.holds(condition, screen) for condition in self.precondition.lines):
            return False
        return self.code is None or self.code.applies(screen)

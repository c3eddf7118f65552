"""A property, as data. Change one part with `dataclasses.replace`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar

from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.steps import Step
from aurora_tui.properties.language.tester import Code
from aurora_tui.screen import Screen

Status = Literal["proposed", "accepted", "rejected"]
Line = TypeVar("Line")

# Preconditions use no chance and remember nothing, so they can share one.
ONLOOKER = Evaluator()


@dataclass(frozen=True)
class Part(Generic[Line]):
    lines: tuple[Line, ...] = ()
    says: str = ""

    @property
    def words(self) -> str:
        """The part in plain words, or its lines if nobody gave any."""
        return self.says or "; ".join(map(str, self.lines))


@dataclass(frozen=True, kw_only=True)
class Property:
    name: str
    title: str
    precondition: Part[Condition] = Part()
    interaction: Part[Step] = Part()
    postcondition: Part[Condition] = Part()
    status: Status = "accepted"
    origin: str = "tester"
    app: str | None = None
    required: bool = False
    """A run fails if the property never applied."""
    code: Code | None = None
    """The tester's own functions, for a property written in Python."""
    path: Path | None = field(default=None, compare=False)

    @property
    def invariant(self) -> bool:
        return not self.interaction.lines and self.code is None

    def applies(self, screen: Screen) -> bool:
        """Whether the precondition holds. An empty hierarchy decides nothing, so there it does not."""
        if not screen.top or (self.app and screen.package != self.app):
            return False
        if not all(ONLOOKER.holds(condition, screen) for condition in self.precondition.lines):
            return False
        return self.code is None or self.code.applies(screen)

"""The steps of an interaction. `str` gives the form that testers write."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from aurora_tui.properties.language.expressions import Condition, Not, Value
from aurora_tui.screen.actions import Direction, KeyName
from aurora_tui.screen.selector import Selector

Order = Literal["hide keyboard", "rotate", "restart", "launch"]


@dataclass(frozen=True)
class Touch:
    target: Selector
    long: bool = False

    def __str__(self) -> str:
        return f"{'long press' if self.long else 'tap'} {self.target}"


@dataclass(frozen=True)
class Write:
    value: Value
    target: Selector

    def __str__(self) -> str:
        return f"type {self.value} into {self.target}"


@dataclass(frozen=True)
class Press:
    key: KeyName

    def __str__(self) -> str:
        return f"press {self.key}"


@dataclass(frozen=True)
class Slide:
    heading: Direction
    """Where the finger goes."""
    target: Selector | None = None

    def __str__(self) -> str:
        return f"swipe {self.heading}" + (f" on {self.target}" if self.target else "")


@dataclass(frozen=True)
class ScrollTo:
    target: Selector

    def __str__(self) -> str:
        return f"scroll to {self.target}"


@dataclass(frozen=True)
class AppCommand:
    order: Order

    def __str__(self) -> str:
        return self.order


@dataclass(frozen=True)
class Wait:
    seconds: Decimal

    def __str__(self) -> str:
        return f"wait {self.seconds:f}"


@dataclass(frozen=True)
class WaitFor:
    condition: Condition

    def __str__(self) -> str:
        return f"wait for {self.condition}"


@dataclass(frozen=True)
class Let:
    name: str
    value: Value

    def __str__(self) -> str:
        return f"let {self.name} = {self.value}"


@dataclass(frozen=True)
class Assert:
    condition: Condition

    def __str__(self) -> str:
        return f"assert {self.condition}"


@dataclass(frozen=True)
class StopIf:
    condition: Condition

    def __str__(self) -> str:
        if isinstance(self.condition, Not):
            return f"stop unless {self.condition.condition}"
        return f"stop if {self.condition}"


@dataclass(frozen=True)
class If:
    condition: Condition
    then: "Step"
    """Never another `If`, which would take the `else` for itself."""
    otherwise: "Step | None" = None

    def __str__(self) -> str:
        return f"if {self.condition} then {self.then}" + (f" else {self.otherwise}" if self.otherwise else "")


@dataclass(frozen=True)
class Maybe:
    step: Touch | Write | Slide

    def __str__(self) -> str:
        return f"maybe {self.step}"


Step = (
    Touch
    | Write
    | Press
    | Slide
    | ScrollTo
    | AppCommand
    | Wait
    | WaitFor
    | Let
    | Assert
    | StopIf
    | If
    | Maybe
)

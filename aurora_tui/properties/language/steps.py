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
    """`tap` or `long press` on a widget."""

    target: Selector
    long: bool = False

    def __str__(self) -> str:
        return f"{'long press' if self.long else 'tap'} {self.target}"


@dataclass(frozen=True)
class Write:
    """`type VALUE into WIDGET`."""

    value: Value
    target: Selector

    def __str__(self) -> str:
        return f"type {self.value} into {self.target}"


@dataclass(frozen=True)
class Press:
    """`press KEY`, such as Back or Enter."""

    key: KeyName

    def __str__(self) -> str:
        return f"press {self.key}"


@dataclass(frozen=True)
class Slide:
    """`swipe DIRECTION`, on a widget or across the screen."""

    heading: Direction
    """Where the finger goes."""
    target: Selector | None = None

    def __str__(self) -> str:
        return f"swipe {self.heading}" + (f" on {self.target}" if self.target else "")


@dataclass(frozen=True)
class ScrollTo:
    """`scroll to WIDGET`."""

    target: Selector

    def __str__(self) -> str:
        return f"scroll to {self.target}"


@dataclass(frozen=True)
class AppCommand:
    """A step with no argument: `hide keyboard`, `rotate`, `restart` or `launch`."""

    order: Order

    def __str__(self) -> str:
        return self.order


@dataclass(frozen=True)
class Wait:
    """`wait SECONDS`."""

    seconds: Decimal

    def __str__(self) -> str:
        return f"wait {self.seconds:f}"


@dataclass(frozen=True)
class WaitFor:
    """`wait for CONDITION`."""

    condition: Condition

    def __str__(self) -> str:
        return f"wait for {self.condition}"


@dataclass(frozen=True)
class Let:
    """`let NAME = VALUE`, which remembers the value as `$NAME`."""

    name: str
    value: Value

    def __str__(self) -> str:
        return f"let {self.name} = {self.value}"


@dataclass(frozen=True)
class Assert:
    """`assert CONDITION`, which violates the property if the condition does not hold."""

    condition: Condition

    def __str__(self) -> str:
        return f"assert {self.condition}"


@dataclass(frozen=True)
class StopIf:
    """`stop if` or `stop unless`, which ends the check early with no violation."""

    condition: Condition

    def __str__(self) -> str:
        if isinstance(self.condition, Not):
            return f"stop unless {self.condition.condition}"
        return f"stop if {self.condition}"


@dataclass(frozen=True)
class If:
    """`if CONDITION then STEP`, with or without `else STEP`."""

    condition: Condition
    then: "Step"
    """The step for when the condition holds. It is never another `If`, which would take the `else`."""
    otherwise: "Step | None" = None

    def __str__(self) -> str:
        return f"if {self.condition} then {self.then}" + (f" else {self.otherwise}" if self.otherwise else "")


@dataclass(frozen=True)
class Maybe:
    """`maybe STEP`: a step that is left out if its widget is not there."""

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

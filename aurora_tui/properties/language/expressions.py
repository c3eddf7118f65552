"""Values and conditions. `str` gives the form that testers write."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from aurora_tui.screen.selector import Selector, Template, Variable, quoted

Aspect = Literal["text of", "desc of", "number in", "count", "sum of", "texts of", "numbers in"]
Comparator = Literal["==", "!=", "<", "<=", ">", ">=", "contains"]
Operator = Literal["+", "-", "*"]

OF_ALL_MATCHES = ("count", "sum of", "texts of", "numbers in")


@dataclass(frozen=True)
class Constant:
    value: str | Decimal

    def __str__(self) -> str:
        return quoted(self.value) if isinstance(self.value, str) else f"{self.value:f}"


@dataclass(frozen=True)
class Read:
    aspect: Aspect
    selector: Selector

    def __str__(self) -> str:
        return f"{self.aspect} {self.selector}"


@dataclass(frozen=True)
class RandomText:
    def __str__(self) -> str:
        return "random text"


@dataclass(frozen=True)
class RandomNumber:
    low: int
    high: int

    def __str__(self) -> str:
        return f"random number {self.low} to {self.high}"


@dataclass(frozen=True)
class FormValue:
    column: str

    def __str__(self) -> str:
        return f"form {self.column if self.column.isidentifier() else quoted(self.column)}"


@dataclass(frozen=True)
class Activity:
    def __str__(self) -> str:
        return "activity"


@dataclass(frozen=True)
class Otherwise:
    read: Read
    fallback: "Value"

    def __str__(self) -> str:
        return f"{self.read} otherwise {self.fallback}"


@dataclass(frozen=True)
class Arithmetic:
    """There are no brackets: `right` is no sum, and neither side of a product is."""

    left: "Value"
    operator: Operator
    right: "Value"

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


Value = (
    Constant
    | Variable
    | Template
    | Read
    | RandomText
    | RandomNumber
    | FormValue
    | Activity
    | Otherwise
    | Arithmetic
)


@dataclass(frozen=True)
class Exists:
    selector: Selector

    def __str__(self) -> str:
        return str(self.selector)


@dataclass(frozen=True)
class Every:
    selector: Selector
    also: Selector

    def __str__(self) -> str:
        return f"every {self.selector} is {self.also}"


@dataclass(frozen=True)
class Compare:
    left: Value
    comparator: Comparator
    right: Value

    def __str__(self) -> str:
        return f"{self.left} {self.comparator} {self.right}"


@dataclass(frozen=True)
class Ordered:
    items: Value
    descending: bool = False

    def __str__(self) -> str:
        return f"{self.items} is {'descending' if self.descending else 'ascending'}"


@dataclass(frozen=True)
class Not:
    condition: "Condition"

    def __str__(self) -> str:
        return f"{'no' if isinstance(self.condition, Exists) else 'not'} {_bracketed(self.condition)}"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        return " and ".join(map(_bracketed, self.conditions))


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.conditions))


Condition = Exists | Every | Compare | Ordered | Not | AllOf | AnyOf


def _bracketed(condition: Condition) -> str:
    return f"({condition})" if isinstance(condition, AllOf | AnyOf) else str(condition)

"""Values and conditions. `str` gives the form that testers write."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from aurora_tui.screen.selector import Selector, Template, Variable, quoted

Aspect = Literal["text of", "desc of", "look of", "number in", "count", "sum of", "texts of", "numbers in"]
Comparator = Literal["==", "!=", "<", "<=", ">", ">=", "contains"]
Operator = Literal["+", "-", "*"]

OF_ALL_MATCHES = ("count", "sum of", "texts of", "numbers in")


@dataclass(frozen=True)
class Constant:
    """A text or number that is written out."""

    value: str | Decimal

    def __str__(self) -> str:
        return quoted(self.value) if isinstance(self.value, str) else f"{self.value:f}"


@dataclass(frozen=True)
class Read:
    """A value read from the screen, such as `text of #title` or `count #row`."""

    aspect: Aspect
    selector: Selector

    def __str__(self) -> str:
        return f"{self.aspect} {self.selector}"


@dataclass(frozen=True)
class RandomText:
    """`random text`: a new word of random letters."""

    def __str__(self) -> str:
        return "random text"


@dataclass(frozen=True)
class RandomNumber:
    """`random number 1 to 9`: a whole number, both ends included."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"random number {self.low} to {self.high}"


@dataclass(frozen=True)
class FormValue:
    """`form email`: a column of the form values."""

    column: str

    def __str__(self) -> str:
        return f"form {self.column if self.column.isidentifier() else quoted(self.column)}"


@dataclass(frozen=True)
class Activity:
    """`activity`: the name of the activity in front."""

    def __str__(self) -> str:
        return "activity"


@dataclass(frozen=True)
class Otherwise:
    """`READ otherwise VALUE`: a value to fall back on if the read finds nothing."""

    read: Read
    fallback: "Value"

    def __str__(self) -> str:
        return f"{self.read} otherwise {self.fallback}"


@dataclass(frozen=True)
class Arithmetic:
    """A sum, difference or product.

    The language has no brackets for values, so `right` is never a sum, nor is either side of a product.
    """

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
    """The condition that some widget matches a selector."""

    selector: Selector

    def __str__(self) -> str:
        return str(self.selector)


@dataclass(frozen=True)
class Every:
    """`every A is B`: the condition that each widget that matches one selector matches another too."""

    selector: Selector
    also: Selector

    def __str__(self) -> str:
        return f"every {self.selector} is {self.also}"


@dataclass(frozen=True)
class Compare:
    """The condition that two values compare in a given way."""

    left: Value
    comparator: Comparator
    right: Value

    def __str__(self) -> str:
        return f"{self.left} {self.comparator} {self.right}"


@dataclass(frozen=True)
class Ordered:
    """`LIST is ascending` or `descending`: the condition that a list is sorted."""

    items: Value
    descending: bool = False

    def __str__(self) -> str:
        return f"{self.items} is {'descending' if self.descending else 'ascending'}"


@dataclass(frozen=True)
class Not:
    """The opposite of a condition."""

    condition: "Condition"

    def __str__(self) -> str:
        return f"{'no' if isinstance(self.condition, Exists) else 'not'} {_bracketed(self.condition)}"


@dataclass(frozen=True)
class AllOf:
    """Conditions joined by `and`."""

    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        return " and ".join(map(_bracketed, self.conditions))


@dataclass(frozen=True)
class AnyOf:
    """Conditions joined by `or`."""

    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.conditions))


Condition = Exists | Every | Compare | Ordered | Not | AllOf | AnyOf


def _bracketed(condition: Condition) -> str:
    return f"({condition})" if isinstance(condition, AllOf | AnyOf) else str(condition)

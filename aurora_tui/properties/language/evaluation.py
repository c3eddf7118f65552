"""What values and conditions come to on one screen. Nothing here touches a phone."""

import operator
import re
import string
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from random import Random
from typing import Any, assert_never

from aurora_tui.properties.language import expressions as e
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.look import Look, look_of
from aurora_tui.screen.selector import Selector, Template, Variable
from aurora_tui.screen.selector_index import as_dumped
from aurora_tui.workspace.values.form_values import FormValues

Datum = str | Decimal | Look | tuple[str, ...] | tuple[Decimal, ...]

RANDOM_LETTERS = 8
NUMBER = re.compile(
    r"(?P<minus>(?<!\w)[-\u2212][^\w\s]?)?"
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[,.\u00a0\u202f])\d{3}(?:(?P=gap)\d{3})*(?!\d)|\d+)"
    r"(?:[.,](?P<fraction>\d+))?"
)
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "contains": lambda whole, part: (
        part.lower() in whole.lower() if isinstance(whole, str) else part in whole
    ),
}


class MissingError(Exception):
    """A value cannot be read from this screen. The message says why."""


class NoColumnError(Exception):
    """The form values lack a column, which says nothing about the app."""


@dataclass
class Evaluator:
    """The evaluator of conditions and values, which holds the `$names` remembered so far."""

    random: Random = field(default_factory=lambda: Random(0))
    form: FormValues = field(default_factory=FormValues)
    remembered: dict[str, Datum] = field(default_factory=dict)
    made_up: set[str] = field(default_factory=set)
    """Every word that `random text` has given."""

    def holds(self, condition: e.Condition, screen: Screen) -> bool:
        """Whether a condition holds on a screen. A comparison with a missing value does not."""
        match condition:
            case e.Exists(selector):
                return self.filled(selector).exists(screen)
            case e.Not(inner):
                return not self.holds(inner, screen)
            case e.AllOf(parts):
                return all(self.holds(part, screen) for part in parts)
            case e.AnyOf(parts):
                return any(self.holds(part, screen) for part in parts)
            case e.Every():
                return not self.exceptions(condition, screen)
        try:
            if isinstance(condition, e.Ordered):
                return _in_order(self.value(condition.items, screen), condition.descending)
            left, right = self.value(condition.left, screen), self.value(condition.right, screen)
        except MissingError:
            return False
        return bool(OPERATIONS[condition.comparator](_dumped(left), _dumped(right)))

    def exceptions(self, every: e.Every, screen: Screen) -> list[Widget]:
        """The widgets that make an `every` condition false."""
        fitting = set(self.find(every.also, screen))
        return [widget for widget in self.find(every.selector, screen) if widget not in fitting]

    def value(self, value: e.Value, screen: Screen) -> Datum:
        """What a value comes to on a screen. May raise `MissingError` or `NoColumnError`."""
        match value:
            case e.Read():
                return self._read(value, screen)
            case e.Activity():
                return screen.activity
            case e.Otherwise(read, fallback):
                try:
                    return self._read(read, screen)
                except MissingError:
                    return self.value(fallback, screen)
            case e.Arithmetic(left, sign, right):
                result: Decimal = OPERATIONS[sign](self.value(left, screen), self.value(right, screen))
                return result
            case _:
                return self._given(value)

    def filled(self, selector: Selector) -> Selector:
        """A selector with its `$names` replaced by what they stand for."""
        return selector.filled(self.remembered) if self.remembered else selector

    def find(self, selector: Selector, screen: Screen) -> list[Widget]:
        """The widgets that match a selector. For `random`, one of them."""
        found = self.filled(selector).find(screen)
        if selector.position != "random" or not found:
            return found
        # A text that two items share would not find this one again.
        labels = Counter(widget.label for widget in found)
        return [self.random.choice([widget for widget in found if labels[widget.label] == 1] or found)]

    def _given(
        self, value: e.Constant | Variable | Template | e.RandomText | e.RandomNumber | e.FormValue
    ) -> Datum:
        match value:
            case e.Constant(constant):
                return constant
            case Variable(name):
                return self.remembered[name]
            case Template():
                return value.filled(self.remembered)
            case e.RandomText():
                word = "".join(self.random.choices(string.ascii_lowercase, k=RANDOM_LETTERS))
                self.made_up.add(word)
                return word
            case e.RandomNumber(low, high):
                return Decimal(self.random.randint(low, high))
            case e.FormValue(column):
                if column not in self.form.columns:
                    raise NoColumnError(f"the form values have no column {column!r}")
                return self.form.value(column)
            case _:
                assert_never(value)

    def _read(self, read: e.Read, screen: Screen) -> Datum:
        found = self.find(read.selector, screen)
        match read.aspect:
            case "count":
                return Decimal(len(found))
            case "texts of":
                return tuple(map(text_of, found))
            case "numbers in" | "sum of":
                numbers = tuple(number for w in found if (number := _number_of(w)) is not None)
                return numbers if read.aspect == "numbers in" else sum(numbers, Decimal(0))
        if not found:
            raise MissingError(f"there is no {self.filled(read.selector)}")
        if read.aspect == "look of":
            if (look := look_of(found[0], screen)) is None:
                raise MissingError(f"there is no picture of {self.filled(read.selector)}")
            return look
        if read.aspect != "number in":
            return text_of(found[0]) if read.aspect == "text of" else found[0].description
        if (number := _number_of(found[0])) is None:
            raise MissingError(f"{self.filled(read.selector)} shows no number")
        return number


def text_of(widget: Widget) -> str:
    """A widget's text, or "" for an empty field, whose hint Android reports as its text."""
    return "" if widget.editable and widget.text == widget.hint else widget.text


def number_in(text: str) -> Decimal | None:
    """The first number in a text, or None.

    A comma or a point before exactly three digits separates thousands; any other starts a fraction.
    """
    found = NUMBER.search(text)
    if not found:
        return None
    whole = "".join(filter(str.isdecimal, found["whole"]))
    return Decimal(f"{'-' if found['minus'] else ''}{whole}.{found['fraction'] or ''}")


def _number_of(widget: Widget) -> Decimal | None:
    return number_in(f"{text_of(widget)} {widget.description}")


def _dumped(datum: Datum) -> object:
    if isinstance(datum, tuple):
        return tuple(map(_dumped, datum))
    return as_dumped(datum) if isinstance(datum, str) else datum


def _in_order(items: Any, descending: bool) -> bool:
    keys = [item.lower() if isinstance(item, str) else item for item in items]
    return all(after <= before if descending else before <= after for before, after in pairwise(keys))

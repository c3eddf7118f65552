"""Say in plain words what was expected and what was there."""

from decimal import Decimal

from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import Datum, Evaluator, MissingError
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.look import Look
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Selector, quoted
from aurora_tui.screen.selector_index import GAPS

LISTED_ITEMS = 8
SUBJECTS = {
    "text of": "the text of",
    "desc of": "the description of",
    "look of": "the look of",
    "number in": "the number in",
    "count": "the count of",
    "sum of": "the sum of",
    "texts of": "the list of",
    "numbers in": "the list of numbers in",
}
VERBS = {
    "==": ("is", "is not"),
    "!=": ("is not", "is"),
    "<": ("is less than", "is at least"),
    "<=": ("is at most", "is more than"),
    ">": ("is more than", "is at most"),
    ">=": ("is at least", "is less than"),
    "contains": ("contains", "does not contain"),
}


class Narrator:
    """What puts conditions into plain words, with the values that they have on one screen."""

    def __init__(self, evaluator: Evaluator, screen: Screen) -> None:
        self._evaluator = evaluator
        self._screen = screen

    def expected(self, condition: e.Condition, negated: bool = False) -> str:
        """A condition, or its negation, as a clause."""
        filled, negation = self._evaluator.filled, "not " if negated else ""
        match condition:
            case e.Exists(selector):
                return f"there is no {filled(selector)}" if negated else f"{filled(selector)} is there"
            case e.Every(selector, also):
                return f"{negation}every {filled(selector)} is {filled(also)}"
            case e.Compare(left, comparator, right):
                return f"{self._subject(left)} {VERBS[comparator][negated]} {self._object(right)}"
            case e.Ordered(items, descending):
                order = "descending" if descending else "ascending"
                return f"{self._subject(items)} is {negation}in {order} order"
            case e.Not(inner):
                return self.expected(inner, not negated)
            case _:
                joint = ", and " if isinstance(condition, e.AllOf) != negated else ", or "
                return joint.join(self.expected(part, negated) for part in condition.conditions)

    def actual(self, condition: e.Condition) -> str:
        """The facts that make a condition true or false, as a clause."""
        match condition:
            case e.Exists(selector):
                present = self._evaluator.holds(condition, self._screen)
                return self.expected(condition) if present else self.absence(selector)
            case e.Every(selector, also):
                odd = self._evaluator.exceptions(condition, self._screen)
                return (
                    f"{_named(odd[0])} is not {self._evaluator.filled(also)}"
                    if odd
                    else self.expected(condition)
                )
            case e.Compare(e.Read("look of", selector), "==" | "!=" as comparator) if self._shows(selector):
                is_same = self._evaluator.holds(condition, self._screen) == (comparator == "==")
                return f"{self._evaluator.filled(selector)} looks {'the same' if is_same else 'different'}"
            case e.Compare(left, _, right):
                return ", and ".join([*self._readings(left), *self._readings(right)]) or "it is not so"
            case e.Ordered(items):
                return ", and ".join(self._readings(items)) or f"it is {self._object(items)}"
            case e.Not(inner):
                return self.actual(inner)
            case _:
                outcome = self._evaluator.holds(condition, self._screen)
                deciding = (
                    p for p in condition.conditions if self._evaluator.holds(p, self._screen) == outcome
                )
                return ", and ".join(map(self.actual, deciding))

    def absence(self, selector: Selector) -> str:
        """The clause that a widget is missing, with a hint if its text is really a description."""
        filled = self._evaluator.filled(selector)
        described = Selector(matches=tuple(Match("description", m.value) for m in filled.matches[:1]))
        slipped = filled.matches and filled.matches[0].field == "text" and described.exists(self._screen)
        return f"there is no {filled}" + (f" (but there is {described})" if slipped else "")

    def _shows(self, selector: Selector) -> bool:
        return self._evaluator.filled(selector).exists(self._screen)

    def _subject(self, value: e.Value) -> str:
        match value:
            case e.Read(aspect, selector) | e.Otherwise(e.Read(aspect, selector), _):
                return f"{SUBJECTS[aspect]} {self._evaluator.filled(selector)}"
            case e.Arithmetic(left, operator, right):
                return f"{self._subject(left)} {operator} {self._subject(right)}"
            case e.Activity():
                return "the activity"
            case _:
                return shown(self._evaluator.value(value, self._screen))

    def _object(self, value: e.Value) -> str:
        if any(self._readings(value)):
            return self._subject(value)
        return shown(self._evaluator.value(value, self._screen))

    def _readings(self, value: e.Value) -> list[str]:
        if isinstance(value, e.Arithmetic):
            return [*self._readings(value.left), *self._readings(value.right)]
        if not isinstance(value, e.Read | e.Otherwise | e.Activity):
            return []
        try:
            return [f"{self._subject(value)} is {shown(self._evaluator.value(value, self._screen))}"]
        except MissingError as missing:
            return [str(missing)]


def shown(datum: Datum) -> str:
    """A value as a message shows it. A long list is cut short."""
    if isinstance(datum, Decimal):
        return f"{datum:f}"
    if isinstance(datum, str):
        return quoted(datum)
    if isinstance(datum, Look):
        return "as it was"
    more = f" and {len(datum) - LISTED_ITEMS} more" if len(datum) > LISTED_ITEMS else ""
    return f"[{', '.join(map(shown, datum[:LISTED_ITEMS]))}{more}]"


def name_of(widget: Widget, selector: Selector, screen: Screen) -> str:
    """What a person would call the widget that a selector found."""
    label = label_of(widget, screen)
    if not any(map(str.isalnum, label)):
        return str(selector)
    # One of many alike is known by its neighbour.
    neighbours = (each for each in selector.relations if each.link in ("near", "beside", *GAPS))
    named = (
        f"{each.link} {match}" for each in neighbours for match in each.other.matches[:1] if not match.partly
    )
    return " ".join([quoted(label), *named])


def _named(widget: Widget) -> str:
    return quoted(widget.label) if widget.label else f"one {widget.kind}"

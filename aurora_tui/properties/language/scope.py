"""Find unknown names and unlike comparisons before a phone is touched."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.screen.selector import Selector, Template, Variable

Kind = Literal["a text", "a number", "a look", "a list of texts", "a list of numbers"]

KINDS: dict[e.Aspect, Kind] = {
    "text of": "a text",
    "desc of": "a text",
    "look of": "a look",
    "number in": "a number",
    "count": "a number",
    "sum of": "a number",
    "texts of": "a list of texts",
    "numbers in": "a list of numbers",
}
ITEMS: dict[Kind, Kind] = {"a list of texts": "a text", "a list of numbers": "a number"}
TEXT_OR_NUMBER = 'read a number with `number in`, or make a text with "${name}"'


@dataclass
class Scope:
    """The names that are known at one point of a property. Its methods raise `LineError`."""

    names: dict[str, Kind] = field(default_factory=dict)
    precondition: bool = False
    python: bool = False
    """Whether the lines come from Python. They are not known beforehand, so they get no new pictures."""

    def step(self, step: s.Step) -> None:
        """Check a step, and learn any name that it sets."""
        match step:
            case s.Touch(target) | s.ScrollTo(target) | s.Slide(_, Selector() as target):
                self._selector(target)
            case s.Write(value, target):
                self._single(value)
                self._selector(target)
            case s.WaitFor(condition) | s.Assert(condition) | s.StopIf(condition):
                self.condition(condition)
            case s.Let(name, value):
                self._let(name, self.kind(value))
            case s.Maybe(inner):
                self.step(inner)
            case s.If():
                self._branches(step)

    def condition(self, condition: e.Condition) -> None:
        """Check that a condition uses known names, and compares like with like."""
        match condition:
            case e.Exists(selector):
                self._selector(selector)
            case e.Every(selector, also):
                self._selector(selector)
                self._selector(also)
            case e.Compare():
                self._comparison(condition)
            case e.Ordered(items) if self.kind(items) not in ITEMS:
                raise LineError(f"`{items}` is no list; use `texts of` or `numbers in`")
            case e.Not(inner):
                self.condition(inner)
            case e.AllOf(parts) | e.AnyOf(parts):
                for part in parts:
                    self.condition(part)

    def kind(self, value: e.Value) -> Kind:
        """The kind of a value, which is checked on the way."""
        match value:
            case e.Constant(constant):
                return "a text" if isinstance(constant, str) else "a number"
            case Variable(name):
                return self._named(name)
            case Template(parts):
                for variable in (part for part in parts if isinstance(part, Variable)):
                    self._single(variable)
            case e.Read():
                return self._read(value)
            case e.Otherwise(read, fallback):
                return self._alike(read, fallback)
            case e.Arithmetic(left, operator, right):
                if {self.kind(left), self.kind(right)} != {"a number"}:
                    raise LineError(f"`{operator}` takes numbers; {TEXT_OR_NUMBER}")
                return "a number"
            case e.RandomText() | e.RandomNumber() | e.FormValue():
                self._refuse_in_precondition(value)
        return "a number" if isinstance(value, e.RandomNumber) else "a text"

    def _let(self, name: str, kind: Kind) -> None:
        if self.names.setdefault(name, kind) != kind:
            raise LineError(f"${name} is {self.names[name]} already; give {kind} another name")

    def _branches(self, step: s.If) -> None:
        """Check both branches of an `if`. A name is known afterwards only if both set it."""
        self.condition(step.condition)
        then, otherwise = Scope(dict(self.names)), Scope(dict(self.names))
        then.step(step.then)
        if step.otherwise:
            otherwise.step(step.otherwise)
        self.names.update(then.names.items() & otherwise.names.items())

    def _comparison(self, compare: e.Compare) -> None:
        if compare.comparator == "contains":
            whole, part = self.kind(compare.left), self.kind(compare.right)
            if whole in ("a number", "a look") or part != ITEMS.get(whole, whole):
                raise LineError(f"{whole} cannot contain {part}; {TEXT_OR_NUMBER}")
        elif self._alike(compare.left, compare.right) != "a number" and compare.comparator not in (
            "==",
            "!=",
        ):
            raise LineError(f"`{compare.comparator}` compares numbers; read one with `number in`")

    def _alike(self, left: e.Value, right: e.Value) -> Kind:
        one, other = self.kind(left), self.kind(right)
        if one != other:
            raise LineError(f"`{left}` is {one} and `{right}` is {other}; {TEXT_OR_NUMBER}")
        return one

    def _single(self, value: e.Value) -> None:
        if (kind := self.kind(value)) not in ("a text", "a number"):
            what = "a list" if kind in ITEMS else kind
            raise LineError(f"`{value}` is {what}, and one text or number is needed here")

    def _selector(self, selector: Selector) -> None:
        if selector.position == "random":
            self._refuse_in_precondition(selector)
        for variable in selector.variables():
            self._single(variable)

    def _named(self, name: str) -> Kind:
        self._refuse_in_precondition(Variable(name))
        if name in self.names:
            return self.names[name]
        close = get_close_matches(name, self.names, n=1)
        advice = f"the nearest is ${close[0]}" if close else f"add the step `let {name} = …` before it"
        raise LineError(f"${name} is not remembered here; {advice}")

    def _read(self, read: e.Read) -> Kind:
        if read.aspect == "look of":
            self._refuse_in_precondition(read)
            if self.python:
                raise LineError("a property in Python cannot use `look of`; write this one in TOML")
        self._selector(read.selector)
        return KINDS[read.aspect]

    def _refuse_in_precondition(self, what: object) -> None:
        if self.precondition:
            raise LineError(f"a precondition cannot use `{what}`; move it to a `stop unless` step")

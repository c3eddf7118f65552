"""Values, conditions and steps as Python that drives uiautomator2."""

import ast
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import assert_never

from aurora_tui.properties.execution.steps import WAIT_FOR_LOOKS
from aurora_tui.properties.export.selectors import SelectorTranslator
from aurora_tui.properties.export.source import NoEquivalentError, comment, identifier, indented, literal
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.scope import ITEMS, Scope
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.selector import Selector, Template, Variable

READERS = {"text of": "text_of", "desc of": "description_of", "number in": "number_in"}
ORDERS: dict[s.Order, list[str]] = {
    "hide keyboard": ["hide_keyboard(d)"],
    "rotate": ["rotate(d)"],
    "restart": ["d.app_stop(APP)", "launch(d, APP)"],
    "launch": ["launch(d, APP)"],
}
SWIPE_SHARE = 0.6


class Translator:
    """The translator of one function's steps and conditions into Python.

    Its methods raise `NoEquivalentError`.
    """

    def __init__(self, app: str, reserved: Collection[str], secrets: Mapping[str, str]) -> None:
        """`secrets` gives the column to read in place of each text that must not be written out."""
        self._secrets = secrets
        self._selectors = SelectorTranslator(app, self._text)
        self._reserved = reserved
        self._names: dict[str, str] = {}
        self._scope = Scope()

    def precondition(self, condition: e.Condition, device: str) -> str | None:
        """The condition in the few calls that Kea2 answers from a dump, if it can be put so."""
        match condition:
            case e.Exists(selector) if (exported := self._selectors.of(selector)).kind != "nearest":
                return exported.exists(device)
            case e.Every(selector, also):
                return f"not {self._selectors.exceptions(selector, also).exists(device)}"
            case e.Compare(e.Read("count", selector), comparator, e.Constant() as limit):
                exported = self._selectors.of(selector)
                return (
                    f"len({device}({exported.arguments})) {comparator} {limit}"
                    if exported.kind == "keywords"
                    else None
                )
            case e.Not(inner):
                return (source := self.precondition(inner, device)) and f"not {source}"
            case e.AllOf(parts) | e.AnyOf(parts):
                sources = [self.precondition(part, device) or "" for part in parts]
                return _joined(condition, sources) if all(sources) else None
        return None

    def step(self, step: s.Step) -> list[str]:
        """A step's lines of Python. If they hold an XPath, the step comes first as a comment."""
        lines = self._statements(step)
        self._scope.step(step)
        return (
            [*comment(mask_text(str(step), self._secrets)), *lines]
            if any("//*[" in line for line in lines)
            else lines
        )

    def _statements(self, step: s.Step) -> list[str]:
        match step:
            case s.Let(name, value):
                source = self._value(value)
                return [f"{self._name(name)} = {source}"]
            case s.Assert(e.Exists(selector)):
                return [f"assert {self._selectors.of(selector).call('shows')}"]
            case s.Assert(condition):
                return [f"assert soon(lambda: {bare(self._condition(condition, top=True, patient=True))})"]
            case s.WaitFor(condition):
                holds = bare(self._condition(condition))
                return [f"if not soon(lambda: {holds}, seconds={WAIT_FOR_LOOKS}):", *indented(["return"])]
            case s.StopIf(condition):
                return [f"if {bare(self._condition(condition))}:", *indented(["return"])]
            case s.If(condition, then, otherwise):
                lines = [f"if {bare(self._condition(condition))}:", *indented(self._statements(then))]
                return [*lines, "else:", *indented(self._statements(otherwise))] if otherwise else lines
            case s.Maybe(inner) if inner.target:
                return self._statements(s.If(e.Exists(inner.target), inner))
            case _:
                return self._action(step)

    def _action(self, step: s.Step) -> list[str]:
        match step:
            case s.Touch(target, long):
                return [f"{self._widget(target)}.{'long_click' if long else 'click'}()"]
            case s.Write(value, target):
                return self._write(value, target)
            case s.Press(key):
                return [f'd.press("{key}")']
            case s.Slide(heading, None):
                return ["hide_keyboard(d)", f'd.swipe_ext("{heading}", scale={SWIPE_SHARE})']
            case s.Slide(heading, Selector() as target):
                return [f'{self._widget(target, by_xpath=True)}.swipe("{heading}", scale={SWIPE_SHARE})']
            case s.ScrollTo(target):
                return [self._widget(target)]
            case s.AppCommand(order):
                return ORDERS[order]
            case s.Wait(seconds):
                return [f"time.sleep({seconds:f})"]
        raise AssertionError(step)

    def _write(self, value: e.Value, target: Selector) -> list[str]:
        text = self._value(value) if self._scope.kind(value) == "a text" else f"str({self._value(value)})"
        if self._selectors.of(target).kind == "keywords":
            return [f"{self._widget(target)}.set_text({text})"]
        # An XPath's own `set_text` may install a keyboard app.
        return [f"{self._widget(target)}.click()", f"d(focused=True).set_text({text})"]

    def _condition(self, condition: e.Condition, *, top: bool = False, patient: bool = False) -> str:
        """A condition's source.

        With `top`, the caller takes a missing widget for False. With `patient`, it scrolls for what should be
        there.
        """
        match condition:
            case e.Exists(selector):
                exported = self._selectors.of(selector)
                return exported.call("shows") if patient else exported.exists()
            case e.Every(selector, also):
                return f"not {self._selectors.exceptions(selector, also).exists()}"
            case e.Not(inner):
                return f"not {self._condition(inner)}"
            case e.AllOf(parts) | e.AnyOf(parts):
                return _joined(condition, [self._condition(part, patient=patient) for part in parts])
            case e.Ordered(items, descending):
                return f"in_order({self._value(items)}{', descending=True' if descending else ''})"
            case e.Compare():
                source = self._comparison(condition)
                return f"soon(lambda: {source}, seconds=0)" if "find(" in source and not top else source
            case _:
                assert_never(condition)

    def _comparison(self, compare: e.Compare) -> str:
        about_empty = e.Constant("") in (compare.left, compare.right)
        left, right = self._value(compare.left, about_empty), self._value(compare.right, about_empty)
        if compare.comparator != "contains":
            return f"{left} {compare.comparator} {right}"
        return (
            f"{right} in {left}"
            if self._scope.kind(compare.left) in ITEMS
            else f"{right}.lower() in {left}.lower()"
        )

    def _value(self, value: e.Value, by_xpath: bool = False) -> str:
        match value:
            case e.Constant(constant) if str(constant) in self._secrets:
                return self._value(e.FormValue(self._secrets[str(constant)]))
            case e.Constant(constant):
                return literal(constant) if isinstance(constant, str) else _number(constant)
            case Variable(name):
                return self._name(name)
            case Template():
                return self._text(value)
            case e.Read():
                return self._read(value, by_xpath)
            case e.Otherwise(read, fallback):
                there = self._selectors.of(read.selector).exists()
                return f"({self._read(read, by_xpath)} if {there} else {self._value(fallback)})"
            case e.Arithmetic(left, operator, right):
                return f"{self._value(left)} {operator} {self._value(right)}"
            case e.RandomNumber(low, high):
                return f"random.randint({low}, {high})"
            case e.FormValue(column):
                return f"form_value({literal(column)})"
            case _:
                return "random_text()" if isinstance(value, e.RandomText) else "activity(d)"

    def _read(self, read: e.Read, by_xpath: bool) -> str:
        if read.aspect == "look of":
            raise NoEquivalentError(f"`{read}`")
        if read.aspect in READERS:
            return f"{READERS[read.aspect]}({self._widget(read.selector, by_xpath=by_xpath)})"
        exported = self._selectors.of(read.selector)
        widgets = (
            f"[{self._widget(read.selector)}]"
            if read.selector.position == "random"
            else exported.call("in_view")
        )
        return {
            "count": f"len({widgets})",
            "sum of": f"sum(numbers_in({widgets}))",
            "numbers in": f"numbers_in({widgets})",
            "texts of": f"list(map(text_of, {widgets}))",
        }[read.aspect]

    def _widget(self, selector: Selector, *, by_xpath: bool = False) -> str:
        exported = self._selectors.of(selector, by_xpath=by_xpath)
        return exported.call("find_random" if selector.position == "random" else "find")

    def _text(self, text: str | Template) -> str:
        if isinstance(text, str):
            return literal(text)
        match text.parts:
            case [Variable(name)] if self._scope.names.get(name) == "a text":
                return self._name(name)
        pieces = (
            part.replace("{", "{{").replace("}", "}}")
            if isinstance(part, str)
            else f"{{{self._name(part.name)}}}"
            for part in text.parts
        )
        return "f" + literal("".join(pieces))

    def _name(self, name: str) -> str:
        if name not in self._names:
            self._names[name] = identifier(name, {*self._reserved, *self._names.values()})
        return self._names[name]


def _number(number: Decimal) -> str:
    return f'Decimal("{number:f}")' if "." in f"{number:f}" else f"{number:f}"


def _joined(condition: e.Condition, sources: list[str]) -> str:
    return f"({(' and ' if isinstance(condition, e.AllOf) else ' or ').join(sources)})"


def bare(source: str) -> str:
    """An expression without the brackets round the whole of it."""
    parsed = ast.parse(source, mode="eval").body
    return source[1:-1] if isinstance(parsed, ast.BoolOp) and parsed.col_offset == 1 else source

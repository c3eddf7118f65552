"""A property's conditions and values as Maestro's commands, and JavaScript over what those have read."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.check.maestro.selectors import USUAL_STATES, element_of, is_exact, sign_of
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.execution.scanner import MAX_SWIPES
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language.evaluation import NUMBER
from aurora_tui.screen.masking import MASK
from aurora_tui.screen.selector import Selector, Template, Variable

JS_NUMBER = NUMBER.pattern.replace("(?P<", "(?<").replace("(?P=gap)", r"\k<gap>")
FUNCTIONS = {
    "output.numberIn": (
        f"text => {{ const found = /{JS_NUMBER}/.exec(text)?.groups; return found ? Number("
        "(found.minus ? '-' : '') + found.whole.replace(/\\D/g, '') + '.' + (found.fraction ?? 0)) : null }"
    ),
    "output.ascends": (
        "items => items.map(item => item.toLowerCase?.() ?? item)"
        ".every((item, place, all) => !place || all[place - 1] <= item)"
    ),
    "output.joined": (
        "(rows, more) => { let shared = Math.min(rows.length, more.length); while (shared && "
        "more.slice(0, shared).some((row, place) => row !== rows[rows.length - shared + place])) shared--; "
        "return rows.concat(more.slice(shared)) }"
    ),
}
"""The functions that a flow defines if it calls them. Only `output` lasts from one script to the next."""
LOW, HIGH = "50%,65%", "50%,35%"
READINGS = 3
"""How often the screen is read before a condition is taken not to hold."""


class Translator:
    """The writer of JavaScript for conditions and values. Its methods raise `NoEquivalentError`."""

    def __init__(self, draft: Draft) -> None:
        self.commands: list[c.Command] = []
        """The commands that must run before the JavaScript so far."""
        self.cautions: list[str] = []
        self._draft = draft
        self._readings = 0
        bug = draft.bug
        typing = [step for step in bug.steps if step.action["action"] == "type"]
        self._typed = {step.action.get("text", "") for step in typing}
        self._hints = {
            step.mark.resource_id.rpartition("/")[2]: step.mark.label
            for step in typing
            if step.mark and step.mark.resource_id
        }
        self._scrolls = any(step.action["action"] == "swipe" for step in bug.interaction)
        """Whether the check met a list that scrolls."""

    def element(self, selector: Selector, *, is_read: bool = False) -> c.Element:
        """The element for a selector, with a caution if it says less."""
        if self._draft.bug.url and selector.states:
            raise NoEquivalentError(f"the state in `{selector}` on a web page")
        if self._draft.masked(str(selector)) != str(selector):
            raise NoEquivalentError("a text that has a secret in it")
        element = element_of(selector, self._typed, is_read=is_read)
        if not is_exact(selector):
            self._doubt(selector)
        return element

    def in_view(self, condition: e.Condition) -> dict[str, c.Element] | None:
        """Maestro's own `visible` or `notVisible` for a condition, if that is all it takes."""
        match condition:
            case e.Exists(selector) if not _usual_state(selector):
                return {"visible": sign_of(self.element(selector))}
            case e.Not(e.Exists(selector)) if not _usual_state(selector):
                return {"notVisible": sign_of(self.element(selector))}
        return None

    def assertion(self, condition: e.Condition) -> list[c.Command]:
        """The commands of which the last fails unless a condition holds, or soon comes to."""
        if seen := self.in_view(condition):
            ((key, element),) = seen.items()
            return [{"assertVisible" if key == "visible" else "assertNotVisible": element}]
        verdict = c.assign("output.holds", self.holds(condition))
        reading = [c.SETTLE, *self.commands, verdict]
        return [
            c.assign("output.holds", "false"),
            {
                "repeat": {
                    "times": READINGS,
                    "while": {"true": c.script("!output.holds")},
                    "commands": reading,
                }
            },
            {"assertTrue": {"condition": c.script("output.holds"), "label": c.label(str(condition))}},
        ]

    def remembering(self, name: str, value: e.Value) -> list[c.Command]:
        """The commands for `let`, which fail if there is nothing to read."""
        if isinstance(value, e.Read) and value.aspect not in e.OF_ALL_MATCHES:
            element = self.element(value.selector, is_read=True)
            return [{"copyTextFrom": element}, c.assign(_remembered(name), self._copied(value))]
        code = self.value(value)
        return [*self.commands, c.assign(_remembered(name), code)]

    def holds(self, condition: e.Condition) -> str:
        """The JavaScript for whether a condition holds."""
        match condition:
            case e.Exists(selector):
                return self._exists(selector)
            case e.Not(inner):
                return f"!({self.holds(inner)})"
            case e.AllOf(parts) | e.AnyOf(parts):
                joint = " && " if isinstance(condition, e.AllOf) else " || "
                return joint.join(f"({self.holds(part)})" for part in parts)
            case e.Every(selector, also):
                return self._every(selector, also)
            case e.Ordered(items, descending):
                return f"output.ascends({self.value(items)}{'.slice().reverse()' if descending else ''})"
            case _:
                return self._comparison(condition)

    def value(self, value: e.Value) -> str:
        """The JavaScript for a value. A reading is null if its widget is missing."""
        match value:
            case e.Constant(constant):
                return self._constant(constant)
            case Variable(name):
                return _remembered(name)
            case Template(parts):
                pieces = (self.value(e.Constant(part) if isinstance(part, str) else part) for part in parts)
                return f"[{', '.join(pieces)}].join('')"
            case e.FormValue(column):
                return self._draft.variable(column)
            case e.Otherwise(read, fallback):
                return f"({self.value(read)} ?? {self.value(fallback)})"
            case e.Arithmetic(left, operator, right):
                return _rounded(f"{self._operand(left)} {operator} {self._operand(right)}")
            case e.Read(aspect) if aspect != "look of":
                return self._all(value) if aspect in e.OF_ALL_MATCHES else self._first(value)
        raise NoEquivalentError(f"`{value}`")

    def _constant(self, constant: str | Decimal) -> str:
        variable = self._draft.variable_for(str(constant))
        if isinstance(constant, Decimal):
            return f"Number({variable})" if variable else f"{constant:f}"
        if not variable and MASK in self._draft.masked(constant):
            raise NoEquivalentError("a text that has a secret in it")
        return variable or c.js_text(constant)

    def _operand(self, value: e.Value) -> str:
        """The JavaScript for a number to reckon with, where null would count as 0."""
        return f"({self.value(value)} ?? NaN)" if isinstance(value, e.Read) else self.value(value)

    def _exists(self, selector: Selector) -> str:
        if state := _usual_state(selector):
            others = tuple(each for each in selector.states if each != state)
            anchors = [e.Exists(each.other) for each in selector.relations]
            unusual = e.Exists(replace(selector, states=(*others, USUAL_STATES[state])))
            return self.holds(e.AllOf((*anchors, e.Not(unusual))))
        name, seen = self._name(), {"visible": sign_of(self.element(selector))}
        self.commands += [c.assign(name, "false"), c.when(seen, [c.assign(name, "true")])]
        return name

    def _every(self, selector: Selector, also: Selector) -> str:
        both = replace(
            selector,
            id=selector.id or also.id,
            matches=selector.matches + also.matches,
            states=selector.states + also.states,
            relations=selector.relations + also.relations,
        )
        has_more = any(each.link != "has" for each in also.relations) or also.id not in ("", both.id)
        if has_more or self.element(both) == self.element(selector):
            raise NoEquivalentError(f"`{e.Every(selector, also)}`")
        return self._comparison(e.Compare(e.Read("count", selector), "==", e.Read("count", both)))

    def _comparison(self, compare: e.Compare) -> str:
        sides = compare.left, compare.right
        for side in sides:
            if e.Constant("") in sides and isinstance(side, e.Read) and side.selector.id not in self._hints:
                raise NoEquivalentError("an empty text, since Maestro reads a field's hint in its place")
        left, right = map(self.value, sides)
        # As in Aurora, nothing holds of a missing value, not even `!=`.
        present = "".join(
            f"{code} != null && " if isinstance(side, e.Read) else f"!isNaN({code}) && "
            for side, code in zip(sides, (left, right), strict=True)
            if isinstance(side, e.Read | e.Arithmetic) and any(uses(side))
        )
        match compare.comparator:
            case "contains":
                part = f"{left}.toLowerCase().includes({right}.toLowerCase())"
                return f"{present}(Array.isArray({left}) ? {left}.includes({right}) : {part})"
            case "==" | "!=":
                # Lists are equal only as texts.
                return f"{present}String({left}) {compare.comparator}= String({right})"
        return f"{present}{left} {compare.comparator} {right}"

    def _first(self, read: e.Read) -> str:
        name, element = self._name(), self.element(read.selector, is_read=True)
        copying: list[c.Command] = [{"copyTextFrom": element}, c.assign(name, self._copied(read))]
        self.commands += [c.assign(name, "null"), c.when({"visible": element}, copying)]
        return name

    def _copied(self, read: e.Read) -> str:
        """The JavaScript for what a reading comes to, once its widget's text is copied."""
        if read.aspect == "look of":
            raise NoEquivalentError(f"`{read}`")
        if read.aspect == "number in":
            return "output.numberIn(maestro.copiedText)"
        if hint := self._hints.get(read.selector.id):
            return f"maestro.copiedText === {c.js_text(hint)} ? '' : maestro.copiedText"
        return "maestro.copiedText"

    def _all(self, read: e.Read) -> str:
        name, selector = self._name(), read.selector
        if selector.position is not None:
            raise NoEquivalentError(f"the position in `{read}`")
        if any(each.link != "has" for each in selector.relations):
            self._doubt(selector)
        # Any other relation would narrow the matches down to those of one row.
        kept = tuple(each for each in selector.relations if each.link in ("has", "inside", "without"))
        element = self.element(replace(selector, relations=kept), is_read=True)
        self.commands += _reading_list(name, element) if self._scrolls else _reading_view(name, element)
        if self._scrolls:
            self.cautions.append(f"`{read}` may be wrong if rows that scroll have the same text, or none")
        numbers = f"{name}.map(text => output.numberIn(text)).filter(number => number != null)"
        match read.aspect:
            case "count":
                return f"{name}.length"
            case "sum of":
                return _rounded(f"{numbers}.reduce((sum, number) => sum + number, 0)")
        return name if read.aspect == "texts of" else numbers

    def _name(self) -> str:
        self._readings += 1
        return f"output.reading{self._readings}"

    def _doubt(self, selector: Selector) -> None:
        self.cautions.append(
            f"Maestro cannot say all of `{selector}`, so see that the flow fails before you rely on it"
        )


def definitions(blocks: Sequence[str]) -> list[c.Command]:
    """The commands that define the functions which some pieces of a flow call."""
    return [
        c.assign(name, code) for name, code in FUNCTIONS.items() if any(f"{name}(" in each for each in blocks)
    ]


def _usual_state(selector: Selector) -> str | None:
    """The usual state of a widget that is known only by its relations, as in `unchecked has "Wi-Fi"`."""
    is_nameless = selector.relations and not (selector.id or selector.matches)
    return next((state for state in selector.states if is_nameless and state in USUAL_STATES), None)


def _remembered(name: str) -> str:
    return f"output.let_{c.js_name(name)}"


def _rounded(code: str) -> str:
    """A sum or product without the error of binary fractions."""
    return f"Number(({code}).toFixed(9))"


def _reading_view(name: str, element: c.Element) -> list[c.Command]:
    """The commands that list the text of each match in view."""
    following = element | {"index": c.script(f"{name}.length")}
    copying = [{"copyTextFrom": following}, c.assign(name, f"{name}.concat([maestro.copiedText])")]
    return [c.assign(name, "[]"), {"repeat": {"while": {"visible": following}, "commands": copying}}]


def _reading_list(name: str, element: c.Element) -> list[c.Command]:
    """The same down to the end of a list, which is then scrolled back."""
    further = [
        c.assign("output.known", f"{name}.length"),
        c.swipe(LOW, HIGH),
        *_reading_view("output.view", element),
        c.assign(name, f"output.joined({name}, output.view)"),
        c.assign("output.swipes", "output.swipes + 1"),
    ]
    growing = {"true": c.script(f"{name}.length > output.known")}
    return [
        *_reading_view(name, element),
        c.assign("output.known", "output.swipes = -1"),
        {"repeat": {"times": 2 * MAX_SWIPES, "while": growing, "commands": further}},
        {"repeat": {"times": c.script("output.swipes + 1"), "commands": [c.swipe(HIGH, LOW)]}},
    ]

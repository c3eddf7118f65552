"""A stretch of evidence as the steps of a property, generalised to any item and any text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aurora_tui.generate.anatomy import Anatomy, Row
from aurora_tui.generate.chart import Chart
from aurora_tui.generate.evidence import Evidence, Step
from aurora_tui.generate.local.intents import Intents
from aurora_tui.generate.local.naming import Naming, outline, saying
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.store import slug
from aurora_tui.navigate.finding.controls import spelled_out
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Relation, Selector, quoted

ORIGIN = "generated"
NAME = "name"
"""The variable that holds the item's name."""


class Unspeakable(Exception):  # noqa: N818  (an ending, not an error)
    """The language has no general words for something that the evidence did."""


@dataclass(frozen=True)
class Claim:
    """What a pattern says of a stretch."""

    title: str
    says: str
    holds: Sequence[str]
    given: Sequence[str] = ()
    """Conditions on the screen before the effect."""
    remember: Sequence[str] = ()
    """Steps to take there."""
    doubt: str = ""
    """If the evidence lacks the effect: what was seen instead."""
    proves_page: bool = False
    """Ending on another page is a violation too, and not merely inconclusive."""


@dataclass(frozen=True)
class Stretch:
    """The steps from screen `first` to screen `last`. Their effect is measured from screen `middle`."""

    evidence: Evidence
    chart: Chart
    intents: Intents
    first: int
    middle: int
    last: int

    @cached_property
    def naming(self) -> Naming:
        return Naming(self.chart)

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in self.evidence.steps[self.first : self.last] if step.outcome != "failure"]

    @cached_property
    def before(self) -> Anatomy:
        return self.chart.anatomy(self.evidence.screens[self.middle])

    @cached_property
    def after(self) -> Anatomy:
        return self.chart.anatomy(self.evidence.screens[self.last])

    @property
    def start(self) -> Step:
        return self.evidence.steps[self.evidence.start]

    @property
    def place(self) -> str:
        return self.chart.page(self.before.screen).name or "the page"

    @cached_property
    def label(self) -> str:
        """Of the control that starts the feature."""
        return self.label_of(self.start)

    @cached_property
    def meanings(self) -> frozenset[str]:
        """Of the feature's control, and of the one that opened its menu."""
        steps, start = self.evidence.steps, self.evidence.start
        named = steps[start - (start > 0 and self.chart.anatomy(steps[start].before).is_overlay) : start + 1]
        found = (
            self.intents.of(s.target, self.label_of(s))
            for s in reversed(named)
            if s.target and not self._is_on_row(s)
        )
        return next(filter(None, found), frozenset())

    @cached_property
    def item(self) -> tuple[Row, Screen] | None:
        """The item that the first steps touch, or search for."""
        screen = self.evidence.screens[self.first]
        rows = self.chart.items(screen)
        for step in self.steps:
            if step.move.gesture == "type" and step.move.text not in self.chart.typed:
                return next(((row, screen) for row in rows if row.name == step.move.text), None)
            if (
                step.target
                and step.before.fingerprint == screen.fingerprint
                and (row := self.chart.item_of(step.target, step.before))
            ):
                return row, screen
        return None

    @cached_property
    def titles(self) -> Selector:
        if not self.item or not (titles := self.naming.titles(*self.item)):
            raise Unspeakable
        return titles

    @cached_property
    def texts(self) -> dict[str, str]:
        """The variable for each text that was made up."""
        typed = [
            s.move.text for s in self.steps if s.move.gesture == "type" and s.move.text in self.chart.typed
        ]
        return {
            text: f"text{number if number > 1 else ''}" for number, text in enumerate(dict.fromkeys(typed), 1)
        }

    def did(self, gesture: str) -> bool:
        return any(step.move.gesture == gesture for step in self.steps)

    def label_of(self, step: Step) -> str:
        if step.target is None or self._is_on_row(step):
            return "an item" if step.target else step.move.gesture
        label = self.chart.anatomy(step.before).label(step.target)
        return " ".join((label or spelled_out(step.target.name) or step.target.kind).split())

    def selector(self, widget: Widget, screen: Screen) -> Selector:
        """A widget of the item is found through the item's name."""
        row = self.chart.anatomy(screen).row_of(widget)
        if not (self.item and row and row.name == self.item[0].name and self.chart.item_of(widget, screen)):
            return self.naming.control(widget, screen)
        name = saying(outline(row.title), NAME)
        if widget == row.widget:
            return replace(outline(widget), relations=(Relation("has", name),)) if widget.checkable else name
        part = outline(widget) if widget.resource_id else self.naming.labelled(widget, screen)
        if part is None:
            raise Unspeakable
        return replace(part, relations=(Relation("near", name),))

    def propose(self, claim: Claim) -> Proposal:
        opening, ending = self.evidence.screens[self.first], self.naming.anchors(self.after.screen)
        given = [*self.naming.anchors(opening), *self._first_need()]
        lines = [f"let {NAME} = text of {replace(self.titles, position='random')}"] if self.item else []
        lines += [f"let {variable} = random text" for variable in self.texts.values()]
        lines += self._lines(self.first, self.middle)
        for condition in claim.given:
            is_open = self.middle == self.first and f"${NAME}" not in condition
            (given if is_open else lines).append(condition if is_open else f"stop unless {condition}")
        lines += [*claim.remember, *self._lines(self.middle, self.last)]
        has_left = any(self.chart.page_of(step.after) != self.chart.page_of(opening) for step in self.steps)
        if has_left and not claim.proves_page:
            lines += [f"stop unless {anchor}" for anchor in ending[:1]]
        holds = [*(ending[:1] if claim.proves_page else ()), *claim.holds]
        subject = Property(
            name=slug(claim.title),
            title=claim.title,
            origin=ORIGIN,
            precondition=Part(tuple(map(parse_condition, dict.fromkeys(given))), self._situation()),
            interaction=Part(tuple(map(parse_step, lines)), self._narration()),
            postcondition=Part(tuple(map(parse_condition, dict.fromkeys(holds))), claim.says),
        )
        if claim.doubt:
            return Proposal(subject, self.evidence, "suspect", f"This may be a bug: {claim.doubt}.")
        return Proposal(subject, self.evidence)

    def _is_on_row(self, step: Step) -> bool:
        item = step.target and self.chart.item_of(step.target, step.before)
        return bool(item and item.widget == step.target)

    def _first_need(self) -> list[str]:
        needs = [str(self.titles)] if self.item else []
        first = self.steps[0] if self.steps else None
        if first and first.target and not self.chart.item_of(first.target, first.before):
            needs.append(str(self.naming.control(first.target, first.before)))
        return needs

    def _lines(self, start: int, end: int) -> list[str]:
        lines: list[str] = []
        for step in self.evidence.steps[start:end]:
            for line in self._lines_of(step) if step.outcome != "failure" else ():
                if lines[-1:] != [line] or line != "hide keyboard":
                    lines.append(line)
        return lines

    def _lines_of(self, step: Step) -> list[str]:
        move, screen = step.move, step.before
        if move.gesture == "back":
            if screen.keyboard:
                return ["hide keyboard"]
            guard = [f"stop unless {anchor}" for anchor in self.naming.anchors(screen)[:1]]
            return ["hide keyboard"] * bool(self.chart.anatomy(screen).fields) + guard + ["press back"]
        if move.gesture == "enter":
            return ["press enter"]
        if move.gesture == "restart":
            return ["restart", *(f"wait for {anchor}" for anchor in self.naming.anchors(step.after)[:1])]
        if step.target is None:
            return [] if move.gesture in ("swipe up", "swipe down") else [move.gesture]
        target = self.selector(step.target, screen)
        if move.gesture == "type":
            return [f"type {self._typed(step)} into {target}"]
        if move.gesture.startswith("swipe"):
            return [f"{move.gesture} on {target}"]
        # Android asks for a permission only once.
        is_prompt = screen.package != self.chart.app and "allow" in self.intents.of_label(self.label_of(step))
        return [f"{'maybe ' * is_prompt}{move.gesture} {target}"]

    def _typed(self, step: Step) -> str:
        text = step.move.text
        if step.move.column:
            return f"form {step.move.column}"
        if text in self.texts:
            return f"${self.texts[text]}"
        return f"${NAME}" if self.item and text == self.item[0].name else quoted(text)

    def _situation(self) -> str:
        name = self.chart.page(self.evidence.screens[self.first]).name or "The page"
        return f"{name} is open{', and lists an item' if self.item else ''}."

    def _narration(self) -> str:
        told = []
        for step in self.steps:
            gesture, label = step.move.gesture, self.label_of(step)
            name = "any item" if self._is_on_row(step) else quoted(label)
            if gesture == "type":
                what = (
                    "any text"
                    if step.move.text in self.texts
                    else f"the {step.move.column or 'name of any item'}"
                )
                told.append(f"type {what.replace('_', ' ')} into {name}")
            elif step.target:
                told.append(f"{gesture} {name}")
            elif not ((gesture == "back" and step.before.keyboard) or gesture in ("swipe up", "swipe down")):
                told.append({"back": "go back", "enter": "press Enter"}.get(gesture, gesture))
        sentence = ", ".join(told)
        return f"{sentence[:1].upper()}{sentence[1:]}." if told else ""

"""A stretch of evidence as the steps of a property, generalised to any item and any text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import COUNTER, Structure
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import SCROLLS, Evidence, EvidenceStep
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.naming import WORDS, Naming, outline, saying, side_of, stating
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.store import slug
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Relation, Selector, quoted

ORIGIN = "generated"
NAME = "name"
"""The variable that holds the item's name."""
ANY_NUMBER = "random number 2 to 9"


class NotGeneralisable(Exception):  # noqa: N818  (an ending, not an error)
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
class Item:
    row: Row
    screen: Screen
    place: int
    """The number of that screen."""
    variable: str


@dataclass(frozen=True)
class TraceSegment:
    """The steps from screen `first` to screen `last`. Their effect is measured from screen `middle`."""

    evidence: Evidence
    app_model: AppModel
    intents: Intents
    first: int
    middle: int
    last: int

    @cached_property
    def naming(self) -> Naming:
        return Naming(self.app_model)

    @cached_property
    def steps(self) -> list[EvidenceStep]:
        return [step for step in self.evidence.steps[self.first : self.last] if step.outcome != "failure"]

    @cached_property
    def before(self) -> Structure:
        return self.app_model.structure(self.evidence.screens[self.middle])

    @cached_property
    def after(self) -> Structure:
        return self.app_model.structure(self.evidence.screens[self.last])

    @property
    def start(self) -> EvidenceStep:
        return self.evidence.steps[self.evidence.start]

    @property
    def place(self) -> str:
        return self.app_model.page(self.before.screen).name

    @property
    def origin(self) -> str:
        return self.app_model.page(self.evidence.screens[self.first]).name

    @cached_property
    def label(self) -> str:
        """Of the control that starts the feature."""
        return self.label_of(self.start)

    @cached_property
    def meanings(self) -> frozenset[str]:
        """Of the feature's control, and of the one that opened its menu."""
        steps, start = self.evidence.steps, self.evidence.start
        named = steps[
            start - (start > 0 and self.app_model.structure(steps[start].before).is_overlay) : start + 1
        ]
        return next(filter(None, map(self.meanings_of, reversed(named))), frozenset())

    @cached_property
    def items(self) -> dict[str, Item]:
        """By name: each that a step touches or searches for, unless an earlier step named it otherwise."""
        items: dict[str, Item] = {}
        spoken = set(self.texts)
        for number, step in enumerate(self.evidence.steps[self.first : self.last], self.first):
            place, row = number, step.target and self.app_model.item_of(step.target, step.before)
            if step.move.gesture == "type":
                listed = self.app_model.items(self.evidence.screens[place := self.first])
                row = next((each for each in listed if each.name == step.move.text), None)
            if not row:
                spoken.add(self.label_of(step))
            elif row.name not in (*spoken, *items):
                screen = self.evidence.screens[place]
                is_first = not items and screen.fingerprint == self.evidence.screens[self.first].fingerprint
                items[row.name] = Item(row, screen, place, NAME if is_first else f"{NAME}{len(items) + 2}")
        return items

    @cached_property
    def item(self) -> Row | None:
        """The one that is listed where the stretch begins."""
        return next((each.row for each in self.items.values() if each.variable == NAME), None)

    @cached_property
    def is_nested(self) -> bool:
        """Whether the feature is about something inside the item, such as an entry of its own list."""
        return self.item is not None and self.app_model.subject(self.evidence) not in ("", self.item.name)

    @cached_property
    def titles(self) -> Selector:
        if not self.item or not (titles := self.naming.titles(self.item, self.items[self.item.name].screen)):
            raise NotGeneralisable
        return titles

    @cached_property
    def flip(self) -> tuple[Selector, Selector] | None:
        """If the feature's control has two states: the control before, and after."""
        start, button = self.start, self.start.target
        if button is None or start.move.gesture != "tap":
            return None
        if switch := next((w for w in (button, *start.before.descendants(button)) if w.checkable), None):
            states = ("checked", "unchecked") if switch.checked else ("unchecked", "checked")
            target = self.selector(switch, start.before)
            return stating(target, states[0]), stating(target, states[1])
        before, after = self.app_model.structure(start.before), self.app_model.structure(start.after)
        twin = next((w for w in after.controls if (w.box, w.name) == (button.box, button.name)), None)
        row = before.row_of(button)
        is_same_page = self.app_model.page(start.before) is self.app_model.page(start.after)
        if not (twin and is_same_page) or (row and row.widget == button):
            return None
        old, new = self.naming.labelled(button, start.before), self.naming.labelled(twin, start.after)
        if not (old and new) or old == new:
            return None
        near = self.selector(button, start.before).relations if row else ()
        return replace(old, relations=near), replace(new, relations=near)

    @cached_property
    def texts(self) -> dict[str, str]:
        """The variable for each text that was made up."""
        typed = [
            s.move.text
            for s in self.steps
            if s.move.gesture == "type" and s.move.text in self.app_model.typed
        ]
        return {
            text: f"text{number if number > 1 else ''}" for number, text in enumerate(dict.fromkeys(typed), 1)
        }

    def did(self, gesture: str) -> bool:
        return any(step.move.gesture == gesture for step in self.steps)

    def goes_back(self, step: EvidenceStep) -> bool:
        return step.move.gesture == "back" or "up" in self.meanings_of(step)

    def label_of(self, step: EvidenceStep) -> str:
        if step.target is None or (self._is_on_row(step) and step.move.gesture != "tap"):
            return step.move.gesture
        if self._is_on_row(step):
            return "the tick" if step.target.checkable else "an item"
        structure = self.app_model.structure(step.before)
        row = structure.row_of(step.target) if step.target.kind.startswith("Switch") else None
        named = row.widget if row and not self.app_model.item_of(step.target, step.before) else step.target
        label = "" if named == structure.dock else structure.label(named)
        if COUNTER.fullmatch(label):
            label = " ".join(WORDS.findall(label))
        kind = "the tick" if step.target.checkable else step.target.kind
        return " ".join((label or spelled_out(step.target.name) or kind).split())

    def meanings_of(self, step: EvidenceStep) -> frozenset[str]:
        if step.target is None or self._is_on_row(step):
            return frozenset()
        return self.intents.of(step.target, self.app_model.structure(step.before))

    def selector(self, widget: Widget, screen: Screen) -> Selector:
        """A widget of an item is found through the item's name."""
        row = self.app_model.item_of(widget, screen)
        if not (row and (variable := self._variables.get(row.name))):
            return self.naming.control(widget, screen)
        name = saying(outline(row.title), variable)
        if widget == row.widget:
            return replace(outline(widget), relations=(Relation("has", name),)) if widget.checkable else name
        is_plain = widget.resource_id or widget.checkable
        part = outline(widget) if is_plain else self.naming.labelled(widget, screen)
        if part is None:
            raise NotGeneralisable
        link = side_of(widget, row.title) if row.is_bare else "near"
        return replace(part, relations=(Relation(link, name),))

    def propose(self, claim: Claim) -> Proposal:
        opening, ending = self.evidence.screens[self.first], self.naming.anchors(self.after.screen)
        given = [*self.naming.anchors(opening), *self._first_need()]
        lines = [f"let {variable} = random text" for variable in self.texts.values()]
        lines += [*self._choice_at(self.first), *self._lines(self.first, self.middle)]
        for condition in claim.given:
            is_open = self.middle == self.first and f"${NAME}" not in condition
            (given if is_open else lines).append(condition if is_open else f"stop unless {condition}")
        lines += [*claim.remember, *self._lines(self.middle, self.last)]
        has_left = any(
            self.app_model.page_of(step.after) != self.app_model.page_of(opening) for step in self.steps
        )
        if has_left and not claim.proves_page:
            lines += [f"stop unless {anchor}" for anchor in ending[:1]]
        holds = [*(ending[:1] if claim.proves_page else ()), *claim.holds]
        # What was made up for one run is there on no other.
        if any(map(self.app_model.is_made_up, (claim.title, *given, *lines, *holds))):
            raise NotGeneralisable
        subject = Property(
            name=slug(claim.title),
            title=_capitalised(claim.title),
            origin=ORIGIN,
            precondition=Part(tuple(map(parse_condition, dict.fromkeys(given))), self._situation()),
            interaction=Part(tuple(map(parse_step, lines)), self._narration()),
            postcondition=Part(tuple(map(parse_condition, dict.fromkeys(holds))), claim.says),
        )
        if claim.doubt:
            return Proposal(subject, self.evidence, "suspect", f"This may be a bug: {claim.doubt}.")
        return Proposal(subject, self.evidence)

    @cached_property
    def _variables(self) -> dict[str, str]:
        """An item that no selector tells from the rest of its page goes by its own name."""
        items = self.items.items()
        known = {n: e.variable for n, e in items if e.variable == NAME or self.naming.titles(e.row, e.screen)}
        return known | self.texts

    def _choice_at(self, place: int) -> Iterator[str]:
        for name, item in self.items.items():
            if name in self._variables and place == (self.first if item.variable == NAME else item.place):
                if not (titles := self.naming.titles(item.row, item.screen)):
                    raise NotGeneralisable
                yield f"let {item.variable} = text of {replace(titles, position='random')}"

    def _is_on_row(self, step: EvidenceStep) -> bool:
        item = step.target and self.app_model.item_of(step.target, step.before)
        return bool(item and item.widget == step.target)

    def _first_need(self) -> list[str]:
        needs = [str(self.titles)] if self.item else []
        first = self.steps[0] if self.steps else None
        if first and first.target and not self.app_model.item_of(first.target, first.before):
            needs.append(str(self.naming.control(first.target, first.before)))
        return needs

    def _lines(self, start: int, end: int) -> list[str]:
        lines: list[str] = []
        for number, step in enumerate(self.evidence.steps[start:end], start + 1):
            for line in self._lines_of(step) if step.outcome != "failure" else ():
                if lines[-1:] != [line] or line != "hide keyboard":
                    lines.append(line)
            lines += self._choice_at(number)
        return lines

    def _lines_of(self, step: EvidenceStep) -> list[str]:
        move, screen = step.move, step.before
        if move.gesture == "back":
            if screen.keyboard:
                return ["hide keyboard"]
            guard = [f"stop unless {anchor}" for anchor in self.naming.anchors(screen)[:1]]
            return ["hide keyboard"] * bool(self.app_model.structure(screen).fields) + guard + ["press back"]
        if move.gesture == "enter":
            return ["press enter"]
        if move.gesture == "restart":
            return ["restart", *(f"wait for {anchor}" for anchor in self.naming.anchors(step.after)[:1])]
        if step.target is None:
            return [] if move.gesture in SCROLLS else [move.gesture]
        target = self.selector(step.target, screen)
        if move.gesture == "type":
            return [f"type {self._typed(step)} into {target}"]
        if move.gesture.startswith("swipe"):
            return [f"{move.gesture} on {target}"]
        # Android asks for a permission only once.
        is_prompt = screen.package != self.app_model.app and "allow" in self.intents.of_label(
            self.label_of(step)
        )
        return [f"{'maybe ' * is_prompt}{move.gesture} {target}"]

    def _typed(self, step: EvidenceStep) -> str:
        text = step.move.text
        if step.move.column:
            return f"form {step.move.column}"
        if text in self._variables:
            return f"${self._variables[text]}"
        return ANY_NUMBER if text.isdecimal() else quoted(text)

    def _typed_in_words(self, step: EvidenceStep) -> str:
        text, column = step.move.text, step.move.column
        if column:
            return f"the {column.replace('_', ' ')}"
        if text in self._variables:
            return "any text" if text in self.texts else "the name of any item"
        return "any number" if text.isdecimal() else quoted(text)

    def _situation(self) -> str:
        return f"{_capitalised(self.origin)} is open{', and lists an item' if self.item else ''}."

    def _narration(self) -> str:
        told = []
        for step in self.steps:
            gesture, label = step.move.gesture, self.label_of(step)
            name = "any item" if self._is_on_row(step) else quoted(label)
            if gesture == "type":
                told.append(f"type {self._typed_in_words(step)} into {name}")
            elif step.target:
                told.append(f"{gesture} {name}")
            elif not ((gesture == "back" and step.before.keyboard) or gesture in SCROLLS):
                told.append({"back": "go back", "enter": "press Enter"}.get(gesture, gesture))
        return f"{_capitalised(', '.join(told))}." if told else ""


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]

"""A segment of an attempt, and what it did: to which item, with which texts, and with what effect."""

from dataclasses import dataclass, replace
from functools import cached_property

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import COUNTER, Structure, is_level
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.collections import collects
from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.generate.pages import Page, general_id
from aurora_tui.generate.patterns.intents import Intents, calls_off
from aurora_tui.generate.patterns.naming import WORDS, Naming, NotGeneralisable, outline, saying, stating
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Selector

NAME = "name"
"""The variable that holds the name of the segment's main item."""


@dataclass(frozen=True)
class UsedItem:
    """An item that a step touched or searched for."""

    row: Row
    screen: Screen
    place: int
    """The number of that screen in the evidence."""
    variable: str


@dataclass(frozen=True)
class TraceSegment:
    """The steps from screen `first` to screen `last` of an attempt. The effect is measured from `middle`."""

    evidence: Evidence
    app_model: AppModel
    intents: Intents
    first: int
    middle: int
    last: int

    @cached_property
    def naming(self) -> Naming:
        """The maker of selectors for the app."""
        return Naming(self.app_model)

    @cached_property
    def steps(self) -> list[EvidenceStep]:
        """Its steps, less those that failed."""
        return [step for step in self.evidence.steps[self.first : self.last] if step.outcome != "failure"]

    @cached_property
    def before(self) -> Structure:
        """The screen before the effect."""
        return self.app_model.structure(self.evidence.screens[self.middle])

    @cached_property
    def after(self) -> Structure:
        """The screen that should show the effect."""
        return self.app_model.structure(self.evidence.screens[self.last])

    @property
    def start(self) -> EvidenceStep:
        """The step that starts the feature."""
        return self.evidence.steps[self.evidence.start]

    @property
    def page(self) -> Page:
        """The page of the screen before the effect."""
        return self.app_model.page(self.before.screen)

    @property
    def origin(self) -> Page:
        """The page on which the segment begins."""
        return self.app_model.page(self.evidence.screens[self.first])

    @cached_property
    def label(self) -> str:
        """The label of the control that starts the feature."""
        return self.label_of(self.start)

    @cached_property
    def meanings(self) -> frozenset[str]:
        """The meanings of that control, or else those of the control that opened its menu."""
        own, start = self.meanings_of(self.start), self.evidence.start
        if own or not (start and self.app_model.structure(self.start.before).is_overlay):
            return own
        return self.meanings_of(self.evidence.steps[start - 1])

    @cached_property
    def texts(self) -> dict[str, str]:
        """The variable for each new text that was typed."""
        typed = (step.move.text for step in self.steps if step.move.gesture == "type")
        new = dict.fromkeys(text for text in typed if text in self.app_model.texts.typed)
        return {text: f"text{number}" if number > 1 else "text" for number, text in enumerate(new, 1)}

    @cached_property
    def items(self) -> dict[str, UsedItem]:
        """The items that steps touch or search for, by name, unless an earlier step typed or tapped that."""
        items: dict[str, UsedItem] = {}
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
                is_main = not items and screen.fingerprint == self.evidence.screens[self.first].fingerprint
                items[row.name] = UsedItem(row, screen, place, NAME if is_main else f"{NAME}{len(items) + 2}")
        return items

    @cached_property
    def item(self) -> Row | None:
        """The main item: the first that is used, if it is listed where the segment begins."""
        return next((each.row for each in self.items.values() if each.variable == NAME), None)

    @cached_property
    def variables(self) -> dict[str, str]:
        """The variable for each item's name and each new text. An item that has no selector gets none."""
        named = {
            name: each.variable
            for name, each in self.items.items()
            if each.variable == NAME or self.naming.titles(each.row, each.screen)
        }
        return named | self.texts

    @cached_property
    def titles(self) -> Selector:
        """The selector for the names in the main item's list. Raises `NotGeneralisable` if there is none."""
        if not self.item or not (titles := self.naming.titles(self.item, self.items[self.item.name].screen)):
            raise NotGeneralisable
        return titles

    @cached_property
    def flip(self) -> tuple[Selector, Selector] | None:
        """The selectors for the feature's control before and after, if it has two states."""
        start, button = self.start, self.start.target
        if button is None or start.move.gesture != "tap":
            return None
        if switch := next((w for w in (button, *start.before.descendants(button)) if w.checkable), None):
            states = ("checked", "unchecked") if switch.checked else ("unchecked", "checked")
            target = self.selector(switch, start.before)
            return stating(target, states[0]), stating(target, states[1])
        before, after = self.app_model.structure(start.before), self.app_model.structure(start.after)
        twin, row = twin_of(button, after), before.row_of(button)
        is_same_page = self.app_model.page(start.before) is self.app_model.page(start.after)
        if not (twin and is_same_page) or (row and row.widget == button):
            return None
        old, new = self.naming.labelled(button, start.before), self.naming.labelled(twin, start.after)
        if not (old and new) or old == new:
            return None
        near = self.selector(button, start.before).relations if row else ()
        return replace(old, relations=near), replace(new, relations=near)

    @cached_property
    def is_nested(self) -> bool:
        """Whether the feature is about something inside the main item, such as an entry of its own list."""
        return self.item is not None and self.app_model.item_name(self.evidence) not in ("", self.item.name)

    @cached_property
    def is_called_off(self) -> bool:
        """Whether a later step cancelled the feature or undid it."""
        return any(
            calls_off(step.target, self.app_model.structure(step.before), self.intents)
            for step in self.steps[1:]
            if step.target and not self.is_on_item(step)
        )

    @cached_property
    def is_on_stepper(self) -> bool:
        """Whether the feature's control stands right beside a number."""
        button, structure = self.start.target, self.app_model.structure(self.start.before)
        return button is not None and number_beside(button, structure) is not None

    @cached_property
    def loses_item(self) -> bool:
        """Whether the main item, and no other, left its list, and was not just renamed or sorted away."""
        if not (self.item and self._may_remove):
            return False
        before, after = (self.app_model.items(each.screen) for each in (self.before, self.after))
        missing = [row.name for row in before if not self.after.showing(row.name)]
        may_have_sunk = self.start.move.gesture == "tap" and not self.meanings and len(after) >= len(before)
        return missing == [self.item.name] and not may_have_sunk

    @cached_property
    def should_lose_item(self) -> bool:
        """Whether the feature's words promise that the main item leaves its list."""
        if not (self.item and self._may_remove) or self.is_called_off:
            return False
        # "Remove from folder" is about this list, and so is a heart in "Favorites".
        if collects(self.app_model, self.page, self.label) and self._takes_off:
            return True
        if self.meanings & {"delete", "move"} and self.intents.is_bare(self.label):
            return True
        # "Remove picture" is about a part of the item, unless it is the row's button or closes the item.
        first, *later = self.steps
        is_page = not self.app_model.structure(first.after).is_overlay
        if self.app_model.transition_of(first).opens_item and is_page:
            return "delete" in self.meanings and bool(later) and not any(map(self.goes_back, self.steps))
        return "delete" in self.meanings and not later

    @cached_property
    def should_gain_item(self) -> bool:
        """Whether the page's list should grow: the control says that it adds, or a blank form was saved."""
        if self.item or not (self.texts and self.page.lists):
            return False
        first = next(step.target for step in self.steps if step.move.text in self.texts)
        last = self.evidence.steps[self.evidence.done - 1]
        is_blank = first is not None and not text_of(first)
        return "add" in self.meanings or (is_blank and bool(self.meanings_of(last) & {"add", "submit"}))

    def did(self, gesture: str) -> bool:
        """Whether any of its steps made a gesture."""
        return any(step.move.gesture == gesture for step in self.steps)

    def goes_back(self, step: EvidenceStep) -> bool:
        """Whether a step pressed Back or tapped Up."""
        return step.move.gesture == "back" or "up" in self.meanings_of(step)

    def is_on_item(self, step: EvidenceStep) -> bool:
        """Whether a step touched an item as a whole."""
        return step.target is not None and self.app_model.is_item(step.target, step.before)

    def label_of(self, step: EvidenceStep) -> str:
        """What a title calls a step's control. It never holds an item's name or a count."""
        target, structure = step.target, self.app_model.structure(step.before)
        if target is None or (self.is_on_item(step) and step.move.gesture != "tap"):
            return step.move.gesture
        if self.is_on_item(step):
            return "the tick" if target.checkable else "an item"
        row = structure.row_of(target) if target.kind.startswith("Switch") else None
        named = row.widget if row and not self.app_model.item_of(target, step.before) else target
        label = "" if named == structure.dock else structure.label(named)
        if COUNTER.fullmatch(label):
            label = " ".join(WORDS.findall(label))
        kind = "the tick" if target.checkable else target.kind
        return " ".join((label or spelled_out(general_id(target, structure)) or kind).split())

    def meanings_of(self, step: EvidenceStep) -> frozenset[str]:
        """The meanings of a step's control. An item has none, whatever its name says."""
        if step.target is None or self.is_on_item(step):
            return frozenset()
        return self.intents.of(step.target, self.app_model.structure(step.before))

    def selector(self, widget: Widget, screen: Screen) -> Selector:
        """The selector for a widget. One in a used item is found through that item's variable."""
        row = self.app_model.item_of(widget, screen)
        if row and (variable := self.variables.get(row.name)):
            return self.naming.in_item(widget, row, variable, screen)
        return self.naming.control(widget, screen)

    def showing(self, widget: Widget | None, variable: str, *, partly: bool = False) -> str:
        """The condition that a widget like this one of the last screen, or any text, shows a variable."""
        kind = outline(widget, self.after) if widget else Selector(class_name="TextView")
        return str(saying(kind, variable, partly=partly))

    @property
    def _may_remove(self) -> bool:
        return not (self.texts or self.is_nested or self.is_on_stepper)

    @property
    def _takes_off(self) -> bool:
        """Whether the feature's control deletes, or is a mark in the state that the page's items began in."""
        if "delete" in self.meanings:
            return True
        control = self.start.target
        is_mark = "mark" in self.meanings or (self.label in self.page.collected_by and self.flip is not None)
        if not (control and is_mark):
            return False
        if control.checkable:
            return control.checked
        first = next((each for each in self.page.screens if self.app_model.items(each.screen)), self.before)
        is_in_item = self.app_model.page(self.start.before) is not self.page
        return is_in_item or any(widget.label == self.label for widget in first.front)


def number_beside(button: Widget, structure: Structure) -> Widget | None:
    """The number that stands right beside a button, as in a stepper."""
    box = button.box
    numbers = (w for w in structure.front if w.text.isdecimal() and is_level(button, w))
    gaps = {w: max(w.box.left - box.right, box.left - w.box.right) for w in numbers}
    return next((widget for widget, gap in gaps.items() if 0 <= gap < box.height), None)


def twin_of(widget: Widget, structure: Structure) -> Widget | None:
    """The control of another screen that has this widget's place and id."""
    same = (w for w in structure.controls if (w.box, w.lasting_id) == (widget.box, widget.lasting_id))
    return next(same, None)

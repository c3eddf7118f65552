"""Some recorded steps, read as one task: what they typed, which item they used, and where they began."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.pages import Page, general_id
from aurora_tui.generate.patterns.intents import Intents, calls_off
from aurora_tui.generate.patterns.naming import WORDS, Naming, NotGeneralisable
from aurora_tui.generate.recordings.listing import column, kin_of, row_with
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_web_view
from aurora_tui.screen.selector import Selector

FORMATTED = re.compile(r"\d|\w[.@:/]\w")
"""Part of a text that a field may want in just this form, as a date or an address is."""
AMOUNT = re.compile(r"(0|[1-9][0-9]{0,8})(\.[0-9]{1,4})?")
LABEL_LENGTH = 40
HEADINGS = 6
"""The most texts of a list, such as a table's headings, that may look like the names of its items."""
SUBMITTING = frozenset({"submit", "confirm", "send", "add", "accept", "acknowledge"})
"""The meanings of a button that sends a form off."""

Role = Literal["text", "number", "query"]


@dataclass(frozen=True)
class Entry:
    """A text that was typed, and what a rule types in its place."""

    text: str
    field: Widget
    place: int
    """The number of its step in the task, from 0."""
    variable: str
    role: Role
    is_free: bool
    """Whether any other of its kind would do. If not, a rule types this very text."""

    def is_in(self, widget: Widget) -> bool:
        """Whether a widget's text has it: as its number, as words, or for a query as the start of a word."""
        if is_web_view(widget):
            return False
        if self.role == "number":
            return (number := number_in(widget.text)) is not None and abs(number) == Decimal(self.text)
        ending = "" if self.role == "query" else r"(?!\w)"
        return bool(re.search(rf"(?<!\w){re.escape(self.text)}{ending}", widget.text, re.IGNORECASE))


@dataclass(frozen=True)
class Chosen:
    """An item or an option that was used, in whose place a rule takes any."""

    title: Widget
    """The text that names it."""
    titles: Selector
    """The selector for that text and its like in the rest of the list."""
    place: int
    """The number of the screen that lists it."""
    variable: str
    headings: Sequence[str] = ()
    """The texts that `titles` finds too, and that name no item."""


@dataclass(frozen=True)
class Effect:
    """What a task brought about, in the property language."""

    title: str
    says: str
    """The effect in plain words."""
    holds: Sequence[str]
    """The conditions on the task's last screen."""
    requires: Sequence[str] = ()
    """The conditions on the screen that the effect is measured from."""
    remember: Sequence[str] = ()
    """The steps to take on that screen, such as `let`."""
    chosen: Chosen | None = None


@dataclass(frozen=True)
class RecordedTask:
    """Steps that may end in an effect. Screen number `n` is the one before step number `n`."""

    steps: tuple[EvidenceStep, ...]
    cause: int
    """The number of the first step that does something. Those before it only lead there."""
    app_model: AppModel
    intents: Intents
    since: int = 0
    """The number of its own first step. Those before it belong to the task that it goes on from."""
    is_last: bool = False
    """Whether the recording stops with it."""

    @cached_property
    def screens(self) -> list[Screen]:
        """The screen before each step, and the last."""
        return [*(step.before for step in self.steps), self.steps[-1].after]

    @cached_property
    def naming(self) -> Naming:
        """The maker of selectors for the app."""
        return Naming(self.app_model)

    @property
    def doing(self) -> Sequence[EvidenceStep]:
        """The steps from the cause on."""
        return self.steps[self.cause :]

    @cached_property
    def base(self) -> int:
        """The number of the screen that the effect is measured from, on the page where it shows.

        It is the last before the cause. For typing it is the first, or the one whose row was opened.
        """
        places = [n for n in range(self.since, self.cause + 1) if self.page(n) is self.page(-1)] or [
            self.since
        ]
        if not self.typed:
            return places[-1]
        opening = (
            n for n, row in self.rows_touched() if n in places and self.structure(n).is_listed(row.widget)
        )
        return max((n for n in opening if n < self.cause), default=places[0])

    @property
    def returns(self) -> bool:
        """Whether it ends on a page where it was before its cause."""
        return self.page(self.base) is self.page(-1)

    @property
    def before(self) -> Structure:
        """The screen that the effect is measured from."""
        return self.structure(self.base)

    @property
    def after(self) -> Structure:
        """The screen that should show the effect."""
        return self.structure(-1)

    @cached_property
    def entries(self) -> list[Entry]:
        """What all its steps typed, less form values and secrets. Like texts share a variable."""
        entries: list[Entry] = []
        for place, step in enumerate(self.steps):
            if step.move.gesture != "type" or not (step.target and (text := step.move.text.strip())):
                continue
            if same := next((each for each in entries if each.text == text), None):
                entries.append(replace(same, field=step.target, place=place))
                continue
            role = self._role_of(text, place)
            number = len({each.variable for each in entries if each.role == role}) + 1
            is_free = text.isdecimal() if role == "number" else role == "text" and not FORMATTED.search(text)
            variable = f"{role}{number if number > 1 else ''}"
            entries.append(Entry(text, step.target, place, variable, role, is_free))
        return entries

    @property
    def typed(self) -> list[Entry]:
        """What its own steps typed."""
        return [entry for entry in self.entries if entry.place >= self.since]

    @cached_property
    def meanings(self) -> frozenset[str]:
        """The meanings of all the controls that were used from the cause on."""
        return frozenset().union(*map(self.meanings_of, self.doing))

    @cached_property
    def is_called_off(self) -> bool:
        """Whether a step cancelled or undid what was begun."""
        touches = ((step.target, self.app_model.structure(step.before)) for step in self.doing)
        return any(calls_off(control, structure, self.intents) for control, structure in touches if control)

    def structure(self, place: int) -> Structure:
        """The structure of one of its screens."""
        return self.app_model.structure(self.screens[place])

    def page(self, place: int) -> Page:
        """The page of one of its screens."""
        return self.app_model.page(self.screens[place])

    def moves_on(self, place: int) -> bool:
        """Whether a step leads to another page or tab."""
        is_on_tab = self.steps[place].target in self.structure(place).tabs
        return is_on_tab or self.page(place) is not self.page(place + 1)

    def meanings_of(self, step: EvidenceStep) -> frozenset[str]:
        """The meanings of a step's control. An item has none, whatever its name says."""
        if step.target is None or self._is_on_item(step):
            return frozenset()
        return self.intents.of(step.target, self.app_model.structure(step.before))

    def label_of(self, step: EvidenceStep) -> str:
        """The app's words for a step's control, or else those of its id, or "" if it has neither."""
        if (target := step.target) is None:
            return ""
        structure = self.app_model.structure(step.before)
        row = row_with(target, structure)
        label = structure.label(row.widget if row and target.checkable and not target.description else target)
        if target.editable and not label and all(each.move.text != target.text for each in self.steps):
            label = target.text
        label = label.strip().partition("\n")[0]
        is_fit = WORDS.search(label) and len(label) <= LABEL_LENGTH
        return label if is_fit else spelled_out(general_id(target, structure))

    def command(self, *meanings: str) -> str:
        """What the app calls the task: a control or a form's heading with one of these meanings, or ""."""
        taps = [each for each in self.steps[self.since :] if each.target and not each.target.editable]
        heading = self.structure(self.cause).title
        names = (
            [heading.text] if heading and self.typed and self.page(self.cause) is not self.page(-1) else []
        )
        names += filter(WORDS.search, map(self._own_words, taps))
        return next((name for name in names if self.intents.of_label(name).intersection(meanings)), "")

    def where(self, preposition: str, place: int = -1) -> str:
        """A preposition and a page's name, after a space. It is "" unless the page itself shows that name."""
        name = self.page(place).name
        is_shown = any(w.label == name for w in self.structure(place).front)
        is_fit = (
            self.app_model.texts.is_own(name) and len(name) <= LABEL_LENGTH and not FORMATTED.search(name)
        )
        return f" {preposition} {name}" if is_shown and is_fit else ""

    def searches(self, step: EvidenceStep) -> bool:
        """Whether a step types into a field for searching."""
        field = step.target
        if field is None or step.move.gesture != "type":
            return False
        # Before Android 8, an empty field reports its hint as its text.
        names = (self.app_model.structure(step.before).label(field) or field.text, spelled_out(field.name))
        return any("search" in self.intents.of_label(word) for name in names for word in name.split()[:3])

    def rows_touched(self) -> Iterator[tuple[int, Row]]:
        """The rows that its own steps touched, each with the number of its step."""
        for place, step in enumerate(self.steps[self.since :], self.since):
            if step.target and (row := _row_touched(step.target, self.structure(place))):
                yield place, row

    def item(self, row: Row, place: int) -> Chosen:
        """A row of one of its screens as any item of its list. Raises `NotGeneralisable` if it has none."""
        structure = self.structure(place)
        made = (each for each in self.entries if each.text == row.title.text and each.place < place)
        variable = next((each.variable for each in made), "name")
        touches = (n for n, each in self.rows_touched() if (each.family, each.name) == (row.family, row.name))
        first = min(place, next(touches, place))
        if row in structure.rows:
            self.page(place).add_list(row.family, self.app_model.texts)
            if titles := self.naming.titles(row, structure.screen):
                return Chosen(row.title, titles, first, variable)
        titles, names = column(row.title, structure), {each.title for each in kin_of(row, structure)}
        others = [w for w in titles.find(structure.screen) if w not in names and not structure.may_be_cut(w)]
        if len(others) > HEADINGS or any(widget in row.parts for widget in others):
            if variable == "name":
                raise NotGeneralisable("nothing tells the names of the list's items from its other texts")
            others = []
        return Chosen(row.title, titles, first, variable, sorted({widget.text for widget in others}))

    def _is_on_item(self, step: EvidenceStep) -> bool:
        """Whether a step touched an item, and not a button that has slid out in its place."""
        target = step.target
        return (
            target is not None
            and self.app_model.is_item(target, step.before)
            and not (target.clickable and target.text and target.name)
        )

    def _own_words(self, step: EvidenceStep) -> str:
        """The label of a step's control, unless that is an item."""
        if step.target is None or self._is_on_item(step):
            return ""
        return self.app_model.structure(step.before).label(step.target)

    def _role_of(self, text: str, place: int) -> Role:
        """What a typed text is. It is a query if its field says so, or the app offers texts that have it."""
        if self.searches(self.steps[place]):
            return "query"
        if AMOUNT.fullmatch(text):
            return "number"

        def having(labels: Iterable[str]) -> set[str]:
            return {label for label in labels if label != text and text.casefold() in label.casefold()}

        taps = (step for step in self.steps[place + 1 :] if step.move.gesture == "tap")
        known = {widget.text for screen in self.screens[: place + 1] for widget in screen.top}
        later = (self.screens[place + 1], self.screens[-1])
        offered = {widget.text for screen in later for widget in screen.top if not widget.editable} - known
        picked = list(map(self.label_of, taps))
        is_suggested = bool(having(picked)) or (picked[:1] == [text] and text in offered)
        return "query" if is_suggested or len(having(offered)) > 1 else "text"


def _row_touched(widget: Widget, structure: Structure) -> Row | None:
    """The row that a widget is part of, or the only one that it holds."""
    inside = {row_with(part, structure) for part in structure.screen.descendants(widget)} - {None}
    return row_with(widget, structure) or (inside.pop() if len(inside) == 1 else None)

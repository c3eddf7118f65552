"""Some recorded steps, read as one task: what they typed, which item they used, and where they began."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.pages import Page, general_id
from aurora_tui.generate.patterns.intents import Intents, negative_button
from aurora_tui.generate.patterns.naming import WORDS, Naming, NotGeneralisable
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Selector, by_id

FORMATTED = re.compile(r"\d|\w[.@:/]\w")
"""Part of a text that a field may want in just this form, as a date or an address is."""
AMOUNT = re.compile(r"(0|[1-9][0-9]{0,8})(\.[0-9]{1,4})?")
LABEL_LENGTH = 40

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

        It is the last before the cause, but for typing the first, which has no form open on it.
        """
        places = [n for n in range(self.since, self.cause + 1) if self.page(n) is self.page(-1)]
        return (places or [self.since])[0 if self.typed else -1]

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
        for step in (each for each in self.doing if each.target):
            structure = self.app_model.structure(step.before)
            refuses = structure.is_overlay and step.target == negative_button(structure, self.intents)
            is_bare = self.intents.is_bare(self.label_of(step))
            if refuses or (is_bare and self.meanings_of(step) & {"cancel", "undo"}):
                return True
        return False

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
        row = structure.row_of(target)
        label = structure.label(row.widget if row and target.checkable and not target.description else target)
        if target.editable and not label and not any(each.text == target.text for each in self.entries):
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

    def place(self, preposition: str, place: int = -1) -> str:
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
        structure, title = self.structure(place), name_in(row, self.structure(place))
        self.page(place).add_list(row.family, self.app_model.texts)
        titles = self.naming.titles(row, structure.screen) if title == row.title else by_id(title)
        if titles is None:
            raise NotGeneralisable(f'nothing tells the names in the list of "{row.name}" from other texts')
        made = (each for each in self.entries if each.text == title.text and each.place < place)
        return Chosen(title, titles, place, next((each.variable for each in made), "name"))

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
        picked = [
            self.label_of(step)
            for step in self.steps[place + 1 :]
            if step.target and not step.target.editable
        ]
        offered = {
            w.text for w in self.after.front if not (w.editable or self.structure(place).showing(w.text))
        }

        def having(labels: Iterable[str]) -> list[str]:
            return [label for label in labels if label != text and text.casefold() in label.casefold()]

        return "query" if having(picked) or len(having(offered)) > 1 else "text"


def name_in(row: Row, structure: Structure) -> Widget:
    """The text that tells a row from the others of its list: its title, unless they all share that."""
    kin = [other for other in structure.rows if other.family == row.family and other is not row]
    if not kin or any(other.name != row.name for other in kin):
        return row.title
    shared = {part.text for part in row.parts if all(part.text in texts_in(other) for other in kin)}
    own = (part for part in row.parts if WORDS.search(part.text) and part.text not in shared)
    return next((part for part in own if general_id(part, structure)), row.title)


def texts_in(row: Row) -> list[str]:
    """The texts of a row."""
    return [part.text for part in (row.widget, *row.parts) if part.text]


def like(widget: Widget, structure: Structure) -> list[Widget]:
    """The widgets of a screen that have the same class and id as one of another screen."""
    return [
        w for w in structure.front if (w.class_name, w.lasting_id) == (widget.class_name, widget.lasting_id)
    ]


def _row_touched(widget: Widget, structure: Structure) -> Row | None:
    """The row that a widget is part of, or the only one that it holds."""
    inside = {structure.row_of(part) for part in structure.screen.descendants(widget)} - {None}
    return structure.row_of(widget) or (inside.pop() if len(inside) == 1 else None)

"""Selectors that mean the same on every screen of a page, whatever its data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.pages import Page, general_id, stands_for_row
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import (
    Match,
    Relation,
    Selector,
    Template,
    Variable,
    by_id,
    quoted,
    selector_for,
)
from aurora_tui.screen.selector_index import Link, TextField

WORDS = re.compile(r"[^\W\d_]{2,}")
RUNS = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]+)*")
SIGNS = re.compile(r"[^\w\s.,]")
COUNTED_LETTERS = 5
"""How much of a counter's noun is matched: little enough to be the same in the singular and the plural."""
ANCHORS = 3
RIVAL_SCREENS = 3
"""How many screens of each other page a page's anchors must tell it from."""
HOLDERS = 3
LANDMARK_LENGTH = 40


class NotGeneralisable(Exception):  # noqa: N818  (an ending, not an error)
    """The language has no general words for something that the evidence did."""


def outline(widget: Widget, structure: Structure) -> Selector:
    """The selector for what a widget is, apart from what it says: its id if that is general, or its class."""
    return by_id(widget) if general_id(widget, structure) else Selector(class_name=widget.kind)


def saying(selector: Selector, variable: str, *, partly: bool = False) -> Selector:
    """The selector for the widgets of this id or class whose text is that of a variable."""
    match = Match("text", Template((Variable(variable),)), partly)
    return Selector(selector.id, selector.class_name, (match,))


def stating(selector: Selector, state: str) -> Selector:
    """A selector with one more state."""
    return replace(selector, states=(*selector.states, state))


def side_of(widget: Widget, other: Widget) -> Link:
    """On which side of the other a widget stands."""
    return "left of" if widget.box.left < other.box.left else "right of"


class Naming:
    """The maker of selectors for one app. It tries each on all the known screens of the page."""

    def __init__(self, app_model: AppModel) -> None:
        self._app_model = app_model

    def control(self, widget: Widget, screen: Screen) -> Selector:
        """The selector for a control that is part of no item."""
        structure, page = self._app_model.structure(screen), self._app_model.page(screen)
        plain = outline(widget, structure)
        if plain.id and all(len(plain.find(each.screen)) <= 1 for each in page.screens):
            return plain
        # A switch's own text is its state, so it goes by the row that it lies in.
        row = structure.row_of(widget)
        if widget.checkable and row and widget not in (row.widget, row.title) and self._is_fixed(row.name):
            switch = plain if plain.id else Selector(states=("checkable",))
            return _related(switch, "near", _by_label(row.title))
        parts = (widget, *screen.descendants(widget))
        if counter := next((part for part in parts if part in structure.counters), None):
            return self.counter(counter, screen) or selector_for(widget, screen)
        if not (widget.editable or widget.checkable):
            # A label is enough for a tap, and easier to read than the nameless view round it.
            for part in parts:
                if self._is_fixed(part.label) and (short := _by_label(part)).find(screen) == [part]:
                    return short
        return selector_for(widget, screen)

    def in_item(self, widget: Widget, row: Row, variable: str, screen: Screen) -> Selector:
        """The selector for an item, or a part of it, by the variable that holds the item's name."""
        structure = self._app_model.structure(screen)
        name, plain = saying(outline(row.title, structure), variable), outline(widget, structure)
        if stands_for_row(widget, structure):
            return _related(plain, "has", name) if widget.checkable else name
        part = plain if plain.id or widget.checkable else self.labelled(widget, screen)
        if part is None:
            raise NotGeneralisable
        return _related(part, side_of(widget, row.title) if row.is_bare else "near", name)

    def labelled(self, widget: Widget, screen: Screen) -> Selector | None:
        """The selector for the app's own words that a widget shows now, if it shows any."""
        labels = (each for each in (widget, *screen.descendants(widget)) if self._is_fixed(each.label))
        return next(map(_by_label, labels), None)

    def anchors(self, screen: Screen) -> list[str]:
        """The conditions that hold on every screen of this one's page, and together on no other page."""
        page = self._app_model.page(screen)
        if page.anchors is None:
            page.anchors = self._anchors(page)
        return page.anchors

    def titles(self, row: Row, screen: Screen) -> Selector | None:
        """The selector for the names of the items in a row's list, and nothing else."""
        page = self._app_model.page(screen)
        targets = page.row_targets[row.family]
        opens = targets.get(row.name, page.number) != page.number
        inert = {name for name, reached in targets.items() if opens and reached == page.number}

        def is_title(structure: Structure, widget: Widget) -> bool:
            other = structure.row_of(widget)
            return structure.may_be_cut(widget) or (
                other is not None
                and other.family in page.lists
                and other.title == widget
                and other.name not in inert
            )

        choices = self._title_choices(row, self._app_model.structure(screen))
        fitting = (each for each in choices if row.title in each.find(screen))
        return next((each for each in fitting if _finds_only(each, page, is_title)), None)

    def counter(self, widget: Widget, screen: Screen) -> Selector | None:
        """The selector for a counter, whatever number it shows."""
        nouns = (f"{gap}{word[:COUNTED_LETTERS]}" for word in WORDS.findall(widget.text) for gap in (" ", ""))
        choices = [*_by_id(widget, self._app_model.structure(screen)), *map(_containing, nouns)]
        page = self._app_model.page(screen)
        alone = (each for each in choices if each.find(screen) == [widget])
        return next((each for each in alone if _finds_only(each, page, lambda s, w: w in s.counters)), None)

    def column(self, part: Widget, rows: list[Row], screen: Screen) -> Selector | None:
        """The selector for the like part of every row, such as its price."""
        structure = self._app_model.structure(screen)
        for choice in (*_by_id(part, structure), *map(_containing, _fragments(part.text))):
            found = choice.find(screen)
            counts = [sum(widget in row.parts for widget in found) for row in rows]
            if part in found and max(counts) == 1 and sum(counts) == len(found) > len(rows) / 2:
                return choice
        return None

    def _is_fixed(self, text: str) -> bool:
        """Whether a text is short, has no number, and is the app's own."""
        is_plain = 0 < len(text) <= LANDMARK_LENGTH and not any(map(str.isdigit, text))
        return is_plain and self._app_model.texts.is_own(text)

    def _title_choices(self, row: Row, structure: Structure) -> Iterator[Selector]:
        """The selectors that might find the titles of a row's list, the plainest first."""
        screen, plain = structure.screen, outline(row.title, structure)
        if plain.id:
            yield plain
        holders = [w for w in screen.ancestors(row.title) if general_id(w, structure) or w == row.widget]
        yield from (_related(plain, "inside", outline(w, structure)) for w in holders[:HOLDERS])
        for box in (part for part in row.parts if part.checkable and row.is_bare):
            yield _related(plain, side_of(row.title, box), outline(box, structure))
        others = [part for part in row.parts if part != row.title]
        clues = [each for part in others for each in _by_id(part, structure)]
        clues += self._shared_words(row, others, structure)
        yield from (_related(plain, link, clue) for clue in clues for link in ("beside", "above", "below"))
        icons = (_by_label(part) for part in others if not part.text and self._is_fixed(part.description))
        yield from (
            _related(plain, link, icon) for icon in icons for link in ("beside", "left of", "right of")
        )
        # Without ids or like words there is only the first row, found from what stands over it.
        above = [w for w in structure.front if w.box.bottom <= row.widget.box.top and not structure.row_of(w)]
        for widget in reversed(above):
            find = self.counter if widget in structure.counters else self.labelled
            if landmark := find(widget, screen):
                yield _related(_related(plain, "inside", Selector(states=("clickable",))), "below", landmark)

    def _shared_words(self, row: Row, parts: list[Widget], structure: Structure) -> list[Selector]:
        """The selectors for what these parts say that most other rows say too, the commonest first."""
        screens = self._app_model.page(structure.screen).screens
        kin = {other.name: other for each in screens for other in each.rows if other.family == row.family}
        texts = [" ".join(w.text for w in other.parts if w != other.title) for other in kin.values()]
        shares = {
            each: sum(each in text for text in texts) for part in parts for each in _fragments(part.text)
        }
        common = sorted(shares, key=lambda each: -shares[each])
        return [_containing(each) for each in common if 2 * shares[each] > len(texts)]

    def _anchors(self, page: Page) -> list[str]:
        """The fewest landmarks that rule out the other pages, and the activity if they cannot."""
        first = page.screens[0]
        holding = [
            each for each in self._landmarks(first) if all(each.exists(s.screen) for s in page.screens)
        ]
        others = (other for other in self._app_model.pages if other is not page)
        rivals = [each.screen for other in others for each in other.screens[:RIVAL_SCREENS]]
        rivals = [screen for screen in rivals if screen.package == first.screen.package]
        seen_on = [{n for n, each in enumerate(holding) if each.exists(screen)} for screen in rivals]
        chosen: list[int] = []
        while holding and len(chosen) < ANCHORS and (seen_on or not chosen):
            best = min(range(len(holding)), key=lambda n: sum(n in held for held in seen_on))
            if chosen and all(best in held for held in seen_on):
                break
            chosen.append(best)
            seen_on = [held for held in seen_on if best in held]
        anchors = [str(holding[number]) for number in chosen]
        if (seen_on or not anchors) and first.screen.activity:
            anchors.append(f"activity == {quoted(first.screen.activity)}")
        return anchors

    def _landmarks(self, structure: Structure) -> Iterator[Selector]:
        """The selectors that might tell a page: its title, its controls, its other ids, and its tab."""
        screen = structure.screen
        fixed = [
            w for w in structure.front if not (self._app_model.item_of(w, screen) or structure.is_docked(w))
        ]
        named = [widget for widget in fixed if general_id(widget, structure)]
        if structure.title and self._is_fixed(structure.title.text):
            yield _by_label(structure.title)
        yield from (by_id(widget) for widget in named if widget in structure.controls)
        labels = (w for w in fixed if not w.editable and structure.control_of(w) and self._is_fixed(w.label))
        yield from map(_by_label, labels)
        yield from (by_id(widget) for widget in named if widget.label)
        for tab in (each for each in structure.tabs if each.selected):
            if label := self.labelled(tab, screen):
                selected = Selector(states=("selected",))
                yield stating(label, "selected") if tab.label else _related(selected, "has", label)


def _finds_only(selector: Selector, page: Page, fits: Callable[[Structure, Widget], bool]) -> bool:
    """Whether all that a selector finds, on any screen of a page, fits."""
    return all(fits(each, widget) for each in page.screens for widget in selector.find(each.screen))


def _fragments(text: str) -> list[str]:
    """The parts of a text that like texts may share: its first word, its runs of words, and its signs."""
    first = WORDS.match(text)
    runs = [*([f"{first[0]} "] if first else []), *RUNS.findall(text), *SIGNS.findall(text)]
    return [run for run in dict.fromkeys(runs) if run != text and run in text]


def _by_id(widget: Widget, structure: Structure) -> list[Selector]:
    return [by_id(widget)] if general_id(widget, structure) else []


def _containing(text: str) -> Selector:
    return Selector(matches=(Match("text", text, partly=True),))


def _by_label(widget: Widget) -> Selector:
    field: TextField = "text" if widget.text else "description" if widget.description else "hint"
    return Selector(matches=(Match(field, widget.label),))


def _related(selector: Selector, link: Link, other: Selector) -> Selector:
    return replace(selector, relations=(*selector.relations, Relation(link, other)))

"""Selectors that mean the same on every screen of a page, whatever its data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import AppModel, Page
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
STEM = 5
"""Short enough to be the same in the singular and the plural."""
ANCHORS = 3
LANDMARK_LENGTH = 40


def outline(widget: Widget) -> Selector:
    """The selector for what a widget is, apart from what it says."""
    return by_id(widget) if widget.lasting_id else Selector(class_name=widget.kind)


def saying(selector: Selector, variable: str, *, partly: bool = False) -> Selector:
    match = Match("text", Template((Variable(variable),)), partly)
    return Selector(selector.id, selector.class_name, (match,))


def side_of(widget: Widget, other: Widget) -> Link:
    return "left of" if widget.box.left < other.box.left else "right of"


def stating(selector: Selector, state: str) -> Selector:
    return replace(selector, states=(*selector.states, state))


class Naming:
    def __init__(self, app_model: AppModel) -> None:
        self._app_model = app_model

    def control(self, widget: Widget, screen: Screen) -> Selector:
        page, plain = self._app_model.page(screen), outline(widget)
        if plain.id and all(len(plain.find(each.screen)) <= 1 for each in page.screens):
            return plain
        # A switch's own text is its state, so it goes by the row that it lies in.
        row = self._app_model.structure(screen).row_of(widget)
        if widget.checkable and row and widget not in (row.widget, row.title) and self.is_fixed(row.name):
            return _related(
                plain if plain.id else Selector(states=("checkable",)), "near", _by_label(row.title)
            )
        found, counters = selector_for(widget, screen), self._app_model.structure(screen).counters
        for counter in (each for each in (widget, *screen.descendants(widget)) if each in counters):
            return self.counter(counter, screen) or found
        # A label is enough for a tap, and easier to read than the nameless view round it.
        labels = (each for each in (widget, *screen.descendants(widget)) if self.is_fixed(each.label))
        for label in () if widget.editable or widget.checkable else labels:
            if (short := _by_label(label)).find(screen) == [label]:
                return short
        return found

    def labelled(self, widget: Widget, screen: Screen) -> Selector | None:
        """By the words that it shows now."""
        labels = (each for each in (widget, *screen.descendants(widget)) if self.is_fixed(each.label))
        return next(map(_by_label, labels), None)

    def is_fixed(self, text: str) -> bool:
        is_plain = 0 < len(text) <= LANDMARK_LENGTH and not any(map(str.isdigit, text))
        return is_plain and self._app_model.is_stable(text)

    def anchors(self, screen: Screen) -> list[str]:
        """Conditions that hold on every screen of its page, and together on no other page."""
        page = self._app_model.page(screen)
        if page.anchors is None:
            page.anchors = self._anchors(page)
        return page.anchors

    def titles(self, row: Row, screen: Screen) -> Selector | None:
        """The names of the items of a list, and nothing else."""
        page = self._app_model.page(screen)
        outcomes = page.outcomes[row.family]
        opens = outcomes.get(row.name, page.number) != page.number
        misfits = {name for name, reached in outcomes.items() if opens and reached == page.number}

        def is_title(structure: Structure, widget: Widget) -> bool:
            other = structure.row_of(widget)
            return structure.may_be_cut(widget) or (
                other is not None
                and other.family in page.lists
                and other.title == widget
                and other.name not in misfits
            )

        choices = self._title_choices(row, self._app_model.structure(screen))
        return next(
            (each for each in choices if row.title in each.find(screen) and _only(each, page, is_title)), None
        )

    def counter(self, widget: Widget, screen: Screen) -> Selector | None:
        stems = (f"{gap}{word[:STEM]}" for word in WORDS.findall(widget.text) for gap in (" ", ""))
        choices = [*([outline(widget)] if widget.resource_id else []), *map(_containing, stems)]
        page = self._app_model.page(screen)
        alone = (each for each in choices if each.find(screen) == [widget])
        return next((each for each in alone if _only(each, page, lambda a, w: w in a.counters)), None)

    def column(self, part: Widget, rows: list[Row], screen: Screen) -> Selector | None:
        """The like part of every row, such as its price."""
        choices = [*([outline(part)] if part.resource_id else []), *map(_containing, _fragments(part.text))]
        for choice in choices:
            found = choice.find(screen)
            counts = [sum(widget in row.parts for widget in found) for row in rows]
            if part in found and max(counts) == 1 and sum(counts) == len(found) > len(rows) / 2:
                return choice
        return None

    def _title_choices(self, row: Row, structure: Structure) -> Iterator[Selector]:
        plain = outline(row.title)
        if plain.id:
            yield plain
        holders = (w for w in structure.screen.ancestors(row.title) if w.resource_id or w == row.widget)
        yield from (_related(plain, "inside", outline(w)) for w in list(holders)[:3])
        for box in (part for part in row.parts if part.checkable and row.is_bare):
            yield _related(plain, side_of(row.title, box), outline(box))
        others = [part for part in row.parts if part != row.title]
        clues = [outline(part) for part in others if part.resource_id] + self._shared_words(
            row, others, structure
        )
        yield from (_related(plain, link, clue) for clue in clues for link in ("beside", "above", "below"))
        icons = (_by_label(part) for part in others if not part.text and self.is_fixed(part.description))
        yield from (
            _related(plain, link, icon) for icon in icons for link in ("beside", "left of", "right of")
        )
        # Without ids or like words there is only the first row, found from what stands over it.
        above = [w for w in structure.front if w.box.bottom <= row.widget.box.top and not structure.row_of(w)]
        for widget in reversed(above):
            is_counter = widget in structure.counters
            landmark = (
                self.counter(widget, structure.screen)
                if is_counter
                else self.labelled(widget, structure.screen)
            )
            if landmark:
                yield _related(_related(plain, "inside", Selector(states=("clickable",))), "below", landmark)

    def _shared_words(self, row: Row, parts: list[Widget], structure: Structure) -> list[Selector]:
        """What these parts say that most other rows say too, the commonest first."""
        screens = self._app_model.page(structure.screen).screens
        kin = {other.name: other for each in screens for other in each.rows if other.family == row.family}
        texts = [" ".join(w.text for w in other.parts if w != other.title) for other in kin.values()]
        shares = {
            each: sum(each in text for text in texts) for part in parts for each in _fragments(part.text)
        }
        common = sorted(shares, key=lambda each: -shares[each])
        return [_containing(each) for each in common if 2 * shares[each] > len(texts)]

    def _anchors(self, page: Page) -> list[str]:
        first = page.screens[0]
        holding = [
            each for each in self._landmarks(first) if all(each.exists(a.screen) for a in page.screens)
        ]
        rivals = [a.screen for other in self._app_model.pages if other is not page for a in other.screens[:3]]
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
        is_vague = bool(seen_on) or not anchors
        return anchors + [f"activity == {quoted(first.screen.activity)}"] * (
            is_vague and bool(first.screen.activity)
        )

    def _landmarks(self, structure: Structure) -> Iterator[Selector]:
        """The title first, and last whatever has only an id."""
        fixed = [
            w
            for w in structure.front
            if not (self._app_model.item_of(w, structure.screen) or structure.is_docked(w))
        ]
        if structure.title and self.is_fixed(structure.title.text):
            yield _by_label(structure.title)
        yield from (outline(w) for w in fixed if w.resource_id and w in structure.controls)
        labels = (w for w in fixed if not w.editable and structure.control_of(w) and self.is_fixed(w.label))
        yield from map(_by_label, labels)
        yield from (outline(w) for w in fixed if w.resource_id and w.label)
        for tab in (each for each in structure.tabs if each.selected):
            if label := self.labelled(tab, structure.screen):
                yield (
                    stating(label, "selected")
                    if tab.label
                    else _related(Selector(states=("selected",)), "has", label)
                )


def _only(selector: Selector, page: Page, fits: Callable[[Structure, Widget], bool]) -> bool:
    return all(fits(each, widget) for each in page.screens for widget in selector.find(each.screen))


def _fragments(text: str) -> list[str]:
    """Its first word, its runs of words, and signs such as a currency's."""
    first = WORDS.match(text)
    runs = [*([f"{first[0]} "] if first else []), *RUNS.findall(text), *SIGNS.findall(text)]
    return [run for run in dict.fromkeys(runs) if run != text and run in text]


def _containing(text: str) -> Selector:
    return Selector(matches=(Match("text", text, partly=True),))


def _by_label(widget: Widget) -> Selector:
    field: TextField = "text" if widget.text else "description" if widget.description else "hint"
    return Selector(matches=(Match(field, widget.label),))


def _related(selector: Selector, link: Link, other: Selector) -> Selector:
    return replace(selector, relations=(*selector.relations, Relation(link, other)))

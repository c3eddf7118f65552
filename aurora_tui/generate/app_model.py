"""What is known of an app: its pages, the ways between them, and which of its texts are data."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.layers import Layers
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.screen import PROSE_WORDS
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import length
from aurora_tui.generate.evidence import Evidence, EvidenceStep, Gesture
from aurora_tui.screen import Screen, Widget
from aurora_tui.text import steady

UNTITLED_LIKENESS = 0.5
OTHER_TITLE_LIKENESS = 0.75
TELLING_MARKS = 3
"""Pages with fewer are all alike, so there only the title tells them apart."""
SCREENS_PER_PAGE = 40
TELLING_LENGTH = 7
"""A typed text longer than this is not part of the app's own words by chance."""
SEPARATOR = re.compile(r" [·•|–-] ")
ITEM = "any item"


@dataclass(frozen=True)
class Transition:
    """A move that can be made again on another day."""

    gesture: Gesture
    signature: str = ""
    label: str = field(default="", compare=False)
    is_tab: bool = field(default=False, compare=False)

    @property
    def opens_item(self) -> bool:
        return self.gesture == "tap" and self.signature == ITEM


@dataclass
class Page:
    number: int
    screens: list[Structure]
    """Distinct ones, in the order seen."""
    ways: dict[Transition, int] = field(default_factory=dict)
    """The page that each led to last time."""
    outcomes: defaultdict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    """By family of rows, then by row: the page that a tap led to."""
    lists: set[str] = field(default_factory=set)
    """The families of rows that are items, not the entries of a menu."""
    gathers: set[str] = field(default_factory=set)
    """The labels of the controls elsewhere that were seen to put an item here, and of their opposites."""
    anchors: list[str] | None = None
    """The conditions that tell it from other pages, once they have been worked out."""

    @property
    def is_overlay(self) -> bool:
        return self.screens[0].is_overlay

    @property
    def name(self) -> str:
        first = self.screens[0]
        titles = {each.title.text for each in self.screens if each.title}
        if first.title and len(titles) == 1:
            return first.title.text
        activity = first.screen.activity.rpartition(".")[2].removesuffix("Activity")
        field = first.label(first.fields[0]) if len(first.fields) == 1 else ""
        spelled = "" if activity == "Main" else spelled_out(activity).capitalize() or activity
        return spelled or field or ("the opened item" if len(titles) > 1 else "the page")


class AppModel:
    def __init__(self, app: str, strings: Collection[str] = ()) -> None:
        """`strings` are the APK's own. Without them, a text is the app's unless it was seen as data."""
        self.app = app
        self.pages: list[Page] = []
        self._strings = strings
        self._data: set[str] = set()
        self.typed: set[str] = set()
        """What was typed that was not a name on show."""
        self._row_names: set[str] = set()
        self._offers: dict[int, tuple[object, dict[str, list[Widget]]]] = {}
        self._seen: dict[tuple[str, int], tuple[Structure, Page]] = {}

    @classmethod
    def of(cls, app: str, evidence: Sequence[Evidence]) -> Self:
        """Read twice, since a page that is titled by an item is known only once the item is."""
        first, app_model = cls(app), cls(app)
        for reader in (first, app_model):
            reader._data, reader.typed = first._data, first.typed
            for attempt in evidence:
                for step in attempt.steps:
                    reader.learn(step)
                reader.review(attempt)
        return app_model

    @property
    def activities(self) -> list[str]:
        return sorted({page.screens[0].screen.activity for page in self.pages if self.is_own(page)})

    def is_own(self, page: Page) -> bool:
        return page.screens[0].screen.package == self.app

    def structure(self, screen: Screen) -> Structure:
        return self._see(screen)[0]

    def page_of(self, screen: Screen) -> int:
        return self._see(screen)[1].number

    def page(self, screen: Screen) -> Page:
        return self._see(screen)[1]

    def items(self, screen: Screen) -> list[Row]:
        structure, page = self._see(screen)
        return [row for row in structure.rows if row.family in page.lists]

    def item_of(self, widget: Widget, screen: Screen) -> Row | None:
        structure, page = self._see(screen)
        row = structure.row_of(widget)
        return row if row and row.family in page.lists else None

    def subject(self, evidence: Evidence) -> str:
        """The name of the item that a feature was used on, if any."""
        steps = reversed(evidence.steps[: evidence.start + 1])
        rows = (self.item_of(step.target, step.before) for step in steps if step.target)
        return next((row.name for row in rows if row), "")

    def is_made_up(self, text: str) -> bool:
        """Whether it has a word in it that was typed."""
        return any(word in text for word in self.typed if len(word) > TELLING_LENGTH)

    def is_stable(self, text: str) -> bool:
        """Whether the app itself says this, whatever its data."""
        if self._strings:
            return text.casefold() in self._strings
        return self._data.isdisjoint([text, *SEPARATOR.split(text)]) and not self.is_made_up(text)

    def signature(self, widget: Widget, screen: Screen) -> str:
        """Class, id and stable words. All the items of a list share one, and so do their like buttons."""
        structure, page = self._see(screen)
        if structure.family(widget) in page.lists and widget in structure.controls:
            return ITEM
        label = structure.label(widget)
        words = steady(label) if self.is_stable(label) or not widget.name else ""
        holders = (each for each in screen.ancestors(widget) if each.clickable)
        is_inside = self.item_of(widget, screen) or any(structure.family(w) in page.lists for w in holders)
        return f"{widget.kind}#{widget.name} {words}" + (f" of {ITEM}" if is_inside else "")

    def offers(self, screen: Screen) -> dict[str, list[Widget]]:
        """What can be touched or scrolled, by signature."""
        structure, page = self._see(screen)
        key, revision = id(structure), (len(page.lists), len(self._data))
        if key not in self._offers or self._offers[key][0] != revision:
            found = defaultdict(list)
            for widget in dict.fromkeys(structure.controls + [w for w in structure.front if w.scrollable]):
                if widget.enabled and not structure.may_be_cut(widget):
                    found[self.signature(widget, screen)].append(widget)
            self._offers[key] = revision, dict(found)
        return self._offers[key][1]

    def find(self, signature: str, screen: Screen) -> list[Widget]:
        return self.offers(screen).get(signature, [])

    def way_of(self, step: EvidenceStep) -> Transition:
        if step.target is None:
            return Transition(step.move.gesture)
        structure, signature = self.structure(step.before), self.signature(step.target, step.before)
        return Transition(
            step.move.gesture, signature, structure.label(step.target), step.target in structure.tabs
        )

    def entrances(self, page: int) -> list[tuple[Page, Transition]]:
        """The ways into a page that go deeper into the app, and so change nothing. The oldest page first."""
        return [
            (source, way)
            for source in self.pages
            for way, reached in source.ways.items()
            if reached == page != source.number
            and way.gesture != "back"
            and (source.number < page or way.is_tab or way.opens_item)
            and self.is_own(source)
        ]

    def learn(self, step: EvidenceStep) -> None:
        (structure, page), reached = self._see(step.before), self.page_of(step.after)
        move, target = step.move, step.target
        if move.gesture == "type" and any(map(str.isalpha, move.text)) and move.text not in self._data:
            self.typed.add(move.text)
            self._data.add(move.text)
        row = structure.row_of(target) if target and move.gesture == "tap" else None
        if row and row.widget == target:
            self._sort_out(structure, row, reached)
        is_back = move.gesture == "back" and not step.before.keyboard
        if is_back or move.gesture in ("tap", "long press"):
            way = self.way_of(step)
            if reached != page.number or not way.opens_item:
                page.ways.pop(way, None)
            if is_back or reached != page.number:
                page.ways[way] = reached

    def review(self, evidence: Evidence) -> None:
        """Learn where a feature puts its item, if the attempt ended on a page that newly lists it."""
        name, screens = self.subject(evidence), evidence.screens
        if not (name and evidence.complete):
            return
        (last, page), start = self._see(screens[-1]), evidence.steps[evidence.start]
        is_elsewhere = all(self.page(screen) is not page for screen in screens[: evidence.done + 1])
        first_to_show = next((each for each in page.screens if each.showing(name)), None)
        if is_elsewhere and start.target and first_to_show is last and last is not page.screens[0]:
            before, after = self.structure(start.before), self.structure(start.after)
            opposites = (w for w in after.controls if w.box == start.target.box)
            page.gathers |= {before.label(start.target), *map(after.label, opposites)} - {""}

    def _sort_out(self, structure: Structure, row: Row, reached: int) -> None:
        """Items all open one page, or none, and the entries of a menu each their own."""
        page = self.page(structure.screen)
        outcomes = page.outcomes[row.family]
        outcomes[row.name] = reached
        alike = [other for other in structure.rows if outcomes.get(other.name) == reached]
        opens_page = reached != page.number and not (page.is_overlay or self.pages[reached].is_overlay)
        if (
            opens_page
            and len(alike) > 1
            and self.is_own(self.pages[reached])
            and len(set(outcomes.values()) - {page.number}) == 1
        ):
            self._list(page, row.family)
        is_inert = structure.is_listed(row.widget) and not any(w.checkable for w in (row.widget, *row.parts))
        if (
            is_inert
            and not page.is_overlay
            and set(outcomes.values()) == {page.number}
            and len(alike) >= TELLING_MARKS
        ):
            self._list(page, row.family)

    def _list(self, page: Page, family: str) -> None:
        names = {row.name for each in page.screens for row in each.rows if row.family == family}
        self._data |= names
        if family not in page.lists:
            page.lists.add(family)
            page.ways = {
                replace(way, signature=ITEM) if way.label in names else way: reached
                for way, reached in page.ways.items()
            }

    def _see(self, screen: Screen) -> tuple[Structure, Page]:
        # The status bar's widgets come and go, and with them every index.
        key = screen.fingerprint, screen.top[0].index if screen.top else 0
        if key not in self._seen:
            structure = Structure(Layers(screen))
            page = next((page for page in self.pages if self._is_like(structure, page)), None)
            if page is None:
                self.pages.append(page := Page(len(self.pages), []))
            if len(page.screens) < SCREENS_PER_PAGE:
                page.screens.append(structure)
            self._seen[key] = structure, page
            self._row_names.update(() if page.is_overlay else (row.name for row in structure.rows))
            for row in () if page.is_overlay else {row.family: row for row in structure.rows}.values():
                if row.family in page.lists or self._looks_like_item(row, structure):
                    self._list(page, row.family)
        return self._seen[key]

    def _looks_like_item(self, row: Row, structure: Structure) -> bool:
        kin = [other for other in structure.rows if other.family == row.family]
        # A lone row that names an item may be a field that shows what was chosen.
        is_listed = len(kin) > 1 or structure.is_listed(row.widget) or any(w.clickable for w in row.parts)
        sentences = sum(length(other.name) > PROSE_WORDS for other in kin)
        is_prose = structure.is_listed(row.widget) and 2 * sentences > len(kin) > TELLING_MARKS
        is_alone = len(structure.rows) == 1 and not structure.fields
        if (is_listed or is_alone) and (is_prose or not any(self.is_stable(other.name) for other in kin)):
            return True
        buttons = [
            {structure.label(w) for w in other.parts if w.clickable and not w.checkable} for other in kin
        ]
        has_menus = not row.widget.clickable and all(other.widget.long_clickable for other in kin)
        is_counted = any(str(len(kin)) in counter.text.split() for counter in structure.counters)
        return is_counted or (len(kin) > 1 and (has_menus or bool(set.intersection(*buttons))))

    def _is_like(self, structure: Structure, page: Page) -> bool:
        first = page.screens[0]
        if (first.screen.activity, first.is_overlay) != (structure.screen.activity, structure.is_overlay):
            return False
        if _tab(first) != _tab(structure):
            return False
        title, marks = self._title(structure), _marks(structure)
        # An overlay is known by its entries, unless they are data.
        goes_by_title = title and not (structure.is_overlay and all(map(self.is_stable, marks)))
        if goes_by_title and any(title == self._title(each) for each in page.screens):
            return True
        are_titled_by_rows = all(
            each.title and each.title.text in self._row_names for each in (structure, first)
        )
        if are_titled_by_rows and len(marks) > 1 and marks == _marks(first):
            return True
        for other in (first, page.screens[-1]):
            shared, together = marks & _marks(other), marks | _marks(other)
            likeness = len(shared) / len(together) if together else 1
            if title == self._title(other):
                is_alike = likeness >= UNTITLED_LIKENESS
            else:
                is_alike = (
                    len(shared) >= TELLING_MARKS and likeness >= OTHER_TITLE_LIKENESS and not first.is_overlay
                )
            if is_alike:
                return True
        return False

    def _title(self, structure: Structure) -> str:
        """The name of an item is no title."""
        text = structure.title.text if structure.title else ""
        return "" if text in self._data else steady(text)


def _tab(structure: Structure) -> str:
    return next((steady(structure.label(tab)) for tab in structure.tabs if tab.selected), "")


def _marks(structure: Structure) -> set[str]:
    """Its controls, apart from rows, which come and go. A menu has nothing but rows."""
    if structure.is_overlay:
        return {steady(structure.label(widget)) or widget.name for widget in structure.controls}
    loose = (w for w in structure.controls if not (structure.row_of(w) or structure.is_docked(w)))
    fixed = (widget for widget in loose if widget not in structure.tabs)
    return {widget.name or steady(structure.label(widget)) for widget in fixed}

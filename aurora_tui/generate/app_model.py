"""The model of an app: its pages, the transitions between them, and the signatures of their controls."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.generate.pages import (
    ITEM,
    SEVERAL_ROWS,
    Page,
    Transition,
    general_id,
    look_like_items,
    stands_for_row,
)
from aurora_tui.generate.texts import AppTexts
from aurora_tui.screen import Screen, Widget
from aurora_tui.text import steady

SCREENS_PER_PAGE = 40


class AppModel:
    """What the generator has learnt of an app. `PageIndex` decides which page a screen belongs to.

    Any method files a new screen under its page. Only `observe`, `arrive` and `learn` decide what is an item.
    """

    def __init__(self, app: str, texts: AppTexts | None = None) -> None:
        self.app = app
        self.texts = texts or AppTexts()
        self.pages: list[Page] = []
        self._index = PageIndex()
        self._pages_by_name: dict[str, Page] = {}
        self._filed: dict[tuple[str, int], tuple[Structure, Page]] = {}
        self._observed: set[Structure] = set()
        self._signatures: dict[Structure, tuple[object, dict[str, list[Widget]]]] = {}

    @classmethod
    def of(cls, app: str, evidence: Sequence[Evidence]) -> Self:
        """The model that some evidence gives. It is read twice, to know from the start what is data."""
        first = cls(app)
        app_model = cls(app, first.texts)
        app_model._index = first._index
        for reader in (first, app_model):
            for attempt in evidence:
                for step in attempt.steps:
                    reader.learn(step)
                reader.learn_collection(attempt)
        return app_model

    @property
    def activities(self) -> list[str]:
        """The app's activities that have been seen, sorted."""
        return sorted({page.screens[0].screen.activity for page in self.pages if self.is_own(page)})

    def is_own(self, page: Page) -> bool:
        """Whether a page is the app's, and not another app's."""
        return page.screens[0].screen.package == self.app

    def structure(self, screen: Screen) -> Structure:
        """The structure of a screen."""
        return self._file(screen)[0]

    def page(self, screen: Screen) -> Page:
        """The page of a screen."""
        return self._file(screen)[1]

    def page_of(self, screen: Screen) -> int:
        """The number of a screen's page."""
        return self.page(screen).number

    def items(self, screen: Screen) -> list[Row]:
        """The rows of a screen that are items."""
        structure, page = self._file(screen)
        return [row for row in structure.rows if row.family in page.lists]

    def item_of(self, widget: Widget, screen: Screen) -> Row | None:
        """The item that a widget is, or is part of."""
        structure, page = self._file(screen)
        row = structure.row_of(widget)
        return row if row and row.family in page.lists else None

    def is_item(self, widget: Widget, screen: Screen) -> bool:
        """Whether a widget stands for a whole item, and is not just a button in it."""
        return self.item_of(widget, screen) is not None and stands_for_row(widget, self.structure(screen))

    def item_name(self, evidence: Evidence) -> str:
        """The name of the item that a feature was used on, or "" if there was none."""
        steps = reversed(evidence.steps[: evidence.start + 1])
        rows = (self.item_of(step.target, step.before) for step in steps if step.target)
        return next((row.name for row in rows if row), "")

    def signature(self, widget: Widget, screen: Screen) -> str:
        """A control's name on any screen of its page: its class, its id and the app's own words on it.

        All the items of a list share one, and so do their like buttons.
        """
        structure, page = self._file(screen)
        is_item = structure.family(widget) in page.lists or self.is_item(widget, screen)
        if is_item and widget in structure.controls:
            return ITEM
        name, label = general_id(widget, structure), structure.label(widget)
        holders = (each for each in screen.ancestors(widget) if each.clickable)
        is_inside = self.item_of(widget, screen) or any(structure.family(w) in page.lists for w in holders)
        words = steady(label) if self.texts.is_own(label) or not (name or is_inside) else ""
        return f"{widget.kind}#{name} {words}" + (f" of {ITEM}" if is_inside else "")

    def signatures(self, screen: Screen) -> dict[str, list[Widget]]:
        """The widgets of a screen that can be touched or scrolled, by signature."""
        structure, page = self._file(screen)
        revision = len(page.lists), len(self.texts.data)
        if structure not in self._signatures or self._signatures[structure][0] != revision:
            found = defaultdict(list)
            for widget in dict.fromkeys(structure.controls + [w for w in structure.front if w.scrollable]):
                if widget.enabled and not structure.may_be_cut(widget):
                    found[self.signature(widget, screen)].append(widget)
            self._signatures[structure] = revision, dict(found)
        return self._signatures[structure][1]

    def find(self, signature: str, screen: Screen) -> list[Widget]:
        """The widgets of a screen that have a signature."""
        return self.signatures(screen).get(signature, [])

    def transition_of(self, step: EvidenceStep) -> Transition:
        """The transition that a step took."""
        if step.target is None:
            return Transition(step.move.gesture)
        structure, signature = self.structure(step.before), self.signature(step.target, step.before)
        return Transition(
            step.move.gesture, signature, structure.label(step.target), step.target in structure.tabs
        )

    def entrances(self, page: int) -> list[tuple[Page, Transition]]:
        """The transitions into a page that go deeper into the app, each with its source, the oldest first."""
        return [
            (source, transition)
            for source in self.pages
            for transition, reached in source.transitions.items()
            if reached == page != source.number
            and transition.gesture != "back"
            and (source.number < page or transition.is_tab or transition.opens_item)
            and self.is_own(source)
        ]

    def observe(self, screen: Screen) -> None:
        """Learn which rows of a screen are items, as far as their look tells."""
        structure, page = self._file(screen)
        if page.is_overlay or structure in self._observed:
            return
        self._observed.add(structure)
        families = defaultdict(list)
        for row in structure.rows:
            families[row.family].append(row)
        for family, rows in families.items():
            if family in page.lists or look_like_items(rows, structure, self.texts):
                page.add_list(family, self.texts)

    def arrive(self, step: EvidenceStep) -> None:
        """Observe both screens of a step. The move between them helps to tell the second one's page."""
        self.observe(step.before)
        if _key(step.after) not in self._filed and (action := step.move.action(step.before, self.app)):
            self._index.page_after(step.before, action, step.after)
        self.observe(step.after)

    def learn(self, step: EvidenceStep) -> None:
        """Learn all that a step shows: its screens, what it typed, and where it led."""
        self.arrive(step)
        (structure, page), reached = self._file(step.before), self.page(step.after)
        move, target = step.move, step.target
        if move.gesture == "type" and not self._names_a_row(move.text):
            self.texts.add_typed(move.text)
        row = structure.row_of(target) if target and stands_for_row(target, structure) else None
        if row and move.gesture == "tap":
            page.row_targets[row.family][row.name] = reached.number
            if self._act_like_items(row, structure, reached):
                page.add_list(row.family, self.texts)
        is_back = move.gesture == "back" and not step.before.keyboard
        if is_back or move.gesture in ("tap", "long press"):
            transition = self.transition_of(step)
            if reached is not page or not transition.opens_item:
                page.transitions.pop(transition, None)
            if is_back or reached is not page:
                page.transitions[transition] = reached.number

    def learn_collection(self, evidence: Evidence) -> None:
        """Learn where a feature puts its item, if the attempt ended on a page that newly lists it."""
        name, screens = self.item_name(evidence), evidence.screens
        if not (name and evidence.complete):
            return
        (last, page), start = self._file(screens[-1]), evidence.steps[evidence.start]
        is_elsewhere = all(self.page(screen) is not page for screen in screens[: evidence.done + 1])
        shows_name = (s for s in page.screens if any(w.text == name and not s.is_docked(w) for w in s.front))
        first_to_show = next(shows_name, None)
        if is_elsewhere and start.target and first_to_show is last and last is not page.screens[0]:
            before, after = self.structure(start.before), self.structure(start.after)
            opposites = (w for w in after.controls if w.box == start.target.box)
            page.collected_by |= {before.label(start.target), *map(after.label, opposites)} - {""}

    def _names_a_row(self, text: str) -> bool:
        """Whether a text is the name of a row that has been seen, as a search's query may be."""
        return any(row.name == text for page in self.pages for each in page.screens for row in each.rows)

    def _act_like_items(self, row: Row, structure: Structure, reached: Page) -> bool:
        """Whether the rows like this one all open one page, or none. A menu's entries each open their own."""
        page = self.page(structure.screen)
        targets = page.row_targets[row.family]
        alike = sum(targets.get(other.name) == reached.number for other in structure.rows)
        elsewhere = set(targets.values()) - {page.number}
        if page.is_overlay or reached.is_overlay:
            return False
        if reached is not page:
            return alike > 1 and len(elsewhere) == 1 and self.is_own(reached)
        has_tick = any(w.checkable for w in (row.widget, *row.parts))
        return alike >= SEVERAL_ROWS and structure.is_listed(row.widget) and not (elsewhere or has_tick)

    def _file(self, screen: Screen) -> tuple[Structure, Page]:
        """The structure and the page of a screen, which is filed under that page if it is new."""
        if (key := _key(screen)) not in self._filed:
            structure, name = analyse(screen).structure, self._index.page_of(screen)
            page = self._pages_by_name.get(name)
            if page is None:
                self.pages.append(page := Page(len(self.pages)))
            if len(page.screens) < SCREENS_PER_PAGE:
                page.screens.append(structure)
            self._pages_by_name[name], self._filed[key] = page, (structure, page)
        return self._filed[key]


def _key(screen: Screen) -> tuple[str, int]:
    """What tells screens apart. The status bar's widgets come and go, and with them every index changes."""
    return screen.fingerprint, screen.top[0].index if screen.top else 0

"""The parts of a page: its title, tabs, controls, rows and counters."""

import re
from collections import Counter
from functools import cached_property

from aurora_tui.analysis.layers import Layers
from aurora_tui.analysis.lists import Row, family_of, find_bare_rows, find_rows, main_scroller
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import is_row, is_web_view, label_of, row_of, takes_touches

TITLE_BAR = 0.13
TAB_BAR = 0.15
DRAWER_HEIGHT = 0.8
TABS_WIDTH = 0.8
"""The least that a bar of tabs fills of the screen's width."""
EVEN_WIDTHS = 1 / 24
LOW = 0.75
"""Below this share of the screen's height, things are docked or float over the page."""
COUNTER = re.compile(r"\d{1,6} [^\W\d]{2,}( [^\W\d]+){0,2}|[^\W\d]+( [^\W\d]+){0,2}:? \(?\d{1,6}\)?")


class Structure:
    """How the front of one screen is built, judged by its hierarchy."""

    def __init__(self, layers: Layers) -> None:
        self.screen = layers.screen
        self.front = layers.front
        """The widgets that no overlay covers."""
        self._declared_drawer = layers.drawer
        self.is_overlay = layers.is_overlay
        """Whether they are a dialog, a menu, a sheet or a drawer."""

    @cached_property
    def drawer(self) -> Widget | None:
        """The open navigation drawer: that of a `DrawerLayout`, or an overlay that fills the left side."""
        if self._declared_drawer or not self.is_overlay:
            return self._declared_drawer
        width, height = self.screen.size
        tall = (w for w in self.front if w.box.left == 0 and w.box.height > DRAWER_HEIGHT * height)
        return next((widget for widget in tall if width / 2 < widget.box.width < width), None)

    @cached_property
    def controls(self) -> list[Widget]:
        """The widgets that take a touch, less scrims and containers that only pass it on."""
        half = self.screen.box.area / 2
        return [
            widget
            for widget in self.front
            if takes_touches(widget, self.screen)
            and (widget.editable or widget.description or widget.box.area < half)
            and not self._is_switch_of_row(widget)
        ]

    @cached_property
    def fields(self) -> list[Widget]:
        """The text fields that can be typed into."""
        return [widget for widget in self.controls if widget.editable and widget.enabled]

    @cached_property
    def loose_texts(self) -> list[Widget]:
        """The texts that belong to no control."""
        return [w for w in self.front if w.text and not is_web_view(w) and self.control_of(w) is None]

    @cached_property
    def title(self) -> Widget | None:
        """The heading of an overlay, or the text in a page's title bar."""
        texts = (w for w in self.loose_texts if not self.screen.children(w))
        return next((w for w in texts if self.is_overlay or self.is_in_title_bar(w)), None)

    @cached_property
    def document_title(self) -> str:
        """The title of the web page that is shown, if one is."""
        return next((widget.label for widget in self.front if is_web_view(widget) and widget.label), "")

    @cached_property
    def tabs(self) -> list[Widget]:
        """The controls that stand side by side at the bottom or the top, and of which one is selected."""
        width, height = self.screen.size
        floor = self.screen.keyboard.top if self.screen.keyboard else height
        for chosen in self.front:
            box, bar = chosen.box, self.screen.parent(chosen)
            at_edge = box.centre.y > floor - TAB_BAR * height or box.centre.y < 2 * TITLE_BAR * height
            if not (chosen.selected and bar and at_edge):
                continue
            line = [
                w for w in self.screen.children(bar) if (w.box.top, w.box.bottom) == (box.top, box.bottom)
            ]
            is_even = all(abs(w.box.width - box.width) < EVEN_WIDTHS * width for w in line)
            if len(line) > 1 and is_even and len(line) * box.width > TABS_WIDTH * width:
                return line
        return []

    @cached_property
    def rows(self) -> list[Row]:
        """The whole rows. One screen cannot tell whether they are a list's items or a menu's entries."""
        boxed = {part for row in self.all_rows for part in (row.widget, *row.parts)}
        texts, controls = (
            [w for w in each if w not in boxed and not self.is_in_title_bar(w)]
            for each in (self.loose_texts, self.controls)
        )
        whole = (row for row in self.all_rows if row.widget != self.dock and not self.may_be_cut(row.widget))
        return [*whole, *find_bare_rows(texts, controls, self.screen)]

    @cached_property
    def all_rows(self) -> list[Row]:
        """The rows that have a widget of their own, with the dock and those that are cut off."""
        tabs = frozenset(self.tabs)
        return find_rows([w for w in self.front if w not in tabs], self.controls, self.screen)

    @cached_property
    def scroller(self) -> Widget | None:
        """The widget that scrolls the front up and down, which may be the page around an overlay."""
        holders = self.screen.ancestors(self.front[0]) if self.front else ()
        return main_scroller(self.front, self.screen) or main_scroller(list(holders), self.screen)

    @cached_property
    def dock(self) -> Widget | None:
        """A bar over the bottom edge, such as a player's, which follows the user from page to page."""
        if self.is_overlay or self.fields:
            return None
        families = Counter(row.family for row in self.all_rows)
        for row in self.all_rows:
            is_apart = families[row.family] == 1 and row_of(row.widget, self.screen) is None
            if is_apart and self._is_low(row.widget) and not self._controls.isdisjoint(row.parts):
                return row.widget
        return None

    @cached_property
    def fab(self) -> Widget | None:
        """The button that floats at the bottom right, which is for making something new."""
        if self.is_overlay:
            return None
        for widget in self.controls:
            box = widget.box
            if not (
                box.width == box.height and box.left > LOW * self.screen.size.width and self._is_low(widget)
            ):
                continue
            if not (widget in self.tabs or self.row_of(widget) or self.is_docked(widget)):
                return None if any(is_level(field, widget) for field in self.fields) else widget
        return None

    @cached_property
    def counters(self) -> list[Widget]:
        """The texts such as "4 files", also on a button."""
        texts = (w for w in self.front if not w.editable and COUNTER.fullmatch(w.text))
        return [widget for widget in texts if self.row_of(widget) is None]

    def is_docked(self, widget: Widget) -> bool:
        """Whether a widget is the dock or part of it."""
        return self.dock is not None and self.dock in (widget, *self.screen.ancestors(widget))

    def may_be_cut(self, widget: Widget) -> bool:
        """Whether a widget is in a row that is partly scrolled out of view."""
        return widget in self._cut

    def is_listed(self, widget: Widget) -> bool:
        """Whether the toolkit says that a widget is a row of a list."""
        return is_row(widget, self.screen)

    def is_in_title_bar(self, widget: Widget) -> bool:
        """Whether a widget is as high up as a title bar, which is as tall when the phone is turned."""
        return widget.box.centre.y < TITLE_BAR * max(self.screen.size)

    def showing(self, text: str, *, fields: bool = True) -> Widget | None:
        """The first widget with exactly this text."""
        return next((w for w in self.front if w.text == text and (fields or not w.editable)), None)

    def family(self, widget: Widget) -> str:
        """A name shared by widgets that are built alike, such as the rows of one list."""
        return self._families.get(widget) or family_of(widget, self.screen)

    def label(self, widget: Widget) -> str:
        """What a widget is called. A row goes by its title."""
        row = self.row_of(widget)
        return row.name if row and row.widget == widget else label_of(widget, self.screen)

    def control_of(self, widget: Widget) -> Widget | None:
        """The control that a widget is, or is part of."""
        return self._controls_by_part.get(widget.index)

    def row_of(self, widget: Widget) -> Row | None:
        """The innermost whole row that a widget is, or is part of."""
        return self._rows_by_part.get(widget.index)

    @cached_property
    def _controls(self) -> frozenset[Widget]:
        return frozenset([*self.controls, *self.tabs])

    @cached_property
    def _controls_by_part(self) -> dict[int | None, Widget]:
        owners: dict[int | None, Widget] = {}
        for widget in self.screen.top:
            if owner := widget if widget in self._controls else owners.get(widget.parent):
                owners[widget.index] = owner
        return owners

    @cached_property
    def _rows_by_part(self) -> dict[int, Row]:
        return {part.index: row for row in self.rows for part in (row.widget, *row.parts)}

    @cached_property
    def _families(self) -> dict[Widget, str]:
        return {row.widget: row.family for row in self.all_rows}

    @cached_property
    def _cut(self) -> set[Widget]:
        return {part for row in self.all_rows if row.is_cut for part in (row.widget, *row.parts)}

    def _is_low(self, widget: Widget) -> bool:
        return widget.box.bottom > LOW * self.screen.size.height

    def _is_switch_of_row(self, widget: Widget) -> bool:
        is_switch = widget.kind.startswith("Switch") and not widget.description
        return is_switch and any(each.clickable for each in self.screen.ancestors(widget))


def is_level(one: Widget, other: Widget) -> bool:
    """Whether the other stands on the same line."""
    return one.box.top < other.box.centre.y < one.box.bottom

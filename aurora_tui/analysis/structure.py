"""The parts of a page: its title, tabs, controls, rows and counters.

tests/analysis/test_real_screens.py names real screens for the tabs, the dock, the fab and a row's switch.
"""

import re
from collections import Counter
from functools import cached_property

from aurora_tui.analysis.cards import family_of
from aurora_tui.analysis.layers import Layers
from aurora_tui.analysis.lists import Row, find_bare_rows, find_rows, main_scroller
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import is_row, is_web_view, label_of, row_of, takes_touches

TITLE_BAR = 0.13
"""How far down the title bar reaches, as a share of the screen's long side."""
TOP_TABS, BOTTOM_TABS = 0.26, 0.15
"""How far from the top, or from the bottom or the keyboard, tabs may be, as shares of the screen's height."""
TABS_WIDTH = 0.8
"""The least that a bar of tabs fills of the screen's width."""
EVEN_WIDTHS = 1 / 24
"""How much the widths of the tabs in one bar may differ, as a share of the screen's."""
LARGEST_CONTROL = 0.5
"""A nameless widget that fills this share of the screen only passes touches on, or is a scrim."""
LOW = 0.75
"""Below this share of the screen's height, things are docked or float over the page."""
FAR_RIGHT = 0.75
"""A floating button starts beyond this share of the screen's width."""
COUNTER = re.compile(r"\d{1,6} [^\W\d]{2,}( [^\W\d]+){0,2}|[^\W\d]+( [^\W\d]+){0,2}:? \(?\d{1,6}\)?")
"""A number before or after up to three words: "4 files", "Items: 4", "View all (24)"."""


class Structure:
    """How the front of one screen is built, judged by its hierarchy."""

    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.screen = layers.screen
        self.front = layers.front
        """The widgets that no overlay covers."""
        self.is_overlay = layers.is_overlay
        """Whether the front is a dialog, a menu, a sheet or a drawer."""

    @cached_property
    def controls(self) -> list[Widget]:
        """The widgets that take a touch, less scrims and containers that only pass it on."""
        largest = LARGEST_CONTROL * self.screen.box.area
        return [
            widget
            for widget in self.front
            if takes_touches(widget, self.screen)
            and (widget.editable or widget.description or widget.box.area < largest)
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
        lines = (self._line_of(w) for w in self.front if w.selected and self._is_at_height_of_tabs(w))
        return next(filter(None, lines), [])

    @cached_property
    def rows(self) -> list[Row]:
        """The whole rows. One screen cannot tell whether they are a list's items or a menu's entries."""
        whole = (row for row in self.all_rows if row.widget != self.dock and not self.may_be_cut(row.widget))
        return [*whole, *self._bare_rows()]

    @cached_property
    def all_rows(self) -> list[Row]:
        """The rows that have a widget of their own, with the dock and those that are cut off."""
        tabs = frozenset(self.tabs)
        return find_rows([w for w in self.front if w not in tabs], frozenset(self.controls), self.screen)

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
        button = next(filter(self._floats_in_corner, self.controls), None)
        # Beside a field, such a button sends what was typed.
        return None if button and any(is_level(field, button) for field in self.fields) else button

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
        """The first widget with exactly this text. Without `fields`, what was typed does not count."""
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

    def _bare_rows(self) -> list[Row]:
        """The rows that have no widget of their own, made of what is in no other row."""
        taken = {part for row in self.all_rows for part in (row.widget, *row.parts)}

        def left_over(widgets: list[Widget]) -> list[Widget]:
            return [widget for widget in widgets if widget not in taken and not self.is_in_title_bar(widget)]

        return list(find_bare_rows(left_over(self.loose_texts), left_over(self.controls), self.screen))

    def _is_at_height_of_tabs(self, widget: Widget) -> bool:
        height, keyboard = self.screen.size.height, self.screen.keyboard
        floor = keyboard.top if keyboard else height
        return not TOP_TABS * height <= widget.box.centre.y <= floor - BOTTOM_TABS * height

    def _line_of(self, tab: Widget) -> list[Widget]:
        """A widget and the siblings level with it, if they are equally wide and span the screen."""
        if (bar := self.screen.parent(tab)) is None:
            return []
        box, width = tab.box, self.screen.size.width
        line = [w for w in self.screen.children(bar) if (w.box.top, w.box.bottom) == (box.top, box.bottom)]
        is_even = all(abs(widget.box.width - box.width) < EVEN_WIDTHS * width for widget in line)
        return line if len(line) > 1 and is_even and len(line) * box.width > TABS_WIDTH * width else []

    def _floats_in_corner(self, control: Widget) -> bool:
        """Whether a control is square, at the bottom right, and part of no bar or row."""
        box = control.box
        is_in_corner = box.left > FAR_RIGHT * self.screen.size.width and self._is_low(control)
        if not (is_in_corner and box.width == box.height):
            return False
        return not (control in self.tabs or self.row_of(control) or self.is_docked(control))

    def _is_low(self, widget: Widget) -> bool:
        return widget.box.bottom > LOW * self.screen.size.height

    def _is_switch_of_row(self, widget: Widget) -> bool:
        """Whether a widget is a nameless switch in a clickable row, which does the same when tapped."""
        is_switch = widget.kind.startswith("Switch") and not widget.description
        return is_switch and any(each.clickable for each in self.screen.ancestors(widget))


def is_level(one: Widget, other: Widget) -> bool:
    """Whether the middle of the other widget is on a level with the first."""
    return one.box.top < other.box.centre.y < one.box.bottom

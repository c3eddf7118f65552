"""The parts of one screen that patterns speak of: its title, controls, rows and counters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from aurora_tui.analysis.screen import DIALOG_AREA, DIALOG_IDS
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_row, label_of, row_of, takes_touches

TITLE_BAR = 0.13
TAB_BAR = 0.15
ROW_WIDTH = 0.4
"""Of the screen. Anything narrower is a chip or an icon, unless it is as tall as a tile."""
ICON = 0.2
"""Of the screen's width."""
TILE_SHAPE = 0.7
"""The least height, for its width."""
WHOLE = 0.8
"""Of the height of the other rows."""
LOW = 0.75
"""Of the screen's height: below this, things are docked or float over the page."""
WIDTH_STEP = 24
DIGITS = re.compile(r"\d+")
COUNTER = re.compile(r"\d{1,6} [^\W\d]{2,}( [^\W\d]+){0,2}|[^\W\d]+( [^\W\d]+){0,2}:? \(?\d{1,6}\)?")


@dataclass(frozen=True)
class Row:
    widget: Widget
    """Its title, if it has no node of its own."""
    family: str
    title: Widget
    parts: tuple[Widget, ...]
    """Everything inside it."""

    @property
    def name(self) -> str:
        return self.title.text

    @property
    def is_bare(self) -> bool:
        return self.widget in self.parts


class Anatomy:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.shown = [widget for widget in screen.top if widget.box.area]

    @cached_property
    def drawer(self) -> Widget | None:
        """An open drawer shares its window with the page that it covers."""
        layouts = (widget for widget in self.shown if widget.kind == "DrawerLayout")
        panels = (panel for layout in layouts for panel in self.screen.children(layout)[1:])
        width = self.screen.size.width
        return next((panel for panel in panels if width / 2 < panel.box.width < width), None)

    @cached_property
    def is_overlay(self) -> bool:
        """A dialog, a menu, a sheet or a drawer."""
        is_small = bool(self.shown) and self.shown[0].box.area < DIALOG_AREA * self.screen.box.area
        return is_small or self.drawer is not None or any(w.name in DIALOG_IDS for w in self.shown)

    @cached_property
    def front(self) -> list[Widget]:
        if self.drawer is None:
            return self.shown
        return [widget for widget in self.screen.descendants(self.drawer) if widget.box.area]

    @cached_property
    def controls(self) -> list[Widget]:
        """What takes a tap, less scrims and containers that only pass it on."""
        takers = [widget for widget in self.front if takes_touches(widget, self.screen)]
        half = self.screen.box.area / 2
        return [
            widget
            for widget in takers
            if (widget.editable or widget.description or widget.box.area < half)
            and not self._is_switch_of_row(widget)
        ]

    @cached_property
    def fields(self) -> list[Widget]:
        return [widget for widget in self.controls if widget.editable and widget.enabled]

    @cached_property
    def loose_texts(self) -> list[Widget]:
        """Those that belong to no control."""
        return [w for w in self.front if w.text and self.control_of(w) is None]

    @cached_property
    def title(self) -> Widget | None:
        return next((w for w in self.loose_texts if self.is_overlay or self.is_in_title_bar(w)), None)

    @cached_property
    def tabs(self) -> list[Widget]:
        """Controls side by side at the bottom or the top, one of which is selected."""
        width, height = self.screen.size
        floor = self.screen.keyboard.top if self.screen.keyboard else height
        for chosen in (widget for widget in self.front if widget.selected and widget.parent is not None):
            box, family = chosen.box, self.screen.children(self.screen.widgets[chosen.parent or 0])
            line = [w for w in family if (w.box.top, w.box.bottom) == (box.top, box.bottom)]
            is_even = all(abs(w.box.width - box.width) < width / WIDTH_STEP for w in line)
            at_edge = box.centre.y > floor - TAB_BAR * height or box.centre.y < 2 * TITLE_BAR * height
            if len(line) > 1 and is_even and at_edge and len(line) * box.width > DIALOG_AREA * width:
                return line
        return []

    @cached_property
    def rows(self) -> list[Row]:
        """Whatever may be an item of a list. Whether it is one, or a menu's entry, is the chart's to say."""
        rows = [row for row in self._boxed_rows if row.widget != self.dock and row.widget not in self._cut]
        return [*rows, *self._bare_rows()]

    @cached_property
    def dock(self) -> Widget | None:
        """A bar over the bottom edge, such as a player's, which follows the user from page to page."""
        families = [row.family for row in self._boxed_rows]
        for row in () if self.is_overlay or self.fields else self._boxed_rows:
            is_apart = families.count(row.family) == 1 and row_of(row.widget, self.screen) is None
            if is_apart and self._is_low(row.widget) and any(part in self._controls for part in row.parts):
                return row.widget
        return None

    @cached_property
    def fab(self) -> Widget | None:
        """The button that floats at the bottom right, which is for making something new."""
        width = self.screen.size.width
        for widget in () if self.is_overlay else self.controls:
            box = widget.box
            is_apart = not (widget in self.tabs or self.row_of(widget) or self.is_docked(widget))
            if box.width == box.height and box.left > LOW * width and self._is_low(widget) and is_apart:
                return None if any(is_level(field, widget) for field in self.fields) else widget
        return None

    @cached_property
    def counters(self) -> list[Widget]:
        """Texts such as "4 files", also on a button."""
        texts = (w for w in self.front if not w.editable and COUNTER.fullmatch(w.text))
        return [widget for widget in texts if self.row_of(widget) is None]

    def is_docked(self, widget: Widget) -> bool:
        return self.dock is not None and self.dock in (widget, *self.screen.ancestors(widget))

    def may_be_cut(self, widget: Widget) -> bool:
        """Whether it is in a row that is partly scrolled out of view."""
        return widget in self._cut

    def is_listed(self, widget: Widget) -> bool:
        return is_row(widget, self.screen)

    def is_in_title_bar(self, widget: Widget) -> bool:
        # The bar is as tall when the phone is turned.
        return widget.box.centre.y < TITLE_BAR * max(self.screen.size)

    def showing(self, text: str, *, fields: bool = True) -> Widget | None:
        return next((w for w in self.front if w.text == text and (fields or not w.editable)), None)

    def family(self, widget: Widget) -> str:
        if widget.name:
            return f"{widget.kind}#{widget.name}"
        # Compose and Flutter build everything of nameless views, so there the width must tell.
        width = round(widget.box.width / self.screen.size.width * WIDTH_STEP)
        return f"{widget.kind}/{width}{'/checkable' * widget.checkable}"

    def label(self, widget: Widget) -> str:
        row = self.row_of(widget)
        return row.name if row and row.widget == widget else label_of(widget, self.screen)

    def control_of(self, widget: Widget) -> Widget | None:
        line = (widget, *self.screen.ancestors(widget))
        return next((each for each in line if each in self._controls), None)

    def row_of(self, widget: Widget) -> Row | None:
        return self._rows_by_part.get(widget.index)

    @cached_property
    def _controls(self) -> frozenset[Widget]:
        return frozenset([*self.controls, *self.tabs])

    @cached_property
    def _rows_by_part(self) -> dict[int, Row]:
        return {part.index: row for row in self.rows for part in (row.widget, *row.parts)}

    @cached_property
    def _boxed_rows(self) -> list[Row]:
        rows = []
        for widget in self.front:
            is_control = widget in self._controls and not widget.editable and widget not in self.tabs
            if not ((is_control or self.is_listed(widget)) and self._has_row_shape(widget)):
                continue
            parts = tuple(w for w in self.screen.descendants(widget) if w.box.area)
            is_button = any(w.kind == "Button" and w.box == widget.box for w in (widget, *parts))
            is_group = not is_control and any(
                w in self._controls and w.box.width > widget.box.width / 3 for w in parts
            )
            texts = [w for w in (widget, *parts) if w.text and not w.editable]
            if texts and not (is_button or is_group or (not is_control and self._is_header(widget))):
                rows.append(Row(widget, self.family(widget), _title_among(texts), parts))
        return rows

    def _bare_rows(self) -> Iterator[Row]:
        """Compose reports no node for a row that takes no tap: only its texts, and the icons beside them."""
        boxed = {part for row in self._boxed_rows for part in (row.widget, *row.parts)}
        small = ICON * self.screen.size.width
        icons = [w for w in self.controls if w not in boxed and w.box.width < small]
        icons = [w for w in icons if sum(self._is_twin(w, other) for other in icons) > 1]
        taken = set(boxed)
        for icon in icons:
            texts = [w for w in self.loose_texts if w not in taken and is_level(icon, w)]
            if texts and not self.is_in_title_bar(icon):
                taken.update(texts)
                buttons = [w for w in icons if is_level(icon, w)]
                inner = (part for button in buttons for part in self.screen.descendants(button))
                title = _title_among(texts)
                yield Row(title, f"beside {self.family(icon)}", title, (*texts, *buttons, *inner))

    @cached_property
    def _cut(self) -> set[Widget]:
        return {part for row in self._boxed_rows if self._is_cut(row) for part in (row.widget, *row.parts)}

    def _is_cut(self, row: Row) -> bool:
        """A row that is partly scrolled out of view may have lost its title."""
        box = row.widget.box
        holder = next((each for each in self.screen.ancestors(row.widget) if each.scrollable), None)
        if holder is None or (box.top > holder.box.top and box.bottom < holder.box.bottom):
            return False
        kin = (each for each in self._boxed_rows if each.family == row.family and each != row)
        heights = [each.widget.box.height for each in kin]
        return bool(heights) and box.height < max(WHOLE * min(heights), max(heights) / 2)

    def _is_twin(self, one: Widget, other: Widget) -> bool:
        labels = {label_of(widget, self.screen) for widget in (one, other)}
        return (one.box.left, self.family(one)) == (other.box.left, self.family(other)) and len(labels) == 1

    def _has_row_shape(self, widget: Widget) -> bool:
        box, width = widget.box, self.screen.size.width
        is_tile = box.width > ICON * width and box.height > TILE_SHAPE * box.width
        return is_tile or box.width >= ROW_WIDTH * width

    def _is_low(self, widget: Widget) -> bool:
        return widget.box.bottom > LOW * self.screen.size.height

    def _is_header(self, widget: Widget) -> bool:
        """A list may begin with the page's own heading or buttons, which are built like none of its rows."""
        screen = self.screen

        def build(row: Widget) -> set[str]:
            return {self.family(part) for part in (row, *screen.descendants(row)) if part in self._controls}

        own = build(widget)
        others = [build(row) for row in screen.children(screen.widgets[widget.parent or 0]) if row != widget]
        return own not in others and (len(own) > 1 or (not own and bool(others)))

    def _is_switch_of_row(self, widget: Widget) -> bool:
        is_switch = widget.kind.startswith("Switch") and not widget.description
        return is_switch and any(each.clickable for each in self.screen.ancestors(widget))


def is_level(one: Widget, other: Widget) -> bool:
    """Whether the other stands on the same line."""
    return one.box.top < other.box.centre.y < one.box.bottom


def _title_among(texts: list[Widget]) -> Widget:
    """The first with words, unless it is a date or the like in small print."""
    worded = [widget for widget in texts if any(map(str.isalpha, widget.text[1:]))] or texts
    first, *rest = worded
    is_small_print = rest and DIGITS.search(first.text) and first.box.height < rest[0].box.height
    return next((w for w in worded if "title" in w.name), rest[0] if is_small_print else first)

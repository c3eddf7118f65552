"""The parts of one screen that patterns speak of: its title, controls, rows and counters."""

import re
from dataclasses import dataclass
from functools import cached_property

from aurora_tui.generate.evidence import label_of
from aurora_tui.generate.moves import takes_taps
from aurora_tui.navigate.finding.view import DIALOG_AREA, DIALOG_IDS
from aurora_tui.screen import Screen, Widget

LISTS = ("RecyclerView", "ListView", "GridView")
TITLE_BAR = 0.13
TAB_BAR = 0.85
ROW_WIDTH = 0.4
"""Of the screen. Anything narrower is a chip, a tile or an icon, unless a list holds it."""
WIDTH_STEP = 24
DIGITS = re.compile(r"\d+")
COUNTER = re.compile(r"\d{1,6} [^\W\d]{2,}( [^\W\d]+){0,2}|[^\W\d]+( [^\W\d]+){0,2}:? \(?\d{1,6}\)?")


@dataclass(frozen=True)
class Row:
    widget: Widget
    family: str
    title: Widget
    parts: tuple[Widget, ...]
    """Everything inside it."""

    @property
    def name(self) -> str:
        return self.title.text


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
        takers = [widget for widget in self.front if takes_taps(widget, self.screen)]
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
        # The bar is as tall when the phone is turned.
        limit = max(self.screen.size) * (1 if self.is_overlay else TITLE_BAR)
        return next((w for w in self.loose_texts if w.box.centre.y < limit), None)

    @cached_property
    def tabs(self) -> list[Widget]:
        """Controls side by side at the bottom or the top, one of which is selected."""
        width, height = self.screen.size
        for chosen in (widget for widget in self.front if widget.selected and widget.parent is not None):
            box, family = chosen.box, self.screen.children(self.screen.widgets[chosen.parent or 0])
            line = [w for w in family if (w.box.top, w.box.bottom) == (box.top, box.bottom)]
            is_even = all(abs(w.box.width - box.width) < width / WIDTH_STEP for w in line)
            at_edge = box.centre.y > TAB_BAR * height or box.centre.y < 2 * TITLE_BAR * height
            if len(line) > 1 and is_even and at_edge and len(line) * box.width > DIALOG_AREA * width:
                return line
        return []

    @cached_property
    def rows(self) -> list[Row]:
        """Whatever may be an item of a list. Whether it is one, or a menu's entry, is the chart's to say."""
        rows = []
        for widget in self.front:
            is_control = widget in self._controls and not widget.editable and widget not in self.tabs
            is_wide = widget.box.width >= ROW_WIDTH * self.screen.size.width
            if not (is_wide and (is_control or self.is_listed(widget))):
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

    @cached_property
    def counters(self) -> list[Widget]:
        """Texts such as "4 files"."""
        return [w for w in self.loose_texts if COUNTER.fullmatch(w.text) and self.row_of(w) is None]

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

    def _is_header(self, widget: Widget) -> bool:
        """A list may begin with a block of the page's own buttons, which is built like none of its rows."""
        screen = self.screen

        def build(row: Widget) -> set[str]:
            return {self.family(part) for part in screen.descendants(row) if part in self._controls}

        others = (row for row in screen.children(screen.widgets[widget.parent or 0]) if row != widget)
        return len(build(widget)) > 1 and all(build(row) != build(widget) for row in others)

    def _is_switch_of_row(self, widget: Widget) -> bool:
        is_switch = widget.kind.startswith("Switch") and not widget.description
        return is_switch and any(each.clickable for each in self.screen.ancestors(widget))

    def is_listed(self, widget: Widget) -> bool:
        return widget.parent is not None and self.screen.widgets[widget.parent].class_name.endswith(LISTS)


def steady(text: str) -> str:
    """A text without the numbers that change by themselves."""
    return DIGITS.sub("0", text)


def _title_among(texts: list[Widget]) -> Widget:
    """The first with words, unless it is a date or the like in small print."""
    worded = [widget for widget in texts if any(map(str.isalpha, widget.text[1:]))] or texts
    first, *rest = worded
    is_small_print = rest and DIGITS.search(first.text) and first.box.height < rest[0].box.height
    return next((w for w in worded if "title" in w.name), rest[0] if is_small_print else first)

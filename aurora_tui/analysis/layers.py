"""What is in front and what is covered: dialogs, sheets, drawers, the keyboard and floating windows."""

from collections import defaultdict
from functools import cached_property
from itertools import product

from aurora_tui.analysis.panels import DIALOG_AREA, PanelFinder, shown_subtree
from aurora_tui.screen import Box, Point, Screen, Widget
from aurora_tui.screen.actions import SWIPE_REACH, Direction, Swipe, swipe_over
from aurora_tui.screen.roles import takes_taps, takes_touches
from aurora_tui.screen.windows import DIALOG_IDS, halves, split_windows

DRAWER_HEIGHT = 0.8
"""The least that a drawer fills of the screen's height."""
BANDS_PER_WIDTH = 12
"""Widgets are indexed by level bands, each this many times lower than the screen is wide."""
SPOTS = tuple(product((0.5, 0.25, 0.75, 0.1, 0.9), repeat=2))
"""Where to touch a widget, as shares of its height and width, the centre first."""


class Layers:
    """The parts of a screen that can be touched, and those that lie beneath something else."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.shown = [widget for widget in screen.top if widget.box.area]
        """The widgets of the window in front that take up any room."""
        self._panels = PanelFinder(screen, self.shown)

    @cached_property
    def panel(self) -> list[Widget]:
        """The widgets of the drawer, sheet or modal that shares its window with the page, if one does."""
        declared = self._panels.declared()
        return declared if declared or self._is_small_window else self._panels.lit()

    @cached_property
    def is_overlay(self) -> bool:
        """Whether a dialog, a menu, a sheet or a drawer is in front."""
        return (
            self._is_small_window
            or any(widget.name in DIALOG_IDS for widget in self.shown)
            or bool(self.panel)
        )

    @cached_property
    def drawer(self) -> Widget | None:
        """The open navigation drawer: that of a `DrawerLayout`, or an overlay that fills the left side."""
        if self._panels.drawer or not self.is_overlay:
            return self._panels.drawer
        width, height = self.screen.size
        tall = (w for w in self.front if w.box.left == 0 and w.box.height > DRAWER_HEIGHT * height)
        return next((widget for widget in tall if width / 2 < widget.box.width < width), None)

    @cached_property
    def front(self) -> list[Widget]:
        """The shown widgets that no overlay covers. The keyboard may still hide some."""
        return self.panel or self.shown

    def is_covered(self, widget: Widget) -> bool:
        """Whether a widget is part of the page beneath a drawer, a sheet or a modal."""
        return bool(self.panel) and widget.index >= 0 and widget.index not in self._uncovered

    @property
    def has_pop_up(self) -> bool:
        """Whether a window such as a field's suggestions accompanies the page."""
        return bool(self._pop_ups)

    def is_hidden(self, point: Point, meant_for: Widget | None = None) -> bool:
        """Whether the keyboard or another window would take a touch at this point.

        If the touch is meant for a widget of the page, the page's own pop-ups count too.
        """
        if any(box.contains(point) for box in self._other_windows):
            return True
        return meant_for is not None and self._is_under_pop_up(meant_for, point)

    def is_out_of_reach(self, widget: Widget) -> bool:
        """Whether an overlay, the keyboard or another window would take the touch meant for a widget."""
        return self.is_covered(widget) or self.is_hidden(self.touch_point(widget), widget)

    def clear_point(self, point: Point, widget: Widget | None) -> Point | None:
        """The point itself unless a window hides it, and then a free point of its widget, if there is one."""
        if not self.is_hidden(point, widget):
            return point
        return self.free_point(widget) if widget else None

    def clear_swipe(self, area: Box, direction: Direction, reach: float = SWIPE_REACH) -> Swipe | None:
        """A swipe over an area that begins on no other window, or None if they hide all of it."""
        swipe = swipe_over(area, direction, reach)
        if not self.is_hidden(swipe.at):
            return swipe
        part = self.clear_part(area)
        return swipe_over(part, direction, reach) if part.area else None

    def clear_part(self, box: Box) -> Box:
        """A large part of a box that neither the keyboard nor another window hides. It may have no area."""
        for cover in self._other_windows:
            if cover.intersection(box).area:
                above, below = box._replace(bottom=cover.top), box._replace(top=cover.bottom)
                left, right = box._replace(right=cover.left), box._replace(left=cover.right)
                box = max(above, below, left, right, key=lambda part: part.area)
        return box

    def widget_at(self, point: Point) -> Widget | None:
        """The widget that would take a touch at a point: the smallest there, of those in front if any."""
        takers = self._takers_by_band.get(self._band(point.y), ())
        return next((widget for widget in takers if widget.box.contains(point)), None)

    def free_point(self, widget: Widget) -> Point | None:
        """A point at which a touch reaches this widget and no other, or None if it has none."""
        box, holders = widget.box.intersection(self.screen.box), {widget, *self.screen.ancestors(widget)}
        if not box.area:
            return None
        for down, across in SPOTS:
            point = Point(box.left + int(across * box.width), box.top + int(down * box.height))
            taker = self.widget_at(point)
            is_taken = taker is not None and taker not in holders
            if not (is_taken or self.is_hidden(point, widget)):
                return point
        return None

    def touch_point(self, widget: Widget) -> Point:
        """Where to touch a widget that a step names: a free point of it, or failing that its centre."""
        screen = self.screen
        if not takes_touches(widget, screen) and screen.children(widget):
            # A table's cell repeats the label of the link in it.
            inside = (each for each in screen.descendants(widget) if takes_taps(each, screen))
            control = next((each for each in inside if widget.label and each.label == widget.label), None)
            if control:
                return self.touch_point(control)
            return self.clear_point(widget.box.centre, widget) or widget.box.centre
        return self.free_point(widget) or widget.box.centre

    @cached_property
    def _is_small_window(self) -> bool:
        """Whether the window in front leaves much of the display, or of its half of a split one, free."""
        if not self.shown:
            return False
        window, screen = self.shown[0].box, self.screen
        parts = halves(split_windows(screen.widgets), screen.box)
        room = next((part for part in parts if part.contains(window.centre)), screen.box)
        return window.area < DIALOG_AREA * room.area

    def _is_under_pop_up(self, widget: Widget, point: Point) -> bool:
        return widget.index not in self._in_pop_ups and any(w.box.contains(point) for w in self._pop_ups)

    def _stacking_order(self, widget: Widget) -> tuple[bool, bool, int, int]:
        """A key that sorts the widgets at one point from the uppermost down."""
        return self.is_covered(widget), widget.index not in self._in_pop_ups, widget.box.area, -widget.index

    def _band(self, y: int) -> int:
        return y * BANDS_PER_WIDTH // max(self.screen.size.width, BANDS_PER_WIDTH)

    @cached_property
    def _takers_by_band(self) -> dict[int, list[Widget]]:
        """The widgets that take touches in each level band of the screen, the uppermost first."""
        bands = defaultdict(list)
        takers = (widget for widget in self.shown if takes_touches(widget, self.screen))
        for widget in sorted(takers, key=self._stacking_order):
            box = widget.box.intersection(self.screen.box)
            for band in range(self._band(box.top), self._band(box.bottom) + 1):
                bands[band].append(widget)
        return bands

    @cached_property
    def _other_windows(self) -> tuple[Box, ...]:
        """Where the keyboard and the floating windows are."""
        keyboard = self.screen.keyboard
        return (keyboard, *self.screen.floating) if keyboard else self.screen.floating

    @cached_property
    def _pop_ups(self) -> list[Widget]:
        """The roots of the page's pop-up windows."""
        return [widget for widget in self.screen.top[1:] if widget.parent is None]

    @cached_property
    def _in_pop_ups(self) -> frozenset[int]:
        """The indexes of the widgets in the page's pop-up windows."""
        return frozenset(w.index for root in self._pop_ups for w in shown_subtree(root, self.screen))

    @cached_property
    def _uncovered(self) -> frozenset[int]:
        """The indexes of the panel's widgets, of those that hold it, and of those in pop-ups."""
        holders = self.screen.ancestors(self.panel[0])
        return frozenset(widget.index for widget in (*self.panel, *holders)) | self._in_pop_ups

"""What is in front and what is covered: dialogs, sheets, drawers, the keyboard and floating windows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from aurora_tui.analysis.light import Light, light_in
from aurora_tui.screen import Box, Point, Screen, Widget
from aurora_tui.screen.roles import takes_taps, takes_touches
from aurora_tui.screen.windows import DIALOG_IDS

DIALOG_AREA = 0.8
"""A window or a panel that fills less of the display than this is not a page."""
SCRIM_AREA = 0.7
"""The least that a scrim fills of its window."""
PANEL_AREA = 0.1
"""The least that a panel fills of its window."""
PANEL_FIT = 0.7
"""How much of a container and the lit part of the picture must coincide."""
SYSTEM_BAR = 0.04
BANDS_ACROSS = 12
SPOTS = tuple(product((0.5, 0.25, 0.75, 0.1, 0.9), repeat=2))
"""Where to touch a widget, as shares of its height and width, the centre first."""


class Layers:
    """The parts of a screen that can be touched, and those that lie beneath something else."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.shown = [widget for widget in screen.top if widget.box.area]
        """The widgets of the window in front that take up any room."""

    @cached_property
    def panel(self) -> list[Widget]:
        """The widgets of the drawer, sheet or modal that shares its window with the page, if one does."""
        if declared := self.drawer or self._web_dialog():
            return self._subtree(declared)
        return [] if self._is_small_window else self._above_scrim() or self._lit_panel()

    @cached_property
    def is_overlay(self) -> bool:
        """Whether a dialog, a menu, a sheet or a drawer is in front."""
        return (
            self._is_small_window
            or any(widget.name in DIALOG_IDS for widget in self.shown)
            or bool(self.panel)
        )

    @cached_property
    def front(self) -> list[Widget]:
        """The shown widgets that no overlay covers. The keyboard may still hide some."""
        return self.panel or self.shown

    def is_covered(self, widget: Widget) -> bool:
        """Whether a widget is part of the page beneath a drawer, a sheet or a modal."""
        return bool(self.panel) and widget.index >= 0 and widget.index not in self._panel_and_holders

    def is_hidden(self, point: Point) -> bool:
        """Whether the keyboard or another window would take a touch at this point."""
        keyboard = self.screen.keyboard
        return bool(keyboard and keyboard.contains(point)) or any(
            box.contains(point) for box in self.screen.floating
        )

    def is_out_of_reach(self, widget: Widget) -> bool:
        """Whether an overlay, the keyboard or another window would take the touch meant for a widget."""
        return self.is_covered(widget) or self.is_hidden(self.touch_point(widget))

    def widget_at(self, point: Point) -> Widget | None:
        """The widget that would take a touch at a point: the smallest there, of those in front if any."""
        return next((w for w in self._takers_by_band[self._band(point.y)] if w.box.contains(point)), None)

    def free_point(self, widget: Widget) -> Point | None:
        """A point at which a touch reaches this widget and no other, or None if it has none."""
        box, holders = widget.box.intersection(self.screen.box), {widget, *self.screen.ancestors(widget)}
        for down, across in SPOTS:
            point = Point(box.left + int(across * box.width), box.top + int(down * box.height))
            taker = self.widget_at(point)
            if box.area and not self.is_hidden(point) and (taker is None or taker in holders):
                return point
        return None

    def touch_point(self, widget: Widget) -> Point:
        """Where to touch a widget that a step names: a free point of it, or failing that its centre."""
        screen = self.screen
        if not takes_touches(widget, screen) and screen.children(widget):
            # A table's cell repeats the label of the link in it.
            inside = (each for each in screen.descendants(widget) if takes_taps(each, screen))
            control = next((each for each in inside if widget.label and each.label == widget.label), None)
            return self.touch_point(control) if control else widget.box.centre
        return self.free_point(widget) or widget.box.centre

    @property
    def _is_small_window(self) -> bool:
        return bool(self.shown) and self.shown[0].box.area < DIALOG_AREA * self.screen.box.area

    def _depth(self, widget: Widget) -> tuple[bool, bool, int, int]:
        """A key that sorts the widgets at one point from the uppermost down."""
        return self.is_covered(widget), widget.index not in self._pop_ups, widget.box.area, -widget.index

    def _band(self, y: int) -> int:
        return y * BANDS_ACROSS // max(self.screen.size.width, 1)

    @cached_property
    def _takers_by_band(self) -> defaultdict[int, list[Widget]]:
        """The widgets that take touches in each level strip of the screen, the uppermost first."""
        bands = defaultdict(list)
        for widget in sorted((w for w in self.shown if takes_touches(w, self.screen)), key=self._depth):
            box = widget.box.intersection(self.screen.box)
            for band in range(self._band(box.top), self._band(box.bottom) + 1):
                bands[band].append(widget)
        return bands

    @cached_property
    def _pop_ups(self) -> frozenset[int]:
        """The indexes of the widgets in the page's pop-up windows."""
        roots = [widget for widget in self.screen.top if widget.parent is None]
        return frozenset(widget.index for root in roots[1:] for widget in self._subtree(root))

    @cached_property
    def _panel_and_holders(self) -> frozenset[int]:
        holders = self.screen.ancestors(self.panel[0])
        return frozenset(widget.index for widget in (*self.panel, *holders)) | self._pop_ups

    def _subtree(self, root: Widget) -> list[Widget]:
        return [widget for widget in (root, *self.screen.descendants(root)) if widget.box.area]

    @cached_property
    def drawer(self) -> Widget | None:
        """The open panel of a `DrawerLayout`, if there is one."""
        layouts = (widget for widget in self.shown if widget.class_name.endswith("DrawerLayout"))
        panels = (panel for layout in layouts for panel in self.screen.children(layout))
        width = self.screen.size.width
        return next((panel for panel in panels if width / 2 < panel.box.width < 0.97 * width), None)

    def _web_dialog(self) -> Widget | None:
        """The last element with the role of a dialog, unless it is a strip such as a cookie notice."""
        window = self._window
        for dialog in reversed(self.shown):
            if dialog.class_name != "android.app.Dialog" or dialog.box.area < PANEL_AREA * window.area:
                continue
            related = {*self._subtree(dialog), *self.screen.ancestors(dialog)}
            # A modal makes the rest of its page inert.
            is_alone = all(w in related or not takes_taps(w, self.screen) for w in self.shown)
            if is_alone or dialog.box.top < window.centre.y:
                return dialog
        return None

    def _above_scrim(self) -> list[Widget]:
        """What comes after a blank view that takes every tap meant for the page before it."""
        screen, window = self.screen, self._window
        scrims = (
            place
            for place, widget in enumerate(self.shown)
            if widget.clickable
            and not (widget.text or screen.children(widget))
            and widget.box.intersection(window).area > SCRIM_AREA * window.area
        )
        if (place := max(scrims, default=None)) is None:
            return []
        scrim, below, above = self.shown[place].box, self.shown[:place], self.shown[place + 1 :]
        panel = _hull(widget.box for widget in above if widget.label)
        is_panel = PANEL_AREA * window.area < panel.area < DIALOG_AREA * window.area
        if not (is_panel and scrim.contains(panel.centre)):
            return []
        if self._light is None:
            return above if any(w.label and scrim.contains(w.box.centre) for w in below) else []
        # A photo or a video that fills the page takes taps too.
        lit = self._light.box
        return above if 0 < lit.area < DIALOG_AREA * window.area and lit.contains(panel.centre) else []

    def _lit_panel(self) -> list[Widget]:
        """The container that is the one bright surface in the picture, with all around it dimmed."""
        light, window = self._light, self._window
        if light is None or not light.is_surface:
            return []
        if not PANEL_AREA * window.area < light.box.area < DIALOG_AREA * window.area:
            return []

        def fit(container: Widget) -> float:
            box = container.box.intersection(window)
            return box.intersection(light.box).area / max(box.area, light.box.area)

        panel = self._subtree(best := max(self.shown, key=fit))
        is_smaller = best.box.intersection(window).area < DIALOG_AREA * window.area
        if not (is_smaller and fit(best) > PANEL_FIT and any(widget.label for widget in panel)):
            return []
        # A close button may stand apart, on the scrim.
        later = (widget for widget in self.shown if widget.index > panel[-1].index)
        return panel + [
            w for w in later if light.box.contains(w.box.centre) and not best.box.contains(w.box.centre)
        ]

    @cached_property
    def _light(self) -> Light | None:
        picture = self.screen.picture
        return light_in(picture, self._window) if picture and self.shown else None

    @cached_property
    def _window(self) -> Box:
        """The window in front, less the keyboard and the strips where the system's bars may be."""
        width, height = self.screen.size
        floor = self.screen.keyboard.top if self.screen.keyboard else height
        clear = Box(0, round(SYSTEM_BAR * height), width, min(floor, round((1 - 2 * SYSTEM_BAR) * height)))
        return self.shown[0].box.intersection(clear) if self.shown else clear


def _hull(boxes: Iterable[Box]) -> Box:
    """The smallest box around some boxes. It has no area if there are none."""
    lefts, tops, rights, bottoms = zip(*(list(boxes) or [Box(0, 0, 0, 0)]), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))

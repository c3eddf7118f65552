"""Find the drawer, sheet or modal that shares its window with the page that it covers.

Each rule here helps on real screens of several apps, which tests/analysis/test_real_screens.py names.
"""

from collections.abc import Sequence
from functools import cached_property

from aurora_tui.analysis.light import Light, light_in
from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.roles import takes_taps

DIALOG_AREA = 0.8
"""A window or a panel that fills less of the display than this is not a page."""
PANEL_AREA = 0.1
"""The least that a panel fills of its window."""
PANEL_FIT = 0.7
"""How much of a container and the lit part of the picture must coincide."""
CONTENT_WIDTH = 0.97
"""A child that fills this much of a `DrawerLayout`'s width is the page, and not the drawer."""
STATUS_BAR_HEIGHT, NAVIGATION_BAR_HEIGHT = 0.04, 0.08
"""The most that the system's bars take of the screen's height. A scrim does not always dim them."""


class PanelFinder:
    """Looks for a panel in the window in front: by its class, or by the picture."""

    def __init__(self, screen: Screen, shown: Sequence[Widget]) -> None:
        self._screen = screen
        self._shown = shown

    def declared(self) -> list[Widget]:
        """The widgets of the panel whose class says what it is, or none."""
        root = self.drawer or self._web_dialog()
        return shown_subtree(root, self._screen) if root else []

    def lit(self) -> list[Widget]:
        """The widgets of the one bright surface in the picture, with all around it dimmed, or none."""
        light = self._light
        if light is None or not (light.is_surface and self._has_panel_size(light.box)):
            return []

        def fit(container: Widget) -> float:
            box = self._visible(container)
            return box.intersection(light.box).area / max(box.area, light.box.area)

        best = max(self._shown, key=fit)
        panel = shown_subtree(best, self._screen)
        is_smaller_than_page = self._visible(best).area < DIALOG_AREA * self._window.area
        if not (is_smaller_than_page and fit(best) > PANEL_FIT and any(widget.label for widget in panel)):
            return []
        # A close button may stand apart, on the scrim.
        later = (widget for widget in self._shown if widget.index > panel[-1].index)
        apart = [w for w in later if light.box.contains(w.box.centre) and not best.box.contains(w.box.centre)]
        return panel + apart

    @cached_property
    def drawer(self) -> Widget | None:
        """The open panel of a `DrawerLayout`, if there is one."""
        layouts = (widget for widget in self._shown if widget.class_name.endswith("DrawerLayout"))
        narrowest = min(self._screen.size) / 2
        panels = (
            child
            for layout in layouts
            for child in self._screen.children(layout)
            if child.box.area and narrowest < child.box.width < CONTENT_WIDTH * layout.box.width
        )
        return next(panels, None)

    def _web_dialog(self) -> Widget | None:
        """The last element with the role of a dialog, unless it is a strip such as a cookie notice."""
        window = self._window
        dialogs = (
            widget
            for widget in reversed(self._shown)
            if widget.class_name == "android.app.Dialog" and widget.box.area >= PANEL_AREA * window.area
        )
        return next(
            (each for each in dialogs if each.box.top < window.centre.y or self._is_modal(each)), None
        )

    def _is_modal(self, dialog: Widget) -> bool:
        """Whether nothing outside a dialog takes taps, as when a web page has made the rest inert."""
        related = {*shown_subtree(dialog, self._screen), *self._screen.ancestors(dialog)}
        return all(widget in related or not takes_taps(widget, self._screen) for widget in self._shown)

    def _has_panel_size(self, box: Box) -> bool:
        return PANEL_AREA * self._window.area < box.area < DIALOG_AREA * self._window.area

    def _visible(self, widget: Widget) -> Box:
        return widget.box.intersection(self._window)

    @cached_property
    def _light(self) -> Light | None:
        picture = self._screen.picture
        return light_in(picture, self._window) if picture and self._shown else None

    @cached_property
    def _window(self) -> Box:
        """The window in front, less the keyboard and the strips where the system's bars may be."""
        (width, height), keyboard = self._screen.size, self._screen.keyboard
        floor = min(keyboard.top if keyboard else height, round((1 - NAVIGATION_BAR_HEIGHT) * height))
        clear = Box(0, round(STATUS_BAR_HEIGHT * height), width, floor)
        return self._shown[0].box.intersection(clear) if self._shown else clear


def shown_subtree(root: Widget, screen: Screen) -> list[Widget]:
    """A widget and all inside it, less those that take up no room."""
    return [widget for widget in (root, *screen.descendants(root)) if widget.box.area]

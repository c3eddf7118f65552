"""Which widgets a tester would point at, and which one they mean."""

from collections.abc import Mapping
from typing import Any

from aurora_tui.screen import Box, Point, Screen, Widget

FINGERS_ACROSS = 12


def notable_widgets(screen: Screen) -> list[Widget]:
    """Those that take input or say something, less the labels that only name a control."""
    return [widget for widget in screen.top + screen.read if _is_notable(widget, screen)]


def namer_of(widget: Widget, screen: Screen) -> Widget:
    """A row or a Compose button has no label of its own, and goes by its first child's."""
    if widget.label or widget.scrollable:
        return widget
    return next((below for below in screen.descendants(widget) if below.label.strip()), widget)


def widget_at(widgets: list[Widget], point: Point) -> Widget | None:
    under = (widget for widget in reversed(widgets) if widget.box.contains(point))
    return min(under, key=lambda widget: widget.box.area, default=None)


def controls_of(screen: Screen) -> list[Widget]:
    return [widget for widget in screen.top if widget.interactive and not widget.scrollable]


def aim(screen: Screen, cell: Box) -> Point:
    """A character covers much of the phone, so a click goes to a control that it only touches."""
    controls = controls_of(screen)
    if widget_at(controls, cell.centre):
        return cell.centre
    overlaps = (widget.box.intersection(cell) for widget in controls)
    return max((box for box in overlaps if box.area), key=lambda box: box.area, default=cell).centre


def touched_by(action: Mapping[str, Any], screen: Screen) -> Box | None:
    """What to outline for an action of the log."""
    if "at" not in action:
        return None
    at, to = Point(*action["at"]), Point(*action.get("to", action["at"]))
    if at == to and (control := widget_at(controls_of(screen), at)):
        return control.box
    reach = min(screen.size) // FINGERS_ACROSS // 2
    (left, right), (top, bottom) = sorted((at.x, to.x)), sorted((at.y, to.y))
    return Box(left - reach, top - reach, right + reach, bottom + reach)


def _is_notable(widget: Widget, screen: Screen) -> bool:
    if not widget.box.area or widget.interactive:
        return bool(widget.box.area)
    owner = next((above for above in screen.ancestors(widget) if above.interactive), None)
    return bool(widget.label.strip()) and not (owner and namer_of(owner, screen).label == widget.label)

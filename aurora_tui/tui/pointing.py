"""Which widgets a tester would point at, and which one they mean."""

from collections.abc import Mapping
from typing import Any

from aurora_tui.analysis.screen import analyse
from aurora_tui.screen import Box, Point, Screen, Widget
from aurora_tui.screen.roles import label_of, takes_touches

FINGERS_ACROSS = 12


def notable_widgets(screen: Screen) -> list[Widget]:
    """The widgets that take input or say something, less the labels that only name a control."""
    return [widget for widget in screen.top + screen.read if _is_notable(widget, screen)]


def aim(screen: Screen, cell: Box) -> Point:
    """The point that a click on a character means. It goes to a control that the character only touches."""
    layers = analyse(screen).layers
    if layers.widget_at(cell.centre):
        return cell.centre
    overlaps = (widget.box.intersection(cell) for widget in layers.front if takes_touches(widget, screen))
    return max((box for box in overlaps if box.area), key=lambda box: box.area, default=cell).centre


def touched_by(action: Mapping[str, Any], screen: Screen) -> Box | None:
    """What to outline for an action of the log."""
    if "at" not in action:
        return None
    at, to = Point(*action["at"]), Point(*action.get("to", action["at"]))
    if at == to and (control := analyse(screen).layers.widget_at(at)):
        return control.box
    reach = min(screen.size) // FINGERS_ACROSS // 2
    (left, right), (top, bottom) = sorted((at.x, to.x)), sorted((at.y, to.y))
    return Box(left - reach, top - reach, right + reach, bottom + reach)


def _is_notable(widget: Widget, screen: Screen) -> bool:
    if not widget.box.area or widget.interactive:
        return bool(widget.box.area)
    owner = next((above for above in screen.ancestors(widget) if above.interactive), None)
    return bool(widget.label.strip()) and not (owner and label_of(owner, screen) == widget.label)

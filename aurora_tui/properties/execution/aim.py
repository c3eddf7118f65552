"""Where to touch a widget so that it, and nothing over it, takes the touch."""

from aurora_tui.screen import Point, Screen, Widget

SHARES = (0.5, 0.25, 0.75, 0.1, 0.9)


def touch_point(widget: Widget, screen: Screen) -> Point:
    """The centre, unless another control is drawn there."""
    widget = _control_for(widget, screen)
    box = widget.box
    # A container's label is often on a child that takes the touch for all of it.
    covers = [
        other.box
        for other in screen.top
        if other.index > widget.index and other.clickable and other.box.intersection(box) != box
    ]
    points = (
        Point(box.left + int(x * box.width), box.top + int(y * box.height)) for y in SHARES for x in SHARES
    )
    takes_touches = widget.clickable or widget.long_clickable or not screen.children(widget)
    free = (point for point in points if not any(cover.contains(point) for cover in covers))
    return next(free, box.centre) if takes_touches else box.centre


def _control_for(widget: Widget, screen: Screen) -> Widget:
    """The widget, or the control in it whose label it only repeats, as a web page's table cell does."""
    if widget.clickable or not widget.label:
        return widget
    inside = screen.descendants(widget)
    return next((each for each in inside if each.clickable and each.label == widget.label), widget)


def is_under_keyboard(widget: Widget, screen: Screen) -> bool:
    return screen.keyboard is not None and screen.keyboard.contains(touch_point(widget, screen))


def is_disabled(widget: Widget, screen: Screen) -> bool:
    """Compose disables the node that takes the touch, not its label."""
    taker = next((each for each in (widget, *screen.ancestors(widget)) if each.clickable), widget)
    return not (widget.enabled and taker.enabled)

"""What one widget is: whether it takes taps, what it is called, and which row of a list it is in."""

from collections.abc import Iterator
from itertools import islice

from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

ADAPTERS = ("ListView", "GridView")
"""The lists that take the touches for their rows, which do not call themselves clickable."""
LISTS = ("RecyclerView", *ADAPTERS)
"""The classes whose children are rows. A `RecyclerView` leaves touches to them."""
ROW_DEPTH = 3
"""How far below its row a tick box may be."""
BACKDROP_AREA = 0.3
"""A widget that fills more of the display than this is no button."""


def takes_taps(widget: Widget, screen: Screen) -> bool:
    """Whether a tap on it is its own to answer. An adapter's rows count, and the adapter does not."""
    if is_adapter(widget, screen):
        return False
    if widget.clickable or widget.editable or adapter_of(widget, screen) is not None:
        return True
    return widget.checkable and not _shows_state_of_row(widget, screen)


def takes_touches(widget: Widget, screen: Screen) -> bool:
    """Whether it takes taps or long presses."""
    return takes_taps(widget, screen) or (widget.long_clickable and not is_adapter(widget, screen))


def is_disabled(widget: Widget, screen: Screen) -> bool:
    """Whether it ignores touches for now. Compose disables the node that takes the touch, not its label."""
    taker = next((each for each in (widget, *screen.ancestors(widget)) if each.clickable), widget)
    return not (widget.enabled and taker.enabled)


def is_backdrop(widget: Widget, screen: Screen) -> bool:
    """Whether it is too large to be a button, so that the texts on it stand alone."""
    return widget.box.area > BACKDROP_AREA * screen.box.area


def label_of(widget: Widget, screen: Screen) -> str:
    """What a user would call it: its own words, or else the first inside it. Never what a field holds."""
    namer = namer_of(widget, screen)
    return (namer.hint or namer.description) if namer.editable else namer.label


def namer_of(widget: Widget, screen: Screen) -> Widget:
    """The widget whose words name this one. A card goes by its text, not by a picture or a button on it."""
    if widget.editable and not (widget.hint or widget.description):
        # Compose puts a field's caption inside it.
        return next((part for part in screen.descendants(widget) if part.text not in widget.text), widget)
    if widget.editable or widget.scrollable or widget.label.strip():
        return widget
    own = [part for part in _own_parts(widget, screen) if part.label.strip()]
    parts = own or [part for part in screen.descendants(widget) if part.label.strip() and not part.editable]
    return next((part for part in parts if part.text), parts[0] if parts else widget)


def is_web_view(widget: Widget) -> bool:
    """Whether it shows a web page."""
    return widget.class_name.endswith("WebView")


def is_in_web_view(widget: Widget, screen: Screen) -> bool:
    """Whether it is part of a web page."""
    return any(map(is_web_view, screen.ancestors(widget)))


def is_adapter(widget: Widget, screen: Screen) -> bool:
    """Whether it is a list that takes its rows' touches. A web page's lists only borrow the class name."""
    return widget.class_name.endswith(ADAPTERS) and not is_in_web_view(widget, screen)


def adapter_of(widget: Widget, screen: Screen) -> Widget | None:
    """The adapter of which a widget is a row, if any."""
    parent = screen.parent(widget)
    return parent if parent and is_adapter(parent, screen) else None


def is_row(widget: Widget, screen: Screen) -> bool:
    """Whether the toolkit says that it is a row of a list. `analysis.structure` also finds rows by look."""
    parent = screen.parent(widget)
    if parent is None:
        return False
    # Compose and Flutter lists are plain views that scroll. On a web page, any box may.
    is_plain_list = parent.scrollable and parent.kind == "View" and not is_in_web_view(parent, screen)
    return is_plain_list or parent.class_name.endswith(LISTS)


def row_of(widget: Widget, screen: Screen) -> Widget | None:
    """The row of the nearest list that a widget is, or is part of."""
    return next((each for each in (widget, *screen.ancestors(widget)) if is_row(each, screen)), None)


def _shows_state_of_row(tick: Widget, screen: Screen) -> bool:
    """Whether a tick box that is not clickable belongs to a row that takes the tap for it."""
    holders = islice(screen.ancestors(tick), ROW_DEPTH)
    return any(
        (each.clickable or adapter_of(each, screen)) and not is_backdrop(each, screen) for each in holders
    )


def _own_parts(widget: Widget, screen: Screen) -> Iterator[Widget]:
    """The descendants that are neither controls nor part of one."""
    waiting = list(reversed(screen.children(widget)))
    while waiting:
        if not takes_taps(part := waiting.pop(), screen):
            yield part
            waiting += reversed(screen.children(part))

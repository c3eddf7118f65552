"""What a widget is to the finger and to the list around it, where its own flags do not say."""

from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

ADAPTERS = ("ListView", "GridView")
"""These take the touches for their rows, which do not call themselves clickable."""
LISTS = ("RecyclerView", *ADAPTERS)
"""A `RecyclerView` leaves touches to its rows."""


def takes_taps(widget: Widget, screen: Screen) -> bool:
    """Of an adapter, the rows count and the list does not."""
    if is_adapter(widget, screen):
        return False
    return widget.clickable or widget.checkable or widget.editable or adapter_of(widget, screen) is not None


def takes_touches(widget: Widget, screen: Screen) -> bool:
    """Taps or long presses."""
    return takes_taps(widget, screen) or (widget.long_clickable and not is_adapter(widget, screen))


def is_web_view(widget: Widget) -> bool:
    return widget.kind.endswith("WebView")


def is_in_web_view(widget: Widget, screen: Screen) -> bool:
    return any(map(is_web_view, screen.ancestors(widget)))


def is_adapter(widget: Widget, screen: Screen) -> bool:
    """A web page's lists and tables only borrow an adapter's class name."""
    return widget.class_name.endswith(ADAPTERS) and not is_in_web_view(widget, screen)


def adapter_of(widget: Widget, screen: Screen) -> Widget | None:
    """The adapter of which a widget is a row."""
    parent = screen.parent(widget)
    return parent if parent and is_adapter(parent, screen) else None


def is_row(widget: Widget, screen: Screen) -> bool:
    """Whether its parent is of a list class."""
    parent = screen.parent(widget)
    return parent is not None and parent.class_name.endswith(LISTS)


def row_of(widget: Widget, screen: Screen) -> Widget | None:
    """The item of the nearest list that a widget is, or is part of."""
    row = widget
    for above in screen.ancestors(widget):
        # Compose lists are plain views that scroll.
        if above.class_name.endswith(LISTS) or (above.scrollable and above.kind == "View"):
            return row
        row = above
    return None


def label_of(widget: Widget, screen: Screen) -> str:
    """What a user would call it: its own words, or the first inside it. Never what a field holds."""
    inner = (each.text or each.description for each in screen.descendants(widget) if not each.editable)
    own = widget.hint or widget.description if widget.editable else widget.label
    texts = (each.text for each in screen.descendants(widget) if not each.editable)
    return own or next(filter(None, texts), "") or next(filter(None, inner), "")

"""uiautomator2's selectors, answered as its server's two search engines answer them."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from aurora_tui.screen import Box, Point, Widget

Selector = Mapping[str, Any]

SCROLL_MARGIN = 0.1
TEXTS = {
    "text": "text",
    "description": "description",
    "className": "class_name",
    "packageName": "package",
    "resourceId": "resource_id",
}
COMPARISONS: dict[str, Callable[[str, str], object]] = {
    "": operator.eq,
    "Contains": operator.contains,
    "StartsWith": str.startswith,
    "Matches": lambda value, wanted: re.fullmatch(wanted, value, re.DOTALL),
}
FLAGS = {
    "checkable": "checkable",
    "checked": "checked",
    "clickable": "clickable",
    "enabled": "enabled",
    "focusable": "focusable",
    "focused": "focused",
    "longClickable": "long_clickable",
    "scrollable": "scrollable",
    "selected": "selected",
}
CRITERIA: dict[str, tuple[str, Callable[[Any, Any], object]]] = {
    **{key + suffix: (field, test) for key, field in TEXTS.items() for suffix, test in COMPARISONS.items()},
    **{key: (field, operator.eq) for key, field in FLAGS.items()},
}


def select(widgets: Sequence[Widget], selector: Selector) -> list[Widget]:
    """The widgets that a plain selector matches as a `BySelector`: in every window, and heeding case."""
    return [widget for widget in widgets if _fits(widget, selector, any_case=False)]


def select_classic(window: Sequence[Widget], selector: Selector) -> list[Widget]:
    """The widgets that a selector matches as a `UiSelector`, which `count` also uses.

    It searches only the active window, and its `Contains` and `StartsWith` ignore case.
    """
    children: dict[int | None, list[Widget]] = defaultdict(list)
    for widget in window:
        children[widget.parent].append(widget)
    links = selector.get("childOrSibling") or []
    chain = [selector, *(selector.get("childOrSiblingSelector") or [])]
    # Each link counts its matches over the whole search, and `instance` picks one by that count.
    counts = [0] * len(chain)

    def search(parent: int | None, depth: int) -> Iterator[Widget]:
        link = chain[depth]
        for place, widget in enumerate(children[parent]):
            fits = _fits(widget, link, any_case=True) and link.get("index", place) == place
            counts[depth] += fits
            if not fits or link.get("instance", counts[depth] - 1) != counts[depth] - 1:
                yield from search(widget.index, depth)
            elif depth == len(links):
                yield widget
                yield from search(widget.index, depth)
            elif links[depth] == "child":
                yield from search(widget.index, depth + 1)
            elif parent is not None:
                # A "sibling" is anything under the parent, at any depth, the widget itself included.
                yield from search(parent, depth + 1)

    return list(search(None, 0))


def _fits(widget: Widget, selector: Selector, any_case: bool) -> bool:
    for key in selector.keys() & CRITERIA.keys():
        field, test = CRITERIA[key]
        value, wanted = getattr(widget, field), selector[key]
        if any_case and key.endswith(("Contains", "StartsWith")):
            value, wanted = value.lower(), wanted.lower()
        if not test(value, wanted):
            return False
    return True


def is_plain(selector: Selector) -> bool:
    """Whether a selector has no child, sibling, index or instance, so that `select` can answer it."""
    return not (selector.get("childOrSibling") or "index" in selector or "instance" in selector)


def scroll_stroke(box: Box, vertical: bool, forward: bool) -> tuple[Point, Point]:
    """Where `UiScrollable` puts its finger down and lifts it."""
    x, y = box.centre
    across, down = int(box.width * SCROLL_MARGIN), int(box.height * SCROLL_MARGIN)
    start = Point(x, box.top + down) if vertical else Point(box.left + across, y)
    end = Point(x, box.bottom - down) if vertical else Point(box.right - across, y)
    return (end, start) if forward else (start, end)


def describe(widget: Widget, widgets: Sequence[Widget]) -> dict[str, object]:
    """A widget's attributes, as `objInfo` answers them."""
    return {
        "bounds": widget.box._asdict(),
        "visibleBounds": widget.box._asdict(),
        "childCount": sum(other.parent == widget.index for other in widgets),
        "className": widget.class_name,
        "contentDescription": widget.description or None,
        "packageName": widget.package,
        "resourceName": widget.resource_id or None,
        "text": widget.text or None,
        **{key: getattr(widget, field) for key, field in FLAGS.items()},
    }

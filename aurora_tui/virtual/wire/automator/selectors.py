"""uiautomator2's selectors, without their child and sibling chains."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from aurora_tui.screen import Widget

Selector = Mapping[str, Any]

TEXTS = {
    "text": "text",
    "description": "description",
    "className": "class_name",
    "packageName": "package",
    "resourceId": "resource_id",
}
COMPARISONS: dict[str, Callable[[str, str], object]] = {
    "": operator.eq,
    "Contains": lambda value, wanted: wanted.lower() in value.lower(),
    "StartsWith": lambda value, wanted: value.lower().startswith(wanted.lower()),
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
    if selector.get("childOrSibling") or "index" in selector:
        raise ValueError("the virtual phone has no index, child or sibling selectors")
    criteria = [(*CRITERIA[key], wanted) for key, wanted in selector.items() if key in CRITERIA]
    found = [w for w in widgets if all(test(getattr(w, field), wanted) for field, test, wanted in criteria)]
    return found[selector["instance"] :][:1] if "instance" in selector else found


def describe(widget: Widget, widgets: Sequence[Widget]) -> dict[str, object]:
    """What `objInfo` answers."""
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

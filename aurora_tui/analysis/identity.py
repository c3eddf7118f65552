"""Whether two screens show the same page."""

import re

from aurora_tui.screen import Screen

SAME_PLACE_SHARE = 0.7
"""A screen that still has this share of another's labelled widgets is the same place."""
SAME_SKETCH_SHARE = 0.85


def same_place(before: Screen, after: Screen) -> bool:
    """Whether `after` is `before` with an error message, typed text, a keyboard or a later time."""
    if before.activity != after.activity:
        return False
    if before.opaque or after.opaque:
        return _look_alike(before, after)
    old, new = _landmarks(before), _landmarks(after)
    # A keyboard pushes part of a page out of view.
    expected = min(len(old), len(new)) if before.keyboard != after.keyboard else len(old)
    return before.layout == after.layout or len(old & new) >= SAME_PLACE_SHARE * expected


def content_of(screen: Screen) -> frozenset[object]:
    """What a screen says and has ticked, less what random typing and a clock would change."""
    return frozenset((*_landmarks(screen), *(widget.box for widget in screen.top if widget.checked)))


def _landmarks(screen: Screen) -> set[tuple[str, str, str]]:
    return {
        (widget.class_name, widget.lasting_id, "" if widget.editable else re.sub(r"\d+", "0", widget.label))
        for widget in screen.top
        if widget.label or widget.editable
    }


def _look_alike(before: Screen, after: Screen) -> bool:
    if not (before.picture and after.picture):
        return before.layout == after.layout
    cells = list(zip(before.picture.sketch, after.picture.sketch, strict=True))
    return sum(old == new for old, new in cells) >= SAME_SKETCH_SHARE * len(cells)

"""Functions that an exported file carries with it, copied as they stand here.

They may use only the standard library and uiautomator2, on the Python 3.8 that Kea allows.
`d` is the uiautomator2 device. A widget is named by uiautomator2's keywords, an XPath, or `nearest`.
"""

from __future__ import annotations

import os
import random
import re
import string
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from uiautomator2.exceptions import UiObjectNotFoundError


def xpath(pattern: str, *texts: object) -> str:
    """An XPath with the texts put in for each {}, whatever quotation marks they hold."""
    quoted = ("concat('" + str(text).replace("'", "', \"'\", '") + "', '')" for text in texts)
    return pattern.format(*quoted)


def nearest(side: str, wanted: str, anchors: str, position: int | None = None) -> Callable[[Any], list[Any]]:
    """A search for the wanted widget that is nearest to each anchor, on one side of it."""

    def gap(anchor: Any, widget: Any) -> int:
        one, other = (anchor, widget) if side in ("right of", "below") else (widget, anchor)
        one, other = one.bounds, other.bounds
        along, across = (0, 1) if side in ("right of", "left of") else (1, 0)
        in_line = max(one[across], other[across]) < min(one[across + 2], other[across + 2])
        return int(other[along] - one[along + 2]) if in_line else -1

    def search(d: Any) -> list[Any]:
        source = d.dump_hierarchy()
        widgets, places = d.xpath(wanted, source).all(), set()
        for anchor in d.xpath(anchors, source).all():
            gaps = sorted((gap(anchor, widget), place) for place, widget in enumerate(widgets))
            places.update([place for distance, place in gaps if distance >= 0][:1])
        found = [widgets[place] for place in sorted(places)]
        return found if position is None else found[position:][:1]

    return search


def in_view(d: Any, where: Any = None, **keywords: Any) -> list[Any]:
    """The widgets that match now, without waiting or scrolling."""
    if where is None:
        return list(d(**keywords))
    return list(where(d) if callable(where) else d.xpath(where).all())


def soon(condition: Callable[[], object], seconds: int = 5) -> bool:
    """Whether a condition holds within so many seconds. One that reads a missing widget does not hold."""
    try:
        for _ in range(seconds):
            if condition():
                return True
            time.sleep(1)
        return bool(condition())
    except UiObjectNotFoundError:
        return False


def hide_keyboard(d: Any) -> None:
    """Close the on-screen keyboard, if it is open."""
    if "mInputShown=true" in d.shell("dumpsys input_method").output:
        d.press("back")


def shows(d: Any, where: Any = None, **keywords: Any) -> bool:
    """Whether a widget is there, after waiting and scrolling for it."""

    def seen() -> bool:
        return bool(d(**keywords).exists if where is None else in_view(d, where))

    if soon(seen):
        return True
    hide_keyboard(d)
    for direction in ("forward", "backward"):
        for _ in range(24):
            if seen() or not d(scrollable=True).exists or not getattr(d(scrollable=True).scroll, direction)():
                break
    return seen()


def find(d: Any, where: Any = None, **keywords: Any) -> Any:
    """The first widget that matches. Without one it raises, which ends the check but is no failure."""
    if not shows(d, where, **keywords):
        raise UiObjectNotFoundError({"code": -32002, "data": str(where or keywords)})
    return d(**keywords) if where is None else in_view(d, where)[0]


def find_random(d: Any, where: Any = None, **keywords: Any) -> Any:
    """A random widget that matches; if possible, one whose text no other has."""
    find(d, where, **keywords)
    widgets = in_view(d, where, **keywords)
    texts = [text_of(widget) for widget in widgets]
    return random.choice([widgets[n] for n, text in enumerate(texts) if texts.count(text) == 1] or widgets)


def text_of(widget: Any) -> str:
    """A widget's text, or "" if it only shows its hint.

    The hint is known only for a widget found by XPath.
    """
    info = widget.info
    return "" if info["text"] == info.get("hint") else info["text"] or ""


def description_of(widget: Any) -> str:
    """A widget's content description, or "" if it has none."""
    return widget.info["contentDescription"] or ""


def numbers_in(widgets: list[Any]) -> list[Decimal]:
    """The first number of each widget that shows one. 1,299.50 and 1.299,50 are the same."""
    whole = r"[1-9]\d{0,2}([,.\u00a0\u202f])\d{3}(?:\3\d{3})*(?!\d)|\d+"
    pattern = rf"((?<!\w)[-\u2212][^\w\s]?)?({whole})(?:[.,](\d+))?"
    found = (re.search(pattern, f"{text_of(widget)} {description_of(widget)}") for widget in widgets)
    return [Decimal(("-" if m[1] else "") + re.sub(r"\D", "", m[2]) + "." + (m[4] or "")) for m in found if m]


def number_in(widget: Any) -> Decimal:
    """The first number that a widget shows. Without one it raises, as for a missing widget."""
    for number in numbers_in([widget]):
        return number
    raise UiObjectNotFoundError({"code": -32002, "data": f"a number in {text_of(widget)!r}"})


def in_order(items: list[Any], descending: bool = False) -> bool:
    """Whether the items are sorted. Texts are compared without regard to case."""
    keys = [item.lower() if isinstance(item, str) else item for item in items]
    return keys == sorted(keys, reverse=descending)


def random_text() -> str:
    """Eight random lower-case letters."""
    return "".join(random.choices(string.ascii_lowercase, k=8))


def form_value(column: str) -> str:
    """The value to type for a column, from the environment variable FORM_<COLUMN>.

    This keeps passwords out of this file.
    """
    return os.environ["FORM_" + re.sub(r"\W", "_", column.upper())]


def activity(d: Any) -> str:
    """The activity in front, as package/class."""
    current = d.app_current()
    package, name = current["package"], current["activity"]
    return f"{package}/{package}{name}" if name.startswith(".") else f"{package}/{name}"


def launch(d: Any, package: str) -> None:
    """Start an app's launcher activity.

    It is looked up first, or `app_start` would run Monkey, which disturbs the input generator.
    """
    answer = d.shell(
        ["cmd", "package", "resolve-activity", "--brief", "-c", "android.intent.category.LAUNCHER", package]
    )
    d.app_start(package, answer.output.split()[-1].partition("/")[2])
    time.sleep(2)


def rotate(d: Any) -> None:
    """Turn the screen from its natural orientation to the left, or back."""
    d.set_orientation("left" if d.orientation == "natural" else "natural")
    time.sleep(1)


@contextmanager
def turning_back(d: Any) -> Iterator[None]:
    """Restore the screen's orientation when the block ends."""
    orientation = d.orientation
    try:
        yield
    finally:
        d.set_orientation(orientation)

"""The hierarchy as XML, in the two dialects of `uiautomator dump` and uiautomator2."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from aurora_tui.screen import Screen, Widget
from aurora_tui.virtual.handset import Handset

DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
INVALID = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufdd0-\ufddf\ufffe\uffff]")
SURROGATE_PAIR = re.compile("[\U00010000-\U0010ffff]")
ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
)
FLAGS = (
    "checkable",
    "checked",
    "clickable",
    "enabled",
    "focusable",
    "focused",
    "scrollable",
    "long_clickable",
    "password",
    "selected",
)


def active_window(handset: Handset) -> Sequence[Widget]:
    """The widgets of the window in front, without the system's bars and the keyboard."""
    return Screen(handset.display().size, widgets=handset.widgets(), activity=handset.focus().activity).top


def classic_dump(widgets: Sequence[Widget], rotation: int) -> str:
    """The XML that `uiautomator dump` writes."""
    nodes = "".join(tag for _, tag in _tags(widgets, len(widgets), extended=False))
    return f'{DECLARATION}<hierarchy rotation="{rotation}">{nodes}</hierarchy>'


def automator_dump(widgets: Sequence[Widget], rotation: int, max_depth: int) -> str:
    """The XML that uiautomator2 returns, down to `max_depth`."""
    nodes = "".join(
        f"\r\n{'  ' * (depth + 1)}{tag}" for depth, tag in _tags(widgets, max_depth, extended=True)
    )
    body = f">{nodes}\r\n</hierarchy>" if nodes else " />"
    return f'{DECLARATION}\r\n<hierarchy rotation="{rotation}"{body}'


def _tags(widgets: Sequence[Widget], max_depth: int, extended: bool) -> Iterator[tuple[int, str]]:
    """Each opening or closing tag, with its depth."""
    depths: dict[int | None, int] = {None: -1}
    for widget in widgets:
        depths[widget.index] = depths[widget.parent] + 1
    shown = [widget for widget in widgets if depths[widget.index] <= max_depth]
    siblings: Counter[int | None] = Counter()
    for widget, following in zip(shown, [*shown[1:], None], strict=False):
        depth, next_depth = depths[widget.index], depths[following.index] if following else 0
        place = siblings[widget.parent] if depth else 0
        siblings[widget.parent] += 1
        yield (
            depth,
            f'<node index="{place}" {_attributes(widget, extended)}{">" if next_depth > depth else " />"}',
        )
        for ancestor in reversed(range(next_depth, depth)):
            yield ancestor, "</node>"


@lru_cache(maxsize=4096)
def _attributes(widget: Widget, extended: bool) -> str:
    attributes = {
        "text": widget.text,
        "resource-id": widget.resource_id,
        "class": widget.class_name,
        "package": widget.package,
        "content-desc": widget.description,
        **{flag.replace("_", "-"): "true" if getattr(widget, flag) else "false" for flag in FLAGS},
        **({"visible-to-user": "true"} if extended else {}),
        "bounds": "[{},{}][{},{}]".format(*widget.box),
        **({"drawing-order": "0", "hint": widget.hint, "display-id": "0"} if extended else {}),
    }
    written = " ".join(f'{name}="{value.translate(ESCAPES)}"' for name, value in attributes.items())
    # uiautomator2 checks each surrogate of an emoji on its own, and replaces both with dots.
    return INVALID.sub(".", SURROGATE_PAIR.sub("..", written) if extended else written)

"""Read a phone's dumps quickly: nearly every node of one was in an earlier one, and is not parsed again."""

from dataclasses import replace
from functools import lru_cache

from aurora_tui.errors import InputError
from aurora_tui.screen import Widget
from aurora_tui.screen.readers.hierarchy import check_limits
from aurora_tui.screen.readers.uiautomator import read_uiautomator

SOURCE = "the phone's hierarchy"
NOT_WIDGETS = ("?", "!", "/", "hierarchy")
REMEMBERED_NODES = 8192


def read_dump(xml: str) -> tuple[Widget, ...]:
    """The widgets that `read_uiautomator` would give. Raises `InputError` for a broken dump."""
    widgets: list[Widget] = []
    parents: list[int | None] = [None]
    # XML allows no bare `<` inside a tag.
    for tag in map(str.rstrip, xml.split("<")[1:]):
        if tag.startswith("/") and len(parents) > 1:
            parents.pop()
        elif tag and not tag.startswith(NOT_WIDGETS):
            widgets.append(_placed(tag, len(widgets), parents[-1]))
            if not tag.endswith("/>"):
                parents.append(len(widgets) - 1)
                check_limits(SOURCE, len(widgets), len(parents) - 1)
    if len(parents) > 1 or (widgets and not xml.rstrip().endswith("</hierarchy>")):
        raise InputError.at(SOURCE, "the XML is cut short")
    return tuple(widgets)


@lru_cache(REMEMBERED_NODES)
def _placed(tag: str, index: int, parent: int | None) -> Widget:
    return replace(_widget(tag), index=index, parent=parent)


@lru_cache(REMEMBERED_NODES)
def _widget(tag: str) -> Widget:
    return read_uiautomator(f"<hierarchy><{tag.rstrip('/>')}/></hierarchy>", SOURCE).widgets[0]

"""Whether a screen is one that a property's author had in mind."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector


def speaks_of(subject: Property, screen: Screen) -> bool:
    """Whether a widget that it names by text or id is there."""
    parts = (subject.precondition, subject.interaction, subject.postcondition)
    return any(
        selector.exists(screen)
        for selector in _selectors(parts)
        if (selector.matches or selector.id) and not any(selector.variables())
    )


def _selectors(node: object) -> Iterator[Selector]:
    if isinstance(node, Selector):
        yield node
        yield from _selectors(node.relations)
    elif isinstance(node, tuple):
        for item in node:
            yield from _selectors(item)
    elif is_dataclass(node):
        yield from _selectors(tuple(getattr(node, field.name) for field in fields(node)))

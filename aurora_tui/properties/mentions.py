"""What a property names, and so whether a screen is one that its author had in mind."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TypeVar

from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector

Node = TypeVar("Node")


def speaks_of(subject: Property, screen: Screen) -> bool:
    """Whether a widget that it names by text or id is there."""
    return any(
        selector.exists(screen)
        for selector in mentioned(subject, Selector)
        if (selector.matches or selector.id) and not any(selector.variables())
    )


def mentioned(subject: Property, kind: type[Node]) -> Iterator[Node]:
    """Each selector, value or step of a kind, however deep in the property's lines."""
    parts = (subject.precondition, subject.interaction, subject.postcondition)
    return (node for node in _nodes(parts) if isinstance(node, kind))


def _nodes(node: object) -> Iterator[object]:
    if isinstance(node, tuple):
        for item in node:
            yield from _nodes(item)
    elif is_dataclass(node):
        yield node
        yield from _nodes(tuple(getattr(node, field.name) for field in fields(node)))

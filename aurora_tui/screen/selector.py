"""Selectors, which name widgets by what they are and where they stand. `str` gives their written form."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from aurora_tui.screen.screen import Screen
from aurora_tui.screen.selector_index import Index, Link, TextField, index_of
from aurora_tui.screen.widget import Widget

Position = int | Literal["random"]
"""Which match is meant, from 0, or -1 for the last. For `random` all are found, and the caller chooses."""

STATES = {
    "checked": ("checked", True),
    "unchecked": ("checked", False),
    "selected": ("selected", True),
    "unselected": ("selected", False),
    "enabled": ("enabled", True),
    "disabled": ("enabled", False),
    "focused": ("focused", True),
    "unfocused": ("focused", False),
    **{name: (name, True) for name in ("clickable", "long_clickable", "checkable", "scrollable", "editable")},
}
FIELD_WORDS = {"text": "text", "description": "desc", "hint": "hint"}
ID = re.compile(r"(?:[\w.]+:id/)?[\w.]+(?:-[^\W\d][\w.]*)*")
"""An id that can be written after `#`.

A web page's ids have hyphens, but one before a digit is a minus: `number in #count-1`.
"""
KIND = re.compile(r"[A-Z]\w*")
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


@dataclass(frozen=True)
class Variable:
    """The name of a remembered value, written `$name`."""

    name: str

    def __str__(self) -> str:
        return f"${self.name}"


@dataclass(frozen=True)
class Template:
    """A text with remembered values in it."""

    parts: tuple[str | Variable, ...]

    def filled(self, values: Mapping[str, object]) -> str:
        """The text with each variable replaced by its value."""
        return "".join(part if isinstance(part, str) else str(values[part.name]) for part in self.parts)

    def __str__(self) -> str:
        if len(self.parts) == 1 and isinstance(self.parts[0], Variable):
            return str(self.parts[0])
        inner = (_escaped(part) if isinstance(part, str) else f"${{{part.name}}}" for part in self.parts)
        return f'"{"".join(inner)}"'


@dataclass(frozen=True)
class Match:
    """A demand on a widget's text, description or hint."""

    field: TextField
    value: str | Template
    partly: bool = False
    """Whether the field need only contain the value, in upper or lower case."""

    def __str__(self) -> str:
        value = quoted(self.value) if isinstance(self.value, str) else str(self.value)
        if self.field == "text":
            return f"~{value}" if self.partly else value
        return f"{FIELD_WORDS[self.field]}{'~' if self.partly else '='}{value}"


@dataclass(frozen=True)
class Relation:
    """A demand that a widget stands in some relation to another, such as `inside #list`."""

    link: Link
    other: "Selector"

    def __str__(self) -> str:
        plain = not self.other.relations and self.other.position is None
        return f"{self.link} {self.other}" if plain else f"{self.link} ({self.other})"


@dataclass(frozen=True)
class Selector:
    """A description of widgets. A widget matches if it meets every part that is given."""

    id: str = ""
    """A whole resource id, or the name of one of the app's own."""
    class_name: str = ""
    """A class name, with or without its package."""
    matches: tuple[Match, ...] = ()
    states: tuple[str, ...] = ()
    """The states that the widget must be in, as keys of `STATES`."""
    relations: tuple[Relation, ...] = ()
    position: Position | None = None

    def find(self, screen: Screen) -> list[Widget]:
        """The matches in the window in front, in document order. Templates must have been `filled`."""
        return [screen.widgets[place] for place in sorted(self._places(index_of(screen)))]

    def exists(self, screen: Screen) -> bool:
        """Whether any widget in the window in front matches."""
        return bool(self._places(index_of(screen)))

    def filled(self, values: Mapping[str, object]) -> Self:
        """The same selector with remembered values in place of their names."""
        if not any(self.variables()):
            return self
        matches = tuple(
            match if isinstance(match.value, str) else replace(match, value=match.value.filled(values))
            for match in self.matches
        )
        relations = tuple(Relation(each.link, each.other.filled(values)) for each in self.relations)
        return replace(self, matches=matches, relations=relations)

    def variables(self) -> Iterator[Variable]:
        """The variables in this selector and in those that it relates to."""
        for match in self.matches:
            if isinstance(match.value, Template):
                yield from (part for part in match.value.parts if isinstance(part, Variable))
        for relation in self.relations:
            yield from relation.other.variables()

    def _places(self, index: Index) -> frozenset[int]:
        places = index.with_id(self.id) if self.id else index.everything
        if self.class_name:
            places &= index.of_class(self.class_name)
        for match in self.matches:
            search = index.containing if match.partly else index.with_text
            places &= search(match.field, str(match.value))
        for state in self.states:
            places &= index.in_state(*STATES[state])
        for relation in self.relations:
            if places:
                places = index.related(places, relation.link, relation.other._places(index))
        if isinstance(self.position, int):
            return frozenset(sorted(places)[self.position :][:1])
        return places

    def __str__(self) -> str:
        terms = []
        if self.class_name:
            bare = KIND.fullmatch(self.class_name)
            terms.append(self.class_name if bare else f"class={quoted(self.class_name)}")
        if self.id:
            terms.append(f"#{self.id}" if ID.fullmatch(self.id) else f"id={quoted(self.id)}")
        terms += [*map(str, self.matches), *self.states]
        position = [] if self.position is None else [_ordinal(self.position)]
        return " ".join([*position, *(terms or ["anything"]), *map(str, self.relations)])


def quoted(text: str) -> str:
    """A text as a string of the property language, in quotes and with escapes."""
    return f'"{_escaped(text)}"'


def by_id(widget: Widget) -> Selector:
    """The selector for a widget's id, without the package if that is the app's own."""
    is_own = widget.resource_id.startswith(f"{widget.package}:id/") and widget.package != "android"
    return Selector(id=widget.name if is_own else widget.resource_id)


def selector_for(widget: Widget, screen: Screen) -> Selector:
    """The shortest selector that finds this widget alone, shunning numbers and positions where it can.

    The widget must be one of `screen.top` that has an area.
    """
    stable = [each for each in _descriptions(widget, screen) if not _has_digits(each)]
    candidates = [*stable, *_descriptions(widget, screen)]
    if alone := next((each for each in candidates if each.find(screen) == [widget]), None):
        return alone
    broad = _outline(widget)
    return replace(broad, position=broad.find(screen).index(widget))


def _descriptions(widget: Widget, screen: Screen) -> Iterator[Selector]:
    """Selectors that match the widget, and perhaps others; the plainest first."""
    outline = _outline(widget)
    if outline.id:
        yield outline
    for label in _labels(widget):
        yield Selector(matches=(label,))
        yield replace(outline, matches=(label,))
    for inner in screen.descendants(widget):
        yield from _linked(outline, "has", inner)
    for outer in screen.ancestors(widget):
        if outer.lasting_id:
            inside = Relation("inside", _outline(outer))
            yield replace(outline, matches=tuple(_labels(widget))[:1], relations=(inside,))
    for outer in list(screen.ancestors(widget))[:2]:
        for neighbour in screen.descendants(outer):
            if neighbour != widget:
                yield from _linked(replace(outline, matches=tuple(_labels(widget))[:1]), "near", neighbour)


def _linked(selector: Selector, link: Link, other: Widget) -> Iterator[Selector]:
    for label in _labels(other):
        yield replace(selector, relations=(Relation(link, Selector(matches=(label,))),))


def _outline(widget: Widget) -> Selector:
    """A selector for what the widget is, whatever it says: its id, else its role, else its class."""
    if widget.lasting_id:
        return by_id(widget)
    role = next((state for state in ("editable", "checkable", "clickable") if getattr(widget, state)), None)
    return Selector(states=(role,)) if role else Selector(class_name=widget.kind)


def _labels(widget: Widget) -> Iterator[Match]:
    if widget.description:
        yield Match("description", widget.description)
    if widget.hint:
        yield Match("hint", widget.hint)
    # What a field holds changes with the next keystroke.
    if widget.text and not widget.editable:
        yield Match("text", widget.text)


def _has_digits(selector: Selector) -> bool:
    return any(char.isdigit() for match in selector.matches for char in str(match.value)) or any(
        _has_digits(relation.other) for relation in selector.relations
    )


def _escaped(text: str) -> str:
    return text.translate(ESCAPES).replace("${", "\\${")


def _ordinal(position: Position) -> str:
    if position == "random":
        return position
    if position < 1:
        return "last" if position else "first"
    number = position + 1
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"

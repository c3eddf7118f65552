"""One screen's widgets by id, text and relation, shared by every selector that is tried on it."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, TypeVar

from aurora_tui.screen.box import Box
from aurora_tui.screen.roles import is_row
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

TextField = Literal["text", "description", "hint"]
Direction = Literal["right of", "left of", "above", "below"]
Link = Literal["has", "without", "inside", "child of", "beside", "near", Direction]
Places = frozenset[int]
"""A set of widgets, each given by its index in the screen."""

Key = TypeVar("Key")

BEYOND_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff]")
NONE: Places = frozenset()


def as_dumped(text: str) -> str:
    """A text as Android's dumper writes it: each half of a surrogate pair is a dot, so an emoji is `..`."""
    return text if text.isascii() else BEYOND_BASIC_PLANE.sub("..", text)


class Index:
    """The lookup tables for the visible widgets of one screen. Each is made when it is first needed."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._widgets = [w for w in screen.top if w.box.right > w.box.left and w.box.bottom > w.box.top]
        self.everything = frozenset(widget.index for widget in self._widgets)
        self._texts: dict[TextField, dict[str, Places]] = {}
        self._states: dict[str, Places] = {}
        self._subtrees: dict[int, Places] = {}

    def with_id(self, name: str) -> Places:
        """The widgets with a resource id, given whole or, if it is not Android's own, by its name."""
        return self._ids.get(name, NONE)

    def of_class(self, name: str) -> Places:
        """The widgets of a class, given with or without its package."""
        return self._classes.get(name, NONE)

    def with_text(self, field: TextField, text: str) -> Places:
        """The widgets whose field is exactly a text."""
        return self._by_text(field).get(as_dumped(text), NONE)

    def containing(self, field: TextField, part: str) -> Places:
        """The widgets whose field contains a text, in upper or lower case."""
        part = as_dumped(part).lower()
        return NONE.union(*(found for text, found in self._by_text(field).items() if part in text.lower()))

    def in_state(self, state: str, wanted: bool) -> Places:
        """The widgets whose flag of that name has the wanted value."""
        if state not in self._states:
            self._states[state] = frozenset(w.index for w in self._widgets if getattr(w, state))
        return self._states[state] if wanted else self.everything - self._states[state]

    def related(self, places: Places, link: Link, others: Places) -> Places:
        """The widgets among `places` that stand in a relation to one of `others`."""
        parent = self._parents
        match link:
            case "has":
                return places & self._above(others)
            case "without":
                return places - self._above(others)
            case "inside":
                return places & NONE.union(*map(self._below, others))
            case "child of":
                return frozenset(p for p in places if parent[p] in others)
            case "beside":
                families = _grouped((parent[other], other) for other in others)
                return frozenset(p for p in places if families.get(parent[p], NONE) - {p})
            case "near":
                return self._near(places, others)
            case _:
                nearest = (self._nearest(places, link, other) for other in others)
                return frozenset(place for place in nearest if place is not None)

    def _near(self, places: Places, others: Places) -> Places:
        found: set[int] = set()
        for other in others:
            for group in self._ancestors(other):
                members = places & self._below(group)
                found |= members
                if members or self._is_row(group):
                    break
        return frozenset(found)

    def _below(self, place: int) -> Places:
        if place not in self._subtrees:
            # In document order, a subtree ends at the first widget whose parent comes before its root.
            parents, end = self._parents, place + 1
            while end < len(parents) and parents[end] >= place:
                end += 1
            self._subtrees[place] = frozenset(range(place + 1, end))
        return self._subtrees[place]

    def _is_row(self, place: int) -> bool:
        widget = self.screen.widgets[place]
        return widget.clickable or is_row(widget, self.screen)

    def _nearest(self, places: Places, direction: Direction, other: int) -> int | None:
        widgets = self.screen.widgets
        gaps = ((GAPS[direction](widgets[other].box, widgets[place].box), place) for place in places)
        return min(((gap, place) for gap, place in gaps if gap >= 0), default=(0, None))[1]

    def _above(self, places: Places) -> set[int]:
        found: set[int] = set()
        for place in places:
            for ancestor in self._ancestors(place):
                if ancestor in found:
                    break
                found.add(ancestor)
        return found

    def _ancestors(self, place: int) -> Iterator[int]:
        parents = self._parents
        while (place := parents[place]) >= 0:
            yield place

    def _by_text(self, field: TextField) -> dict[str, Places]:
        if field not in self._texts:
            self._texts[field] = self._table(lambda widget: (as_dumped(getattr(widget, field)),))
        return self._texts[field]

    @cached_property
    def _parents(self) -> list[int]:
        return [-1 if widget.parent is None else widget.parent for widget in self.screen.widgets]

    @cached_property
    def _ids(self) -> dict[str, Places]:
        return self._table(
            lambda w: (w.resource_id,) if w.resource_id.startswith("android:") else (w.resource_id, w.name)
        )

    @cached_property
    def _classes(self) -> dict[str, Places]:
        return self._table(lambda widget: (widget.class_name, widget.kind))

    def _table(self, keys: Callable[[Widget], Iterable[str]]) -> dict[str, Places]:
        return _grouped((key, widget.index) for widget in self._widgets for key in keys(widget))


def _grouped(pairs: Iterable[tuple[Key, int]]) -> dict[Key, Places]:
    groups = defaultdict(list)
    for key, place in pairs:
        groups[key].append(place)
    return {key: frozenset(places) for key, places in groups.items()}


def _across(left: Box, right: Box) -> int:
    """The gap between two boxes side by side; negative unless they are so."""
    return right.left - left.right if max(left.top, right.top) < min(left.bottom, right.bottom) else -1


def _down(upper: Box, lower: Box) -> int:
    return lower.top - upper.bottom if max(upper.left, lower.left) < min(upper.right, lower.right) else -1


GAPS: dict[Direction, Callable[[Box, Box], int]] = {
    "right of": _across,
    "left of": lambda anchor, box: _across(box, anchor),
    "below": _down,
    "above": lambda anchor, box: _down(box, anchor),
}

# Kept by identity, because hashing a screen would cost more than most searches.
_latest: deque[Index] = deque(maxlen=1)


def index_of(screen: Screen) -> Index:
    """The index of a screen, which is made again only if the last call was for another screen."""
    if _latest and (index := _latest[0]).screen is screen:
        return index
    _latest.append(index := Index(screen))
    return index

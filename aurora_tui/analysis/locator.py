"""Know a widget again on a later visit, when it may have moved or its numbers changed."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from math import dist
from typing import Self

from aurora_tui.screen import Box, Point, Screen, Widget
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.roles import is_row, row_of, takes_touches

NUMBER = re.compile(r"\d+")
LARGEST_SHARE = 0.8
"""A widget that fills more of the screen is a backdrop or a canvas, and says nothing of what was touched."""


@dataclass(frozen=True)
class WidgetLocator:
    class_name: str
    resource_id: str
    label: str
    row: str
    """The label of the list item that it is part of."""
    box: Box
    alone: bool
    """Whether no other widget had its class and id."""

    @classmethod
    def at(cls, screen: Screen, point: Point, secrets: Collection[str]) -> Self | None:
        under = [w for w in reversed(screen.top) if w.box.contains(point) and _can_be_marked(w, screen)]
        widget = min(under, key=lambda w: w.box.area, default=None)
        if widget is None or widget.box.area > LARGEST_SHARE * screen.box.area:
            return None
        label, row = (mask_text(text, secrets) for text in (_label(widget, screen), _row(widget, screen)))
        alone = len(_kin(screen, widget.class_name, widget.lasting_id)) == 1
        return cls(widget.class_name, widget.lasting_id, label, row, widget.box, alone)

    @property
    def name(self) -> str:
        """As a tester would call it."""
        own = self.resource_id.rpartition("/")[2] or self.class_name.rpartition(".")[2]
        name = f'"{self.label}"' if self.label else f"the {own.replace('_', ' ')}"
        return f'{name} of "{self.row}"' if self.row not in ("", self.label) else name

    def find(self, screen: Screen) -> Widget | None:
        label = _steady(self.label)
        kin = _kin(screen, self.class_name, self.resource_id)
        return self._likest([w for w in kin if _steady(_label(w, screen)) == label], screen)

    def find_stand_in(self, screen: Screen) -> Widget | None:
        """Another item of the same list, or the same control under another label."""
        kin = _kin(screen, self.class_name, self.resource_id)
        if self.row:
            return self._likest([widget for widget in kin if _row(widget, screen)], screen)
        return kin[0] if self.alone and self.resource_id and len(kin) == 1 else None

    def carry(self, point: Point, widget: Widget) -> Point:
        """The point of `widget` that corresponds to one of the marked widget."""
        old, new = self.box, widget.box
        return Point(
            new.left + (point.x - old.left) * new.width // max(old.width, 1),
            new.top + (point.y - old.top) * new.height // max(old.height, 1),
        )

    def _likest(self, widgets: list[Widget], screen: Screen) -> Widget | None:
        def unlikeness(widget: Widget) -> tuple[bool, bool, float]:
            distance = dist(widget.box.centre, self.box.centre)
            return _row(widget, screen) != self.row, _label(widget, screen) != self.label, distance

        return min(widgets, key=unlikeness, default=None)


def _kin(screen: Screen, class_name: str, resource_id: str) -> list[Widget]:
    return [
        widget
        for widget in screen.top
        if widget.class_name == class_name
        and resource_id in (widget.resource_id, widget.lasting_id)
        and widget.box.area
        and _can_be_marked(widget, screen)
    ]


def _can_be_marked(widget: Widget, screen: Screen) -> bool:
    """Any row counts: a `RecyclerView` may listen for touches on rows that do not say so."""
    return takes_touches(widget, screen) or is_row(widget, screen)


def _label(widget: Widget, screen: Screen) -> str:
    """What a field holds is no part of its label, and a card is not named after a button on it."""
    if own := (widget.hint or widget.description if widget.editable else widget.label):
        return own
    parts = (child for child in screen.children(widget) if not _can_be_marked(child, screen))
    return next(filter(None, (_label(part, screen) for part in parts)), "")


def _row(widget: Widget, screen: Screen) -> str:
    row = row_of(widget, screen)
    parts = (row, *screen.descendants(row)) if row else ()
    return next((part.text for part in parts if part.text and not part.editable), "")


def _steady(label: str) -> str:
    """Without the counts and times that change by themselves. A keypad's digit is all there is to it."""
    return label if label.isdecimal() else NUMBER.sub("0", label)

"""How much one screen can teach about another."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from aurora_tui.recognize.light.arrays import Floats
from aurora_tui.screen import Screen

# Each is the distance over which likeness falls by a factor of e.
PARTS_REACH = 0.18
LOOK_REACH = 0.12
LOOK_ALONE_REACH = 0.05
OTHER_APP_REACH = 0.02


@dataclass(frozen=True)
class Appearance:
    look: Floats
    """The classifier's embedding."""
    parts: frozenset[str]
    """The classes and ids of its widgets. Empty where the hierarchy says nothing."""

    @classmethod
    def of(cls, screen: Screen, embed: Callable[[Screen], Floats]) -> Self:
        """Leaves out OCR text, so that it is the same before and after the screen is read."""
        parts = () if screen.opaque else (f"{widget.kind}#{widget.name}" for widget in screen.top)
        return cls(embed(replace(screen, read=())), frozenset(parts))

    def likeness(self, other: Self, *, same_app: bool) -> float:
        """From 0 to 1. An app builds a page from the same parts whatever it shows, so they count most."""
        by_look = 1 - float(self.look @ other.look)
        if not same_app:
            return math.exp(-by_look / OTHER_APP_REACH)
        if not self.parts or not other.parts:
            return math.exp(-by_look / LOOK_ALONE_REACH)
        by_parts = len(self.parts ^ other.parts) / len(self.parts | other.parts)
        return math.exp(-by_look / LOOK_REACH - by_parts / PARTS_REACH)

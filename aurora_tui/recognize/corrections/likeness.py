"""How alike two screens are. No weights are involved, so it holds for every classifier."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from aurora_tui.recognize.light.shapes import HEIGHT, SHADE_GRID, WIDTH, shapes_of
from aurora_tui.recognize.light.weights import Floats, unit
from aurora_tui.screen import Screen

# Each is the distance over which likeness falls by a factor of e.
PARTS_REACH = 0.16
LOOK_REACH = 0.18
LOOK_ALONE_REACH = 0.07
OTHER_APP_REACH = 0.04
POOLING = 4


@dataclass(frozen=True)
class Appearance:
    """The look and the widgets of a screen, by which it is compared with others."""

    look: Floats
    """A unit vector of where the screen has components, text, light and detail."""
    parts: frozenset[str]
    """The classes and ids of its widgets. Empty where the hierarchy says nothing."""

    @classmethod
    def of(cls, screen: Screen) -> Self:
        """The appearance of a screen. OCR text is left out, so that reading the screen does not change it."""
        shapes = shapes_of(replace(screen, read=()))
        blocks = shapes.silhouette.reshape(HEIGHT // POOLING, POOLING, WIDTH // POOLING, POOLING, -1)
        brightness, _, detail = shapes.shades[: 3 * math.prod(SHADE_GRID)].reshape(3, -1)
        maps = (blocks.mean(axis=(1, 3)).ravel(), brightness, detail)
        look = unit(np.concatenate([unit(each - each.mean()) for each in maps]))
        parts = () if screen.opaque else (f"{widget.kind}#{widget.name}" for widget in screen.top)
        return cls(look, frozenset(parts))

    def likeness(self, other: Self, *, same_app: bool) -> float:
        """How alike two screens are, from 0 to 1.

        Within one app their widgets count too, since a page keeps the same ones whatever it shows.
        """
        by_look = 1 - float(self.look @ other.look)
        if not same_app:
            return math.exp(-by_look / OTHER_APP_REACH)
        if not self.parts or not other.parts:
            return math.exp(-by_look / LOOK_ALONE_REACH)
        by_parts = len(self.parts ^ other.parts) / len(self.parts | other.parts)
        return math.exp(-by_look / LOOK_REACH - by_parts / PARTS_REACH)

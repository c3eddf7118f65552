"""What only the picture tells: which text is on a button, what is dimmed, and where the icons are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from aurora_tui.screen import Box, Picture, Point

SHORT_SIDE = 540
FILL_TOLERANCE = (5, 5, 5)
"""How much neighbouring pixels of one surface may differ, which lets a gradient through."""
FRAME_HEIGHT = 0.2
"""The tallest button or field, as a share of the picture's short side."""
ICON_SIDES = range(9, 50)
ICON_CONTRAST = 22
ICON_NEIGHBOURHOOD = 31
STROKE_WIDTH = 0.2
"""How far from a diagonal the ink of a cross lies, as a share of its side."""
MIN_INK_ON_DIAGONALS = 0.93
MIN_DIAGONALS_INKED = 0.85
MAX_INK = 0.62
MAX_CLUTTER = 0.12
"""The share of ink around an icon beyond which it is a letter of a word or part of a photograph."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Icon:
    box: Box
    is_cross: bool
    is_empty_box: bool


class Pixels:
    def __init__(self, picture: Picture) -> None:
        self._scale = SHORT_SIDE / min(picture.size)
        size = (round(picture.size.width * self._scale), round(picture.size.height * self._scale))
        self._colours = np.array(picture.image(size).resize(size, reducing_gap=1))
        self._bounds = Box(0, 0, *size)

    def brightness(self, box: Box) -> int:
        """Of its lightest part, from 0 to 255. Nothing behind a dialog's scrim is bright."""
        patch = self._patch(self._inward(box))
        return int(np.percentile(patch.max(axis=2), 98)) if patch.size else 0

    def colourfulness(self, box: Box) -> int:
        patch = self._patch(self._inward(box))
        return int(np.median(np.ptp(patch, axis=2))) if patch.size else 0

    def frame(self, text: Box) -> Box | None:
        """The button or field that a line of text is written on, filled or outlined."""
        line = self._inward(text)
        for seed in (Point(line.left - 2, line.centre.y), Point(line.right + 1, line.centre.y)):
            surface = self._surface(seed)
            if surface and surface.contains(line.centre) and surface.width >= line.width:
                return self._outward(surface)
        return None

    def surface_at(self, point: Point) -> Box | None:
        """The button or field that a point lies on."""
        surface = self._surface(Point(round(point.x * self._scale), round(point.y * self._scale)))
        return self._outward(surface) if surface else None

    @cached_property
    def icons(self) -> tuple[Icon, ...]:
        """Small marks that stand alone, light on dark or dark on light."""
        grey = cv2.cvtColor(self._colours, cv2.COLOR_RGB2GRAY)
        contrast = grey.astype(np.int16) - cv2.medianBlur(grey, ICON_NEIGHBOURHOOD)
        levels = (ICON_CONTRAST, 3 * ICON_CONTRAST)
        inks = [sign * contrast > level for level in levels for sign in (1, -1)]
        found = [icon for ink in inks for icon in self._marks(ink)]
        distinct: list[Icon] = []
        for icon in sorted(found, key=lambda icon: not icon.is_cross):
            if not any(other.box.intersection(icon.box).area for other in distinct):
                distinct.append(icon)
        return tuple(distinct)

    def _marks(self, ink: Mask) -> Iterator[Icon]:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
        for label, (left, top, width, height, area) in enumerate(stats.tolist()):
            if (
                label == 0
                or max(width, height) not in ICON_SIDES
                or min(width, height) < max(width, height) / 2
            ):
                continue
            mark = labels[top : top + height, left : left + width] == label
            margin = max(width, height) // 4 + 1
            around = ink[
                max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin
            ]
            is_cross = _is_cross(mark)
            # A ring often surrounds a cross.
            if (around.sum() - area) / around.size < MAX_CLUTTER * (2 if is_cross else 1):
                box = Box(left, top, left + width, top + height)
                yield Icon(
                    self._outward(box), is_cross, _is_empty_box(ink[top : box.bottom, left : box.right])
                )

    def _surface(self, seed: Point) -> Box | None:
        if not self._bounds.contains(seed):
            return None
        reach = round(FRAME_HEIGHT * SHORT_SIDE)
        band = Box(0, seed.y - reach, self._bounds.right, seed.y + reach).intersection(self._bounds)
        mask = np.zeros((band.height + 2, band.width + 2), np.uint8)
        *_, (left, top, width, height) = cv2.floodFill(
            self._patch(band),
            mask,
            (seed.x, seed.y - band.top),
            (0, 0, 0),
            FILL_TOLERANCE,
            FILL_TOLERANCE,
            cv2.FLOODFILL_MASK_ONLY | 4,
        )
        if not ICON_SIDES.start * 2 < height < reach:
            return None
        return Box(left, band.top + top, left + width, band.top + top + height)

    def _patch(self, box: Box) -> NDArray[np.uint8]:
        return self._colours[box.top : box.bottom, box.left : box.right]

    def _inward(self, box: Box) -> Box:
        return box.scaled(self._scale, self._scale).intersection(self._bounds)

    def _outward(self, box: Box) -> Box:
        return box.scaled(1 / self._scale, 1 / self._scale)


def _is_cross(mark: Mask) -> bool:
    height, width = mark.shape
    rows, columns = np.nonzero(mark)
    y, x = rows / (height - 1), columns / (width - 1)
    on_diagonals = np.minimum(abs(x - y), abs(x + y - 1)) <= STROKE_WIDTH
    along = np.linspace(0.1, 0.9, 9)
    down, across = np.rint(along * (height - 1)).astype(int), np.rint(along * (width - 1)).astype(int)
    inked = min(mark[down, across].mean(), mark[down, across[::-1]].mean())
    return bool(
        on_diagonals.mean() >= MIN_INK_ON_DIAGONALS
        and inked >= MIN_DIAGONALS_INKED
        and mark.mean() <= MAX_INK
    )


def _is_empty_box(ink: Mask) -> bool:
    """A square or a ring: inked at the middle of each side, and nowhere inside."""
    height, width = ink.shape
    sides = ink[:2, width // 2], ink[-2:, width // 2], ink[height // 2, :2], ink[height // 2, -2:]
    inside = ink[height // 4 : -height // 4, width // 4 : -width // 4]
    return all(side.any() for side in sides) and not inside.any()

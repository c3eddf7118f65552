"""What only the picture tells: which text is on a button, what is dimmed, and where the icons are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from aurora_tui.screen import Box, Picture, Point

SHORT_SIDE = 540
FILL_TOLERANCE = 5
"""How much neighbouring pixels of one surface may differ, which lets a gradient through."""
FAINT_TOLERANCE = 3
"""How far a flat surface may stray from its one colour, which tells pale grey from white."""
FRAME_HEIGHT = 0.3
"""The tallest button or field, as a share of the picture's short side."""
ICON_SIDES = range(9, 50)
ICON_CONTRASTS = (22, 66)
ICON_NEIGHBOURHOOD = 31
STROKE_WIDTH = 0.2
"""How far from a diagonal the ink of a cross lies, as a share of its side."""
MIN_INK_ON_DIAGONALS = 0.93
MIN_DIAGONALS_INKED = 0.85
MAX_INK = 0.62
MAX_CLUTTER = 0.12
"""The share of ink around an icon beyond which it is a letter of a word or part of a photograph."""
EDGE_CONTRAST = 4
EDGE_LENGTH = 91
DOT_SIDES = range(3, 19)
DOT_FILL = 0.65
MIN_DOTS = 3
MAX_DOT_STEP = 5
"""From one dot to the next, in dots."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Icon:
    box: Box
    is_cross: bool
    is_empty_box: bool


@dataclass(frozen=True)
class Dots:
    box: Box
    count: int
    is_tight: bool
    """Spaced like letters."""


@dataclass(frozen=True)
class Edge:
    box: Box
    is_line: bool
    """Drawn on a surface, and not the border between two."""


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
        for x in (line.left - 2, line.right + 1, line.left + 3):
            surface = self._surface(Point(x, line.centre.y))
            if surface and surface.contains(line.centre) and surface.width >= 0.9 * line.width:
                return self._outward(surface)
        return None

    def surface(self, at: Point) -> Box | None:
        """The patch of one colour around a point, if it is no taller than a button."""
        seed = Point(round(at.x * self._scale), round(at.y * self._scale))
        found = self._surface(seed) or self._surface(seed, FAINT_TOLERANCE, cv2.FLOODFILL_FIXED_RANGE)
        return self._outward(found) if found else None

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The long level ones, from the top down."""
        grey = cv2.cvtColor(self._colours, cv2.COLOR_RGB2GRAY).astype(np.int16)
        steps = grey[2:] - grey[:-2]
        run = np.ones((1, EDGE_LENGTH), np.uint8)
        lighter, darker = (
            cv2.morphologyEx((sign * steps > EDGE_CONTRAST).view(np.uint8), cv2.MORPH_OPEN, run)
            for sign in (1, -1)
        )
        # Thickened, so that both sides of a line are one edge.
        joined = cv2.dilate(np.maximum(lighter, darker), np.ones((3, 1), np.uint8))
        edges = []
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
            area = np.s_[top : top + height, left : left + width]
            box = Box(left, top + 1, left + width, top + height + 1)
            edges.append(Edge(self._outward(box), bool(lighter[area].any() and darker[area].any())))
        return tuple(sorted(edges, key=lambda edge: (edge.box.top, edge.box.left)))

    @cached_property
    def dotted_lines(self) -> tuple[Dots, ...]:
        """Rows of like dots at even steps: a hidden password, or a pager's marks. OCR seldom reads them."""
        rows: dict[tuple[int, int], list[Box]] = {}
        for kind, (_, stats) in enumerate(self._inks):
            for left, top, width, height, area in stats:
                if height in DOT_SIDES and abs(width - height) <= 1 and area >= DOT_FILL * width * height:
                    dot = Box(left, top, left + width, top + height)
                    rows.setdefault((kind, dot.centre.y // 2), []).append(dot)
        return tuple(self._line_of(dots) for dots in map(sorted, rows.values()) if _are_in_step(dots))

    @cached_property
    def icons(self) -> tuple[Icon, ...]:
        """Small marks that stand alone."""
        found = [icon for labels, stats in self._inks for icon in self._marks(labels, stats)]
        distinct: list[Icon] = []
        for icon in sorted(found, key=lambda icon: not icon.is_cross):
            if not any(other.box.intersection(icon.box).area for other in distinct):
                distinct.append(icon)
        return tuple(distinct)

    @cached_property
    def _inks(self) -> list[tuple[NDArray[np.int32], list[list[int]]]]:
        """The connected marks that are faintly or clearly lighter or darker than their surroundings."""
        grey = cv2.cvtColor(self._colours, cv2.COLOR_RGB2GRAY)
        contrast = grey.astype(np.int16) - cv2.medianBlur(grey, ICON_NEIGHBOURHOOD)
        inks = (sign * contrast > level for level in ICON_CONTRASTS for sign in (1, -1))
        components = (cv2.connectedComponentsWithStats(ink.view(np.uint8)) for ink in inks)
        return [(np.asarray(labels, np.int32), stats.tolist()) for _, labels, stats, _ in components]

    def _line_of(self, dots: list[Box]) -> Dots:
        first, second, last = dots[0], dots[1], dots[-1]
        box = Box(first.left, first.top - 2 * first.height, last.right, first.bottom + 2 * first.height)
        return Dots(self._outward(box), len(dots), second.left - first.right <= 1.5 * first.width)

    def _marks(self, labels: NDArray[np.int32], stats: list[list[int]]) -> Iterator[Icon]:
        for label, (left, top, width, height, area) in enumerate(stats[1:], start=1):
            side = max(width, height)
            if side not in ICON_SIDES or min(width, height) < side / 2:
                continue
            box, margin = Box(left, top, left + width, top + height), side // 4 + 1
            inside = labels[top : box.bottom, left : box.right]
            around = labels[
                max(top - margin, 0) : box.bottom + margin, max(left - margin, 0) : box.right + margin
            ]
            is_cross = _is_cross(inside == label)
            # A ring often surrounds a cross.
            if (np.count_nonzero(around) - area) / around.size < MAX_CLUTTER * (2 if is_cross else 1):
                yield Icon(self._outward(box), is_cross, _is_empty_box(inside > 0))

    def _surface(self, seed: Point, tolerance: int = FILL_TOLERANCE, flags: int = 0) -> Box | None:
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
            (tolerance,) * 3,
            (tolerance,) * 3,
            flags | cv2.FLOODFILL_MASK_ONLY | 4,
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


def _are_in_step(dots: list[Box]) -> bool:
    steps = [right.centre.x - left.centre.x for left, right in pairwise(dots)]
    return (
        len(dots) >= MIN_DOTS
        and max(steps) - min(steps) <= 2
        and dots[0].width < steps[0] <= MAX_DOT_STEP * dots[0].width
    )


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

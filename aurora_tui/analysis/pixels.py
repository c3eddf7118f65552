"""What only the picture tells: which text is on a button, what is dimmed, and where the icons are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aurora_tui.screen import Box, Picture, Point

SHORT_SIDE = 540
"""Each picture is scaled to this short side. The lengths below are in the pixels of that copy."""
LONGEST_SIDE = 8 * SHORT_SIDE
"""The limit of the copy's long side, so that a thin strip of a picture is not blown up."""
SHORTEST_SIDE = 3
"""The least that such a strip keeps of its short side, since an edge is sought over three rows."""
BRIGHTEST_PERCENTILE = 98
"""The percentile that counts as a patch's lightest part, which leaves out stray pixels."""
RIM = 6
"""How far outside a box its surroundings are sampled."""
FILL_TOLERANCE = 5
"""How much neighbouring pixels of one surface may differ, which lets a gradient through."""
FAINT_TOLERANCE = 3
"""How far a flat surface may stray from its one colour, which tells pale grey from white."""
LOWEST_FRAME, TALLEST_FRAME = 18, 162
"""The heights between which a surface may be a button or a field."""
FRAME_WIDTH = 0.9
"""The least width of a frame, for that of its text. OCR's boxes are a little too wide."""
ICON_SIDES = range(9, 50)
"""The lengths that an icon's longer side may have."""
ICON_CONTRASTS = (22, 66)
"""How much lighter or darker than its surroundings faint ink is, and clear ink."""
ICON_NEIGHBOURHOOD = 31
"""The side of the square whose median counts as a pixel's surroundings."""
STROKE_WIDTH = 0.2
"""How far from a diagonal the ink of a cross lies, as a share of its side."""
MIN_INK_ON_DIAGONALS = 0.93
"""The least share of a cross's ink that lies on its diagonals."""
MIN_DIAGONALS_INKED = 0.85
"""The least share of each diagonal that a cross inks."""
MAX_INK = 0.62
"""The most that a cross inks of its box. A blot inks more."""
MAX_CLUTTER, MAX_CLUTTER_OF_CROSS = 0.12, 0.24
"""The share of ink around an icon beyond which it is a letter or part of a photo. A cross may have a ring."""
EDGE_CONTRAST = 4
"""The least step in brightness across an edge."""
EDGE_LENGTH = 91
"""The least length of an edge."""
DOT_SIDES = range(3, 19)
"""The diameters that a dot may have."""
DOT_FILL = 0.65
"""The least that a dot inks of its box."""
MIN_DOTS = 3
"""The fewest dots in a row."""
MAX_DOT_STEP = 5
"""The longest step from one dot to the next, in dots."""
STEP_JITTER = 2
"""How much the steps of one row of dots may differ."""
TIGHT_GAP = 1.5
"""The widest gap between a password's dots, in dots."""

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Icon:
    """A small mark that stands alone in the picture."""

    box: Box
    is_cross: bool
    is_empty_box: bool
    """Whether it is a hollow square or ring, as an unticked box is."""


@dataclass(frozen=True)
class Dots:
    """A row of like dots at even steps."""

    box: Box
    count: int
    is_tight: bool
    """Whether they are spaced like letters."""


@dataclass(frozen=True)
class Edge:
    """A long, level change of brightness."""

    box: Box
    is_line: bool
    """Whether it is a line drawn on a surface, and not the border between two."""


class Pixels:
    """A decoded picture, and the shapes in it. All boxes and points are in the screen's pixels."""

    def __init__(self, picture: Picture) -> None:
        self._scale = min(SHORT_SIDE / min(picture.size), LONGEST_SIDE / max(picture.size))
        width, height = (max(round(side * self._scale), SHORTEST_SIDE) for side in picture.size)
        size = width, height
        self._colours = np.array(picture.image(size).resize(size, reducing_gap=1))
        self._bounds = Box(0, 0, *size)

    def brightness(self, box: Box) -> int:
        """The brightness of a box's lightest part, from 0 to 255. Nothing beneath a scrim is bright."""
        patch = self._patch(self._inward(box))
        return int(np.percentile(patch.max(axis=2), BRIGHTEST_PERCENTILE)) if patch.size else 0

    def colourfulness(self, box: Box) -> int:
        """How far from grey the usual colour in a box is, from 0 to 255."""
        patch = self._patch(self._inward(box))
        return int(np.median(np.ptp(patch, axis=2))) if patch.size else 0

    def contrast(self, box: Box) -> int:
        """How much a box's usual colour differs from that around it, from 0 to 255."""
        inner = self._inward(box)
        rim = Box(inner.left - RIM, inner.top - RIM, inner.right + RIM, inner.bottom + RIM)
        patch, outer = self._patch(inner), self._patch(rim.intersection(self._bounds))
        if not patch.size:
            return 0
        ground = np.median(np.concatenate([outer[0], outer[-1], outer[:, 0], outer[:, -1]]), axis=0)
        return int(abs(np.median(patch[::2, ::2], axis=(0, 1)) - ground).max())

    def grey(self, box: Box) -> Image.Image:
        """A part of the picture, without its colours."""
        return Image.fromarray(self._patch(self._inward(box))).convert("L")

    def frame(self, text: Box) -> Box | None:
        """The button or field that a line of text is written on, filled or outlined."""
        line = self._inward(text)
        # The surface is sought just before the text, just after it, and just inside its box.
        for x in (line.left - 2, line.right + 1, line.left + 3):
            surface = self._surface(Point(x, line.centre.y))
            if surface and surface.contains(line.centre) and surface.width >= FRAME_WIDTH * line.width:
                return self._outward(surface)
        return None

    def surface(self, at: Point) -> Box | None:
        """The patch of one colour around a point, if it is no taller than a button."""
        seed = Point(round(at.x * self._scale), round(at.y * self._scale))
        found = self._surface(seed) or self._surface(seed, FAINT_TOLERANCE, cv2.FLOODFILL_FIXED_RANGE)
        return self._outward(found) if found else None

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The long, level edges, from the top down."""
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
        """The small marks that stand alone. Of those that overlap, a cross is preferred."""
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
        """A row of dots, with a box as high as a line of text would be."""
        first, second, last = dots[0], dots[1], dots[-1]
        box = Box(first.left, first.top - 2 * first.height, last.right, first.bottom + 2 * first.height)
        return Dots(self._outward(box), len(dots), second.left - first.right <= TIGHT_GAP * first.width)

    def _marks(self, labels: NDArray[np.int32], stats: list[list[int]]) -> Iterator[Icon]:
        """The icons among the connected marks of one ink."""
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
            clutter = (np.count_nonzero(around) - area) / around.size
            if clutter < (MAX_CLUTTER_OF_CROSS if is_cross else MAX_CLUTTER):
                yield Icon(self._outward(box), is_cross, _is_empty_box(inside > 0))

    def _surface(self, seed: Point, tolerance: int = FILL_TOLERANCE, flags: int = 0) -> Box | None:
        """The box that a flood fill from a point reaches, if it is as high as a button or a field."""
        if not self._bounds.contains(seed):
            return None
        reach = TALLEST_FRAME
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
        if not LOWEST_FRAME < height < TALLEST_FRAME:
            return None
        return Box(left, band.top + top, left + width, band.top + top + height)

    def _patch(self, box: Box) -> NDArray[np.uint8]:
        return self._colours[box.top : box.bottom, box.left : box.right]

    def _inward(self, box: Box) -> Box:
        """A box of the screen, in the pixels of the scaled copy."""
        return box.scaled(self._scale, self._scale).intersection(self._bounds)

    def _outward(self, box: Box) -> Box:
        """A box of the scaled copy, in the screen's pixels."""
        return box.scaled(1 / self._scale, 1 / self._scale)


def _are_in_step(dots: list[Box]) -> bool:
    """Whether there are enough dots for a row, evenly spaced and close together."""
    steps = [right.centre.x - left.centre.x for left, right in pairwise(dots)]
    return (
        len(dots) >= MIN_DOTS
        and max(steps) - min(steps) <= STEP_JITTER
        and dots[0].width < steps[0] <= MAX_DOT_STEP * dots[0].width
    )


def _is_cross(mark: Mask) -> bool:
    """Whether a mark is two diagonal strokes and little else."""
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
    """Whether a mark is a square or a ring: inked at the middle of each side, and nowhere inside."""
    height, width = ink.shape
    sides = ink[:2, width // 2], ink[-2:, width // 2], ink[height // 2, :2], ink[height // 2, -2:]
    inside = ink[height // 4 : -height // 4, width // 4 : -width // 4]
    return all(side.any() for side in sides) and not inside.any()

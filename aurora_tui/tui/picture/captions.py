"""Half-blocks are too coarse for writing, so a screen's words are lifted off and set in real characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from PIL import Image
from rich.cells import cell_len, chop_cells, set_cell_size

from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.screen.masking import DOT
from aurora_tui.screen.roles import is_web_view
from aurora_tui.tui.text import one_line

Colour = tuple[int, int, int]

CELL = Size(8, 16)
"""The pixels to a character in the picture that words are lifted from."""
INK_CONTRAST = 40
LEGIBLE_CONTRAST = 150
FRAME_SHARE = 0.25
"""So much of a button's or field's height, at each edge, is its border and rounded corners."""
FRAME_LIMIT = 0.035
CENTRED_WITHIN = 0.02
MARGIN = 0.1
"""These three are shares of the screen's width."""
SHORTEST_CUT = 3
BUTTON_ROWS, LABEL_ROWS = 3, 2
SHADES = 16


@dataclass(frozen=True)
class Caption:
    """A line of a screen's text, with the cell where it starts and its colours."""

    row: int
    column: int
    text: str
    ink: Colour
    paper: Colour


@dataclass(frozen=True)
class _Writing:
    text: str
    box: Box
    ink: Colour
    paper: Colour
    centred: bool
    middle: int


def lift_captions(screen: Screen, image: Image.Image) -> list[Caption]:
    """Rub the words out of `image`, and return them as lines that do not overlap."""
    pixels = np.asarray(image)
    writings = [found for widget in screen.top + screen.read if (found := _find(widget, screen, pixels))]
    columns, rows = image.width // CELL.width, image.height // CELL.height
    free = np.ones((rows, columns), dtype=bool)
    captions: list[Caption] = []
    # Characters are wider than a phone's letters. Going from the right, a long line stops at its neighbour.
    for writing in sorted(writings, key=lambda writing: -writing.box.left):
        image.paste(writing.paper, _grown(writing.box))
        captions += _set(writing, free)
    return captions


def _find(widget: Widget, screen: Screen, pixels: np.ndarray) -> _Writing | None:
    """Where the widget's words are in the picture, and in which colours."""
    text = _words(widget)
    if (
        not text
        or _lends_words(widget, screen)
        or (screen.keyboard and screen.keyboard.contains(widget.box.centre))
    ):
        return None
    height, width, _ = pixels.shape
    box = widget.box.scaled(width / screen.size.width, height / screen.size.height)
    button = widget.kind.endswith("Button") and not widget.checkable
    if button or widget.editable:
        box = _grown(box, -round(min(FRAME_SHARE * box.height, FRAME_LIMIT * width)))
    box = box.intersection(Box(0, 0, width, height))
    if not box.area:
        return None
    patch = pixels[box.top : box.bottom, box.left : box.right].astype(int)
    paper = _commonest(patch.reshape(-1, 3))
    contrast = np.abs(patch - paper).max(axis=2)
    marks = contrast > INK_CONTRAST
    marks[marks.all(axis=1)] = False  # A line from edge to edge is a rule or a border.
    ys, xs = np.nonzero(marks)
    if not len(ys):
        return None
    left, top = box.left + int(xs.min()), box.top + int(ys.min())
    inked = Box(left, top, box.left + int(xs.max()) + 1, box.top + int(ys.max()) + 1)
    # Buttons and labels side by side keep their words on one row, whatever their letters' tails.
    is_low = box.height < (BUTTON_ROWS if button else LABEL_ROWS) * CELL.height
    middle = box.centre.y if is_low else inked.centre.y
    in_middle = abs(inked.centre.x - width / 2) < CENTRED_WITHIN * width and left > MARGIN * width
    centred = button or (in_middle and not widget.checkable)
    # Thin letters fade as a picture shrinks, so their colour is taken further from the paper's.
    faded = patch.reshape(-1, 3)[contrast.argmax()]
    ink = (paper + (faded - paper) * max(LEGIBLE_CONTRAST / contrast.max(), 1)).clip(0, 255)
    return _Writing(text, inked, _colour(ink), _colour(paper), centred, middle)


def _commonest(colours: np.ndarray) -> np.ndarray:
    """Not the median: in a small picture, letters blur into most of their box."""
    shades = np.ravel_multi_index(tuple((colours * SHADES // 256).T), (SHADES,) * 3)
    return np.asarray(np.median(colours[shades == np.bincount(shades).argmax()], axis=0))


def _lends_words(widget: Widget, screen: Screen) -> bool:
    """Whether its text is not drawn by itself: a web page's title, or a cell that repeats what is in it."""
    inside = screen.descendants(widget)
    return is_web_view(widget) or any(part.text and part.text in widget.text for part in inside)


def _words(widget: Widget) -> str:
    text = one_line(widget.text or widget.hint)
    if widget.password and widget.has_own_text:
        return DOT * len(text)
    return f"{'■' if widget.checked else '□'} {text}" if text and widget.checkable else text


def _set(writing: _Writing, free: np.ndarray) -> Iterator[Caption]:
    rows, columns = free.shape
    box = writing.box
    most_lines = max(round(box.height / CELL.height), 1)
    left = min(round(box.left / CELL.width), columns - 1)
    width = columns if writing.centred else columns - left
    if most_lines > 1:
        width = min(width, max(round(box.width / CELL.width) + 2, -(-cell_len(writing.text) // most_lines)))
    lines = _wrap(writing.text, width, most_lines)
    top = _top_row(writing.middle / CELL.height - len(lines) / 2, free[:, left])
    for row, line in zip(range(top, rows), lines, strict=False):
        start = round(box.centre.x / CELL.width - cell_len(line) / 2) if writing.centred else left
        start = max(min(start, columns - cell_len(line)), 0)
        taken = np.flatnonzero(~free[row, start:])
        room = int(taken[0]) if len(taken) else columns - start
        if room >= min(cell_len(line), SHORTEST_CUT):
            text = _cut(line, room)
            free[row, max(start - 1, 0) : start + cell_len(text)] = False
            yield Caption(row, start, text, writing.ink, writing.paper)


def _top_row(exact: float, free: np.ndarray) -> int:
    """The nearest, unless a line just above or below has taken it and the second nearest is free."""
    near = (min(max(row, 0), len(free) - 1) for row in (floor(exact), ceil(exact)))
    return min(near, key=lambda row: (not free[row], abs(row - exact)))


def _wrap(text: str, width: int, most_lines: int) -> list[str]:
    lines = [""]
    pieces = [piece for word in text.split() for piece in chop_cells(word, max(width, 2))]
    for word in pieces:
        joined = f"{lines[-1]} {word}".lstrip()
        if cell_len(joined) <= width or len(lines) == most_lines:
            lines[-1] = joined
        else:
            lines.append(word)
    return [_cut(line, width) for line in lines if cell_len(line)]


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else f"{set_cell_size(text, width - 1).rstrip()}…"


def _grown(box: Box, by: int = 1) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _colour(levels: np.ndarray) -> Colour:
    red, green, blue = map(int, levels)
    return red, green, blue

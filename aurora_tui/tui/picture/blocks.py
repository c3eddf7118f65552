"""A frame in half-block characters, which any colour terminal can show."""

from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from aurora_tui.screen import Size
from aurora_tui.tui.picture.captions import CELL, Caption, Colour, lift_captions
from aurora_tui.tui.picture.frame import Frame, draw_outline, paint

UPPER_HALF = "▀"


def draw_blocks(frame: Frame, cells: Size) -> list[Strip]:
    """A frame as rows of half-blocks, with the screen's words set in real characters."""
    image = paint(frame, Size(cells.width * CELL.width, cells.height * CELL.height))
    captions = [] if frame.silhouette else lift_captions(frame.screen, image)
    image = image.reduce((CELL.width, CELL.height // 2))
    draw_outline(image, frame, thickness=1)
    levels = image.tobytes()
    pixels = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
    lines = [pixels[start : start + cells.width] for start in range(0, len(pixels), cells.width)]
    rows = [_row(upper, lower) for upper, lower in zip(lines[::2], lines[1::2], strict=True)]
    for caption in captions:
        rows[caption.row] = _written_on(rows[caption.row], caption)
    return rows


def _row(upper: list[Colour], lower: list[Colour]) -> Strip:
    segments = (
        Segment((" " if top == bottom else UPPER_HALF) * len(list(run)), _style(top, bottom))
        for (top, bottom), run in groupby(zip(upper, lower, strict=True))
    )
    return Strip(segments, len(upper))


def _written_on(row: Strip, caption: Caption) -> Strip:
    words = Strip([Segment(caption.text, _style(caption.ink, caption.paper))])
    return Strip.join([row.crop(0, caption.column), words, row.crop(caption.column + cell_len(caption.text))])


@lru_cache(maxsize=4096)
def _style(ink: Colour, paper: Colour) -> Style:
    return Style.from_color(Color.from_rgb(*ink), Color.from_rgb(*paper))

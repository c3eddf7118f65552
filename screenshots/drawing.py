"""Draw a terminal's characters as a picture that looks the same in every viewer."""

import sys
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

WIDTH, HEIGHT = 12, 24
FONT_SIZE = 20
MARGIN = 16
FILLED = {"▀": (0, 4)} | {block: (7 - place, 8) for place, block in enumerate("▁▂▃▄▅▆▇█")}
"""For each block character, the eighths of its cell between which it is filled.

A font's blocks leave seams.
"""


def draw_terminal(lines: Sequence[Strip], background: str) -> Image.Image:
    """A picture of a terminal's lines, with a margin in the background colour."""
    image = Image.new(
        "RGB", (lines[0].cell_length * WIDTH + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN), background
    )
    canvas = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        left = MARGIN
        for text, style, _control in line:
            for character in text:
                _draw(canvas, character, style or Style(), left, MARGIN + row * HEIGHT)
                left += cell_len(character) * WIDTH
    return image


def _draw(canvas: ImageDraw.ImageDraw, character: str, style: Style, left: int, top: int) -> None:
    ink, paper = (colour and colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
    if style.reverse:
        ink, paper = paper, ink
    right = left + max(cell_len(character), 1) * WIDTH - 1
    canvas.rectangle((left, top, right, top + HEIGHT - 1), paper or None, width=0)
    if character in FILLED:
        start, end = (top + eighths * HEIGHT // 8 for eighths in FILLED[character])
        canvas.rectangle((left, start, right, end - 1), ink or None, width=0)
    elif not character.isspace():
        canvas.text((left, top), character, ink or None, _font(bold=bool(style.bold)))


@cache
def _font(*, bold: bool) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)
    except OSError:
        sys.exit("Install the font DejaVu Sans Mono to remake the screenshots.")

"""Measure, wrap and rasterise text and icons. Sizes are in dp, and masks in pixels."""

import json
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

Weight = Literal["regular", "medium", "bold"]

SCALE = 2
"""Pixels to one dp."""
FONTS = Path(__file__).with_name("fonts")
LINE_SPACING = 1.36
ELLIPSIS = "…"


def line_height(size: int) -> int:
    """The height of one line of text."""
    return round(size * LINE_SPACING)


@lru_cache(maxsize=8192)
def text_width(text: str, size: int, weight: Weight) -> int:
    """The width of a text on one line."""
    return int(sum(_advance(character, size, weight) for character in text)) + 1


@lru_cache(maxsize=4096)
def wrap(text: str, size: int, weight: Weight, width: int, max_lines: int | None) -> tuple[str, ...]:
    """The lines that a text breaks into at a width. If `max_lines` cuts it short, it ends in an ellipsis."""
    lines = [line for paragraph in text.split("\n") for line in _break(paragraph, size, weight, width)]
    if max_lines is None or len(lines) <= max_lines:
        return tuple(lines)
    rest = " ".join(lines[max_lines - 1 : max_lines + 1])
    room = width - text_width(ELLIPSIS, size, weight)
    return (*lines[: max_lines - 1], rest[: _fitting(rest, size, weight, room)].rstrip() + ELLIPSIS)


@lru_cache(maxsize=1024)
def text_mask(line: str, size: int, weight: Weight) -> Image.Image:
    """One line of text, drawn as a mask."""
    height = line_height(size) * SCALE
    mask = Image.new("L", ((text_width(line, size, weight) + 1) * SCALE, height))
    ImageDraw.Draw(mask).text((0, height // 2), line, fill=255, font=_roboto(size, weight), anchor="lm")
    return mask


@lru_cache(maxsize=512)
def icon_mask(name: str, pixels: int) -> Image.Image:
    """A Material icon, drawn as a square mask."""
    mask = Image.new("L", (pixels, pixels))
    ImageDraw.Draw(mask).text((0, 0), icon_character(name), fill=255, font=_font("MaterialIcons", pixels))
    return mask


def icon_character(name: str) -> str:
    """The character of a Material icon in its font. Raises `ValueError` for an unknown name."""
    names = _code_points()
    if name not in names:
        advice = "".join(f"; try {match!r}" for match in get_close_matches(name, names, n=1))
        raise ValueError(f"there is no Material icon named {name!r}{advice}")
    return chr(names[name])


def _break(paragraph: str, size: int, weight: Weight, width: int) -> list[str]:
    lines = []
    while (end := _fitting(paragraph, size, weight, width)) < len(paragraph):
        space = paragraph.rfind(" ", 1, end + 1)
        end = space if space > 0 else max(end, 1)
        lines.append(paragraph[:end])
        paragraph = paragraph[end:].lstrip(" ")
    return [*lines, paragraph] if paragraph or not lines else lines


def _fitting(text: str, size: int, weight: Weight, width: int) -> int:
    """How many of the first characters fit."""
    used = 0.0
    for count, character in enumerate(text):
        used += _advance(character, size, weight)
        if used > width:
            return count
    return len(text)


@lru_cache(maxsize=8192)
def _advance(character: str, size: int, weight: Weight) -> float:
    return _roboto(size, weight).getlength(character) / SCALE


def _roboto(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    return _font(f"Roboto-{weight.title()}", size * SCALE)


@lru_cache(maxsize=128)
def _font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every Pillow build, so text takes the same room everywhere.
    return ImageFont.truetype(FONTS / f"{name}.ttf", pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _code_points() -> dict[str, int]:
    names: dict[str, int] = json.loads((FONTS / "MaterialIcons.json").read_text(encoding="utf-8"))
    return names

"""Which part of a picture is lit, when a scrim has dimmed the rest."""

from typing import NamedTuple

from PIL import Image, ImageChops

from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Picture

LIT = 200
"""A brightness, from 0 to 255, that nothing beneath a scrim reaches."""
SAMPLE_WIDTH = 180
"""How many pixels across are enough to tell light from dim."""
TALLEST_SAMPLE = 8 * SAMPLE_WIDTH
"""The greatest height of that sample, so that a thin strip of a picture is not blown up."""
SURFACE_SHARE = 0.6
"""The least share of a surface that is lit."""


class Light(NamedTuple):
    """The lit part of a picture."""

    box: Box
    """The smallest box around it, which has no area if nothing is lit."""
    is_surface: bool
    """Whether most of the box is lit, as a pale panel is and white text on a dark page is not."""


def light_in(picture: Picture, area: Box) -> Light | None:
    """The lit part of one area of a picture, or None if the picture is damaged."""
    scale = min(SAMPLE_WIDTH / picture.size.width, TALLEST_SAMPLE / picture.size.height)
    width, height = (max(round(side * scale), 1) for side in picture.size)
    try:
        image = picture.image((width, height))
    except InputError:
        return None
    crop = area.scaled(scale, scale)
    # Averaging would grey the thin white letters of a dark theme.
    red, green, blue = image.resize((width, height), Image.Resampling.NEAREST).crop(crop).split()
    brightest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    lit = brightest.point([0] * LIT + [255] * (256 - LIT))
    if (bounds := lit.getbbox()) is None:
        return Light(Box(0, 0, 0, 0), is_surface=False)
    left, top, right, bottom = bounds
    box = Box(crop.left + left, crop.top + top, crop.left + right, crop.top + bottom)
    return Light(box.scaled(1 / scale, 1 / scale), lit.histogram()[255] > SURFACE_SHARE * box.area)

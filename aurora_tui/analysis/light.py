"""Which part of a picture is lit, when a scrim has dimmed the rest."""

from typing import NamedTuple

from PIL import Image, ImageChops

from aurora_tui.screen import Box, Picture

LIT = 200
"""Nothing beneath a scrim is this bright."""
SAMPLE_WIDTH = 180
"""How many pixels across are enough to tell light from dim."""
SURFACE_SHARE = 0.6


class Light(NamedTuple):
    """The lit part of a picture."""

    box: Box
    """The smallest box around it, which has no area if nothing is lit."""
    is_surface: bool
    """Whether most of the box is lit, as a pale panel is and white text on a dark page is not."""


def light_in(picture: Picture, area: Box) -> Light:
    """The lit part of one area of a picture."""
    scale = SAMPLE_WIDTH / picture.size.width
    size = SAMPLE_WIDTH, max(round(picture.size.height * scale), 1)
    crop = area.scaled(scale, scale)
    # Averaging would grey the thin white letters of a dark theme.
    red, green, blue = picture.image(size).resize(size, Image.Resampling.NEAREST).crop(crop).split()
    brightest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    lit = brightest.point([0] * LIT + [255] * (256 - LIT))
    if (bounds := lit.getbbox()) is None:
        return Light(Box(0, 0, 0, 0), is_surface=False)
    left, top, right, bottom = bounds
    box = Box(crop.left + left, crop.top + top, crop.left + right, crop.top + bottom)
    return Light(box.scaled(1 / scale, 1 / scale), lit.histogram()[255] > SURFACE_SHARE * box.area)

import pytest
from PIL import Image

from aurora_tui.screen import Box
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.artwork import STYLES, render
from aurora_tui.virtual.kit.layout import lay_out
from aurora_tui.virtual.kit.painter import Painter


def painted(view):
    """On black, with a margin of 20 pixels to the right and below."""
    image = Image.new("RGB", (220, 220))
    Painter(image, ui.Theme("#ff0000")).paint(lay_out(view, Box(0, 0, 100, 100), {}))
    return image


def test_a_round_view_has_the_theme_colour_and_bare_corners():
    image = painted(ui.View(width=100, height=100, background="primary", radius=ui.ROUND))
    assert (image.getpixel((100, 100)), image.getpixel((2, 2))) == ((255, 0, 0), (0, 0, 0))


def test_text_is_drawn_but_not_beyond_the_view_that_scrolls_it():
    _, _, right, bottom = painted(ui.Scroll([ui.Text("Wide words " * 40, color="white")])).getbbox()
    assert 100 < right <= 200
    assert 180 < bottom <= 200


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(120, 80), (40, 300)])
def test_a_picture_depends_on_its_seed_alone(style, size):
    first, again, other = (render.__wrapped__(ui.Art(style, seed), *size) for seed in "aab")
    assert first.size == size
    assert first == again != other

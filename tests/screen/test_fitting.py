import pytest
from PIL import Image

from aurora_tui.screen import Box, Picture, Size, Widget
from aurora_tui.screen.fitting import join
from aurora_tui.screen.readers.hierarchy import Hierarchy


def joined(window, picture, usable=None):
    hierarchy = Hierarchy((Widget(Box(*window), index=0),), "org.diary/org.diary.Main", usable=usable)
    return join(Picture.from_image(Image.new("1", picture)), hierarchy)


@pytest.mark.parametrize(
    ("window", "picture", "placed"),
    [
        pytest.param((0, 0, 1080, 1794), (540, 960), (0, 0, 540, 897), id="bar below"),
        pytest.param((0, 0, 1794, 1080), (960, 540), (0, 0, 897, 540), id="bar at the side"),
        pytest.param((176, 0, 2000, 1128), (1000, 600), (88, 0, 1000, 564), id="tablet"),
        pytest.param((0, 0, 1080, 1188), (720, 1600), (0, 0, 720, 792), id="upper half"),
        pytest.param((0, 0, 1270, 1600), (1280, 800), (0, 0, 635, 800), id="left half"),
        pytest.param((0, 0, 1080, 950), (1080, 1920), (0, 0, 1080, 950), id="wide half of a tall display"),
        pytest.param((0, 0, 2076, 2032), (1038, 1076), (0, 0, 1038, 1016), id="nearly square"),
        pytest.param((300, 0, 1380, 1920), (1080, 1920), (300, 0, 1080, 1920), id="sliding in"),
        pytest.param((0, 0, 1080, 1920), (1080, 1794), (0, 0, 1080, 1794), id="picture without the bar"),
    ],
)
def test_a_window_lands_where_the_picture_shows_it(window, picture, placed):
    assert joined(window, picture).window == placed


def test_appiums_size_places_a_dialog_that_is_alone_in_its_source():
    assert joined((100, 700, 900, 900), (540, 1140), Size(1080, 2236)).window == (50, 350, 450, 450)


@pytest.mark.parametrize(
    ("window", "picture"),
    [
        ((0, 0, 1080, 1794), (1920, 1080)),
        ((0, 0, 1080, 1794), (960, 540)),
        ((0, 0, 2274, 1080), (1080, 2400)),
    ],
)
def test_a_hierarchy_from_before_the_phone_turned_gives_no_widgets(window, picture):
    screen = joined(window, picture)
    assert (screen.widgets, screen.package) == ((), "org.diary")

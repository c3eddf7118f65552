from PIL import Image, ImageDraw

from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.tui.picture.captions import lift_captions


def test_a_web_pages_words_are_set_once_and_its_title_not_at_all():
    widgets = (
        Widget(Box(0, 0, 320, 640), "android.webkit.WebView", "The title", index=0),
        Widget(Box(0, 96, 320, 160), text="Groups", index=1, parent=0),
        Widget(Box(8, 112, 100, 128), "android.widget.TextView", "Groups", index=2, parent=1),
    )
    image = Image.new("RGB", (320, 640), "white")
    ImageDraw.Draw(image).text((10, 114), "Groups", "black")
    captions = lift_captions(Screen(Size(320, 640), widgets=widgets), image)
    assert [caption.text for caption in captions] == ["Groups"]


def test_words_that_have_faded_are_set_in_a_stronger_colour():
    widget = Widget(Box(8, 112, 100, 128), "android.widget.TextView", "Groups", index=0)
    image = Image.new("RGB", (320, 640), "white")
    ImageDraw.Draw(image).rectangle((10, 116, 40, 120), (195, 215, 235))
    (caption,) = lift_captions(Screen(Size(320, 640), widgets=(widget,)), image)
    assert (caption.ink, caption.paper) == ((105, 155, 205), (255, 255, 255))

import socket
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageFont

from aurora_tui.recognize.ocr import ScreenReader, TextLine, with_lines
from aurora_tui.recognize.ocr.lines import LENGTH_BUDGET, LineReader, length_cap
from aurora_tui.screen import Box, Picture, Point, Screen, Size, Widget
from aurora_tui.screen.files import load_screen
from aurora_tui.screen.silhouette import BLUE, GREEN, draw_silhouette

SIZE = Size(360, 640)
ROOT = Widget(Box(0, 0, *SIZE), "android.widget.FrameLayout", package="app", index=0)
TITLE = Widget(Box(0, 80, 360, 150), "android.widget.TextView", "Welcome back", index=1, parent=0)
BANNER = Widget(Box(0, 300, 360, 500), "android.widget.ImageView", index=2, parent=0)


@pytest.fixture(scope="module")
def reader():
    return ScreenReader()


def poster(paper="white", ink="black"):
    image = Image.new("RGB", SIZE, paper)
    pen = ImageDraw.Draw(image)
    pen.text((40, 100), "Welcome back", ink, ImageFont.load_default(28))
    pen.text((120, 400), "Skip offer", ink, ImageFont.load_default(20))
    return Screen(SIZE, Picture.from_image(image))


def texts(screen):
    return [widget.text for widget in screen.read]


@pytest.mark.parametrize("colours", [("white", "black"), ("black", "white")])
def test_a_picture_alone_is_read_from_top_to_bottom(reader, colours):
    screen = reader.read(poster(*colours))
    assert texts(screen) == ["Welcome back", "Skip offer"]
    assert screen.read[1].box.contains(Point(160, 412))
    assert screen.read[1].box.height < 45


def test_text_in_a_picture_turns_blue_and_known_text_is_not_read_again(reader):
    screen = replace(poster(), widgets=(ROOT, TITLE, BANNER))
    assert draw_silhouette(screen).getpixel((160, 412)) == GREEN
    assert texts(reader.read(screen)) == ["Skip offer"]
    assert draw_silhouette(reader.read(screen)).getpixel((160, 412)) == BLUE


@pytest.mark.parametrize(
    ("widget", "read"),
    [
        (replace(BANNER, class_name="android.webkit.WebView", text="Page title"), True),
        (replace(BANNER, description="Banner"), True),
        (replace(BANNER, class_name="android.widget.EditText"), True),
        (replace(BANNER, class_name="android.widget.EditText", password=True), False),
        (replace(BANNER, class_name="android.widget.EditText", text="hunter2"), False),
        (replace(BANNER, class_name="android.widget.Button", text="OK"), False),
        (replace(BANNER, parent=None, package="com.android.inputmethod.latin"), False),
    ],
)
def test_where_the_hierarchy_counts_as_silent(widget, read):
    line = TextLine("words", (0.2, 0.6, 0.8, 0.65), 0.9)
    assert bool(with_lines(Screen(SIZE, widgets=(ROOT, TITLE, widget)), [line]).read) == read


def test_a_hierarchy_of_the_status_bar_alone_leaves_the_rest_to_be_read(reader):
    bar = Widget(Box(0, 0, 360, 24), package="com.android.systemui", index=0)
    assert texts(reader.read(replace(poster(), widgets=(bar,)))) == ["Welcome back", "Skip offer"]


def test_a_screen_seen_before_is_not_read_again(reader, monkeypatch):
    first = reader.read(poster())
    monkeypatch.delattr(LineReader, "lines")
    assert reader.read(poster()) == first


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_a_blank_picture_of_any_shape_has_no_text(reader, size):
    picture = Picture.from_image(Image.new("RGB", size, "white"))
    assert reader.read(Screen(picture.size, picture)).read == ()


def test_text_kept_on_disk_outlives_the_reader_and_damage_is_mended(monkeypatch, tmp_path):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path))
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR used the network"))
    ScreenReader(on_disk=True).read(poster())
    (kept,) = tmp_path.rglob("*.json")
    kept.write_text("[[1]]", encoding="utf-8")
    assert texts(ScreenReader(on_disk=True).read(poster())) == ["Welcome back", "Skip offer"]
    monkeypatch.delattr(LineReader, "lines")
    assert texts(ScreenReader(on_disk=True).read(poster())) == ["Welcome back", "Skip offer"]


def test_small_print_is_cut_to_the_budget_but_ordinary_screens_are_not():
    assert length_cap([25, 4, 4]) >= 25
    assert length_cap([25] * 30) == LENGTH_BUDGET / 30


def test_chinese_is_read(reader, shared):
    picture = load_screen(shared / "corpus/train/037bcc271f.webp").picture
    assert "账号异常被冻结解除办法" in " ".join(texts(reader.read(Screen(picture.size, picture))))

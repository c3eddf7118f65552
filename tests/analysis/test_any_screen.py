"""No hierarchy and no picture, however odd, stops the analysis or the explorer."""

from dataclasses import replace
from functools import cache, cached_property

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.analysis.screen import analyse
from aurora_tui.explorers.builtin.candidates import candidates_on
from aurora_tui.screen import Box, Picture, Point, Size, Widget
from aurora_tui.screen.actions import BACK, Swipe, Tap, Type
from tests.analysis.trees import APP, SIZE, WHOLE, button, line, node, screen_of, text, view, window
from tests.fake_driver import shipped_heuristics

DEPTH = 2000
KINDS = [
    *("android.view.View", "android.webkit.WebView", "android.app.Dialog", "DrawerLayout", "RecyclerView"),
    *("ListView", "TextView", "EditText", "Button", "Switch", "ImageView", "ProgressBar", "SurfaceView"),
]
FLAGS = ["clickable", "long_clickable", "scrollable", "checkable", "selected", "focused", "password"]
SIZES = [SIZE, Size(800, 400), Size(1, 1), Size(3, 2), Size(1, 3000), Size(3000, 1)]


@cache
def picture_of(size, state):
    if state == "missing":
        return None
    image = Image.new("RGB", size, "grey")
    image.paste("white", (0, size.height // 2, *size))
    picture = Picture.from_image(image)
    return replace(picture, data=picture.data[:45]) if state == "damaged" else picture


def made(kind, box, words, id, flags, children):
    return node(kind, box, *children, text=words, id=id, **dict.fromkeys(flags, True))


def nodes(children):
    return st.builds(
        made, st.sampled_from(KINDS), boxes, words, ids, st.sets(st.sampled_from(FLAGS)), children
    )


coordinates = st.integers(-50, 900)
usual_boxes = st.sampled_from([WHOLE, (0, 0, 0, 0), (0, 0, 300, 800), line(0, 30), line(200), line(400, 400)])
boxes = usual_boxes | st.tuples(coordinates, coordinates, coordinates, coordinates)
words = st.sampled_from(["", "", " ", "OK", "4 files", "Loading…", "a | b"]) | st.text(max_size=4)
ids = st.sampled_from(["", "", "card-fig", "card-pear", "row4711", "android:id/inputArea", f"{APP}:id/title"])
trees = st.recursive(nodes(st.just(())), lambda inner: nodes(st.lists(inner, max_size=4)), max_leaves=12)
packages = st.sampled_from([APP, APP, "com.android.systemui", "org.keyboard", "org.other"])
windows = st.builds(
    lambda inner, box, package: window(*inner, box=box, package=package),
    st.lists(trees, max_size=3),
    boxes,
    packages,
)
lines = st.lists(st.builds(lambda box, words: Widget(Box(*box), text=words), boxes, words), max_size=2)
points = st.builds(Point, coordinates, coordinates)
actions = (
    st.just(BACK) | st.builds(Tap, points) | st.builds(Swipe, points, points) | st.builds(Type, points, words)
)


@st.composite
def screens(draw):
    size = draw(st.just(SIZE) | st.sampled_from(SIZES))
    picture = picture_of(size, draw(st.sampled_from(["missing", "missing", "whole", "damaged"])))
    screen = screen_of(*draw(st.lists(windows, max_size=3)), size=size, picture=picture)
    return replace(screen, read=tuple(draw(lines)))


def ask_everything(before, action, screen):
    vocabulary = shipped_heuristics().current.full_vocabulary
    analysis = analyse(screen)
    for part in (analysis, analysis.layers, analysis.structure):
        for name, member in vars(type(part)).items():
            if isinstance(member, property | cached_property) and not name.startswith("_"):
                getattr(part, name)
    analysis.is_loading(vocabulary)
    assert same_page(before, screen) == same_page(screen, before)
    index = PageIndex()
    index.page_of(before)
    assert index.page_after(before, action, screen) == index.page_of(screen)
    areas = [candidate.area for candidate in candidates_on(analysis, vocabulary)]
    assert areas
    assert all(area.area for area in areas if area)


@given(screens(), actions, screens())
def test_any_two_screens_are_analysed_compared_and_explored(before, action, screen):
    ask_everything(before, action, screen)


@settings(max_examples=3)
@given(trees)
def test_so_is_a_very_deep_hierarchy(tree):
    tree = view(WHOLE, tree, button("Deep", 700))
    for _ in range(DEPTH):
        tree = view(WHOLE, tree)
    ask_everything(screen_of(), BACK, screen_of(window(tree)))


@pytest.mark.parametrize("state", ["whole", "damaged"])
@pytest.mark.parametrize("size", SIZES)
def test_so_is_a_tiny_or_damaged_picture(size, state):
    bar = window(box=(0, 0, size.width, size.height // 20), package="com.android.systemui")
    frame, picture = (0, 0, *size), picture_of(size, state)
    canvas = screen_of(window(box=frame), bar, size=size, picture=picture)
    worded = screen_of(window(text("Shop", 0), box=frame), size=size, picture=picture)
    ask_everything(worded, BACK, replace(canvas, read=(Widget(Box(*frame), text="Play"),)))
    ask_everything(canvas, BACK, worded)

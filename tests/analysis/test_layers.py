from dataclasses import replace

import pytest

from aurora_tui.analysis.layers import Layers
from aurora_tui.screen import Box, Point, Size
from tests.analysis.trees import (
    WHOLE,
    button,
    labels,
    line,
    lit,
    node,
    page,
    screen_of,
    text,
    view,
    web_view,
    window,
)

SHOP = text("Shop", 40), button("Basket", 200), button("Pay", 600)
FIELD = node("EditText", line(120), text="tea", focused=True, clickable=True)
SYSTEM_UI = "com.android.systemui"


def reachable(screen):
    layers = Layers(screen)
    return labels(w for w in layers.shown if w.clickable and not layers.is_out_of_reach(w))


def with_drawer(box):
    panel = view(box, node("Button", (box[0], 300, box[2], 340), text="Orders", clickable=True))
    return page(node("DrawerLayout", WHOLE, view(WHOLE, *SHOP), panel))


@pytest.mark.parametrize("box", [(0, 0, 300, 800), (100, 0, 400, 800)], ids=["left", "right"])
def test_an_open_drawer_covers_its_page(box):
    layers = Layers(with_drawer(box))
    assert (layers.is_overlay, layers.drawer.box) == (True, box)
    assert reachable(layers.screen) == ["Orders"]


def test_a_closed_drawer_covers_nothing():
    layers = Layers(with_drawer((0, 0, 0, 800)))
    assert (layers.is_overlay, layers.drawer) == (False, None)
    assert reachable(layers.screen) == ["Basket", "Pay"]


@pytest.mark.parametrize("width", [0, 300])
def test_on_a_turned_phone_the_page_beside_the_navigation_bar_is_no_drawer(width):
    frame, panel = (0, 0, 750, 400), (0, 0, width, 400)
    layout = node("DrawerLayout", frame, view(frame, *SHOP), view(panel))
    drawer = Layers(screen_of(window(layout, box=frame), size=Size(800, 400))).drawer
    assert (drawer.box.width if drawer else 0) == width


def test_an_overlay_that_fills_the_left_side_is_a_drawer_whatever_its_class():
    box = (0, 0, 280, 800)
    panel = view(box, node("Button", (0, 300, 280, 340), text="Orders", clickable=True))
    assert Layers(page(view(WHOLE, *SHOP), panel, picture=lit(box))).drawer.box == box


@pytest.mark.parametrize("box", [(0, 450, 400, 800), (40, 400, 360, 620)], ids=["sheet", "modal"])
def test_a_lit_panel_in_a_dimmed_picture_covers_its_page(box):
    parts = view(WHOLE, *SHOP), view(box, node("Button", (60, 500, 340, 540), text="Share", clickable=True))
    layers = Layers(page(*parts, picture=lit(box)))
    assert (layers.is_overlay, layers.drawer) == (True, None)
    assert reachable(layers.screen) == ["Share"]
    assert reachable(page(*parts, picture=lit(WHOLE))) == ["Basket", "Pay", "Share"]


@pytest.mark.parametrize(("top", "expected"), [(300, ["Agree"]), (660, ["Basket", "Pay", "Agree"])])
def test_a_web_dialog_covers_its_page_unless_it_is_a_strip_at_the_bottom(top, expected):
    dialog = node("android.app.Dialog", line(top, 120), button("Agree", top + 20))
    assert reachable(page(web_view("Shop", *SHOP, dialog))) == expected


def pop_up(box, *words):
    left, top, right, _ = box
    tops = range(top, box[3], 40)
    entries = (
        node("TextView", (left, y, right, y + 40), text=w, clickable=True)
        for w, y in zip(words, tops, strict=False)
    )
    return window(*entries, box=box)


TOOLBAR, SUGGESTIONS = pop_up((40, 60, 340, 110), "Copy"), pop_up(line(160, 300), "teapot")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("extra", "expected"),
    [(TOOLBAR, ["Basket", "Pay", "tea", "Copy"]), (SUGGESTIONS, ["Pay", "tea", "teapot"])],
)
def test_a_selection_toolbar_or_a_list_of_suggestions_does_not_replace_the_page(extra, expected, order):
    screen = screen_of(*(window(*SHOP, FIELD), extra)[::order])
    assert not Layers(screen).is_overlay
    assert reachable(screen) == expected


def test_a_selection_toolbar_does_not_replace_a_dialog():
    dialog = window(FIELD, button("Rename", 300), box=line(100, 300))
    assert reachable(screen_of(window(*SHOP), dialog, TOOLBAR)) == ["tea", "Rename", "Copy"]


def test_a_menu_that_sticks_out_of_its_dialog_is_not_hidden_by_it():
    dialog = window(text("Sort", 100, id="android:id/alertTitle"), box=line(100, 300))
    menu = pop_up((40, 340, 300, 540), "Name", "Date", "Size")
    assert reachable(screen_of(window(*SHOP), dialog, menu)) == ["Name", "Date", "Size"]


def test_another_apps_floating_window_hides_what_is_under_it():
    terminal = window(text("$", 160), box=line(160, 200), package="com.termux")
    assert reachable(screen_of(window(*SHOP), terminal)) == ["Pay"]


def test_a_floating_window_may_hide_the_whole_of_a_dialog():
    dialog = window(button("Delete", 200), box=line(180, 100))
    screen = screen_of(dialog, window(text("$", 160), box=line(160, 200), package="com.termux"))
    assert labels(screen.top) == ["Delete"]
    assert reachable(screen) == []


def test_a_control_is_touched_beside_a_bubble():
    bubble = (170, 190, 230, 250)
    layers = Layers(screen_of(window(*SHOP), window(box=bubble, package=SYSTEM_UI)))
    basket = next(widget for widget in layers.front if widget.text == "Basket")
    point = layers.touch_point(basket)
    assert basket.box.contains(point)
    assert not Box(*bubble).contains(point)
    assert layers.clear_part(basket.box) == (0, 200, 170, 240)


@pytest.mark.parametrize("activity", ["org.example.shop/Main", ""])
def test_a_transparent_window_and_the_system_bars_do_not_hide_the_page(activity):
    bars = (window(text("9:41", top), box=line(top, 30), package=SYSTEM_UI) for top in (0, 770))
    screen = replace(screen_of(window(*SHOP), window(package="org.filter"), *bars), activity=activity)
    assert reachable(screen) == ["Basket", "Pay"]
    assert [Layers(screen).is_hidden(Point(200, y)) for y in (10, 400, 790)] == [True, False, True]

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.analysis.screen import analyse
from aurora_tui.explorers.builtin.candidates import candidates_on
from aurora_tui.explorers.builtin.gestures import action_for, random_text
from aurora_tui.explorers.builtin.model import ActionKind
from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.actions import LongPress, Swipe, Tap, Type
from tests.device.stage import APP, SIZE, button, field, label, row, window
from tests.fake_driver import FakeDriver, Slides

DRIVER = FakeDriver(Slides(Screen(SIZE)), APP)


def candidates(screen):
    return candidates_on(analyse(screen), DRIVER.vocabulary)


def moves(kind, *widgets):
    return [each for each in candidates(Screen(SIZE, widgets=widgets)) if each.kind is kind and each.widget]


def test_a_card_is_touched_beside_the_button_at_its_centre():
    card = Widget(Box(0, 0, 360, 240), text="Card", clickable=True)
    buy = button("Buy", 2)
    on_card, on_buy = moves(ActionKind.TAP, *window(card, buy))
    assert card.box.contains(on_card.area.centre)
    assert not buy.box.contains(on_card.area.centre)
    assert buy.box.contains(on_buy.area.centre)


def test_what_is_disabled_or_under_the_keyboard_is_left_alone():
    app = window(button("Open", 1), button("Disabled", 2, enabled=False), button("Covered", 10))
    keyboard = Widget(Box(0, 400, 360, 640), package="com.android.inputmethod.latin", index=len(app))
    assert [move.name for move in moves(ActionKind.TAP, *app, keyboard)] == ["Open"]


def test_the_rows_of_a_list_view_take_its_touches():
    rows = Widget(Box(0, 0, 360, 640), "android.widget.ListView", clickable=True, long_clickable=True)
    root, rows, *items = window(rows, label("One", 1), label("Two", 2))
    widgets = (root, rows, *(replace(item, parent=rows.index) for item in items))
    for kind in ActionKind.TAP, ActionKind.LONG_PRESS:
        one, two = moves(kind, *widgets)
        assert (one.name, two.name, one.family) == ("One", "Two", two.family)


def test_a_count_in_a_label_makes_no_new_move():
    (before,), (after,) = (moves(ActionKind.TAP, *window(button(f"Cart ({n})", 1))) for n in (1, 12))
    assert before.key == after.key


def test_a_fields_text_names_no_move():
    assert [move.name for move in moves(ActionKind.TYPE, *window(field("pin", 1, text="4711")))] == ["pin"]


def test_a_blank_surface_beside_a_title_is_a_canvas():
    surface = Widget(Box(0, 100, 360, 640), "android.view.SurfaceView")
    assert analyse(Screen(SIZE, widgets=window(label("Level"), surface))).canvases == [surface.box]
    menu = (label("Paused", 5), label("Resume", 6), label("Quit", 7))
    assert analyse(Screen(SIZE, widgets=window(*menu, surface))).canvases == []


def test_random_addresses_and_numbers_reach_nobody():
    assert random_text(field("app:id/user_email", 0), DRIVER.vocabulary, DRIVER.columns, Random(1)).endswith(
        "@example.com"
    )
    assert random_text(
        Widget(row(0), hint="Phone number"), DRIVER.vocabulary, DRIVER.columns, Random(1)
    ).startswith("20255501")


coordinates = st.integers(-50, 700)
widgets = st.builds(
    Widget,
    st.builds(Box, coordinates, coordinates, coordinates, coordinates),
    st.sampled_from(["android.view.View", "android.widget.EditText", "android.widget.ListView"]),
    st.sampled_from(["", "text"]),
    clickable=st.booleans(),
    long_clickable=st.booleans(),
    scrollable=st.booleans(),
)


@given(st.lists(widgets, max_size=6), st.integers())
def test_every_action_lands_on_the_display(children, seed):
    screen = Screen(SIZE, widgets=window(*children))
    for move in candidates(screen):
        match action_for(move, DRIVER, Random(seed)):
            case Tap(at) | LongPress(at) | Type(at):
                assert screen.box.contains(at)
            case Swipe(at, to):
                assert screen.box.contains(at)
                assert screen.box.contains(to)


def test_tabs_come_first_and_ways_out_last():
    tabs = (button("Feed", 9, resource_id="tab", selected=True), button("Library", 10, resource_id="tab"))
    page = (button("Navigate up", 1), button("Dark", 2, checkable=True), button("Open", 3))
    taps = sorted(moves(ActionKind.TAP, *window(*page, *tabs)), key=lambda move: -move.promise)
    assert [move.name for move in taps] == ["Library", "Open", "Dark", "Feed", "Navigate up"]


def test_a_web_page_whose_root_listens_for_clicks_is_still_waited_on():
    whole = Box(0, 0, *SIZE)
    widgets = (
        Widget(whole, "android.webkit.WebView", index=0),
        Widget(whole, resource_id="root", index=1, parent=0, clickable=True),
        Widget(Box(0, 0, 90, 20), text="One moment", index=2, parent=1),
    )
    assert ActionKind.WAIT in {move.kind for move in candidates(Screen(SIZE, widgets=widgets))}


@pytest.mark.parametrize("part", [button("Under", 3), Widget(Box(0, 0, *SIZE), "android.view.SurfaceView")])
def test_no_touch_is_offered_under_another_apps_floating_window(part):
    app = window(button("Clear", 0), part)
    floating = Widget(Box(0, 130, 360, 330), package="com.termux", index=len(app))
    found = candidates(Screen(SIZE, widgets=(*app, floating), activity=f"{APP}/Main"))
    areas = [each.area for each in found if each.kind in (ActionKind.TAP, ActionKind.LONG_PRESS)]
    assert areas
    assert not any(area.intersection(floating.box).area for area in areas)

from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from aurora_tui.screen import Box, Picture, Point, Widget, actions
from aurora_tui.screen.silhouette import BLUE, GREEN, draw_silhouette
from tests.pages import DIALOG, SIZE, button, log_in, page, text, window
from tests.screen.test_links import LINKS

BLACK = (0, 0, 0)
STATUS_BAR = {"frame": Box(0, 0, 400, 40), "package": "com.android.systemui"}
KEYBOARD = {"frame": Box(0, 500, 400, 800), "package": "com.google.android.inputmethod.latin"}
ICON = Widget(Box(0, 0, 0, 0), "android.widget.ImageView")


def under(screen, *parts, **place):
    return replace(screen, widgets=screen.widgets + window(*parts, first=len(screen.widgets), **place))


def painted(screen, colour="white"):
    return replace(screen, picture=Picture.from_image(Image.new("RGB", SIZE, colour)))


def test_the_top_window_is_the_dialog_and_not_a_bar_or_the_keyboard():
    screen = under(log_in(), button("OK"), frame=DIALOG)
    screen = under(under(screen, text("9:41"), **STATUS_BAR), button("Q"), **KEYBOARD)
    assert [widget.text for widget in screen.top] == ["", "OK"]
    assert screen.keyboard == KEYBOARD["frame"]


def test_a_launchers_taskbar_is_a_bar_even_when_the_activity_is_unknown():
    taskbar = Box(0, SIZE.height - 60, *SIZE)
    screen = under(log_in(), button("Home"), frame=taskbar, package="com.android.launcher3")
    assert replace(screen, activity="").top == log_in().top


def test_the_fingerprint_follows_content_but_not_the_status_bar():
    early, late = (under(log_in(), text(time), **STATUS_BAR) for time in ("9:41", "9:42"))
    assert early.fingerprint == late.fingerprint != log_in(email="a").fingerprint


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("panel-2541", "panel-2542", True),
        ("menu-:r1:", "menu-:r2a:", True),
        ("field-_r_1_", "field-_r_k_", True),
        ("tab-1", "tab-2", False),
        ("org.app:id/error_404", "org.app:id/error_500", False),
    ],
)
def test_the_layout_ignores_ids_that_a_framework_makes_up(first, second, same):
    layouts = {page(replace(text("Menu"), resource_id=name)).layout for name in (first, second)}
    assert (len(layouts) == 1) == same


def test_the_layout_ignores_what_rows_and_fields_hold():
    assert page(text("Milk", "row")).layout == page(text("Tea", "row"), text("Jam", "row")).layout
    assert log_in().layout == log_in(email="a").layout != log_in(text("Wrong", "error")).layout


def test_pages_without_ids_are_told_apart_by_their_titles():
    assert page(text("Inbox 3")).layout == page(text("Inbox 4")).layout != page(text("Settings")).layout


def test_a_canvas_is_known_by_its_pixels():
    assert page(ICON).opaque
    assert painted(page(ICON)).fingerprint != painted(page(ICON), "red").fingerprint
    assert painted(log_in()).fingerprint == painted(log_in(), "red").fingerprint


@pytest.mark.parametrize("form", ["JPEG", "PNG"])
def test_a_canvas_stays_the_same_when_the_status_bar_changes(form):
    def marked_at(row):
        image, encoded = Image.new("RGB", SIZE, "white"), BytesIO()
        image.paste("red", (20, row, 26, row + 4))
        image.save(encoded, form)
        screen = under(page(ICON), text("9:41"), **STATUS_BAR)
        return replace(screen, picture=Picture.from_bytes(encoded.getvalue())).fingerprint

    assert marked_at(4) == marked_at(36) != marked_at(64)


def test_the_silhouette_is_blue_for_text_green_for_the_rest_and_shows_the_top_window_only():
    screen = under(log_in(), text("Saved"), ICON, frame=DIALOG)
    silhouette = draw_silhouette(screen)
    assert [silhouette.getpixel((200, y)) for y in (20, 320, 360, 450)] == [BLACK, BLUE, GREEN, BLACK]
    assert {colour for _, colour in silhouette.getcolors()} == {BLACK, BLUE, GREEN}
    assert draw_silhouette(screen, (40, 80)).getpixel((20, 36)) == GREEN


def test_text_read_from_a_picture_joins_the_silhouette():
    screen = replace(page(), widgets=(), read=(Widget(Box(0, 0, 50, 20), text="Play"),))
    assert draw_silhouette(screen).getbbox() == (0, 0, 50, 20)


points = st.builds(Point, st.integers(), st.integers())


@given(
    st.builds(actions.Tap, points)
    | st.builds(actions.LongPress, points)
    | st.builds(actions.Swipe, points, points)
    | st.builds(actions.Type, points, st.text(), st.none() | st.text(), st.just(False))
    | st.from_type(actions.Key | actions.Rotate | actions.Launch)
    | st.builds(actions.Restart, st.text(), st.none() | LINKS)
    | st.builds(actions.Clear, st.text(), st.none() | LINKS)
)
def test_an_action_survives_its_record(action):
    assert actions.from_record(actions.as_record(action)) == action


def test_a_secret_is_recorded_by_its_column_alone():
    action = actions.Type(Point(1, 2), "s3cret", "password", secret=True)
    assert actions.as_record(action) == {"action": "type", "at": [1, 2], "column": "password"}
    assert "s3cret" not in repr(action)
    with pytest.raises(ValueError, match="not an action"):
        actions.from_record({"action": "tap"})

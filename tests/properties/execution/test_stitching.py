from dataclasses import replace

from aurora_tui.properties.execution.stitching import Viewport, shift
from aurora_tui.screen import Box
from tests.navigate.pages import page, text

BAR = dict.fromkeys(["Home", "Search", "Account", "Basket"], 10)


def view(tops):
    screen = page(*(text_at(label, top) for label, top in tops.items()))
    return Viewport(screen, screen.top[0])


def text_at(label, top):
    return replace(text(label), box=Box(0, top, 100, top + 30))


def test_rows_have_moved_though_more_labels_are_fixed():
    before, after = view(BAR | {"Milk": 700, "Tea": 800}), view(BAR | {"Milk": 200, "Tea": 300})
    assert shift(before, after, 1) == 500


def test_a_text_that_changes_in_place_is_no_scroll():
    assert shift(view(BAR | {"10:01": 700}), view(BAR | {"10:02": 700}), 1) == 0


def test_the_buttons_of_the_next_card_are_not_those_of_the_last():
    before = view({"Edit": 300, "Share": 340, "Delete": 380, "Tea": 800})
    after = view({"Tea": 200, "Edit": 600, "Share": 640, "Delete": 680})
    assert shift(before, after, 1) == 600

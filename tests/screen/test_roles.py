import pytest

from aurora_tui.screen import Box, Screen, Size, Widget
from aurora_tui.screen.roles import is_row, row_of, takes_taps, takes_touches

BOX = Box(0, 0, 100, 100)


def listed(kind, **flags):
    """A screen with a list, its one row, and the row's text."""
    widgets = (
        Widget(BOX, f"android.widget.{kind}", index=0, **flags),
        Widget(BOX, "android.widget.LinearLayout", index=1, parent=0),
        Widget(BOX, "android.widget.TextView", "Milk", index=2, parent=1),
    )
    return Screen(Size(100, 100), widgets=widgets), *widgets


@pytest.mark.parametrize("kind", ["ListView", "GridView", "ExpandableListView"])
def test_the_rows_of_an_adapter_take_its_touches(kind):
    screen, adapter, row, text = listed(kind, clickable=True, long_clickable=True)
    assert [takes_touches(each, screen) for each in (adapter, row, text)] == [False, True, False]


def test_a_row_of_a_recycler_takes_no_taps_unless_it_says_so():
    screen, _, row, text = listed("RecyclerView")
    assert is_row(row, screen)
    assert not is_row(text, screen)
    assert not takes_taps(row, screen)


def test_a_long_press_is_a_touch_and_no_tap():
    screen, frame, *_ = listed("FrameLayout", long_clickable=True)
    assert takes_touches(frame, screen)
    assert not takes_taps(frame, screen)


@pytest.mark.parametrize(
    ("kind", "is_list"), [("RecyclerView", True), ("ListView", True), ("View", True), ("ScrollView", False)]
)
def test_a_text_is_part_of_the_row_of_a_list(kind, is_list):
    screen, _, row, text = listed(kind, scrollable=True)
    assert row_of(text, screen) == (row if is_list else None)


def test_the_items_of_a_web_pages_list_take_no_taps():
    kinds = ("android.webkit.WebView", "android.widget.ListView", "android.view.View")
    widgets = tuple(Widget(BOX, kind, index=i, parent=i - 1 if i else None) for i, kind in enumerate(kinds))
    assert not takes_taps(widgets[-1], Screen(Size(100, 100), widgets=widgets))

import pytest

from aurora_tui.properties.execution.offscreen import is_beyond_reach
from aurora_tui.properties.language.parsing import parse_selector
from aurora_tui.screen import Box, Screen, Size, Widget


def screen_with(*lists):
    """Each list is its box, its class, and the id of its one row."""
    widgets = [Widget(Box(0, 0, 100, 100), index=0)]
    for box, kind, row in lists:
        place = len(widgets)
        widgets.append(Widget(Box(*box), kind, index=place, parent=0, scrollable=True))
        widgets.append(Widget(Box(*box), text="A", resource_id=row, index=place + 1, parent=place))
    return Screen(Size(100, 100), widgets=tuple(widgets))


TWO_PANES = screen_with(((0, 0, 20, 100), "ListView", "folder"), ((20, 0, 100, 100), "ListView", "mail"))
CHIPS = screen_with(((0, 0, 100, 10), "HorizontalScrollView", ""), ((0, 10, 100, 100), "ListView", ""))
GALLERY = screen_with(((0, 0, 100, 80), "HorizontalScrollView", ""))


@pytest.mark.parametrize(
    ("screen", "selector", "doubted"),
    [
        (TWO_PANES, '#folder "B"', True),
        (TWO_PANES, '#mail "B"', False),
        (CHIPS, '"B"', False),
        (GALLERY, '"B"', True),
    ],
)
def test_a_list_that_is_not_read_may_hold_what_is_missing(screen, selector, doubted):
    assert is_beyond_reach(parse_selector(selector), screen) == doubted

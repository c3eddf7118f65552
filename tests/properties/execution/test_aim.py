from aurora_tui.properties.execution.aim import touch_point
from aurora_tui.screen import Box, Screen, Size, Widget


def test_a_cell_that_repeats_its_link_is_touched_on_the_link():
    cell = Widget(Box(0, 0, 400, 40), text="Groups", index=0)
    link = Widget(Box(0, 0, 80, 40), description="Groups", clickable=True, index=1, parent=0)
    assert touch_point(cell, Screen(Size(400, 800), widgets=(cell, link))) == link.box.centre

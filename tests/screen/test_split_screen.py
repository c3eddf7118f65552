from dataclasses import replace

import pytest

from aurora_tui.screen.windows import SYSTEM_UI, halves, split_windows
from tests.analysis.trees import WHOLE, button, line, node, screen_of, view, window

UPPER, LOWER = line(0, 500), line(510, 290)
DIVIDER = window(
    view((180, 495, 220, 515), id=f"{SYSTEM_UI}:id/docked_divider_handle", clickable=True),
    box=line(485, 40),
    package=SYSTEM_UI,
)


def in_front(*windows):
    return replace(screen_of(*windows), activity="").window


def test_the_divider_parts_the_display():
    screen = screen_of(window(box=UPPER), DIVIDER)
    assert halves(split_windows(screen.widgets), screen.box) == (line(0, 505), line(505, 295))
    assert halves(split_windows(screen.widgets)[:1], screen.box) == (WHOLE,)


@pytest.mark.parametrize(("focused", "half"), [(False, UPPER), (True, LOWER)])
def test_the_half_with_the_focus_or_else_the_larger_is_in_front(focused, half):
    other = window(button("Call", 600, focused=focused), box=LOWER, package="org.dialer")
    assert in_front(window(button("Buy", 100), box=UPPER), DIVIDER, other) == half


def test_a_dialog_is_in_front_though_the_other_half_is_smaller():
    dialog = window(node("EditText", line(100)), box=line(50, 400))
    other = window(button("Call", 600), box=LOWER, package="org.dialer")
    assert in_front(window(button("Buy", 100), box=UPPER), dialog, DIVIDER, other) == line(50, 400)


def test_the_activity_decides_where_it_is_known():
    other = window(button("Call", 100, focused=True), box=UPPER, package="org.dialer")
    assert screen_of(other, DIVIDER, window(button("Buy", 600), box=LOWER)).window == LOWER


def test_a_floating_taskbar_is_not_in_front():
    box, launcher = (80, 720, 320, 780), "com.android.launcher3"
    taskbar = window(
        view(box, id=f"{launcher}:id/taskbar_container", clickable=True), box=box, package=launcher
    )
    assert in_front(window(button("Buy", 100)), taskbar) == WHOLE

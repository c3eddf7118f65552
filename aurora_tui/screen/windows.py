"""Tell the window in front from the system bars and the keyboard; dumps list them all, unordered."""

import re
from collections.abc import Sequence
from itertools import pairwise

from aurora_tui.screen.box import Box
from aurora_tui.screen.widget import Widget

Window = tuple[Widget, ...]
"""A root and its descendants, in document order."""

SYSTEM_UI = "com.android.systemui"
HOME_SCREEN = re.compile(r"launcher|\.home\b", re.IGNORECASE)
"""Its package. It also draws the taskbar of tablets, and on newer phones the navigation bar."""
KEYBOARD_PACKAGE = re.compile(r"inputmethod|keyboard|honeyboard|swiftkey|\.ime\b", re.IGNORECASE)
KEYBOARD_AREA = "android:id/inputArea"
BAR_THICKNESS = 0.2
"""A system window thinner than this share of the display is a bar, not the notification shade."""
BUBBLE_AREA = 0.02
"""A window smaller than this share of the display floats beside the app without blocking it."""


def split_windows(widgets: Sequence[Widget]) -> list[Window]:
    starts = [place for place, widget in enumerate(widgets) if widget.parent is None]
    return [tuple(widgets[start:end]) for start, end in pairwise([*starts, len(widgets)])]


def top_window(windows: Sequence[Window], display: Box, package: str) -> Window:
    candidates = [window for window in windows if not _is_bar(window, display)]
    candidates = [window for window in candidates if not _is_keyboard(window)] or candidates
    candidates = [window for window in candidates if window[0].package == package] or candidates
    candidates = [window for window in candidates if _blocks(window, display)] or candidates
    # Dialogs and menus are smaller than what they cover.
    return min(reversed(candidates), key=lambda window: window[0].box.area, default=())


def keyboard_box(windows: Sequence[Window], top: Window) -> Box | None:
    for window in windows:
        if window is not top and _is_keyboard(window):
            return next((widget for widget in window if widget.resource_id == KEYBOARD_AREA), window[0]).box
    return None


def status_bar_bottom(windows: Sequence[Window], display: Box) -> int:
    """0 if the hierarchy shows no status bar."""
    bars = (window[0].box for window in windows if _is_bar(window, display))
    return max((bar.bottom for bar in bars if bar.top == 0 and bar.width > bar.height), default=0)


def _is_bar(window: Window, display: Box) -> bool:
    root = window[0]
    thickness = min(root.box.height / display.height, root.box.width / display.width)
    spans = root.box.width >= display.width or root.box.height >= display.height
    is_taskbar = spans and bool(HOME_SCREEN.search(root.package))
    return thickness < BAR_THICKNESS and (root.package == SYSTEM_UI or is_taskbar)


def _is_keyboard(window: Window) -> bool:
    return bool(KEYBOARD_PACKAGE.search(window[0].package)) or any(
        widget.resource_id == KEYBOARD_AREA for widget in window
    )


def _blocks(window: Window, display: Box) -> bool:
    return window[0].box.area >= BUBBLE_AREA * display.area and any(
        widget.interactive or widget.label for widget in window
    )

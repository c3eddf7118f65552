"""Tell the window in front from the system bars and the keyboard; dumps list them all, unordered."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from aurora_tui.screen.box import Box
from aurora_tui.screen.widget import Widget

Window = tuple[Widget, ...]
"""A root and its descendants, in document order."""

SYSTEM_UI = "com.android.systemui"
"""The package of the status bar, the navigation bar and the notification shade."""
HOME_SCREEN = re.compile(r"launcher|\.home\b", re.IGNORECASE)
"""The package of a home screen. It also draws tablets' taskbar, and newer phones' navigation bar."""
KEYBOARD_PACKAGE = re.compile(r"inputmethod|keyboard|honeyboard|swiftkey|\.ime\b", re.IGNORECASE)
"""The package of a keyboard."""
KEYBOARD_AREA = "android:id/inputArea"
"""The id of the part of a keyboard's window that has the keys."""
TASKBAR = "taskbar_container"
"""The id of a taskbar, which on newer tablets floats and does not span the display."""
DIVIDER = f"{SYSTEM_UI}:id/docked_divider"
"""How the ids begin of the bar between the halves of a split screen."""
BAR_THICKNESS = 0.2
"""A system window thinner than this share of the display is a bar, not the notification shade."""
BUBBLE_AREA = 0.02
"""A window smaller than this share of the display floats beside the app without blocking it."""
POP_UP_AREA = 0.1
"""The most that a pop-up may cover of its page, unless a field has the focus."""
FLOATING_AREA = 0.6
"""The most that a window may cover of the page, and still leave it in use."""
DIALOG_IDS = frozenset(
    {"parentPanel", "alertTitle", "buttonPanel", "touch_outside", "design_bottom_sheet", "resolver_list"}
)
"""The ids that Android's own dialogs and Material's sheets are built of."""


def split_windows(widgets: Sequence[Widget]) -> list[Window]:
    """The windows of a hierarchy, in its order."""
    starts = [place for place, widget in enumerate(widgets) if widget.parent is None]
    return [tuple(widgets[start:end]) for start, end in pairwise([*starts, len(widgets)])]


def top_window(windows: Sequence[Window], display: Box, package: str) -> Window:
    """The widgets that the user is dealing with: a dialog's, or a page's followed by its pop-ups'."""
    candidates = [window for window in windows if not _is_bar(window, display)]
    candidates = [window for window in candidates if not _is_keyboard(window)] or candidates
    candidates = [window for window in candidates if window[0].package == package] or candidates
    candidates = [window for window in candidates if _blocks(window, display)] or candidates
    candidates = _in_one_half(candidates, halves(windows, display))
    # Dialogs and menus are smaller than what they cover.
    candidates.sort(key=lambda window: (-window[0].box.area, window[0].index))
    for place, page in enumerate(candidates):
        smaller = candidates[place + 1 :]
        if all(_is_pop_up(window, page) for window in smaller):
            larger = (window for window in candidates[:place] if _is_pop_up(window, page))
            return tuple(chain(page, *larger, *smaller))
    return ()


def halves(windows: Sequence[Window], display: Box) -> tuple[Box, ...]:
    """The two parts of a split screen, the upper or left one first. Otherwise, the whole display."""
    dividers = (
        window[0].box
        for window in windows
        if _is_bar(window, display) and any(widget.resource_id.startswith(DIVIDER) for widget in window)
    )
    if (divider := next(dividers, None)) is None:
        return (display,)
    x, y = divider.centre
    if divider.width > divider.height:
        return display._replace(bottom=y), display._replace(top=y)
    return display._replace(right=x), display._replace(left=x)


def _in_one_half(windows: list[Window], parts: Sequence[Box]) -> list[Window]:
    """The windows of the half that is in use: it has a dialog or the focus, or else is the larger."""
    if len(parts) == 1:
        return windows
    sides = ([window for window in windows if part.contains(window[0].box.centre)] for part in parts)
    return max(
        sides,
        key=lambda side: (
            len(side),
            any(widget.focused for widget in chain(*side)),
            sum(window[0].box.area for window in side),
        ),
    )


def floating_boxes(windows: Sequence[Window], top: Window, display: Box) -> tuple[Box, ...]:
    """Where bars, bubbles and other apps' small windows lie over the window in front."""
    own = {widget.index for widget in top if widget.parent is None}
    others = (window for window in windows if window[0].index not in own and not _is_keyboard(window))
    return tuple(window[0].box for window in others if top and _floats_over(window, top[0], display))


def _floats_over(window: Window, page: Widget, display: Box) -> bool:
    """Whether a window hides part of a page. A large one may lie beneath it, or let touches through."""
    root = window[0]
    overlap = root.box.intersection(page.box)
    if root.package == page.package:
        return overlap.area > 0 and root.box.area < FLOATING_AREA * page.box.area
    # Android would not list a window that lay wholly beneath the page.
    is_within = overlap == root.box != page.box and _blocks(window, display)
    return is_within or (overlap.area > 0 and root.box.area < FLOATING_AREA * display.area)


def _is_pop_up(window: Window, page: Window) -> bool:
    """Whether a window only accompanies a page, as suggestions and a text selection's toolbar do."""
    root = window[0]
    if root.package != page[0].package or any(w.editable or w.name in DIALOG_IDS for w in window):
        return False
    field = next((widget for widget in page if widget.focused and widget.editable), None)
    if field is None:
        return root.box.area < POP_UP_AREA * page[0].box.area
    # Suggestions keep clear of their field, and may fill all the room above or below it.
    return not root.box.contains(field.box.centre) or root.box.area < FLOATING_AREA * page[0].box.area


def keyboard_box(windows: Sequence[Window], top: Window) -> Box | None:
    """Where the keyboard is, or None if the hierarchy shows none."""
    for window in windows:
        if window[:1] != top[:1] and _is_keyboard(window):
            return next((widget for widget in window if widget.resource_id == KEYBOARD_AREA), window[0]).box
    return None


def status_bar_bottom(windows: Sequence[Window], display: Box) -> int:
    """Where the status bar ends, or 0 if the hierarchy shows none."""
    bars = (window[0].box for window in windows if _is_bar(window, display))
    return max((bar.bottom for bar in bars if bar.top == 0 and bar.width > bar.height), default=0)


def _is_bar(window: Window, display: Box) -> bool:
    """Whether a window is a status bar, a navigation bar or a taskbar."""
    root = window[0]
    thickness = min(root.box.height / display.height, root.box.width / display.width)
    spans = root.box.width >= display.width or root.box.height >= display.height
    is_taskbar = bool(HOME_SCREEN.search(root.package)) and (spans or any(w.name == TASKBAR for w in window))
    return thickness < BAR_THICKNESS and (root.package == SYSTEM_UI or is_taskbar)


def _is_keyboard(window: Window) -> bool:
    return bool(KEYBOARD_PACKAGE.search(window[0].package)) or any(
        widget.resource_id == KEYBOARD_AREA for widget in window
    )


def _blocks(window: Window, display: Box) -> bool:
    """Whether a window is more than a bubble, and has something to read or touch."""
    return window[0].box.area >= BUBBLE_AREA * display.area and any(
        widget.interactive or widget.label for widget in window
    )

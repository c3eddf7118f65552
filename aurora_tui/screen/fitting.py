"""Fit a hierarchy to its picture, which may be saved smaller, or have been taken after the phone turned."""

from dataclasses import replace

from aurora_tui.screen.box import Box, Size
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.readers.hierarchy import Hierarchy
from aurora_tui.screen.screen import Screen

BARS_SHARE = 0.15
"""The most that the system's bars take of the display's width or height."""


def join(picture: Picture, hierarchy: Hierarchy) -> Screen:
    """One screen, with the hierarchy's boxes moved into the picture's pixels.

    It has no widgets if the phone turned between the two, since no box would be in its place.
    """
    size = picture.size
    if is_turned(hierarchy, size):
        return Screen(size, picture, activity=hierarchy.activity)
    grid = _grid(hierarchy, size)
    display = Box(0, 0, *size)
    x, y = size.width / grid.width, size.height / grid.height
    widgets = tuple(replace(w, box=w.box.scaled(x, y).intersection(display)) for w in hierarchy.widgets)
    return Screen(size, picture, widgets, activity=hierarchy.activity)


def is_turned(hierarchy: Hierarchy, display: Size) -> bool:
    """Whether a hierarchy is of this display a quarter turn round.

    A dump's `rotation` cannot tell: a tablet's 0 may be wide, and some phones give 1 or 3 while upright.
    """
    if hierarchy.grid:
        return False
    turned = Size(display.height, display.width)
    return any(
        (box.right > display.width or box.bottom > display.height)
        and _has_shape(box, turned)
        and not _has_shape(box, display)
        for box in _frames(hierarchy)
        if box.area and box.left == box.top == 0
    )


def _has_shape(window: Box, display: Size) -> bool:
    """Whether a window could fill a display of this shape, apart from the bars."""
    less, more = sorted((window.width * display.height, window.height * display.width))
    return less >= (1 - BARS_SHARE) * more


def _frames(hierarchy: Hierarchy) -> list[Box]:
    """The boxes that the display is known to hold."""
    windows = [widget.box for widget in hierarchy.widgets if widget.parent is None]
    return [*windows, Box(0, 0, *hierarchy.usable)] if hierarchy.usable else windows


def _grid(hierarchy: Hierarchy, picture: Size) -> Size:
    """The size of the display that the boxes refer to."""
    is_wide = picture.width > picture.height
    if hierarchy.grid:
        return Size(*sorted(hierarchy.grid, reverse=is_wide))
    frames = _frames(hierarchy)
    across = max((box.right for box in frames), default=0) / picture.width
    down = max((box.bottom for box in frames), default=0) / picture.height
    # Half of a split screen overflows a smaller picture only along the picture's short side.
    is_too_large = any((box.height if is_wide else box.width) > min(picture) for box in frames)
    if not is_too_large and min(across, down) <= 1:
        return picture
    # A bar or the other half may take part of one side, but not of both.
    scale = max(across, down)
    return Size(round(picture.width * scale), round(picture.height * scale))

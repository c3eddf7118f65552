"""What a phone shows and what can be done to it."""

from aurora_tui.screen.box import Box, Point, Size
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

__all__ = ["Box", "Picture", "Point", "Screen", "Size", "Widget"]

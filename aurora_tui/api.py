"""What a property written in Python may import. Other modules are internal, but for `virtual.kit.ui`."""

from aurora_tui.errors import InputError
from aurora_tui.properties.language.python import rule
from aurora_tui.properties.language.tester import Tester
from aurora_tui.screen import Box, Picture, Point, Screen, Size, Widget
from aurora_tui.screen.files import load_screen

__all__ = [
    "Box",
    "InputError",
    "Picture",
    "Point",
    "Screen",
    "Size",
    "Tester",
    "Widget",
    "load_screen",
    "rule",
]

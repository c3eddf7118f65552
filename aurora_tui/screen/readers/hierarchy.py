"""What every hierarchy reader returns, and the limits that they share."""

from dataclasses import dataclass

from aurora_tui.errors import InputError
from aurora_tui.screen.box import Size
from aurora_tui.screen.widget import Widget

MAX_WIDGETS = 20_000
MAX_DEPTH = 200
MAX_COORDINATE = 2**31


@dataclass(frozen=True)
class Hierarchy:
    """The widgets and the activity that a hierarchy file holds."""

    widgets: tuple[Widget, ...]
    activity: str = ""
    grid: Size | None = None
    """The size that the boxes refer to, where the format fixes one."""
    usable: Size | None = None
    """The display's size less some of its bars, where the file gives it."""


def check_limits(source: str, widgets: int, depth: int) -> None:
    """Raise `InputError` if a hierarchy has too many widgets or is nested too deep."""
    if widgets > MAX_WIDGETS:
        raise InputError.at(source, f"the hierarchy has more than {MAX_WIDGETS:,} widgets")
    if depth > MAX_DEPTH:
        raise InputError.at(source, f"the hierarchy is nested more than {MAX_DEPTH} deep")

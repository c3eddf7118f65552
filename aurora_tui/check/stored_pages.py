"""The pages that a run has stored, and what a summary calls them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aurora_tui.analysis.controls import quoted
from aurora_tui.analysis.screen import analyse
from aurora_tui.errors import InputError
from aurora_tui.events import ScreenSeen
from aurora_tui.screen import Screen
from aurora_tui.screen.files import load_screen


def stored_screen(picture: Path | None, seen: ScreenSeen) -> Screen | None:
    """The screen whose picture a run stored, or None if its files are missing or damaged."""
    with suppress(InputError):
        return replace(load_screen(picture), activity=seen.activity) if picture else None
    return None


def page_name(screen: Screen | None, activity: str) -> str:
    """A page's title and activity, as far as they are known."""
    activity, title = activity.rpartition(".")[2], ""
    if screen:
        structure = analyse(screen).structure
        title = structure.document_title or (structure.title.label if structure.title else "")
    if title and activity:
        return f"{quoted(title)} ({activity})"
    return quoted(title) if title else activity

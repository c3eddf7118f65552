"""Read what a phone dumps: its hierarchy, and the activity in front."""

import re
from dataclasses import replace
from functools import lru_cache

from aurora_tui.device.android.adb import Adb
from aurora_tui.errors import InputError
from aurora_tui.screen import Widget
from aurora_tui.screen.readers.hierarchy import check_limits
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.screen.screen import full_activity

SOURCE = "the phone's hierarchy"
NOT_WIDGETS = ("?", "!", "/", "hierarchy")
REMEMBERED_NODES = 8192

ANDROID_10 = 29
"""The API level at which the focus moved from `window windows` to `window displays`."""
COMPONENT = r"([A-Za-z][\w.]*/[\w.$]+)"
SIGNS = tuple(
    re.compile(sign)
    for sign in (
        rf"mCurrentFocus=Window\{{\S+ u\d+ (?:SurfaceView - )?{COMPONENT}[ }}]",
        # Menus and some dialogs have a title of their own, and a window in transition has no focus.
        rf"mFocusedApp=.*?ActivityRecord\{{\S+ u\d+ {COMPONENT}[ }}]",
        rf"topResumedActivity=ActivityRecord\{{\S+ u\d+ {COMPONENT}[ }}]",
        rf"ResumedActivity: ?ActivityRecord\{{\S+ u\d+ {COMPONENT}[ }}]",
    )
)


def read_dump(xml: str) -> tuple[Widget, ...]:
    """The widgets that `read_uiautomator` would give. Raises `InputError` for a broken dump.

    Most nodes were in an earlier dump, so the text is split into tags, and only new ones are given to lxml.
    Over recorded runs of real apps that is five times as fast as parsing each dump whole. A dump that has not
    changed, as in every check that a screen is at rest, is read 25 times as fast.
    """
    widgets: list[Widget] = []
    parents: list[int | None] = [None]
    # XML allows no bare `<` inside a tag.
    for tag in map(str.rstrip, xml.split("<")[1:]):
        if tag.startswith("/") and len(parents) > 1:
            parents.pop()
        elif tag and not tag.startswith(NOT_WIDGETS):
            widgets.append(_placed(tag, len(widgets), parents[-1]))
            if not tag.endswith("/>"):
                parents.append(len(widgets) - 1)
                check_limits(SOURCE, len(widgets), len(parents) - 1)
    if len(parents) > 1 or (widgets and not xml.rstrip().endswith("</hierarchy>")):
        raise InputError.at(SOURCE, "the XML is cut short")
    return tuple(widgets)


@lru_cache(REMEMBERED_NODES)
def _placed(tag: str, index: int, parent: int | None) -> Widget:
    return replace(_widget(tag), index=index, parent=parent)


@lru_cache(REMEMBERED_NODES)
def _widget(tag: str) -> Widget:
    return read_uiautomator(f"<hierarchy><{tag.rstrip('/>')}/></hierarchy>", SOURCE).widgets[0]


def foreground(adb: Adb, api_level: int) -> str:
    """The activity in front, as `package/full.class.Name`, or empty if the phone does not say."""
    section = "displays" if api_level >= ANDROID_10 else "windows"
    return activity_in(adb.ask("dumpsys", "window", section)) or activity_in(
        adb.ask("dumpsys", "activity", "activities")
    )


def activity_in(dump: str) -> str:
    """The activity in front according to the output of `dumpsys`, or empty if it names none."""
    for sign in SIGNS:
        if found := sign.search(dump):
            return full_activity(found[1])
    return ""

"""The activity in front, from what dumpsys prints on Android 7 to 16."""

import re

from aurora_tui.device.adb import Adb
from aurora_tui.screen.screen import full_activity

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


def foreground(adb: Adb, api_level: int) -> str:
    """`package/full.class.Name`, or empty if the phone does not say."""
    section = "displays" if api_level >= ANDROID_10 else "windows"
    return activity_in(adb.ask("dumpsys", "window", section)) or activity_in(
        adb.ask("dumpsys", "activity", "activities")
    )


def activity_in(dump: str) -> str:
    for sign in SIGNS:
        if found := sign.search(dump):
            return full_activity(found[1])
    return ""

"""Turn on a display that has gone off."""

import re

from aurora_tui.device.adb import Adb

NOT_AWAKE = re.compile(r"mWakefulness=(?:Asleep|Dozing|Dreaming)")


def wake(adb: Adb) -> bool:
    """Whether the phone was asleep. A lock that needs a code stays locked."""
    if not NOT_AWAKE.search(adb.ask("dumpsys", "power")):
        return False
    adb.ask("input", "keyevent", "KEYCODE_WAKEUP")
    dismiss_lock_screen(adb)
    return True


def dismiss_lock_screen(adb: Adb) -> None:
    adb.ask("wm", "dismiss-keyguard")

"""Keep a run inside its app, and inside the other apps' screens that the app opens as part of its work."""

import re

from aurora_tui.device.hands import Hands
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Launch, Restart
from aurora_tui.screen.windows import HOME_SCREEN

ERRANDS = re.compile(
    r"permissioncontroller|packageinstaller/.*permission|lbe\.security|camera|documentsui"
    r"|photopicker|providers\.media|contactpicker",
    re.IGNORECASE,
)
"""The activities of permission prompts, cameras and pickers."""
BACKS_BEFORE_LAUNCH = 2


def in_flow(screen: Screen, app: str) -> bool:
    """A screen of unknown origin gets the benefit of the doubt."""
    return screen.package in (app, "") or is_errand(screen)


def is_errand(screen: Screen) -> bool:
    return bool(ERRANDS.search(screen.activity or screen.package))


def come_back(hands: Hands) -> bool:
    """Return to the app by the gentlest way that works, since Back keeps the app's state."""
    for _ in range(BACKS_BEFORE_LAUNCH):
        if _is_home(hands) or HOME_SCREEN.search(hands.screen.package):
            break
        hands.do(BACK, f"leave {hands.screen.package}")
    if not _is_home(hands):
        hands.do(Launch(hands.app), "return to the app")
    if not in_flow(hands.screen, hands.app):
        hands.do(Restart(hands.app), "the app did not come back")
    return in_flow(hands.screen, hands.app)


def _is_home(hands: Hands) -> bool:
    return hands.screen.package in (hands.app, "")

"""Keep a run inside its app, and inside the other apps' screens that the app opens as part of its work."""

import re

from aurora_tui.driver import AppDriver
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Launch, Restart
from aurora_tui.screen.windows import HOME_SCREEN

HELPER_ACTIVITIES = re.compile(
    r"permissioncontroller|packageinstaller/.*permission|lbe\.security|camera|documentsui"
    r"|photopicker|providers\.media|contactpicker",
    re.IGNORECASE,
)
"""The activities of permission prompts, cameras and pickers."""
BACKS_BEFORE_LAUNCH = 2


def in_flow(screen: Screen, app: str) -> bool:
    """A screen of unknown origin gets the benefit of the doubt."""
    return screen.package in (app, "") or is_helper_activity(screen)


def is_helper_activity(screen: Screen) -> bool:
    return bool(HELPER_ACTIVITIES.search(screen.activity or screen.package))


def come_back(driver: AppDriver) -> bool:
    """Return to the app by the gentlest way that works, since Back keeps the app's state."""
    for _ in range(BACKS_BEFORE_LAUNCH):
        if _is_home(driver) or HOME_SCREEN.search(driver.screen.package):
            break
        driver.do(BACK, f"leave {driver.screen.package}")
    if not _is_home(driver):
        driver.do(Launch(driver.app), "return to the app")
    if not in_flow(driver.screen, driver.app):
        driver.do(Restart(driver.app), "the app did not come back")
    return in_flow(driver.screen, driver.app)


def _is_home(driver: AppDriver) -> bool:
    return driver.screen.package in (driver.app, "")

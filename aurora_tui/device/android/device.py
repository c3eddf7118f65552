"""The `Device` and `AdbShell` of a phone or an emulator behind an adb server."""

import re
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import assert_never

from aurora_tui.clock import Clock
from aurora_tui.device.android.adb import Adb, PhoneProcess
from aurora_tui.device.android.apps import Apps
from aurora_tui.device.android.automation import Automation, CallError
from aurora_tui.device.android.build import read_build
from aurora_tui.device.android.display import dismiss_lock_screen, wake
from aurora_tui.device.android.link import NoReplyError
from aurora_tui.device.android.logcat import Logcat
from aurora_tui.device.android.observer import Observer
from aurora_tui.device.android.recovery import Recovery, Waiting
from aurora_tui.device.android.settings import PhoneSettings
from aurora_tui.device.android.text_entry import TextEntry
from aurora_tui.device.device import ActionError, App, AppLog, Incident, Process
from aurora_tui.errors import PhoneError
from aurora_tui.events import Build
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.actions import (
    Action,
    Clear,
    Key,
    KeyName,
    Launch,
    LongPress,
    OpenLink,
    Restart,
    Rotate,
    Swipe,
    Tap,
    Type,
    direction_of,
    link_of,
)

ANDROID_7 = 24
PROPERTY = re.compile(r"^\[(.+?)\]: \[(.*)\]", re.MULTILINE)
EMULATOR_FLAGS = ("ro.kernel.qemu", "ro.boot.qemu")
EMULATOR_BOARDS = ("goldfish", "ranchu", "vbox86", "cutf_cvm", "redroid")
KEY_CODES: dict[KeyName, int] = {"home": 3, "back": 4, "enter": 66, "delete": 67, "menu": 82}
LONG_PRESS_MILLISECONDS = 800
SWIPE_STEPS = 40
"""The steps of a stroke, each of which takes 5 ms."""
REACTION_SECONDS = 0.3
START_SECONDS = 1.0
UNREAD_INCIDENTS = 100


class AndroidDevice:
    """A phone behind adb, as both a `Device` and an `AdbShell`."""

    def __init__(self, adb: Adb, clock: Clock, waiting: Waiting | None = None) -> None:
        properties = dict(PROPERTY.findall(adb.ask("getprop")))
        api_level = _api_level(properties, adb.serial)
        self.serial = adb.serial
        self.server = adb.link.server
        self.adb = self
        self.physical = not _is_emulator(properties)
        self._adb = adb
        self._properties = properties
        self._clock = clock
        self._incidents: deque[Incident] = deque(maxlen=UNREAD_INCIDENTS)
        report = self._incidents.append
        self._recovery = Recovery(adb, clock, report, waiting)
        self._automation = Automation(adb, clock, report)
        self._observer = Observer(adb, self._automation, clock, api_level, report)
        self._text_entry = TextEntry(adb, self._automation, self._observer, clock, api_level)
        self._apps = Apps(adb, api_level)
        self._settings = PhoneSettings(adb)
        self._logcat = Logcat(adb)
        self._spawned: list[PhoneProcess] = []
        self._released = False

    def apps(self) -> list[App]:
        return self._recovery.repeat(self._apps.launchable)

    def app(self, package: str) -> App:
        return self._recovery.repeat(lambda: self._apps.find(package))

    def install(self, apk: Path) -> str:
        return self._recovery.repeat(lambda: self._apps.install(apk))

    def apk_of(self, package: str) -> Path:
        return self._recovery.repeat(lambda: self._apps.apk_of(package))

    def stop(self, package: str) -> None:
        self._recovery.repeat(lambda: self._apps.stop(package))

    def clear(self, package: str) -> None:
        self._recovery.repeat(lambda: self._apps.clear(package))

    def observe(self) -> Screen | None:
        if self._released:
            return self._recovery.repeat(self._observer.observe_pixels)
        try:
            return self._recovery.repeat(self._observer.observe)
        except NoReplyError:
            self._recovery.repeat(self._observer.give_up_on_activity)
            return None

    def screenshot(self) -> Picture:
        observer = self._observer
        return self._recovery.repeat(observer.screencap if self._released else observer.screenshot)

    def perform(self, action: Action) -> None:
        slow = isinstance(action, Launch | OpenLink | Restart | Clear | Rotate)
        self._released &= slow
        if self._wake_if_asleep() and not slow:
            raise ActionError("The display was off, so the action was not sent.")
        if slow and self._observer.saw_no_app:
            self._recovery.repeat(lambda: dismiss_lock_screen(self._adb))
        self._observer.expect_change()
        try:
            self._recovery.once(lambda: self._send(action))
        except CallError as error:
            raise ActionError(str(error)) from None
        self._clock.sleep(START_SECONDS if slow else REACTION_SECONDS)

    def build_of(self, package: str) -> Build:
        return self._recovery.repeat(lambda: read_build(self._adb, self._properties, package))

    def read_log(self, package: str) -> AppLog:
        return self._recovery.repeat(lambda: self._logcat.read(package))

    def recent_log(self, package: str) -> list[str]:
        return self._recovery.repeat(lambda: self._logcat.recent(package))

    def incidents(self) -> list[Incident]:
        return [self._incidents.popleft() for _ in range(len(self._incidents))]

    def release(self) -> None:
        self._recovery.repeat(self._automation.release)
        self._released = True

    def hold(self) -> None:
        self._released = False
        self._recovery.repeat(self._automation.hold)

    def expect_generator(self) -> None:
        self._recovery.repeat(self._settings.expect_generator)

    def shell(self, *words: str, seconds: float | None = None) -> str:
        return self._recovery.once(lambda: self._adb.run(*words, seconds=seconds))

    def spawn(self, *words: str, classpath: str = "") -> Process:
        # One whose connection was lost has been hung up, so there are never two.
        process = self._recovery.repeat(lambda: self._adb.spawn(*words, classpath=classpath))
        self._spawned = [*(earlier for earlier in self._spawned if earlier.running), process]
        return process

    def close(self) -> None:
        for process in self._spawned:
            process.stop()
        self._automation.stop()
        self._apps.close()
        with suppress(PhoneError):
            self._recovery.finish(self._settings.restore)

    def _wake_if_asleep(self) -> bool:
        """Wake the phone, and return whether it was asleep.

        Only actions call this, so that a phone beside a paused run may sleep.
        """
        woke = self._observer.saw_no_app and self._recovery.repeat(lambda: wake(self._adb))
        if woke:
            self._incidents.append(Incident("The phone was asleep, and has been woken."))
        return woke

    def _send(self, action: Action) -> None:
        match action:
            case Tap(at):
                self._automation.call("click", *at)
            case LongPress(at):
                self._automation.call("click", *at, LONG_PRESS_MILLISECONDS)
            case Swipe():
                self._swipe(action)
            case Type():
                self._text_entry.enter(action)
            case Key(name):
                self._automation.call("pressKeyCode", KEY_CODES[name])
            case Rotate(rotation):
                self._settings.turn(rotation)
            case Launch() | OpenLink() | Restart() | Clear():
                self._start(action)
            case _:
                assert_never(action)

    def _start(self, action: Launch | OpenLink | Restart | Clear) -> None:
        if isinstance(action, Restart):
            self._apps.stop(action.package)
        elif isinstance(action, Clear):
            self._apps.clear(action.package)
        if link := link_of(action):
            self._apps.open(link)
        else:
            self._apps.start(action.package)

    def _swipe(self, swipe: Swipe) -> None:
        if direction_of(swipe) in ("left", "right"):
            self._automation.call("swipe", *swipe.at, *swipe.to, SWIPE_STEPS)
        else:
            # A finger that rests before it lifts starts no fling, which would carry rows past unseen.
            self._automation.call("swipePoints", [*swipe.at, *swipe.to, *swipe.to], SWIPE_STEPS)


def _is_emulator(properties: dict[str, str]) -> bool:
    flagged = any(properties.get(flag) == "1" for flag in EMULATOR_FLAGS)
    return flagged or properties.get("ro.hardware") in EMULATOR_BOARDS


def _api_level(properties: dict[str, str], serial: str) -> int:
    level = properties.get("ro.build.version.sdk", "")
    if not level.isdecimal() or int(level) < ANDROID_7:
        raise PhoneError(f"The phone {serial} does not run Android 7 or later.")
    return int(level)

"""What the engine needs of a phone."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from aurora_tui.clock import Clock
from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import PhoneError
from aurora_tui.events import AppFailed, Build
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.actions import Action


class ActionError(PhoneError):
    """One action failed, or its reply was lost. It was not sent again, and the run can go on."""


class LinkError(ActionError):
    """The app did not open a deep link or an intent. Trying again will not help."""


class InputRefusedError(PhoneError):
    """The phone's settings forbid injected input."""

    SIGN = "INJECT_EVENTS"
    """The permission that Android's exception names."""

    def __init__(self) -> None:
        super().__init__(
            "The phone refuses injected input; turn on 'USB debugging (Security settings)' "
            "in its developer options."
        )


@dataclass(frozen=True)
class Incident:
    """Trouble that the device got over by itself, and that the tester should hear of."""

    text: str
    gap: float = 0.0
    """The seconds for which the phone was out of reach. Anything may have happened on it meanwhile."""


@dataclass(frozen=True)
class App:
    """An app that a launcher can start."""

    package: str
    activity: str
    """The activity that the launcher starts, as `package/class`."""
    system: bool
    """Whether it came with the phone."""


@dataclass(frozen=True)
class AppLog:
    """What an app has logged over some time."""

    failures: tuple[AppFailed, ...] = ()
    methods: tuple[str, ...] = ()
    """The methods that AndroLog reported, each once, in order."""


class Process(Protocol):
    """A program that we started, on the phone or on this computer."""

    @property
    def running(self) -> bool:
        """Whether it has not ended yet."""

    @property
    def died(self) -> bool:
        """Whether it ended before its work was done, without being stopped."""

    def read(self) -> list[str]:
        """The lines printed since the last call. Never waits."""

    def stop(self) -> None:
        """End it, if it has not ended."""


class AdbShell(Protocol):
    """What only a phone behind adb can do. Outside generators, `apps` and `doctor` need it."""

    @property
    def serial(self) -> str:
        """The name that adb knows the phone by."""

    @property
    def server(self) -> AdbServer:
        """The adb server that the phone is attached to."""

    def apps(self) -> list[App]:
        """The apps that can be launched, the user's own first."""

    def app(self, package: str) -> App:
        """The app with this package. Raises if it is not installed or cannot be launched."""

    def install(self, apk: Path) -> str:
        """Install or update an app, and return its package."""

    def apk_of(self, package: str) -> Path:
        """An installed app's APK on this computer. It is copied once at most, and lasts until closing."""

    def stop(self, package: str) -> None:
        """Stop an app, and keep its data."""

    def clear(self, package: str) -> None:
        """Stop an app and delete its data."""

    def expect_generator(self) -> None:
        """Note the settings that an outside generator may change, to put them back on closing."""

    def release(self) -> None:
        """Let go of UiAutomation, so that another tool can have it."""

    def hold(self) -> None:
        """Take UiAutomation again. The first observation or touch does so by itself."""

    def shell(self, *words: str, seconds: float | None = None) -> str:
        """Run a command once, and return its output. The words are not expanded. May raise `ActionError`."""

    def spawn(self, *words: str, classpath: str = "") -> Process:
        """Start a command that goes on running."""


class Device(Protocol):
    """A phone, as a run sees it. One thread uses it at a time.

    Every call has a deadline and raises `PhoneError` when it fails. If the phone goes away, a call waits for
    it. Then a read is made again and an action is not.
    """

    @property
    def serial(self) -> str:
        """The phone's name in logs and settings."""

    @property
    def physical(self) -> bool:
        """Whether it may be someone's own phone, not an emulator."""

    @property
    def adb(self) -> AdbShell | None:
        """The phone's shell, or None if adb does not reach it."""

    def observe(self) -> Screen | None:
        """The hierarchy and activity, or None while they are empty, changing or in disagreement.

        A screen that was seen before may lack its picture, without which an `opaque` one's fingerprint means
        little. After `AdbShell.release` it has a picture and the activity, and no hierarchy.
        """

    def screenshot(self) -> Picture:
        """The picture, in the pixels of the latest observation. Black if the app protects its screen."""

    def perform(self, action: Action) -> None:
        """Send an action at most once, and give the app a moment to react. May raise `ActionError`."""

    def build_of(self, package: str) -> Build:
        """The version and hash of an installed app, with the phone's model, Android version and locale."""

    def read_log(self, package: str) -> AppLog:
        """What the app has logged since the last call, or since connecting."""

    def recent_log(self, package: str) -> list[str]:
        """The latest logcat lines of the app's own processes. They may hold secrets."""

    def incidents(self) -> list[Incident]:
        """The trouble that the device got over since the last call. The phone is not asked."""

    def close(self) -> None:
        """End what we started and restore the settings that changed. Never raises."""


class Connector(Protocol):
    """The way to one phone."""

    def connect(self, clock: Clock, waiting: Callable[[float], None] | None = None) -> Device:
        """Connect. While the phone is out of reach, `waiting` is called with the seconds so far."""

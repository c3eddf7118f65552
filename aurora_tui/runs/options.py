"""What to run on, and how."""

import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from aurora_tui.device.android.server import AdbPhone
from aurora_tui.errors import InputError

if TYPE_CHECKING:
    from aurora_tui.device.device import Connector, Device


class Host(Protocol):
    """The server of a virtual phone, which knows more of its troubles than adb can tell."""

    def notices(self) -> list[str]:
        """What the tester should hear of, since the last call."""

    def revive(self) -> None:
        """Try once to bring back a phone that is out of reach. Raises once there is no hope."""


@dataclass(frozen=True)
class Target:
    """The phone and the app that a run is for."""

    phone: "Connector"
    app: str | None = None
    apk: Path | None = None
    """A file to install first, in place of naming the app."""
    methods: int | None = None
    """How many methods the app has, if that is known."""
    disposable: bool = False
    """Whether the app's data and accounts are nobody's, so that clearing and logging in are harmless."""
    url: str = ""
    """The address, if the app is a web page. Its data on the phone then lasts only for the run."""
    host: Host | None = None
    may_declare_links: bool = False
    """Whether the app's manifest may have deep links, and so is worth fetching."""

    @property
    def adb_phone(self) -> AdbPhone:
        """The phone, for a command that needs adb. Raises if adb does not reach it."""
        if not isinstance(self.phone, AdbPhone):
            raise InputError("This command needs a phone that adb reaches.")
        return self.phone

    @property
    def keeps_data(self) -> bool:
        """Whether clearing the app's data would lose something."""
        return not (self.disposable or self.url)

    def may_clear(self, consent: bool | None) -> bool:
        """Whether the app's data may be deleted, given the tester's answer if there is one."""
        return not self.keeps_data if consent is None else consent

    def reason_for_care(self, serial: str) -> str:
        """Why a run needs consent, if the phone is physical."""
        return f"{self.url} is not on this computer" if self.url else f"{serial} is a physical phone"

    def package_on(self, device: "Device") -> str:
        """The app's package. Raises if the app is neither installed nor in a file."""
        if self.apk:
            from aurora_tui.device.apk import package_of

            return package_of(self.apk)
        if not self.app:
            raise InputError("Name the app with --app PACKAGE or --apk FILE; `aurora-tui apps` lists them.")
        return device.adb.app(self.app).package if device.adb else self.app

    def install_on(self, device: "Device") -> str:
        """Install the app if it is in a file, and return its package."""
        if not self.apk:
            return self.package_on(device)
        if not device.adb:
            raise InputError(f"{self.apk} cannot be installed: this device has no adb. Leave out --apk.")
        return device.adb.install(self.apk)


@dataclass(frozen=True)
class RunOptions:
    """The seed, the budget and the other choices for one run."""

    seed: int = 0
    actions: int | None = None
    minutes: float | None = None
    explorer: str = "builtin"
    navigator: str = "aurora"
    navigator_after: float = 0
    """The minutes for which the explorer runs alone."""
    persona: str = ""
    coverage_file: Path | None = None
    """A JaCoCo report or AndroLog output that some other program keeps up to date."""
    test_phone: bool = False
    """Whether the tester has said that a physical phone is nobody's own."""
    shrink_minutes: float = 30
    """The time allowed for confirming and shrinking each bug."""
    earlier_logins: int = 0
    """The log-ins of other runs with this account, which count towards `max_logins` too."""
    resume: Path | None = None
    """The folder of a run to go on with."""
    baseline: tuple[Path, ...] = ()
    """The folders of the earlier runs to compare with: one for each phone that they had."""

    def is_personal(self, device: "Device") -> bool:
        """Whether a device may be someone's own, for all that the tester has said."""
        return device.physical and not self.test_phone


def actions_from(text: str) -> int:
    """The budget of actions that a tester has typed. Raises `InputError` if it is none."""
    with suppress(ValueError):
        if (actions := int(text)) > 0:
            return actions
    raise InputError(f"Actions must be a whole number from 1, not {text}.")


def minutes_from(text: str) -> float:
    """The budget of minutes that a tester has typed. Raises `InputError` if it is none."""
    with suppress(ValueError):
        if 0 < (minutes := float(text)) * 60 < math.inf:
            return minutes
    raise InputError(f"Minutes must be a number above 0, not {text}.")

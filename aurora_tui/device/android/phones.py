"""Find phones and connect to one."""

import os
from dataclasses import dataclass

import adbutils

from aurora_tui.clock import Clock
from aurora_tui.device.android.adb import Adb, unusable
from aurora_tui.device.android.device import AndroidDevice
from aurora_tui.device.android.link import (
    CALL_SECONDS,
    Link,
    NoReplyError,
    NoServerError,
    RefusedError,
    retried,
    start_if_usual,
)
from aurora_tui.device.android.recovery import Waiting
from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import PhoneError

READY = "device"


@dataclass(frozen=True)
class Phone:
    """A phone as adb lists it."""

    serial: str
    model: str
    state: str
    """adb's word for its state, such as `device`, `unauthorized` or `offline`."""

    @property
    def ready(self) -> bool:
        """Whether it can be used."""
        return self.state == READY


def list_phones(server: AdbServer) -> list[Phone]:
    """The phones that a server knows. Like adb itself, this starts the usual server if it is not running."""
    try:
        return _listed(server)
    except NoServerError:
        start_if_usual(server)
    return _listed(server)


def connect(
    server: AdbServer,
    serial: str | None,
    clock: Clock,
    patience: float = CALL_SECONDS,
    waiting: Waiting | None = None,
) -> AndroidDevice:
    """Connect to the phone named, or else the one in ANDROID_SERIAL, or else the only one."""
    phone = _chosen(list_phones(server), serial or os.environ.get("ANDROID_SERIAL"))
    if not phone.ready:
        raise unusable(phone.serial, phone.state)
    return AndroidDevice(Adb(Link(server, patience), phone.serial), clock, waiting)


def _chosen(phones: list[Phone], serial: str | None) -> Phone:
    if not phones:
        raise PhoneError("No phone is connected; plug one in with USB debugging on, or start an emulator.")
    serials = ", ".join(phone.serial for phone in phones)
    if serial:
        for phone in phones:
            if phone.serial == serial:
                return phone
        raise PhoneError(f"No phone has the serial {serial}; adb lists {serials}.")
    candidates = [phone for phone in phones if phone.ready] or phones[:1]
    if len(candidates) > 1:
        raise PhoneError(f"Several phones are connected ({serials}); choose one with --serial.")
    return candidates[0]


def _listed(server: AdbServer) -> list[Phone]:
    def ask() -> list[adbutils.AdbDeviceInfo]:
        with Link(server).call("the request for phones") as client:
            return list(client.list(extended=True))

    try:
        return [_phone(info) for info in retried(ask)]
    except (NoReplyError, RefusedError):
        raise PhoneError(f"What listens at {server} does not answer as an adb server.") from None


def _phone(info: adbutils.AdbDeviceInfo) -> Phone:
    # adbutils splits the one state that has a space in it.
    state = "no permissions" if info.state == "no" else info.state
    return Phone(info.serial, info.tags.get("model", "").replace("_", " "), state)

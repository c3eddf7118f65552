"""What there is to run on. Everything here blocks, and loads adb's libraries only when it is called."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial

from aurora_tui.clock import Clock, RealClock
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.errors import InputError
from aurora_tui.launch.request import OpenTarget
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import Target


@dataclass(frozen=True)
class PhoneOffer:
    """A phone in the picker's list."""

    serial: str
    model: str
    state: str
    trouble: str
    """What to do about a phone that cannot be used."""


@dataclass(frozen=True)
class AppOffer:
    """An app in the picker's list."""

    name: str
    detail: str
    open_target: OpenTarget
    package: str


Demos = Callable[[], list[AppOffer]]


def phones_on(server: AdbServer) -> list[PhoneOffer]:
    """The phones that an adb server lists, usable or not."""
    from aurora_tui.device.android.adb import unusable
    from aurora_tui.device.android.phones import list_phones

    return [
        PhoneOffer(p.serial, p.model, p.state, "" if p.ready else str(unusable(p.serial, p.state)))
        for p in list_phones(server)
    ]


def apps_on(server: AdbServer, serial: str) -> list[AppOffer]:
    """The apps on a phone."""
    from aurora_tui.device.android.phones import connect

    with closing(connect(server, serial, RealClock())) as device:
        apps = device.apps()
    return [
        AppOffer(
            app.package,
            "system" if app.system else "",
            partial(_already_open, Target(AdbPhone(server, serial), app.package)),
            app.package,
        )
        for app in apps
    ]


def page_at(typed: str) -> list[AppOffer]:
    """The web page at the first address in a text, which may also reach the others. Nothing is opened."""
    if not (addresses := typed.split()):
        return []
    choice = TargetChoice(web=addresses[0], allow_origin=addresses[1:])
    try:
        site = choice.site
    except InputError as error:
        raise InputError(
            str(error).replace("--web", "A page").replace("--allow-origin", "An origin")
        ) from None
    return [AppOffer(site.public_url, "", choice.open, site.package)] if site else []


def _already_open(target: Target, _clock: Clock, _seed: int) -> AbstractContextManager[Target]:
    return nullcontext(target)

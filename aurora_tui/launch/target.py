"""What the tester chose to run on: a phone, a demo app, a web page or a recorded trace."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from aurora_tui.clock import Clock, RealClock, VirtualClock
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.errors import InputError, RunError
from aurora_tui.runs.options import Target
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.check.bug import Bug
    from aurora_tui.virtual.browser.site import Site
    from aurora_tui.virtual.handset import Handset

FIRST_DEMO = "shop"
APP_FLAGS = ("app", "apk", "demo", "replay", "web")
"""The flags that name the app, of which only one may be given."""


@dataclass(frozen=True)
class TargetChoice:
    """The values of the flags that say what to run on. Raises `InputError` if they conflict."""

    serial: str | None = None
    app: str | None = None
    apk: Path | None = None
    demo: str | None = None
    replay: Path | None = None
    adb_server: str | None = None
    bugs: str | None = None
    more_serials: tuple[str, ...] = ()
    web: str | None = None
    allow_origin: Sequence[str] = ()
    awkward: bool = False

    def __post_init__(self) -> None:
        rivals = {f"--{name}": getattr(self, name) for name in APP_FLAGS}
        if self.virtual or self.web:
            rivals |= {"--serial": self.serial, "--adb-server": self.adb_server}
        given = [flag for flag, value in rivals.items() if value]
        if len(given) > 1:
            raise InputError(f"{given[0]} and {given[1]} cannot be used together.")

    def per_phone(self) -> list[Self]:
        """A choice for each of the serials."""
        return [replace(self, serial=serial, more_serials=()) for serial in (self.serial, *self.more_serials)]

    @property
    def virtual(self) -> bool:
        """Whether the app is simulated too, so that it has no server and can run on a virtual clock."""
        return bool(self.demo or self.replay)

    def new_clock(self) -> Clock:
        """The clock for a run that nobody watches."""
        return VirtualClock() if self.virtual else RealClock()

    @property
    def site(self) -> "Site | None":
        """The web page, if one was chosen."""
        if self.web is None:
            return None
        from aurora_tui.virtual.browser.site import Site

        return Site.parse(self.web, self.allow_origin)

    @property
    def names_app(self) -> bool:
        """Whether the choice says which app to test."""
        return bool(self.virtual or self.site or self.app or self.apk)

    @property
    def server(self) -> AdbServer:
        """The adb server that was named, or else the environment's."""
        return (
            AdbServer.parse(self.adb_server, "--adb-server")
            if self.adb_server
            else AdbServer.from_environment()
        )

    @contextmanager
    def open(self, clock: Clock, seed: int = 0) -> Iterator[Target]:
        """Yield the target. A virtual phone is served while the block lasts, and is awkward by `seed`."""
        if self.bugs and not self.demo:
            raise InputError("--bugs switches the seeded bugs of a demo app, so it needs --demo.")
        if self.awkward and not (self.demo or self.web):
            raise InputError("--awkward slows the virtual phone down, so it needs --demo or --web.")
        if self.more_serials:
            raise InputError("This command takes one --serial.")
        if site := self.site:
            with _open_site(site, awkward=self.awkward) as target:
                yield target
            return
        if not self.virtual:
            yield Target(AdbPhone(self.server, self.serial), self.app, self.apk, may_declare_links=True)
            return
        from aurora_tui.virtual.wire.server import serve

        handset, package, methods = self._handset(seed)
        with serve(handset, clock) as phone:
            yield Target(
                AdbPhone(AdbServer(phone.host, phone.port), phone.serial),
                package,
                methods=methods,
                disposable=True,
                may_declare_links=any(each.links for each in handset.packages()),
            )

    def for_bug(self, bug: "Bug", *, names_app: bool, names_phone: bool) -> "TargetChoice":
        """The choice on which to replay a bug: where it was found, unless the tester names another build."""
        if self.more_serials:
            raise InputError("A bug is replayed on one phone, so give one --serial.")
        # A bare --demo cannot be told from the first demo's name.
        if self.demo != FIRST_DEMO and names_app:
            return self
        if bug.url:
            return TargetChoice(
                web=self._whole_address(bug.url), allow_origin=self.allow_origin, awkward=self.awkward
            )
        if not (bug.virtual or self.demo) or names_phone:
            return replace(self, app=bug.app, apk=None, web=None)
        from aurora_tui.virtual.apps.loader import bundled_apps

        for app in bundled_apps():
            if app.package == bug.app:
                return TargetChoice(demo=app.name, bugs=self.bugs, awkward=self.awkward)
        raise InputError(f"{bug.app} is no bundled app; name it with --demo FILE or --replay DIR.")

    def _whole_address(self, stored: str) -> str:
        """A bug's address with the parameters that it leaves out, which the workspace's may hold."""
        from aurora_tui.virtual.browser.site import LEFT_OUT

        if not stored.endswith(LEFT_OUT):
            return stored
        if self.site is None or self.site.public_url != stored:
            raise InputError(f"The bug keeps only {stored} of its address; give all of it with --web.")
        return self.site.url

    def _handset(self, seed: int) -> tuple["Handset", str, int | None]:
        if self.replay:
            from aurora_tui.screen.trace import read_trace
            from aurora_tui.virtual.replay import Replay

            trace = read_trace(self.replay)
            return Replay(trace), trace.package, None
        from aurora_tui.virtual.apps.loader import load_app
        from aurora_tui.virtual.awkwardness import INSTANT, Awkwardness
        from aurora_tui.virtual.simulator.simulator import Simulator

        app = load_app(self.demo or FIRST_DEMO)
        awkward = Awkwardness(seed) if self.awkward else INSTANT
        return Simulator([app], self.bugs or "all", awkward), app.package, len(app.methods)


@contextmanager
def claim_free_phone(phones: Sequence[TargetChoice], workspace: Workspace) -> Iterator[TargetChoice]:
    """Yield the first phone that no other process of this workspace has claimed, and hold it meanwhile."""
    from filelock import FileLock, Timeout

    if phones[0].virtual:
        yield phones[0]
        return
    workspace.create()
    for phone in phones:
        place = phone.web or f"{phone.server}/{phone.serial}"
        name = hashlib.blake2b(place.encode(), digest_size=6).hexdigest()
        try:
            claim = FileLock(workspace.root / f".phone-{name}.lock").acquire(timeout=0)
        except Timeout:
            continue
        with claim:
            yield phone
        return
    raise RunError("Every phone is in use by another pytest process.")


@contextmanager
def _open_site(site: "Site", *, awkward: bool) -> Iterator[Target]:
    from aurora_tui.virtual.awkwardness import BROWSER_SLOWDOWN
    from aurora_tui.virtual.browser.chromium import find_browser

    program = find_browser()
    from aurora_tui.virtual.browser.phone import serve_site

    with serve_site(site, program, BROWSER_SLOWDOWN if awkward else 1) as served:
        phone = served.address
        yield Target(
            AdbPhone(AdbServer(phone.host, phone.port), phone.serial),
            site.package,
            disposable=site.origin.on_loopback,
            url=site.public_url,
            host=served,
        )

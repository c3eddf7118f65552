"""The flags that say what to run on: a phone, a demo app, a web page or a recorded trace."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import click

from aurora_tui.cli import completion
from aurora_tui.cli.defaults import outranked
from aurora_tui.cli.options import bundle
from aurora_tui.clock import Clock, RealClock, VirtualClock
from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import InputError
from aurora_tui.runs.options import Target

if TYPE_CHECKING:
    from aurora_tui.virtual.browser.site import Site
    from aurora_tui.virtual.handset import Handset

FIRST_DEMO = "shop"
APP_FLAGS = ("app", "apk", "demo", "replay", "web")
"""Each names the app, so they exclude each other."""


@dataclass(frozen=True)
class TargetChoice:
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

    def __post_init__(self) -> None:
        real = {"--serial": self.serial, "--adb-server": self.adb_server}
        apps = {f"--{name}": getattr(self, name) for name in APP_FLAGS}
        given = [flag for flag, value in (apps | real if self.virtual or self.web else apps).items() if value]
        if len(given) > 1:
            raise InputError(f"{given[0]} and {given[1]} cannot be used together.")

    def per_phone(self) -> list[Self]:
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
        if self.web is None:
            return None
        from aurora_tui.virtual.browser.site import Site

        return Site.parse(self.web, self.allow_origin)

    @property
    def names_app(self) -> bool:
        return bool(self.virtual or self.site or self.app or self.apk)

    @property
    def server(self) -> AdbServer:
        return (
            AdbServer.parse(self.adb_server, "--adb-server")
            if self.adb_server
            else AdbServer.from_environment()
        )

    @contextmanager
    def open(self, clock: Clock) -> Iterator[Target]:
        """Serve the virtual phone, if that was chosen, for as long as the target is in use."""
        if self.bugs and not self.demo:
            raise InputError("--bugs switches the seeded bugs of a demo app, so it needs --demo.")
        if self.more_serials:
            raise InputError("This command takes one --serial.")
        if site := self.site:
            with _open_site(site) as target:
                yield target
            return
        if not self.virtual:
            yield Target(self.server, self.serial, self.app, self.apk)
            return
        from aurora_tui.virtual.wire.server import serve

        handset, package, methods = self._handset()
        with serve(handset, clock) as phone:
            yield Target(
                AdbServer(phone.host, phone.port), phone.serial, package, methods=methods, disposable=True
            )

    def _handset(self) -> tuple["Handset", str, int | None]:
        if self.replay:
            from aurora_tui.screen.trace import read_trace
            from aurora_tui.virtual.replay import Replay

            trace = read_trace(self.replay)
            return Replay(trace), trace.package, None
        from aurora_tui.virtual.apps.loader import load_app
        from aurora_tui.virtual.simulator.simulator import Simulator

        app = load_app(self.demo or FIRST_DEMO)
        return Simulator([app], bugs=self.bugs or "all"), app.package, len(app.methods)


@contextmanager
def _open_site(site: "Site") -> Iterator[Target]:
    from aurora_tui.virtual.browser.chromium import find_browser

    program = find_browser()
    from aurora_tui.virtual.browser.phone import serve_site

    with serve_site(site, program) as served:
        phone = served.address
        yield Target(
            AdbServer(phone.host, phone.port),
            phone.serial,
            site.package,
            disposable=site.origin.on_loopback,
            url=site.public_url,
            host=served,
        )


def _chosen(**flags: Any) -> TargetChoice:
    flags = outranked(flags, APP_FLAGS)
    if flags.get("demo") or flags.get("replay") or flags.get("web"):
        flags = outranked(flags, ("demo", "replay", "web", "serial", "adb_server"))
    serial, *more = dict.fromkeys(flags.pop("serial", None) or [None])
    return TargetChoice(serial, more_serials=tuple(more), **flags)


target_options = bundle(
    "choice",
    _chosen,
    click.Option(
        ["--serial"],
        metavar="S",
        multiple=True,
        help="The phone, if adb lists several. Repeat it to use several.",
    ),
    click.Option(["--app"], metavar="PACKAGE", help="The installed app to test."),
    click.Option(
        ["--apk"], type=click.Path(path_type=Path), metavar="FILE", help="Install this app and test it."
    ),
    click.Option(["--adb-server"], metavar="HOST:PORT", help="Another machine's adb server."),
    click.Option(
        ["--demo"],
        is_flag=False,
        flag_value=FIRST_DEMO,
        metavar="[APP]",
        shell_complete=completion.demos,
        help="An app on the virtual phone: shop, notes, trips, tunes, or a Python file.",
    ),
    click.Option(["--bugs"], metavar="all|none|ID,...", help="The demo app's seeded bugs.  [default: all]"),
    click.Option(["--web"], metavar="URL", help="A web page, as a hybrid app on the browser-backed phone."),
    click.Option(
        ["--allow-origin"],
        metavar="URL",
        multiple=True,
        help="Another origin that the page may reach. Repeatable.",
    ),
    click.Option(
        ["--replay"], type=click.Path(path_type=Path), metavar="DIR", help="A recorded DroidBot trace."
    ),
)

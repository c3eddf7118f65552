"""The simulated phone with one hybrid app, whose WebView is a tab in the browser."""

from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from PIL import Image

from aurora_tui.clock import RealClock
from aurora_tui.errors import RunError
from aurora_tui.screen import Box, Point, Size, Widget
from aurora_tui.virtual.browser.activity import Main
from aurora_tui.virtual.browser.browser import Browser
from aurora_tui.virtual.browser.requests import LogLine
from aurora_tui.virtual.browser.site import Origin, Site
from aurora_tui.virtual.browser.tab import Tab
from aurora_tui.virtual.handset import Delivery
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.views import Embedded
from aurora_tui.virtual.simulator.activity import Activity
from aurora_tui.virtual.simulator.simulator import Simulator, in_dp
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.server import AdbServer, Address

SYSTEM_KEYS = ("BACK", "HOME", "APP_SWITCH")


class BrowserPhone(Simulator):
    """A simulated phone whose one app shows a web page.

    The simulator draws the bars, the keyboard, dialogs and other apps. The rest goes to the page.
    """

    def __init__(self, browser: Browser) -> None:
        site = browser.site
        links = {str(site.origin): Main}
        super().__init__([ui.App(site.origin.host, site.package, [Main], icon="public", links=links)])
        self._browser = browser
        self._shown: tuple[Activity, Main, Tab] | None = None

    def advance(self, now: float) -> None:
        super().advance(now)
        self._end_if_frozen()
        self._follow_activity()
        self._serve_requests()

    def widgets(self) -> tuple[Widget, ...]:
        self._catch_up()
        return super().widgets()

    def frame(self) -> Hashable:
        """A new key at every call, since a page may redraw itself without any event."""
        return object()

    def screenshot(self) -> Image.Image:
        self._catch_up()
        return super().screenshot()

    def tap(self, at: Point) -> None:
        if tab := self._tab_at(at):
            tab.tap(self._in_page(at))
        else:
            super().tap(at)

    def long_press(self, at: Point) -> None:
        if tab := self._tab_at(at):
            tab.long_press(self._in_page(at))
        else:
            super().long_press(at)

    def swipe(self, at: Point, to: Point, speed: float) -> None:
        if tab := self._tab_at(at):
            tab.swipe(self._in_page(at), self._in_page(to))
        else:
            super().swipe(at, to, speed)

    def key(self, name: str) -> None:
        if name == "BACK":
            # Whether Back closes the keyboard depends on where the page has put the focus.
            self._catch_up()
        if name not in SYSTEM_KEYS and (tab := self._tab_in_front()):
            tab.key(name)
        else:
            super().key(name)

    def insert_text(self, text: str) -> None:
        if tab := self._tab_in_front():
            tab.insert_text(text)
        else:
            super().insert_text(text)

    def set_text(self, text: str) -> None:
        if tab := self._tab_in_front():
            tab.set_text(text)
        else:
            super().set_text(text)

    def launch(self, package: str) -> None:
        super().launch(package)
        self._follow_activity()

    def deliver(self, package: str, delivery: Delivery) -> bool:
        """Load an address of the site in the app's one WebView, as a `singleTask` activity does."""
        site, was_open = self._browser.site, self._shown is not None
        if package != site.package:
            return super().deliver(package, delivery)
        url = delivery.link if Origin.of(delivery.link) == site.origin else site.url
        super().launch(package)
        self._follow_activity(url)
        if was_open and self._shown:
            self._shown[2].load(url)
        return not was_open

    def stop(self, package: str) -> None:
        super().stop(package)
        self._follow_activity()

    def clear(self, package: str) -> None:
        super().clear(package)
        self._follow_activity()
        if package == self._browser.site.package:
            self._browser.forget_data()

    def _end_if_frozen(self) -> None:
        """Stop the app if its page no longer answers. Android leaves that to the app."""
        if self._shown and self._shown[2].is_frozen:
            self.log.write(self._shown[0].process.pid, "E", "WebViewClient", "onRenderProcessUnresponsive")
            self._manager.stop(self._browser.site.package)

    def _follow_activity(self, url: str = "") -> None:
        """Open a tab when the app's activity starts, and close it when the activity ends."""
        if self._shown and self._shown[0] not in self._shown[0].task:
            self._serve_requests()
            (_, _, tab), self._shown = self._shown, None
            tab.close()
        top = self._manager.top
        if self._shown is None and isinstance(top.page, Main):
            top.page.tab = self._browser.open_tab(url or self._browser.site.url, *self._viewport())
            if top.page.tab is None:
                self._manager.stop(top.app.package)
            else:
                self._shown = top, top.page, top.page.tab
                self._manager.changed()

    def _serve_requests(self) -> None:
        if self._shown is None:
            return
        activity, page, tab = self._shown
        if self._tab_in_front():
            page.cancel_question()
        while not tab.requests.empty():
            request = tab.requests.get()
            if isinstance(line := request.subject, LogLine):
                self.log.write(activity.process.pid, line.priority, line.tag, line.text)
            elif activity in activity.task:
                page.serve(request, self._browser.site.origin)
                self._manager.changed()

    def _catch_up(self) -> None:
        """Read the page, again if the keyboard came or went and so changed its size."""
        self._follow_activity()
        if tab := self._tab_in_front():
            tab.resize(*self._viewport())
            self._read()
            if self._tab_in_front() and tab.resize(*self._viewport()):
                self._read()

    def _read(self) -> None:
        assert self._shown is not None
        activity, page, tab = self._shown
        before, page.reading = page.reading, tab.read()
        if page.reading.keyboard is None:
            activity.keyboard = False
        elif page.reading.keyboard_request not in (None, before.keyboard_request):
            activity.keyboard = True
        if page.reading != before:
            self._manager.changed()
        self._serve_requests()

    def _tab_in_front(self) -> Tab | None:
        """The tab, unless a dialog or another app is over it."""
        if self._shown and self._shown[0] is self._manager.top and not self._manager.top.shown:
            return self._shown[2]
        return None

    def _tab_at(self, at: Point) -> Tab | None:
        tab = self._tab_in_front()
        return tab if tab and self._web_view().contains(in_dp(at)) else None

    def _web_view(self) -> Box:
        return next(placed.box for placed in self._scene().front.views if isinstance(placed.view, Embedded))

    def _viewport(self) -> tuple[Size, bool]:
        """The WebView's size, and whether the phone is on its side."""
        box = self._web_view()
        return Size(box.width, box.height), self.display().rotation % 2 == 1

    def _in_page(self, at: Point) -> Point:
        point, box = in_dp(at), self._web_view()
        return Point(point.x - box.left, point.y - box.top)


@dataclass(frozen=True)
class ServedSite:
    """A browser-backed phone on the wire. It is offline while the browser or the app's server is down."""

    address: Address
    _phone: Phone
    _browser: Browser

    def notices(self) -> list[str]:
        """The messages for the tester that have gathered since the last call."""
        return self._browser.notices()

    def revive(self) -> None:
        """Try once to bring the phone back, with the app started anew.

        Raises `RunError` once it cannot be.
        """
        if self._phone.state == "device" or not self._browser.recover():
            return
        with self._phone.up_to_date():
            self._phone.state = "device"
            self._phone.handset.stop(self._browser.site.package)
            self._phone.handset.launch(self._browser.site.package)


@contextmanager
def serve_site(site: Site, program: str, slowdown: float = 1) -> Iterator[ServedSite]:
    """Serve a phone with `site` as its app, whose processor is `slowdown` times slower than this one.

    Nothing is asked of another machine until the app is launched.
    """
    if site.origin.on_loopback and not site.origin.answers():
        raise RunError(f"Nothing answers at {site.origin}; start the app's server first.")
    with closing(Browser(site, program, slowdown)) as browser:
        browser.start()
        # A remote site may have real users, so its phone poses as a real one, which a run treats with care.
        phone = Phone(BrowserPhone(browser), RealClock(), emulator=site.origin.on_loopback)
        browser.on_outage = lambda: setattr(phone, "state", "offline")
        with closing(AdbServer([phone])) as server:
            yield ServedSite(Address(server.host, server.port, phone.serial), phone, browser)

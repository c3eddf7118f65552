"""Use the browser-backed phone through the engine's own device, and so over the wire."""

import time
from contextlib import closing, contextmanager

from aurora_tui.clock import RealClock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.android.server import AdbServer
from aurora_tui.properties.language.parsing import parse_selector
from aurora_tui.screen.actions import Clear, Tap, Type
from aurora_tui.virtual.browser.phone import serve_site
from aurora_tui.virtual.browser.site import Site
from tests.websites import browser_or_skip

APP = "web.localhost"
PATIENCE_SECONDS = 30


class HastyClock(RealClock):
    """The tests wait for what they expect, so the device need not wait for anything."""

    def sleep(self, seconds):
        super().sleep(min(seconds, 0.1))


def eventually(find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class User:
    def __init__(self, server, served, device):
        self.server, self.served, self.device = server, served, device

    def open(self, html, **other_pages):
        # The last page's news is dropped before the launch, since the next page's may come at once.
        self.device.stop(APP)
        self.device.read_log(APP)
        self.served.notices()
        self.server.pages = {"/": f"<!doctype html>{html}"} | {f"/{k}": v for k, v in other_pages.items()}
        self.device.perform(Clear(APP))

    @property
    def screen(self):
        return eventually(self.device.observe)

    def find(self, selector):
        return parse_selector(selector).find(self.screen)

    def sees(self, selector):
        return eventually(lambda: self.find(selector))[0]

    def tap(self, selector):
        self.device.perform(Tap(self.sees(selector).box.centre))

    def type(self, selector, text):
        self.device.perform(Type(self.sees(selector).box.centre, text))

    def failures(self):
        return eventually(lambda: self.device.read_log(APP).failures)


@contextmanager
def user_of(server, *other_origins):
    with serve_site(Site.parse(server.origin, other_origins), browser_or_skip()) as served:
        phone = served.address
        adb = AdbServer(phone.host, phone.port)
        with closing(connect(adb, phone.serial, HastyClock(), waiting=lambda _: served.revive())) as device:
            yield User(server, served, device)

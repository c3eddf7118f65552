"""A browser that crashes, and a server that goes."""

import psutil
import pytest

from aurora_tui.errors import RunError
from aurora_tui.virtual.browser import browser
from tests.virtual.browser.user import eventually, user_of
from tests.websites import Website, website

PAGES = {"/": "<a href=/next>Next</a>", "/next": "Second"}


def started_since(earlier):
    children = set(psutil.Process().children(recursive=True)) - earlier
    return [process for process in children if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("victim", ["--type=renderer", "--remote-debugging-pipe", "run-driver"])
def test_a_crash_is_a_counted_gap_and_no_process_outlives_the_phone(victim):
    earlier = set(psutil.Process().children(recursive=True))
    with website() as server, user_of(server) as user:
        user.open(PAGES["/"], next="Second")
        user.sees('"Next"')
        first = started_since(earlier)
        for process in [each for each in first if victim in " ".join(each.cmdline())]:
            process.kill()
        eventually(
            lambda: user.device.observe() and any(incident.gap for incident in user.device.incidents())
        )
        assert user.served.notices() == ["The browser has crashed 1 time, and was restarted."]
        user.tap('"Next"')
        user.sees('"Second"')
        last = started_since(earlier)
    assert last
    eventually(lambda: not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in first + last))


def test_a_server_that_comes_back_is_a_gap_and_one_that_does_not_is_an_error(monkeypatch):
    server = Website()
    with user_of(server) as user:
        user.open(PAGES["/"])
        user.sees('"Next"')
        server.stop()
        returned = []
        revive = type(user.served).revive

        def come_back_meanwhile(served):
            returned[:] = returned or [Website(PAGES, server.server_port)]
            revive(served)

        with monkeypatch.context() as patch:
            patch.setattr(type(user.served), "revive", come_back_meanwhile)
            user.tap('"Next"')
            eventually(lambda: user.device.observe() and any(each.gap for each in user.device.incidents()))
        assert f"The server at {server.origin} was away" in user.served.notices()[0]
        user.sees('"Next"')
        returned[0].stop()
        monkeypatch.setattr(browser, "SERVER_PATIENCE_SECONDS", 0)
        with pytest.raises(RunError, match=f"The server at {server.origin} stopped answering"):
            eventually(lambda: user.tap('"Next"') or user.find('"Second"'))

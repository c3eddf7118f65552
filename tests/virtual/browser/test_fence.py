"""Only the app's origin, and those listed, can be reached. The outside is the test's own server."""

import pytest

from aurora_tui.screen.actions import BACK
from tests.virtual.browser.user import APP, eventually, user_of
from tests.websites import website


@pytest.fixture
def outside():
    with website(
        {"/": "Outside", "/code": lambda: (200, {"Content-Type": "text/javascript"}, "lib = 1")}
    ) as server:
        yield server


def test_nothing_that_a_page_loads_gets_out(user, outside):
    user.open(
        f"""<img src={outside.origin}/><img src=/away><iframe src={outside.origin}/></iframe>
        <link rel=preconnect href={outside.origin}><script>
        const code = "fetch('{outside.origin}/').catch(() => postMessage(0))";
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        navigator.sendBeacon("{outside.origin}/");
        Promise.allSettled([
            fetch("{outside.origin}/", {{mode: "no-cors"}}),
            new Promise((done) => (worker.onmessage = done)),
            new Promise((done) => (new WebSocket("ws://127.0.0.1:{outside.server_port}/").onclose = done)),
        ]).then(() => document.body.append("Tried"))</script>""",
        away=lambda: (302, {"Location": outside.origin}, ""),
    )
    user.sees('~"Tried"')
    assert outside.connections == 0


@pytest.mark.parametrize(
    ("control", "other_app"),
    [
        ('<a href="{}">Go</a>', "chrome"),
        ('<a href="{}" target=_blank>Go</a>', "chrome"),
        ("<a href=/away>Go</a>", "chrome"),
        ('<form method=post action="{}"><button>Go</button></form>', "chrome"),
        ("<a href=tel:2025550100>Go</a>", "dialer"),
        ("<a href=mailto:a@example.com>Go</a>", "intentresolver"),
    ],
)
def test_a_way_out_leaves_the_app_and_back_returns_to_its_page(user, outside, control, other_app):
    user.open(control.format(outside.origin), away=lambda: (302, {"Location": outside.origin}, ""))
    user.tap('"Go"')
    eventually(lambda: other_app in user.screen.package)
    user.device.perform(BACK)
    user.sees('"Go"')
    assert outside.connections == 0


def test_an_error_that_the_fence_caused_is_no_bug_and_the_tester_hears_why(user, outside):
    user.open(
        f"<script src={outside.origin}/code></script><button onclick=lib>Use</button><a onclick=null.x>Bug"
    )
    (refusal,) = eventually(user.served.notices)
    user.tap('"Use"')
    (excuse,) = eventually(user.served.notices)
    user.tap('"Bug"')
    assert ["TypeError" in error.summary for error in user.failures()] == [True]
    assert refusal.endswith(f"--allow-origin {outside.origin}")
    assert excuse.endswith("lib is not defined")


def test_a_listed_origin_is_part_of_the_app(outside):
    with website() as server, user_of(server, outside.origin) as user:
        user.open(f"<a href={outside.origin}>Go</a>")
        user.tap('"Go"')
        user.sees('"Outside"')
        assert user.screen.package == APP

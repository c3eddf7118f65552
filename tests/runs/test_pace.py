from dataclasses import replace

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.runs.pace import FIRST_PROBES, FULL_WAIT_SECONDS, Pace
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Launch, Tap
from tests.pages import APP, button, named, page, text

TAP = Tap(Point(1, 1))
OLD, NEW = named("Old"), named("New")
NEVER = float("inf")


class SlowApp:
    def __init__(self):
        self.clock = VirtualClock()
        self.pace = Pace(self.clock, lambda: NEW if self.clock.now() >= self._answers_at else self._before)

    def do(self, action, answers_after, careful=False, before=OLD):
        """The screen that is taken for the answer, and how long that took."""
        began = self.clock.now()
        self._before, self._answers_at = before, began + answers_after
        return self.pace.screen_after(action, before, careful=careful), self.clock.now() - began


@pytest.fixture
def app():
    """An app whose first taps did nothing."""
    app = SlowApp()
    for _ in range(FIRST_PROBES):
        app.do(TAP, NEVER)
    return app


def test_exploring_a_quick_app_does_not_wait_for_a_tap_that_does_nothing(app):
    assert app.do(TAP, NEVER) == (OLD, 0)


def test_a_script_waits_for_a_late_page_and_no_longer(app):
    assert app.do(TAP, 1.5, careful=True) == (NEW, pytest.approx(1.5))
    assert app.do(TAP, NEVER, careful=True)[1] < 2 * FULL_WAIT_SECONDS


def test_one_late_page_teaches_the_explorer_to_wait(app):
    assert app.do(TAP, 1)[0] == OLD
    app.do(TAP, 1, careful=True)
    assert app.do(TAP, 1.2)[0] == NEW


def web_page(*parts):
    return page(replace(text("The page's title"), class_name="android.webkit.WebView"), *parts)


@pytest.mark.parametrize("action", [Launch(APP), TAP])
def test_a_web_page_with_no_controls_is_waited_out(app, action):
    assert app.do(action, 6, before=web_page())[0] == NEW
    assert app.do(action, 6, before=web_page(text("Einen Moment")))[0] == NEW
    assert app.do(action, 6, before=web_page(button("Start")))[1] == 0


def test_a_bare_page_that_stays_is_waited_for_only_once(app):
    missing = web_page(text("Not found"))
    assert [app.do(TAP, NEVER, before=missing)[1] > 0 for _ in range(2)] == [True, False]

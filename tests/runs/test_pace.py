from dataclasses import replace

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.runs.pace import CAREFUL_WAIT_SECONDS, FULL_WAIT_SECONDS, PROBES, Pace
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK, Launch, Swipe, Tap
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
        began = self.sent = self.clock.now()
        self._before, self._answers_at = before, began + answers_after
        return self.pace.screen_after(action, before, careful=careful), self.clock.now() - began


@pytest.fixture
def app():
    """An app whose first taps did nothing."""
    app = SlowApp()
    for _ in range(PROBES):
        app.do(TAP, NEVER)
    return app


def test_exploring_a_quick_app_does_not_wait_for_a_tap_that_does_nothing(app):
    assert app.do(TAP, NEVER) == (OLD, 0)


def test_a_script_waits_for_a_late_page_and_no_longer(app):
    assert app.do(BACK, 1.5, careful=True) == (NEW, pytest.approx(1.5, abs=0.5))
    assert app.do(BACK, NEVER, careful=True)[1] == pytest.approx(CAREFUL_WAIT_SECONDS)


def test_one_late_page_teaches_the_explorer_to_wait(app):
    assert app.do(TAP, 1)[0] == OLD
    app.do(BACK, 1, careful=True)
    assert app.do(TAP, 1.2)[0] == NEW


def test_a_control_that_answered_last_time_is_waited_for(app):
    app.do(BACK, 0)
    assert app.do(BACK, 2)[0] == NEW


def test_a_slow_pace_waits_for_what_a_quick_app_never_needed(app):
    with app.pace.slowly():
        assert app.do(TAP, 5)[0] == NEW


def test_a_ticking_time_is_no_answer():
    clock = VirtualClock()
    pace = Pace(clock, lambda: NEW if clock.now() > 1 else page(text(f"0:{int(clock.now() * 10):02}")))
    assert pace.screen_after(TAP, page(text("9:59")), careful=True) == NEW


def test_a_control_that_did_nothing_more_is_not_watched_again(app):
    def seconds_settling():
        answer, began = app.do(BACK, 0)[0], app.clock.now()
        app.pace.settle(answer, None)
        return app.clock.now() - began

    assert [seconds_settling(), seconds_settling()] == [pytest.approx(FULL_WAIT_SECONDS), 0]


def test_an_effect_that_came_late_once_is_waited_for_after_the_explorers_inputs():
    clock, notice, arrival = VirtualClock(), named("Notice"), [4.0]
    pace = Pace(clock, lambda: NEW if clock.now() >= arrival[0] else notice)
    assert pace.settle(pace.screen_after(TAP, OLD, careful=True), lambda screen: screen == NEW) == NEW
    assert clock.now() < CAREFUL_WAIT_SECONDS
    arrival[0] = clock.now() + 4
    assert pace.settle(pace.screen_after(BACK, OLD, careful=False), None) == NEW


def test_an_outside_generators_last_input_is_waited_for(app):
    app.pace.settle(app.do(BACK, 20)[0], None)
    app.clock.sleep(18 - app.clock.now() + app.sent)
    app.pace.note_outside_input()
    assert app.pace.settle(OLD, None) == NEW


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


def test_a_long_wait_at_a_lists_end_is_learnt_from_two_stalls_and_not_from_one(app):
    waits = []
    for _ in range(2):
        app.do(BACK, 4.5, careful=True)
        waits.append(app.do(Swipe(Point(1, 9), Point(1, 1)), NEVER, careful=True)[1])
    assert waits[0] == pytest.approx(FULL_WAIT_SECONDS)
    assert waits[1] > 4.5


def test_a_tap_is_waited_for_as_long_as_one_has_stalled(app):
    app.do(BACK, 4, careful=True)
    assert app.do(BACK, 4)[0] == NEW

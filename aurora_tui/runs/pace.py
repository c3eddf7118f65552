"""Wait for an app that answers late: until its next page is there, a phone goes on showing the last."""

from collections import deque
from collections.abc import Callable

from aurora_tui.clock import Clock
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, Key, Launch, Restart, Tap
from aurora_tui.screen.roles import is_web_view

LOOK_GAP_SECONDS = 0.1
FULL_WAIT_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 5.0
START_SECONDS = 10.0
MARGIN = 1.5
"""An answer may take this many times as long as the slowest of late."""
ANSWERS_KEPT = 10
FIRST_PROBES = 3
PROBE_EVERY = 25
"""The first few inputs that seem to do nothing get the full wait, and so does one in this many later."""


class Pace:
    """Learns how late an app's answers come, so that exploring a quick one loses little time."""

    def __init__(self, clock: Clock, look: Callable[[], Screen]) -> None:
        self._clock = clock
        self._look = look
        self._delays: deque[float] = deque(maxlen=ANSWERS_KEPT)
        self._unanswered = 0

    def screen_after(self, action: Action, before: Screen, *, careful: bool) -> Screen:
        """The app's answer to an action that was just sent. One who is `careful` always waits in full."""
        screen = self._look()
        if isinstance(action, Launch | Restart | Clear):
            return self._look_while(_awaits_its_page, screen, START_SECONDS)
        if not isinstance(action, Tap | Key) or screen.fingerprint != before.fingerprint:
            return screen
        self._unanswered += 1
        probes = self._unanswered <= FIRST_PROBES or self._unanswered % PROBE_EVERY == 0
        learnt = min(MARGIN * max(self._delays, default=0), LONGEST_WAIT_SECONDS)
        patience = max(learnt, FULL_WAIT_SECONDS) if careful or probes else learnt
        began = self._clock.now()
        screen = self._look_while(lambda seen: seen.fingerprint == before.fingerprint, screen, patience)
        if screen.fingerprint != before.fingerprint:
            self._delays.append(self._clock.now() - began)
        elif probes:
            self._delays.append(0)
        return screen

    def _look_while(self, is_early: Callable[[Screen], bool], screen: Screen, seconds: float) -> Screen:
        deadline = self._clock.now() + seconds
        while is_early(screen) and self._clock.now() < deadline:
            self._clock.sleep(LOOK_GAP_SECONDS)
            screen = self._look()
        return screen


def _awaits_its_page(screen: Screen) -> bool:
    """Whether it is a WebView with nothing in it but, at most, its title."""
    has_content = any(widget.label and not is_web_view(widget) for widget in screen.top)
    return not has_content and any(map(is_web_view, screen.top))

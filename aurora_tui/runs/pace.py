"""Wait for an app that answers late: until its next page is there, a phone goes on showing the last."""

from collections import deque
from collections.abc import Callable

from aurora_tui.analysis.identity import content_of
from aurora_tui.analysis.screen import analyse
from aurora_tui.clock import Clock
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Key, Tap

LOOK_GAP_SECONDS = 0.1
FULL_WAIT_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 5.0
LOADING_SECONDS = 15.0
MARGIN = 1.5
"""How many times as long as the slowest recent answer an answer may take."""
ANSWERS_KEPT = 10
FIRST_PROBES = 3
PROBE_EVERY = 25
"""How often an input that seems to do nothing gets the full wait, after the `FIRST_PROBES` have."""


class Pace:
    """The wait for an app's answers. It learns how late they come, so that a quick app costs little time."""

    def __init__(self, clock: Clock, look: Callable[[], Screen]) -> None:
        self._clock = clock
        self._look = look
        self._delays: deque[float] = deque(maxlen=ANSWERS_KEPT)
        self._unanswered = 0
        self._finished: set[frozenset[object]] = set()
        """The contents of pages that seemed to be loading, and stayed."""

    def screen_after(self, action: Action, before: Screen, *, careful: bool) -> Screen:
        """The app's answer to an action that was just sent. If `careful`, the wait is always the full one."""
        screen = self._look()
        if isinstance(action, Tap | Key) and screen.fingerprint == before.fingerprint:
            screen = self._await_change(screen, careful)
        screen = self._look_while(self._is_loading_page, screen, LOADING_SECONDS)
        if self._is_loading_page(screen):
            self._finished.add(content_of(screen))
        return screen

    def _is_loading_page(self, screen: Screen) -> bool:
        return analyse(screen).is_bare_web_page and content_of(screen) not in self._finished

    def _await_change(self, before: Screen, careful: bool) -> Screen:
        self._unanswered += 1
        probes = self._unanswered <= FIRST_PROBES or self._unanswered % PROBE_EVERY == 0
        learnt = min(MARGIN * max(self._delays, default=0), LONGEST_WAIT_SECONDS)
        patience = max(learnt, FULL_WAIT_SECONDS) if careful or probes else learnt
        began = self._clock.now()
        screen = self._look_while(lambda seen: seen.fingerprint == before.fingerprint, before, patience)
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

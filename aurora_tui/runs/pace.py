"""Wait for an app that answers late: until its next page is there, a phone goes on showing the last."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import nlargest

from aurora_tui.analysis.identity import content_of
from aurora_tui.analysis.screen import analyse
from aurora_tui.clock import Clock
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Key, LongPress, Swipe, Tap, Type
from aurora_tui.screen.roles import label_of
from aurora_tui.text import steady

FIRST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.15, 0.8
"""The pause between looks at a screen that has not changed. It doubles from the one to the other."""
FULL_WAIT_SECONDS = 2.5
"""The wait that finds out whether an answer is late or never comes."""
CAREFUL_WAIT_SECONDS = 5.0
SLOW_WAIT_SECONDS = 6.0
LONGEST_WAIT_SECONDS = 10.0
LOADING_SECONDS = 15.0
MARGIN = 1.5
"""How many times as long as the slowest recent answer an answer may take."""
ANSWERS_KEPT = 30
PROBES = 5
"""How many inputs that seem to do nothing get the full wait: at first, and after each slowest answer yet."""
PROBE_EVERY = 25
"""How often such an input gets it otherwise."""


@dataclass
class _Input:
    """An action that was sent, and how far its effect has been watched."""

    control: Hashable
    before: Screen
    answer: Screen
    sent: float
    careful: bool = False
    watched: float = 0
    """The seconds after which the screen was last looked at for its sake."""


class Pace:
    """The wait for an app's answers. It learns how late they come, so that a quick app costs little time."""

    def __init__(self, clock: Clock, look: Callable[[], Screen]) -> None:
        self._clock = clock
        self._look = look
        self._slow = False
        self._delays: deque[float] = deque(maxlen=ANSWERS_KEPT)
        self._unanswered = 0
        self._probes_left = PROBES
        self._answers: dict[Hashable, bool] = {}
        """Whether each control changed the screen, the last time that this was found out."""
        self._prompt: set[Hashable] = set()
        """The controls that were watched after their answer, and did nothing more."""
        self._lingering: set[Hashable] = set()
        """The controls that have gone on changing the screen after their answer."""
        self._late_effects: deque[float] = deque(maxlen=ANSWERS_KEPT)
        """The seconds that it took for effects to follow their answers, as a page follows a notice."""
        self._last: _Input | None = None
        self._outside_input = clock.now()
        """When the last input that was not watched came, which is the app's launch at first."""
        self._finished: set[frozenset[object]] = set()
        """The contents of pages that seemed to be loading, and stayed."""

    @contextmanager
    def slowly(self) -> Iterator[None]:
        """Wait longer than ever for the length of a block, so that no haste can explain what it sees."""
        self._slow = True
        try:
            yield
        finally:
            self._slow = False

    def screen_after(self, action: Action, before: Screen, *, careful: bool) -> Screen:
        """The app's answer to an action that was just sent. One who is `careful` waits longer for it."""
        if (last := self._last) and last.control in self._prompt and _has_late_effect(last, before):
            # The effect came after the watch for it had ended.
            self._note_lingering(last.control)
        control, sent = _control_of(action, before), self._clock.now()
        screen, watched = self._look(), 0.0
        if screen.differs_from(before):
            self._answers[control] = True
        elif isinstance(action, Tap | LongPress | Key):
            watched = self._patience_for(control, careful=careful)
            screen = self._await_answer(control, screen, watched)
        elif isinstance(action, Swipe) and careful:
            # A list that seems not to move is taken to be at its end.
            screen = self._await_answer(control, screen, self._routine_wait)
        screen = self._look_until(self._has_loaded, screen, self._clock.now() + LOADING_SECONDS)
        if not self._has_loaded(screen):
            self._finished.add(content_of(screen))
        watched = 0 if screen.differs_from(before) else watched
        self._last = _Input(control, before, screen, sent, careful, watched)
        return screen

    def note_outside_input(self) -> None:
        """Note that an outside generator has just sent input, whose effect may be yet to come."""
        self._last, self._outside_input = None, self._clock.now()

    def settle(self, screen: Screen, reading: Callable[[Screen], object] | None) -> Screen:
        """The screen once the last action can have no more effect, as `AppDriver.settle` describes."""
        last = self._last = self._last or _Input(None, screen, screen, self._outside_input)
        old = reading and reading(last.before)

        def is_early(seen: Screen) -> bool:
            return reading is None or reading(seen) == old

        seconds = self._settling_time(last)
        if not is_early(screen) or seconds <= last.watched:
            return screen
        screen, deadline = self._look(), last.sent + seconds
        if not last.answer.differs_from(last.before):
            screen = last.answer = self._look_until(last.before.differs_from, screen, deadline)
            if screen.differs_from(last.before):
                self._learn(last.control, min(self._clock.now() - last.sent, seconds))
        screen = self._look_until(lambda seen: not is_early(seen), screen, deadline)
        last.watched = seconds if is_early(screen) else min(self._clock.now() - last.sent, seconds)
        if _has_late_effect(last, screen):
            self._note_lingering(last.control)
            if not is_early(screen):
                self._late_effects.append(last.watched)
        elif is_early(screen) and last.control not in self._lingering:
            self._prompt.add(last.control)
        return screen

    @property
    def _usual_wait(self) -> float:
        """The wait that the app's recent answers call for, which is none in a quick app."""
        return min(MARGIN * max(self._delays, default=0), LONGEST_WAIT_SECONDS)

    @property
    def _routine_wait(self) -> float:
        """The usual wait for what seldom comes: more from a prompt control, or from a list at its end.

        One stall calls for no more than the full wait here, or it would slow most steps for long after.
        """
        _, second = nlargest(2, (*self._delays, 0, 0))
        most = LONGEST_WAIT_SECONDS if self._slow else max(MARGIN * second, FULL_WAIT_SECONDS)
        return min(self._usual_wait, most)

    def _wait_of(self, least: float) -> float:
        return max(least, self._usual_wait)

    def _settling_time(self, last: _Input) -> float:
        """How long after an input its effects may still come."""
        late = min(MARGIN * max(self._late_effects, default=0), LONGEST_WAIT_SECONDS)
        if self._slow:
            least = SLOW_WAIT_SECONDS
        elif last.control not in self._prompt:
            least = CAREFUL_WAIT_SECONDS if last.careful else FULL_WAIT_SECONDS
        else:
            # The explorer does not wait for effects, so that of an earlier input may be on its way.
            return max(self._routine_wait, 0 if last.careful else late)
        return self._wait_of(max(least, late))

    def _patience_for(self, control: Hashable, *, careful: bool) -> float:
        """How long to wait for the answer to an input that seems to have done nothing."""
        answered = self._answers.get(control)
        if self._slow:
            return self._wait_of(SLOW_WAIT_SECONDS)
        if careful and answered is not False:
            return self._wait_of(CAREFUL_WAIT_SECONDS)
        self._unanswered += 1
        is_probe = self._probes_left > 0 or self._unanswered % PROBE_EVERY == 0
        self._probes_left -= 1
        return self._wait_of(FULL_WAIT_SECONDS) if answered or is_probe else self._usual_wait

    def _await_answer(self, control: Hashable, unchanged: Screen, seconds: float) -> Screen:
        """Look until the screen changes or the time is up, and learn from which it was."""
        began = self._clock.now()
        screen = self._look_until(unchanged.differs_from, unchanged, began + seconds)
        if screen.differs_from(unchanged):
            self._learn(control, self._clock.now() - began)
        elif seconds >= FULL_WAIT_SECONDS:
            self._delays.append(0)
            self._answers[control] = False
        return screen

    def _learn(self, control: Hashable, delay: float) -> None:
        """Note an answer that came late."""
        if delay > max(self._delays, default=0):
            self._probes_left = PROBES
        self._delays.append(delay)
        self._answers[control] = True

    def _note_lingering(self, control: Hashable) -> None:
        self._lingering.add(control)
        self._prompt.discard(control)

    def _has_loaded(self, screen: Screen) -> bool:
        return not analyse(screen).is_bare_web_page or content_of(screen) in self._finished

    def _look_until(self, is_there: Callable[[Screen], bool], screen: Screen, deadline: float) -> Screen:
        gap = FIRST_GAP_SECONDS
        while not is_there(screen) and (left := round(deadline - self._clock.now(), 3)) > 0:
            self._clock.sleep(min(gap, left))
            screen, gap = self._look(), min(2 * gap, LONGEST_GAP_SECONDS)
        return screen


def _control_of(action: Action, screen: Screen) -> Hashable:
    """What an action is known by when it is sent again: its kind, and the widget that it touches."""
    if not isinstance(action, Tap | LongPress | Type | Swipe):
        return screen.layout, action
    widget = next((w for w in reversed(screen.top) if w.interactive and w.box.contains(action.at)), None)
    if widget is None:
        return screen.layout, type(action).__name__
    return screen.activity, type(action).__name__, widget.lasting_id, steady(label_of(widget, screen))


def _has_late_effect(action: _Input, screen: Screen) -> bool:
    """Whether a screen has changed since an action's answer, other than by a notice of the answer's going."""
    before, answer, now = (
        {widget.state for widget in each.top} for each in (action.before, action.answer, screen)
    )
    return not (before & answer <= now <= before | answer)

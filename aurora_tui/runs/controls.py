"""How other threads steer a run."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aurora_tui.screen import Screen

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext


@dataclass(frozen=True)
class Override:
    screen: Screen
    motif: str


@dataclass(frozen=True)
class Undo:
    """Take back the latest override."""


@dataclass(frozen=True)
class Job:
    work: Callable[["RunContext"], object]


TesterRequest = Override | Undo | Job


class Controls:
    """The desk calls the first group of methods and the run the second; none of the first blocks."""

    def __init__(self) -> None:
        self.attended = False
        """The tester wants to be called when heuristics fail, rather than have the app restarted."""
        self._changed = threading.Condition()
        self._paused = False
        self._stopped = False
        self._steps = 0
        self._requests: deque[TesterRequest] = deque()

    def pause(self) -> None:
        self._set_pace(paused=True, steps=0)

    def resume(self) -> None:
        self._set_pace(paused=False, steps=0)

    def step(self) -> None:
        """Allow one more action, then pause."""
        with self._changed:
            self._set_pace(paused=True, steps=self._steps + 1)

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def override(self, screen: Screen, motif: str) -> None:
        self._request(Override(screen, motif))

    def undo(self) -> None:
        self._request(Undo())

    def submit(self, work: Callable[["RunContext"], object]) -> None:
        """Have the run's thread do some work for the tester, even during a pause."""
        self._request(Job(work))

    @property
    def stopped(self) -> bool:
        return self._stopped

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def held(self) -> bool:
        """Paused, with no step allowed."""
        return self._paused and not self._steps

    @property
    def has_request(self) -> bool:
        return bool(self._requests)

    def take_request(self) -> TesterRequest | None:
        return self._requests.popleft() if self._requests else None

    def spend_step(self) -> None:
        with self._changed:
            self._steps = max(self._steps - 1, 0)

    def wait_for_news(self, seconds: float) -> bool:
        """Whether, within `seconds`, there came a reason to stop waiting."""
        with self._changed:
            return self._changed.wait_for(lambda: not self.held or self._stopped or self.has_request, seconds)

    def _set_pace(self, *, paused: bool, steps: int) -> None:
        with self._changed:
            self._paused, self._steps = paused, steps
            self._changed.notify_all()

    def _request(self, request: TesterRequest) -> None:
        with self._changed:
            self._requests.append(request)
            self._changed.notify_all()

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
    """The tester's request to take a screen for another motif, and to run that motif's heuristic."""

    screen: Screen
    motif: str


@dataclass(frozen=True)
class Undo:
    """The tester's request to take back the latest override."""


@dataclass(frozen=True)
class Job:
    """The tester's request to have some work done on the run's thread."""

    work: Callable[["RunContext"], object]


TesterRequest = Override | Undo | Job


class Controls:
    """The pause, the stop and the tester's requests, shared between a run's thread and others.

    The desk calls the methods from `pause` to `submit`, none of which blocks. The run calls the rest.
    """

    def __init__(self) -> None:
        self.attended = False
        """Whether the tester wants to be called when heuristics fail, rather than have the app restarted."""
        self._changed = threading.Condition()
        self._paused = False
        self._stopped = False
        self._steps = 0
        self._requests: deque[TesterRequest] = deque()

    def pause(self) -> None:
        """Have the run wait before its next action."""
        self._set_state(paused=True, steps=0)

    def resume(self) -> None:
        """End a pause."""
        self._set_state(paused=False, steps=0)

    def step(self) -> None:
        """Allow one more action, then pause."""
        with self._changed:
            self._set_state(paused=True, steps=self._steps + 1)

    def stop(self) -> None:
        """Have the run end."""
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def override(self, screen: Screen, motif: str) -> None:
        """Ask the run to take a screen for a motif, and to run its heuristic."""
        self._request(Override(screen, motif))

    def undo(self) -> None:
        """Ask the run to take back the latest override."""
        self._request(Undo())

    def submit(self, work: Callable[["RunContext"], object]) -> None:
        """Have the run's thread do some work for the tester, even during a pause."""
        self._request(Job(work))

    @property
    def stopped(self) -> bool:
        """Whether the run has been told to end."""
        return self._stopped

    @property
    def paused(self) -> bool:
        """Whether the run is paused, even if it is allowed a step."""
        return self._paused

    @property
    def held(self) -> bool:
        """Whether the run is paused with no step allowed."""
        return self._paused and not self._steps

    @property
    def has_request(self) -> bool:
        """Whether a request of the tester's is waiting."""
        return bool(self._requests)

    def take_request(self) -> TesterRequest | None:
        """Remove the oldest waiting request and return it, if there is one."""
        return self._requests.popleft() if self._requests else None

    def spend_step(self) -> None:
        """Use up one of the steps that were allowed, if any is left."""
        with self._changed:
            self._steps = max(self._steps - 1, 0)

    def wait_for_news(self, seconds: float) -> bool:
        """Wait up to `seconds` for a step, a resume, a stop or a request, and return whether one came."""
        with self._changed:
            return self._changed.wait_for(lambda: not self.held or self._stopped or self.has_request, seconds)

    def _set_state(self, *, paused: bool, steps: int) -> None:
        with self._changed:
            self._paused, self._steps = paused, steps
            self._changed.notify_all()

    def _request(self, request: TesterRequest) -> None:
        with self._changed:
            self._requests.append(request)
            self._changed.notify_all()

"""Programs on the phone are generators that yield the time they take, so that no thread runs them."""

import math
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Pause:
    seconds: float
    deliberate: bool
    """A wait that a real clock must sit through, unlike work, which is only charged."""


def work(seconds: float) -> Pause:
    return Pause(seconds, deliberate=False)


def wait(seconds: float) -> Pause:
    return Pause(seconds, deliberate=True)


UNTIL_WOKEN = wait(math.inf)

Program = Generator[Pause, None, int]
"""Returns its exit status."""


@dataclass(eq=False)
class Job:
    """A command line in progress. Its connection moves the clock for it, unless it follows the clock."""

    program: Program = field(init=False)
    hung_up: Callable[[], bool] = lambda: False
    deliver: Callable[[], None] = lambda: None
    """Sends the client what has been printed."""
    follows_clock: bool = False
    due: float = 0.0
    woken: bool = False
    status: int | None = None
    finished: threading.Event = field(default_factory=threading.Event)

    def step(self) -> Pause | None:
        """Run until the next pause, or to the end."""
        self.woken = False
        try:
            return next(self.program)
        except StopIteration as end:
            self._finish(end.value)
            return None

    def wake(self, now: float) -> None:
        self.due, self.woken = min(self.due, now), True

    def abort(self, status: int) -> None:
        self.program.close()
        self._finish(status)

    def _finish(self, status: int) -> None:
        if self.status is None:
            self.status = status
        self.finished.set()


@dataclass(eq=False)
class Process:
    pid: int
    name: str
    command_line: str
    job: Job
    program: Program = field(init=False)
    signal: int | None = None
    """What killed it."""

"""Programs on the phone are generators that yield the time they take, so that no thread runs them."""

import math
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Pause:
    """The time that a program takes before its next step."""

    seconds: float
    deliberate: bool
    """Whether it is a wait, which a real clock must sit through. Work is only charged."""


def work(seconds: float) -> Pause:
    """A pause for work that is being done, which is only charged to the clock."""
    return Pause(seconds, deliberate=False)


def wait(seconds: float) -> Pause:
    """A pause in which time must pass, even on a real clock."""
    return Pause(seconds, deliberate=True)


UNTIL_WOKEN = wait(math.inf)

Program = Generator[Pause, None, int]
"""A running program: a generator that yields its pauses and returns its exit status."""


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
        """Cut the job's pause short, so that it is due no later than `now`."""
        self.due, self.woken = min(self.due, now), True

    def abort(self, status: int) -> None:
        """End the job at once, with an exit status."""
        self.program.close()
        self._finish(status)

    def _finish(self, status: int) -> None:
        if self.status is None:
            self.status = status
        self.finished.set()


@dataclass(eq=False)
class Process:
    """A program that the shell has started, as `ps` lists it and `kill` ends it."""

    pid: int
    name: str
    command_line: str
    job: Job
    program: Program = field(init=False)
    signal: int | None = None
    """The signal that killed it, if any."""

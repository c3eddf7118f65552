"""Time, passed in so that a seed can repeat a run exactly."""

import threading
import time
from typing import Protocol


class Clock(Protocol):
    """A source of time that can be waited on."""

    def now(self) -> float:
        """Seconds since the clock was made."""

    def sleep(self, seconds: float) -> None:
        """Let `seconds` pass."""

    def charge(self, seconds: float) -> None:
        """Account for work that takes about `seconds` with a real phone."""


class RealClock:
    """The `Clock` of the wall, for real phones."""

    def __init__(self) -> None:
        self._origin = time.monotonic()

    def now(self) -> float:
        return time.monotonic() - self._origin

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))

    def charge(self, seconds: float) -> None:
        """Do nothing, since real work takes its own time."""


class VirtualClock:
    """A `Clock` that moves only when slept on or charged, however fast the machine is."""

    def __init__(self) -> None:
        # Whole microseconds, so that the sum does not depend on the order of the charges.
        self._microseconds = 0
        self._lock = threading.Lock()

    def now(self) -> float:
        return self._microseconds / 1e6

    def sleep(self, seconds: float) -> None:
        with self._lock:
            self._microseconds += max(round(seconds * 1e6), 0)

    def charge(self, seconds: float) -> None:
        self.sleep(seconds)

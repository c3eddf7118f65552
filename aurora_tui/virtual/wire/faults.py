"""What can go wrong with the phone, and when. Each part of the phone asks whether its faults are on."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random


class Fault(StrEnum):
    """A way in which the phone can misbehave; see docs/virtual-phone.md."""

    OFFLINE = "offline"
    REBOOT = "reboot"
    SERVER_RESTART = "server-restart"
    RIVAL = "rival"
    DROPPED_REPLY = "dropped-reply"
    NO_REPLY = "no-reply"
    EMPTY_HIERARCHY = "empty-hierarchy"
    STRAY_BRACE = "stray-brace"
    DUMP_TIMEOUT = "dump-timeout"
    SCREENCAP_WARNING = "screencap-warning"
    SECURE_SCREEN = "secure-screen"
    LOST_TEXT = "lost-text"
    REFUSED_INPUT = "refused-input"
    FORCE_STOP = "force-stop"
    GENERATOR_CRASH = "generator-crash"
    CHANGED_SETTINGS = "changed-settings"


USUAL_SECONDS = 5.0
SECONDS = {Fault.REBOOT: 30.0, Fault.NO_REPLY: 30.0}
SURVIVABLE = tuple(fault for fault in Fault if fault is not Fault.REFUSED_INPUT)
MAX_DELAY = 6
"""The bound on how many requests pass before a random fault, so that it hits reads and actions alike."""


@dataclass(frozen=True)
class Schedule:
    """A seeded random fault after every so many touches and key presses."""

    every: int
    seed: int = 0
    kinds: Sequence[Fault] = SURVIVABLE


@dataclass
class Pending:
    """A fault that will begin once `after` more requests have passed."""

    fault: Fault
    seconds: float
    after: int


class Faults:
    """A phone's faults, both pending and in effect. `fault in faults` says whether one is in effect."""

    def __init__(self, now: Callable[[], float], schedule: Schedule | None = None) -> None:
        self.inputs = 0
        """How many touches and key presses the phone has taken."""
        self.struck: Counter[Fault] = Counter()
        self._now = now
        self._schedule = schedule
        self._random = Random(schedule.seed if schedule else 0)
        self._pending: list[Pending] = []
        self._until: dict[Fault, float] = {}

    def __contains__(self, fault: Fault) -> bool:
        return self.left(fault) > 0

    def left(self, fault: Fault) -> float:
        """The seconds for which a fault goes on."""
        return max(self._until[fault] - self._now(), 0) if fault in self._until else 0

    def inject(self, fault: Fault, seconds: float | None = None, after: int = 0) -> None:
        """Have a fault begin with the next request, or once `after` more have passed."""
        seconds = SECONDS.get(fault, USUAL_SECONDS) if seconds is None else seconds
        self._pending.append(Pending(fault, seconds, after))

    def count_input(self) -> None:
        """Count a touch or a key press, and inject a random fault if the schedule has one due."""
        self.inputs += 1
        if self._schedule and self.inputs % self._schedule.every == 0:
            self.inject(self._random.choice(self._schedule.kinds), after=self._random.randrange(MAX_DELAY))

    def begin_request(self) -> list[Fault]:
        """Count a request, and return the faults that begin with it."""
        due = [pending for pending in self._pending if not pending.after]
        self._pending = [pending for pending in self._pending if pending.after]
        for pending in self._pending:
            pending.after -= 1
        for pending in due:
            self._until[pending.fault] = self._now() + pending.seconds
            self.struck[pending.fault] += 1
        return [pending.fault for pending in due]

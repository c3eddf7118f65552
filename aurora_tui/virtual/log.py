"""The phone's log buffers, and the lines that Android writes when an app fails."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

CAPACITY = 20_000
SYSTEM_SERVER_PID = 612
FIRST_APP_PID = 4000


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the log."""

    time: float
    pid: int
    priority: str
    tag: str
    text: str
    buffer: str


@dataclass(frozen=True)
class Crash:
    """An uncaught exception in an app."""

    package: str
    pid: int
    exception: str
    message: str
    frames: tuple[str, ...]

    @property
    def headline(self) -> str:
        """The exception's class, with its message if it has one."""
        return f"{self.exception}: {self.message}" if self.message else self.exception

    @property
    def trace(self) -> str:
        """The stack trace, as Java prints it."""
        return "\n".join([self.headline, *(f"\tat {frame}" for frame in self.frames)])


@dataclass(frozen=True)
class NotResponding:
    """An ANR: an app that has not answered input in time."""

    package: str
    pid: int
    activity: str
    reason: str

    @property
    def report(self) -> str:
        """The message that the activity manager logs."""
        return f"ANR in {self.package} ({self.activity})\nPID: {self.pid}\nReason: {self.reason}"


Failure = Crash | NotResponding


class Log:
    """The phone's log, which keeps the latest lines and hands each new one to its readers."""

    def __init__(self) -> None:
        self.time = 0.0
        """The time that new lines are stamped with; the phone keeps it current."""
        self.lines: deque[Line] = deque(maxlen=CAPACITY)
        self.readers: list[Callable[[Line], None]] = []
        self.on_failure: Callable[[Failure], None] | None = None
        self._pids = count(FIRST_APP_PID)

    def new_pid(self) -> int:
        """A process id that has not been used yet."""
        return next(self._pids)

    def write(self, pid: int, priority: str, tag: str, message: str, buffer: str = "main") -> None:
        """Add a message. `priority` is one of V, D, I, W, E and F."""
        for text in message.split("\n"):
            line = Line(self.time, pid, priority, tag, text, buffer)
            self.lines.append(line)
            for reader in self.readers:
                reader(line)

    def system(self, tag: str, message: str, priority: str = "I") -> None:
        """Add a message from the system server."""
        self.write(SYSTEM_SERVER_PID, priority, tag, message, "system")

    def process_started(self, package: str, pid: int) -> None:
        """Log that an app's process has started."""
        self.system("ActivityManager", f"Start proc {pid}:{package}/u0a100 for next-top-activity")

    def crash(self, package: str, pid: int, exception: str, message: str, frames: Sequence[str]) -> None:
        """Report an uncaught exception. A frame reads `com.app.Cart.add(Cart.java:42)`."""
        crash = Crash(package, pid, exception, message, tuple(frames))
        report = f"FATAL EXCEPTION: main\nProcess: {package}, PID: {pid}\n{crash.trace}"
        self.write(pid, "E", "AndroidRuntime", report, "crash")
        self._tell(crash)

    def not_responding(self, pid: int, activity: str, reason: str = "Input dispatching timed out") -> None:
        """Report that `activity`, given as `package/full.Class`, hangs."""
        failure = NotResponding(activity.partition("/")[0], pid, activity, reason)
        self.system("ActivityManager", failure.report, "E")
        self._tell(failure)

    def _tell(self, failure: Failure) -> None:
        if self.on_failure:
            self.on_failure(failure)

"""Wait for a phone that has gone away, so that a run can carry on."""

from collections.abc import Callable
from typing import TypeVar

from aurora_tui.clock import Clock
from aurora_tui.device.android.adb import Adb
from aurora_tui.device.android.display import dismiss_lock_screen
from aurora_tui.device.android.link import (
    AwayError,
    NoReplyError,
    NoServerError,
    RefusedError,
    start_if_usual,
)
from aurora_tui.device.device import ActionError, Incident
from aurora_tui.errors import PhoneError

PATIENCE_SECONDS = 300
"""How long a phone may be away, which is enough for a slow one to restart."""
CLOSING_SECONDS = 10
POLL_SECONDS = 1.0
ROUNDS = 3
BOOT_ID = "/proc/sys/kernel/random/boot_id"
TRANSIENT = (AwayError, NoReplyError, RefusedError)
"""The failures that waiting may cure.

adb refuses a call with a bare `closed` if the cable comes out just then.
"""

T = TypeVar("T")
Waiting = Callable[[float], None]
"""A callback that is told every second how long the phone has been away. It may raise to end the wait."""


class Recovery:
    """Runs operations on a phone, and waits for it when it goes away.

    It wraps whole operations, not single calls: what a half-done one has seen is stale after a gap.
    """

    def __init__(
        self, adb: Adb, clock: Clock, report: Callable[[Incident], None], waiting: Waiting | None
    ) -> None:
        self._adb = adb
        self._clock = clock
        self._report = report
        self._waiting = waiting
        self._boot = adb.ask("cat", BOOT_ID)
        self._patience = PATIENCE_SECONDS

    def repeat(self, operation: Callable[[], T]) -> T:
        """Run an operation, and again once the phone is back. It must be safe to repeat."""
        for _ in range(ROUNDS - 1):
            try:
                return operation()
            except TRANSIENT:
                self._wait_until_back()
        return operation()

    def once(self, operation: Callable[[], T]) -> T:
        """Run an action at most once.

        If it fails, wait until the phone is back and then raise `ActionError`.
        """
        try:
            return operation()
        except TRANSIENT as error:
            away = self._wait_until_back()
            raise ActionError("The phone went away during an action." if away else str(error)) from None

    def finish(self, tidy_up: Callable[[], None]) -> None:
        """Run the last operation like `repeat`, but wait only briefly for the phone."""
        self._patience, self._waiting = min(self._patience, CLOSING_SECONDS), None
        self.repeat(tidy_up)

    def _wait_until_back(self) -> bool:
        """Wait until the phone answers, and return whether it was away at all."""
        began = self._clock.now()
        first = trouble = self._trouble()
        while trouble:
            away = self._clock.now() - began
            if away >= self._patience:
                self._patience = 0  # The run is ending, and its last calls should not wait as long again.
                raise PhoneError(f"{str(trouble).rstrip('.')} (waited {away:.0f} s).")
            if self._waiting:
                self._waiting(away)
            if isinstance(trouble, NoServerError):
                start_if_usual(self._adb.link.server)
            self._clock.sleep(POLL_SECONDS)
            trouble = self._trouble()
        if first:
            self._resume(first, self._clock.now() - began)
        return first is not None

    def _trouble(self) -> PhoneError | None:
        self._adb.link.version = None  # Another server may have taken the old one's place.
        try:
            booted = self._adb.ask("getprop", "sys.boot_completed").strip() == "1"
        except TRANSIENT as error:
            return error
        return None if booted else AwayError(f"The phone {self._adb.serial} has not finished starting.")

    def _resume(self, trouble: PhoneError, seconds: float) -> None:
        cause = "The phone was offline" if type(trouble) is AwayError else "The connection to adb was lost"
        try:
            earlier, self._boot = self._boot, self._adb.ask("cat", BOOT_ID)
            if self._boot != earlier:
                cause = "The phone restarted"
                dismiss_lock_screen(self._adb)
        except TRANSIENT:
            pass  # It has gone again, which the next call finds out.
        self._report(Incident(f"{cause}; the run went on after {seconds:.0f} s.", seconds))

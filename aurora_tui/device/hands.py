"""How explorers and heuristics act without owning the phone."""

from typing import Protocol

from aurora_tui.events import Event
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action


class Forbidden(Exception):  # noqa: N818  (a refusal, not an error)
    """The safety list does not allow an action, so it was not sent. The message says why."""


class Hands(Protocol):
    """Lent by the run, which keeps pausing, budgets and the log in one place.

    `do` and `wait` block while the run is paused, and raise to unwind their caller when it ends.
    """

    @property
    def app(self) -> str:
        """The package under test."""

    @property
    def screen(self) -> Screen:
        """The latest screen, with its picture."""

    def do(self, action: Action, why: str) -> Screen:
        """Send an action once and return the screen after it. `why` is a short phrase for the tester."""

    def wait(self, seconds: float) -> Screen:
        """Let time pass, then look again."""

    def read(self) -> Screen:
        """The latest screen with OCR done where its hierarchy is silent. Slow."""

    def note(self, event: Event) -> None:
        """Add to the run's log."""

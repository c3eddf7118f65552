"""What the run needs of a source of random input."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Protocol

from aurora_tui.driver import AppDriver
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

Veto = Callable[[Screen, Action], str | None]
"""Why an action must not be taken on a screen, or None if it may."""
Wanted = Callable[[], Set[str]]
"""The layouts that are worth going back to, such as those where a property waits to be checked."""


@dataclass(frozen=True)
class Remaining:
    """What is left of the run's budget. None is no limit."""

    actions: int | None = None
    seconds: float | None = None


class Explorer(Protocol):
    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        """Explore briefly, and leave `hands.screen` up to date. An outside tool may go on running."""

    def stop(self, driver: AppDriver) -> None:
        """Give the phone back, until the next turn.

        The run calls this before anyone else acts, when it pauses, and when it ends for whatever reason.
        It uses only `hands.note`, and costs nothing if there is nothing to stop.
        """

"""What the run needs of a source of random input."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Protocol

from aurora_tui.driver import AppDriver
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, OpenLink

Veto = Callable[[Screen, Action], str | None]
"""A function that says why an action must not be taken on a screen, or None if it may."""
Wanted = Callable[[], Set[str]]
"""A function that gives the layouts worth going back to, such as those where a check is due."""
DeclaredLinks = Callable[[], Sequence[OpenLink]]
"""A function that fetches the deep links of the app's manifest, which may take a while."""


@dataclass(frozen=True)
class Remaining:
    """What is left of the run's budget. None is no limit."""

    actions: int | None = None
    seconds: float | None = None


class Explorer(Protocol):
    """A source of input that wanders through the app, one short turn at a time."""

    @property
    def keeps_turn(self) -> bool:
        """Whether it should have the next turn too, whatever is on the screen."""
        return False

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        """Explore briefly, and leave `driver.screen` up to date. An outside tool may go on running."""

    def stop(self, driver: AppDriver) -> None:
        """Give the phone back, until the next turn.

        The run calls this before anyone else looks or acts, when it pauses, and when it ends for whatever
        reason. It uses only `driver.note`, and costs nothing if there is nothing to stop.
        """

    def close(self) -> None:
        """End what `stop` has only suspended, once the run is over."""
        return

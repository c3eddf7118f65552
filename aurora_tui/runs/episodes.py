"""When a check starts the app afresh, and when it goes round its properties first."""

from dataclasses import dataclass

from aurora_tui.explorers.explorer import Remaining

FIRST_ACTIONS = 300
MOST_ACTIONS = 1200
"""Short episodes make the easy bugs cheap to replay. In long ones, a rare cause lasts until it is noticed."""
ROUND_ACTIONS = 120
ROUND_SECONDS = 150


@dataclass
class Episode:
    began: int
    """The run's count of actions at its start."""
    length: int = FIRST_ACTIONS
    round_began: int | None = None
    """When its closing round of checks did."""

    def next_length(self) -> int:
        return min(self.length * 2, MOST_ACTIONS)

    def is_long(self, actions: int) -> bool:
        return actions - self.began >= self.length

    def round_is_due(self, actions: int, remaining: Remaining) -> bool:
        """What the episode did to the app is about to be lost, with the episode or with the run."""
        run_is_ending = (remaining.actions is not None and remaining.actions <= ROUND_ACTIONS) or (
            remaining.seconds is not None and remaining.seconds <= ROUND_SECONDS
        )
        is_ending = self.is_long(actions) or (run_is_ending and actions - self.began >= ROUND_ACTIONS)
        return is_ending and self.round_began is None

    def round_has_time(self, actions: int) -> bool:
        return self.round_began is not None and actions - self.round_began < ROUND_ACTIONS

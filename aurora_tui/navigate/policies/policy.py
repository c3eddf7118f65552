"""What the navigator asks of a policy: when to act, what to try, and what counts as done."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from aurora_tui.events import Outcome
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen

MOTIFS_TRIED = 3


class Moment(NamedTuple):
    screen: Screen
    seconds: float
    actions: int
    """Both are counted from the start of the run."""


class Patience(NamedTuple):
    """Both must run out: a slow phone is not a stuck one, and nor is a quick burst of taps."""

    seconds: float
    actions: int

    def doubled(self, times: int) -> "Patience":
        return Patience(self.seconds * 2**times, self.actions * 2**times)

    def has_run_out(self, since: Moment, now: Moment) -> bool:
        return now.seconds - since.seconds >= self.seconds and now.actions - since.actions >= self.actions


@dataclass(frozen=True)
class Tarpit:
    cause: str
    at_sight: bool = False
    """No time has been lost here yet, so a restart would cost more than it saves."""
    loop: frozenset[str] = frozenset()
    """The layouts that input circles among. Reaching another of them is no escape."""


class Policy(Protocol):
    def watch(self, moment: Moment) -> Tarpit | None:
        """Called between the explorer's turns."""

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        """Whose heuristics to try, in order."""

    def accepts(self, outcome: Outcome) -> bool:
        """Whether to hand the phone back to the explorer."""

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        """`worked` is the motif whose heuristic escaped from `screen`, if one did."""

"""What the navigator asks of a policy: when to act, what to try, and what counts as done."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from aurora_tui.events import Outcome
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen

MOTIFS_TRIED = 3
SURE_ENOUGH = 0.6
"""The share of a ranking that blockers must hold between them to be acted on at sight."""
OPENING_PAGES = 5
ENOUGH_AT_OPENING = 0.35
"""An app's first pages are blockers far more often than the classifier, which sees them alone, can know."""
WORTH_TRYING = 0.1


def likely_blocker(ranking: Ranking, blockers: Collection[str], *, at_opening: bool) -> str | None:
    """The motif among `blockers` that a screen should be taken for, if any."""
    guesses = [guess for guess in ranking.guesses if guess.motif in blockers]
    if not guesses or guesses[0].score < WORTH_TRYING:
        return None
    share = sum(guess.score for guess in guesses)
    is_sure = guesses[0] == ranking.best and share >= SURE_ENOUGH
    return guesses[0].motif if is_sure or (at_opening and share >= ENOUGH_AT_OPENING) else None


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
    """The pages that input circles among. Reaching another of them is no escape."""


class Policy(Protocol):
    def watch(self, moment: Moment) -> Tarpit | None:
        """Called between the explorer's turns."""

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        """Whose heuristics to try, in order."""

    def accepts(self, outcome: Outcome) -> bool:
        """Whether to hand the phone back to the explorer."""

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        """`worked` is the motif whose heuristic escaped from `screen`, if one did."""

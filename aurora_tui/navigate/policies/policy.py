"""What the navigator asks of a policy: when to act, what to try, and what counts as done."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Outcome
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen

MOTIFS_TRIED = 3
SURE_ENOUGH = 0.6
"""The share of a ranking that blockers must hold between them to be acted on at sight."""
OPENING_PAGES = 5
ENOUGH_AT_OPENING = 0.35
"""The share that is enough on an app's first pages.

Those are blockers far more often than the classifier, which sees each screen alone, can know.
"""
WORTH_TRYING = 0.1
"""The least score at which a blocker's heuristic is tried at sight."""


class Moment(NamedTuple):
    """A point in a run: its screen, and the seconds and actions since the start."""

    screen: Screen
    seconds: float
    actions: int


class Patience(NamedTuple):
    """A wait in both seconds and actions.

    Both must run out: a slow phone is not a stuck one, and nor is a quick burst of taps.
    """

    seconds: float
    actions: int

    def doubled(self, times: int) -> "Patience":
        """This patience, doubled so many times."""
        return Patience(self.seconds * 2**times, self.actions * 2**times)

    def has_run_out(self, since: Moment, now: Moment) -> bool:
        """Whether both its seconds and its actions have passed between two moments."""
        return now.seconds - since.seconds >= self.seconds and now.actions - since.actions >= self.actions


@dataclass(frozen=True)
class Tarpit:
    """A policy's finding that the navigator should take over, with its cause in words."""

    cause: str
    at_sight: bool = False
    """Whether it was known on arrival. No time is lost yet, so a restart would cost more than it saves."""
    loop: frozenset[str] = frozenset()
    """The pages that input circles among. Reaching another of them is no escape."""


class Policy(Protocol):
    """The rules for when the navigator acts, what it tries, and when it is done."""

    def watch(self, moment: Moment) -> Tarpit | None:
        """Take in a moment between the explorer's turns, and return the tarpit that the run is in, if any."""

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        """The motifs whose heuristics to try, in order."""

    def accepts(self, outcome: Outcome) -> bool:
        """Whether an outcome is good enough to give the phone back to the explorer."""

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        """Hear that the attempts on `screen` are over. `worked` is the motif that escaped, if one did."""


def likely_blocker(ranking: Ranking, blockers: Collection[str], *, at_opening: bool) -> str | None:
    """The motif among `blockers` that a screen should be taken for, if any."""
    guesses = [guess for guess in ranking.guesses if guess.motif in blockers]
    if not guesses or guesses[0].score < WORTH_TRYING:
        return None
    share = sum(guess.score for guess in guesses)
    is_sure = guesses[0] == ranking.best and share >= SURE_ENOUGH
    return guesses[0].motif if is_sure or (at_opening and share >= ENOUGH_AT_OPENING) else None


def outcome_of(trapped: Screen, now: Screen) -> Outcome:
    """How a screen compares with the one that held the run: the same, merely changed, or an escape."""
    if now.fingerprint == trapped.fingerprint:
        return "stuck"
    return "changed" if same_page(trapped, now) or _is_complaint(trapped, now) else "escaped"


def is_dialog_over(page: Screen, now: Screen) -> bool:
    """Whether a screen is an overlay that a page has opened."""
    return page.activity == now.activity and analyse(now).is_overlay


def _is_complaint(form: Screen, now: Screen) -> bool:
    """Whether a screen is a dialog with one button over a form, which says what was wrong with it."""
    return (
        is_dialog_over(form, now)
        and any(widget.editable for widget in form.top)
        and len(analyse(now).structure.controls) == 1
    )

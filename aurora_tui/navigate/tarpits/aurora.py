"""The default policy: act on sight of a blocker, and when input stalls or circles."""

from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from aurora_tui.events import Outcome
from aurora_tui.navigate.tarpits.memory import Memory
from aurora_tui.navigate.tarpits.outcome import same_place
from aurora_tui.navigate.tarpits.policy import MOTIFS_TRIED, Moment, Tarpit
from aurora_tui.recognize.corrections_lessons import SOURCE as CORRECTED
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen


class Patience(NamedTuple):
    """Both must run out: a slow phone is not a stuck one, and nor is a quick burst of taps."""

    seconds: float
    actions: int


ON_BLOCKER = Patience(4, 4)
ON_SCREEN = Patience(10, 5)
IN_LOOP = Patience(30, 15)
LOOP_SCREENS = 3
SURE_ENOUGH = 0.6
"""The share of the ranking that blockers must hold between them to be acted on at sight."""
WORTH_TRYING = 0.1
LONGEST_BACKOFF = 4


class _Visit(NamedTuple):
    layout: str
    seconds: float
    actions: int


class AuroraPolicy:
    def __init__(
        self, rank: Callable[[], Ranking], blockers: Callable[[], frozenset[str]], memory: Memory
    ) -> None:
        self._rank = rank
        self._blockers = blockers
        self._memory = memory
        self._place: Screen | None = None
        self._resisted: Screen | None = None
        self._arrivals: deque[_Visit] = deque()
        """The latest moves between screens, as far back as they stay among a few."""
        self._seen: set[str] = set()
        self._proven: set[str] = set()
        """Blockers that the explorer was left on and could not leave."""
        self._failures: Counter[str] = Counter()

    def watch(self, moment: Moment) -> Tarpit | None:
        screen = moment.screen
        if self._place is None or not same_place(self._place, screen):
            return self._arrive(moment)
        self._seen.add(screen.layout)
        stay = self._arrivals[-1]
        if self._exceeds(moment, stay, ON_BLOCKER) and (
            self._blocker(screen) or self._exceeds(moment, stay, ON_SCREEN)
        ):
            self._proven.add(stay.layout)
            return Tarpit(f"{_spent(moment, stay)} on one screen")
        return self._loop(moment)

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        guesses = ranking.guesses[:MOTIFS_TRIED]
        if tarpit.at_sight:
            guesses = tuple(g for g in guesses if g.motif in self._blockers() and g.score >= WORTH_TRYING)
        remembered = self._remembered(screen, ranking)
        motifs = [*([remembered] if remembered else []), *(guess.motif for guess in guesses)]
        return list(dict.fromkeys(motifs))[:MOTIFS_TRIED]

    def accepts(self, outcome: Outcome) -> bool:
        return outcome == "escaped"

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        if worked:
            self._memory.learn(screen.layout, worked)
        elif not tarpit.at_sight:
            self._failures[screen.layout] += 1
        self._resisted = None if worked else screen
        self._place = None
        self._arrivals.clear()

    def _arrive(self, moment: Moment) -> Tarpit | None:
        screen = self._place = moment.screen
        first_sight = screen.layout not in self._seen
        self._seen.add(screen.layout)
        if first_sight:
            self._arrivals.clear()
        self._arrivals.append(_Visit(screen.layout, moment.seconds, moment.actions))
        while len({visit.layout for visit in self._arrivals}) > LOOP_SCREENS:
            self._arrivals.popleft()
        # A second visit is the explorer's: menus and forms are features too, and the ranking may be wrong.
        due = first_sight or screen.layout in self._proven
        if (
            due
            and not (self._resisted and same_place(self._resisted, screen))
            and (motif := self._blocker(screen))
        ):
            return Tarpit(f"a known blocker ({motif})", at_sight=True)
        return self._loop(moment)

    def _loop(self, moment: Moment) -> Tarpit | None:
        layouts = frozenset(visit.layout for visit in self._arrivals)
        if len(self._arrivals) > len(layouts) > 1 and self._exceeds(moment, self._arrivals[0], IN_LOOP):
            return Tarpit(
                f"{_spent(moment, self._arrivals[0])} circling {len(layouts)} screens", loop=layouts
            )
        return None

    def _exceeds(self, moment: Moment, since: _Visit, patience: Patience) -> bool:
        """Each failure on a screen doubles the wait before the next try."""
        backoff = 1 << min(self._failures[moment.screen.layout], LONGEST_BACKOFF)
        return (
            moment.seconds - since.seconds >= patience.seconds * backoff
            and moment.actions - since.actions >= patience.actions * backoff
        )

    def _blocker(self, screen: Screen) -> str | None:
        ranking, blockers = self._rank(), self._blockers()
        if (remembered := self._remembered(screen, ranking)) in blockers:
            return remembered
        share = sum(guess.score for guess in ranking.guesses if guess.motif in blockers)
        return ranking.best.motif if ranking.best.motif in blockers and share >= SURE_ENOUGH else None

    def _remembered(self, screen: Screen, ranking: Ranking) -> str | None:
        return None if ranking.source == CORRECTED else self._memory.recall(screen.layout)


def _spent(moment: Moment, since: _Visit) -> str:
    return f"{moment.seconds - since.seconds:.0f} s and {moment.actions - since.actions} actions"

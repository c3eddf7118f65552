"""One action a turn: the most promising one at hand, or a step towards a better place."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from aurora_tui.driver import AppDriver
from aurora_tui.explorers.builtin.candidates import Candidate, candidates_on, canvases
from aurora_tui.explorers.builtin.gestures import action_for
from aurora_tui.explorers.builtin.goals import GoalSeeker, Streaks
from aurora_tui.explorers.builtin.graph import AGAIN, ExplorationGraph, ExploredState
from aurora_tui.explorers.explorer import Remaining, Veto, Wanted
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

WAIT_SECONDS = 1.0
WHIM = (0.75, 1.0)
"""Each move's value is scaled by a random factor in this range, so that seeds differ."""
SECOND_WHIM = (0.2, 1.0)
"""The same for a move that was tried before, wide enough to shuffle the order of features."""
FADING = 0.97
"""A place loses appeal with each step towards it, so that one that cannot be reached is given up."""
SCREENS_KEPT = 256


class _Choice(NamedTuple):
    candidate: Candidate
    action: Action | None
    value: float
    purpose: str = ""


class BuiltInExplorer:
    def __init__(self, app: str, random: Random, veto: Veto, wanted: Wanted = frozenset) -> None:
        self._app = app
        self._random = random
        self._veto = veto
        self._graph = ExplorationGraph(app)
        self._goals = GoalSeeker(self._graph, random, wanted)
        self._streaks = Streaks(random)
        self._bored = False
        """Whether the last turn found nothing new within reach."""
        self._candidates: LRUCache[tuple[str, int], list[Candidate]] = LRUCache(SCREENS_KEPT)

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        screen = driver.read() if canvases(driver.screen) else driver.screen
        candidates = self._moves_on(screen)
        state = self._graph.visit(screen, candidates)
        best = list(islice(self._allowed(screen, state, candidates), 2))
        if not best:
            state.value = 0
            driver.wait(WAIT_SECONDS)
            return
        goal_step = self._streak(screen, candidates) or self._goal_step(screen, state, candidates)
        lingers = self._goals.lingering
        detour = goal_step or (None if lingers else self._detour(screen, state, candidates, best[0].value))
        self._bored = not goal_step and (detour or best[0]).value <= AGAIN
        candidate, action, _, purpose = detour or best[0]
        left = best if detour else best[1:]
        # Another app's screen is passed through, never sought out.
        state.value = left[0].value if left and screen.package in (self._app, "") else 0
        why = f"{candidate.kind.value} {candidate.name}".strip() + (f", {purpose}" if purpose else "")
        after = driver.do(action, why) if action else driver.wait(WAIT_SECONDS)
        self._graph.learn(screen, candidate, after, self._moves_on(after))
        self._streaks.learn(screen, candidate, after)

    def stop(self, driver: AppDriver) -> None:
        """Nothing runs between turns."""

    def _allowed(
        self, screen: Screen, state: ExploredState, candidates: list[Candidate]
    ) -> Iterator[_Choice]:
        """Best first. The veto is asked only as far as the caller reads."""
        values = [(self._graph.value(state, candidate), candidate) for candidate in candidates]
        whims = {
            candidate.key: SECOND_WHIM if candidate.key in state.histories else WHIM
            for candidate in candidates
        }
        values.sort(key=lambda pair: -pair[0] * self._random.uniform(*whims[pair[1].key]))
        return filter(None, (self._vetted(screen, candidate, value) for value, candidate in values))

    def _streak(self, screen: Screen, candidates: list[Candidate]) -> _Choice | None:
        candidate = self._streaks.next_move(screen, candidates)
        return self._vetted(screen, candidate, 0, "again, to see where it ends") if candidate else None

    def _goal_step(self, screen: Screen, state: ExploredState, candidates: list[Candidate]) -> _Choice | None:
        step = self._goals.next_step(state, candidates, bored=self._bored)
        return self._vetted(screen, step, 0, self._goals.purpose) if step else None

    def _detour(
        self, screen: Screen, state: ExploredState, candidates: list[Candidate], than: float
    ) -> _Choice | None:
        while way := self._graph.way_to_better(state, candidates, than):
            step, goal = way
            if choice := self._vetted(screen, step, goal.value, "towards a screen with more to try"):
                goal.value *= FADING
                return choice
            candidates = [candidate for candidate in candidates if candidate is not step]
        return None

    def _vetted(
        self, screen: Screen, candidate: Candidate, value: float, purpose: str = ""
    ) -> _Choice | None:
        action = action_for(candidate, self._app, self._random)
        return None if action and self._veto(screen, action) else _Choice(candidate, action, value, purpose)

    def _moves_on(self, screen: Screen) -> list[Candidate]:
        key = screen.fingerprint, hash((screen.read, *(widget.focused for widget in screen.top)))
        if key not in self._candidates:
            self._candidates[key] = candidates_on(screen)
        return self._candidates[key]

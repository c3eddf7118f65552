"""Short plans that span several turns: a walk to a chosen page, and a streak of taps on one stepper."""

from random import Random

from aurora_tui.explorers.builtin.candidates import ActionKind, Candidate
from aurora_tui.explorers.builtin.graph import ExplorationGraph, ExploredState
from aurora_tui.explorers.explorer import Wanted
from aurora_tui.screen import Screen

WANTED_CHANCE = 0.2
MIXING_CHANCE = 0.15
"""Of setting out, on each turn that is free."""
MAX_STEPS = 10
"""The map may be out of date, as it is after the app's data has been cleared."""
LINGER_TURNS = (1, 3)

STREAK_CHANCE = 0.3
LONGEST_STREAK = 8


class GoalSeeker:
    def __init__(self, graph: ExplorationGraph, random: Random, wanted: Wanted) -> None:
        self._graph = graph
        self._random = random
        self._wanted = wanted
        self._goal: str | None = None
        self._steps_left = 0
        self._linger = 0
        self.purpose = ""

    @property
    def lingering(self) -> bool:
        """Whether an errand has just arrived, so that something should be done here."""
        return self._linger > 0

    def next_step(
        self, state: ExploredState, candidates: list[Candidate], *, bored: bool
    ) -> Candidate | None:
        """Call once a turn. None leaves the turn to the explorer."""
        self._linger -= self.lingering
        if self._goal == state.layout:
            self._goal, self._linger = None, self._random.randint(*LINGER_TURNS)
        if self._goal is None and not self.lingering:
            self._set_out(state, candidates, bored)
        if self._goal is None:
            return None
        step = self._graph.ways_from(state, candidates).get(self._goal) if self._steps_left else None
        self._steps_left -= 1
        if step is None:
            self._goal = None
        return step

    def _set_out(self, state: ExploredState, candidates: list[Candidate], bored: bool) -> None:
        luck = self._random.random()
        if luck < WANTED_CHANCE:
            wanted = self._wanted()
            goals = (
                [goal for goal in self._graph.ways_from(state, candidates) if goal in wanted]
                if wanted
                else []
            )
            self.purpose = "towards a screen with a property to check"
        elif bored and luck < WANTED_CHANCE + MIXING_CHANCE:
            goals = list(self._graph.ways_from(state, candidates))
            self.purpose = "to try features in another order"
        else:
            return
        if goals:
            self._goal, self._steps_left = self._random.choice(goals), MAX_STEPS


class Streaks:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._candidate: Candidate | None = None
        self._shown: list[str] = []

    def next_move(self, screen: Screen, candidates: list[Candidate]) -> Candidate | None:
        if self._candidate is None or screen.fingerprint != self._shown[-1]:
            return None
        return next((candidate for candidate in candidates if candidate.key == self._candidate.key), None)

    def learn(self, before: Screen, candidate: Candidate, after: Screen) -> None:
        going_on = self._candidate is not None and self._candidate.key == candidate.key
        shown = self._shown if going_on else [before.fingerprint]
        stepped = (
            candidate.kind is ActionKind.TAP
            and after.layout == before.layout
            and after.fingerprint not in shown
        )
        keen = stepped and (
            len(shown) < LONGEST_STREAK if going_on else self._random.random() < STREAK_CHANCE
        )
        # A canvas changes by itself, so a change there proves nothing.
        self._candidate = candidate if keen and not after.opaque else None
        self._shown = [*shown, after.fingerprint]

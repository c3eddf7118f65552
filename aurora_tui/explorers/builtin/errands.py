"""Short walks to a chosen layout: one that the run wants, or any, so that features meet in new orders."""

from random import Random

from aurora_tui.explorers.builtin.atlas import Atlas, Place
from aurora_tui.explorers.builtin.moves import Move
from aurora_tui.explorers.explorer import Wanted

WANTED_CHANCE = 0.2
MIXING_CHANCE = 0.15
"""Of setting out, on each turn that is free."""
MAX_STEPS = 10
"""The map may be out of date, as it is after the app's data has been cleared."""
LINGER_TURNS = (1, 3)


class Errands:
    def __init__(self, atlas: Atlas, random: Random, wanted: Wanted) -> None:
        self._atlas = atlas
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

    def next_step(self, place: Place, moves: list[Move], *, bored: bool) -> Move | None:
        """Call once a turn. None leaves the turn to the explorer."""
        self._linger -= self.lingering
        if self._goal == place.layout:
            self._goal, self._linger = None, self._random.randint(*LINGER_TURNS)
        if self._goal is None and not self.lingering:
            self._set_out(place, moves, bored)
        if self._goal is None:
            return None
        step = self._atlas.ways_from(place, moves).get(self._goal) if self._steps_left else None
        self._steps_left -= 1
        if step is None:
            self._goal = None
        return step

    def _set_out(self, place: Place, moves: list[Move], bored: bool) -> None:
        luck = self._random.random()
        if luck < WANTED_CHANCE:
            wanted = self._wanted()
            goals = [goal for goal in self._atlas.ways_from(place, moves) if goal in wanted] if wanted else []
            self.purpose = "towards a screen with a property to check"
        elif bored and luck < WANTED_CHANCE + MIXING_CHANCE:
            goals = list(self._atlas.ways_from(place, moves))
            self.purpose = "to try features in another order"
        else:
            return
        if goals:
            self._goal, self._steps_left = self._random.choice(goals), MAX_STEPS

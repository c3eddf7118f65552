"""Short plans that span several turns: a walk to a chosen page, and a streak of taps on one stepper."""

from random import Random

from aurora_tui.explorers.builtin.detours import step_towards
from aurora_tui.explorers.builtin.graph import ExplorationGraph
from aurora_tui.explorers.builtin.model import ActionKind, ExploredPage, Option, Visit
from aurora_tui.explorers.explorer import Wanted

WANTED_CHANCE = 0.2
"""The chance, on each free turn, of setting out for a page that the run wants."""
MIXING_CHANCE = 0.15
"""The chance of setting out for any page, on each turn with nothing new within reach."""
MAX_STEPS = 10
"""A walk is given up after so many steps, since the graph may be out of date."""
LINGER_TURNS = (1, 3)
"""The fewest and the most turns spent on the page that a walk has reached."""
STREAK_CHANCE = 0.3
"""The chance that a tap which changed its page is repeated."""
LONGEST_STREAK = 8
"""The most taps in one streak."""


class GoalSeeker:
    """Walks to a page that the run wants, or to any page, so that features meet in new orders."""

    def __init__(self, graph: ExplorationGraph, random: Random, wanted: Wanted) -> None:
        self._graph = graph
        self._random = random
        self._wanted = wanted
        self._goal: ExploredPage | None = None
        self._steps_left = 0
        self._linger = 0
        self.purpose = ""
        """Why it is walking, for the log."""

    @property
    def is_lingering(self) -> bool:
        """Whether a walk has just arrived, so that something should be done here."""
        return self._linger > 0

    def next_step(self, visit: Visit, *, is_bored: bool) -> Option | None:
        """The next step of a walk, or None to leave the turn to the explorer. Call it once a turn."""
        self._linger = max(self._linger - 1, 0)
        if self._goal is visit.page:
            self._goal, self._linger = None, self._random.randint(*LINGER_TURNS)
        if self._goal is None and not self.is_lingering:
            self._set_out(visit.page, is_bored)
        if self._goal is None:
            return None
        route = next((route for page, route in self._graph.routes(visit.page) if page is self._goal), None)
        step = step_towards(route[0], visit) if route and self._steps_left else None
        self._steps_left -= 1
        if step is None:
            self._goal = None
        return step

    def _set_out(self, here: ExploredPage, is_bored: bool) -> None:
        """Now and then, choose a page to walk to."""
        luck = self._random.random()
        if luck < WANTED_CHANCE and (wanted := self._wanted()):
            goals = [page for page, route in self._graph.routes(here) if route and page.layouts & wanted]
            self.purpose = "towards a screen with a property to check"
        elif is_bored and WANTED_CHANCE <= luck < WANTED_CHANCE + MIXING_CHANCE:
            goals = [page for page, route in self._graph.routes(here) if route]
            self.purpose = "to try features in another order"
        else:
            return
        if goals:
            self._goal, self._steps_left = self._random.choice(goals), MAX_STEPS


class Streaks:
    """Now and then presses a stepper or a pager's arrow for as long as it changes something."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._option: Option | None = None
        self._shown: list[str] = []
        """The fingerprints of the screens that the streak has passed."""

    def next_step(self, visit: Visit) -> Option | None:
        """The option to take again, if a streak is going on."""
        is_going_on = self._option in visit.options and visit.screen.fingerprint == self._shown[-1]
        return self._option if is_going_on else None

    def learn(self, before: Visit, option: Option, after: Visit, *, may_begin: bool) -> None:
        """Take in what an option did, and decide whether to take it again."""
        is_going_on = self._option is option
        shown = self._shown if is_going_on else [before.screen.fingerprint]
        is_tap = option.candidate.kind is ActionKind.TAP
        # A canvas changes by itself, so a change there proves nothing.
        has_stepped = (
            after.page is before.page and after.screen.fingerprint not in shown and not after.screen.opaque
        )
        if is_going_on:
            is_keen = len(shown) < LONGEST_STREAK
        else:
            is_keen = may_begin and self._random.random() < STREAK_CHANCE
        self._option = option if is_tap and has_stepped and is_keen else None
        self._shown = [*shown, after.screen.fingerprint]

"""One action a turn: the most promising one at hand, or a step towards a better one."""

from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.explorers.builtin.candidates import ActionKind, Candidate, Promise, candidates_on
from aurora_tui.explorers.builtin.gestures import action_for
from aurora_tui.explorers.builtin.goals import GoalSeeker, Streaks
from aurora_tui.explorers.builtin.graph import (
    AGAIN,
    FADING,
    MOST_MISSES,
    VERTICAL,
    ExplorationGraph,
    Option,
    Visit,
    step_towards,
)
from aurora_tui.explorers.explorer import Remaining, Veto, Wanted
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

WAIT_SECONDS = 1.0
WHIM = (0.85, 1.0)
"""Each option's value is scaled by a random factor in this range, so that seeds differ."""
SECOND_WHIM = (0.2, 1.0)
"""The same for an option that was tried before, wide enough to shuffle the order of features."""
RELUCTANCE = 1.15
"""How much better than what is at hand an option must be, to be walked to."""
SCREENS_KEPT = 256
DETOURS_WEIGHED = 20


class _Choice(NamedTuple):
    option: Option
    action: Action | None
    value: float
    purpose: str = ""


class BuiltInExplorer:
    """Our own explorer, which remembers what each page offers and walks to what it has not tried."""

    def __init__(self, app: str, random: Random, veto: Veto, wanted: Wanted = frozenset) -> None:
        self._random = random
        self._veto = veto
        self._graph = ExplorationGraph(app)
        self._goals = GoalSeeker(self._graph, random, wanted)
        self._streaks = Streaks(random)
        self._latest: Visit | None = None
        self._last_step: tuple[Option, ActionKind] | None = None
        """What the latest detour was looking for, and how."""
        self._is_bored = False
        """Whether the last turn found nothing new within reach."""
        self._candidates: LRUCache[tuple[str, int], list[Candidate]] = LRUCache(SCREENS_KEPT)

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        visit = self._look(driver)
        if (best := self._best_at_hand(driver, visit)) is None:
            driver.wait(WAIT_SECONDS)
            return
        plan = self._planned_step(driver, visit)
        detour = (
            None if plan or self._goals.is_lingering else self._detour(driver, visit, best.value * RELUCTANCE)
        )
        option, action, value, purpose = plan or detour or best
        self._is_bored = not plan and value <= AGAIN
        why = f"{option.candidate.kind.value} {option.candidate.name}".strip()
        screen = (
            driver.do(action, f"{why}, {purpose}" if purpose else why)
            if action
            else driver.wait(WAIT_SECONDS)
        )
        after = self._latest = self._visit(driver, screen, after=(visit, option))
        self._graph.learn(visit, option, after)
        self._streaks.learn(visit, option, after, may_begin=not purpose and value <= Promise.IN_PLACE)

    def stop(self, driver: AppDriver) -> None:
        """Do nothing, since nothing runs between turns."""

    def _look(self, driver: AppDriver) -> Visit:
        """The visit to the latest screen, which is read by OCR if it is only drawn."""
        screen, latest = driver.screen, self._latest
        if analyse(screen).is_drawn:
            return self._visit(driver, driver.read())
        if latest and latest.screen.fingerprint == screen.fingerprint:
            return latest
        visit = self._visit(driver, screen)
        if latest and latest.page is not visit.page and latest.page.is_own:
            visit.page.entered_from = visit.page.entered_from or latest.page
        return visit

    def _visit(self, driver: AppDriver, screen: Screen, after: tuple[Visit, Option] | None = None) -> Visit:
        analysis = analyse(screen)
        key = screen.fingerprint, hash((screen.read, *(widget.focused for widget in screen.top)))
        if key not in self._candidates:
            self._candidates[key] = candidates_on(analysis, driver.vocabulary)
        name, is_overlay = driver.pages.page_of(screen), analysis.layers.is_overlay
        return self._graph.visit(screen, name, self._candidates[key], is_overlay=is_overlay, after=after)

    def _best_at_hand(self, driver: AppDriver, visit: Visit) -> _Choice | None:
        values = [(self._graph.value(visit.page, option), option) for option in visit.options]
        values.sort(
            key=lambda pair: -pair[0] * self._random.uniform(*(SECOND_WHIM if pair[1].tries else WHIM))
        )
        return next(
            filter(None, (self._vetted(driver, visit, option, value) for value, option in values)), None
        )

    def _planned_step(self, driver: AppDriver, visit: Visit) -> _Choice | None:
        if option := self._streaks.next_step(visit):
            return self._vetted(driver, visit, option, 0, "again, to see where it ends")
        if option := self._goals.next_step(visit, is_bored=self._is_bored):
            return self._vetted(driver, visit, option, 0, self._goals.purpose)
        return None

    def _detour(self, driver: AppDriver, visit: Visit, than: float) -> _Choice | None:
        """A step towards an option that is out of view, if one is worth more than what is at hand."""
        for _ in range(DETOURS_WEIGHED):
            if (found := self._graph.best_elsewhere(visit, than)) is None:
                break
            goal, route, value = found
            wanted = route[0] if route else goal
            step = step_towards(wanted, visit)
            if step and (choice := self._vetted(driver, visit, step, value, "towards more to try")):
                goal.worth *= FADING
                # Scrolling by the right amount is no miss, but going round in circles is.
                kind, last = step.candidate.kind, self._last_step
                has_turned = (
                    last is not None
                    and last[0] is wanted
                    and last[1] is not kind
                    and {kind, last[1]} <= set(VERTICAL)
                )
                wanted.misses += (
                    step is not wanted
                    and (wanted.depth == visit.depth or has_turned)
                    and not visit.screen.keyboard
                )
                wanted.misses += has_turned
                self._last_step = wanted, kind
                return choice
            wanted.misses = MOST_MISSES
            goal.worth *= FADING
        return None

    def _vetted(
        self, driver: AppDriver, visit: Visit, option: Option, value: float, purpose: str = ""
    ) -> _Choice | None:
        """The choice of an option, or None if it is vetoed. Then it is no longer walked to."""
        action = action_for(option.candidate, driver, self._random)
        if action and self._veto(visit.screen, action):
            option.worth, option.led_to = min(option.worth, AGAIN * Promise.LONG_SHOT), visit.page
            return None
        return _Choice(option, action, value, purpose)

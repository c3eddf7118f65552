"""One action a turn: the most promising one at hand, or a step towards a better one."""

from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.explorers.builtin.candidates import candidates_on
from aurora_tui.explorers.builtin.detours import best_detour, step_towards
from aurora_tui.explorers.builtin.gestures import action_for
from aurora_tui.explorers.builtin.goals import GoalSeeker, Streaks
from aurora_tui.explorers.builtin.graph import ExplorationGraph
from aurora_tui.explorers.builtin.links import LinkQueue
from aurora_tui.explorers.builtin.model import (
    MOST_MISSES,
    VERTICAL,
    ActionKind,
    Candidate,
    Option,
    Promise,
    Visit,
)
from aurora_tui.explorers.builtin.worth import AGAIN
from aurora_tui.explorers.explorer import DeclaredLinks, Explorer, Remaining, Veto, Wanted
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

WAIT_SECONDS = 1.0
"""How long a turn waits, if it waits."""
WHIM = (0.85, 1.0)
"""Each option's value is scaled by a random factor in this range, so that seeds differ."""
SECOND_WHIM = (0.2, 1.0)
"""The same for an option that was tried before, wide enough to shuffle the order of features."""
RELUCTANCE = 1.15
"""How much better than what is at hand an option must be, to be walked to."""
FADING = 0.9
"""The share of its worth that an option keeps with each step towards it, so that no walk is endless."""
VETOED = AGAIN * Promise.LONG_SHOT
"""The worth of an option that was vetoed."""
SCREENS_KEPT = 256
"""For how many screens the candidates are remembered."""
DETOURS_WEIGHED = 20
"""How many detours are tried in one turn, if the better ones have no first step."""


class _Choice(NamedTuple):
    """An option that may be taken in this turn."""

    option: Option
    action: Action | None
    """The action that takes it, or None for waiting."""
    value: float
    purpose: str = ""
    """What it is a step of, for the log. It is empty if the option is taken for its own sake."""

    @property
    def reason(self) -> str:
        """What the log says of it."""
        what = f"{self.option.kind.value} {self.option.candidate.name}".strip()
        return f"{what}, {self.purpose}" if self.purpose else what


class BuiltInExplorer(Explorer):
    """Our own explorer, which remembers what each page offers and walks to what it has not tried."""

    def __init__(
        self, app: str, random: Random, veto: Veto, wanted: Wanted = frozenset, links: DeclaredLinks = tuple
    ) -> None:
        self._random = random
        self._veto = veto
        self._graph = ExplorationGraph(app)
        self._goals = GoalSeeker(self._graph, random, wanted)
        self._streaks = Streaks(random)
        self._links = LinkQueue(links, veto)
        self._latest: Visit | None = None
        self._last_step: tuple[Option, ActionKind] | None = None
        """What the latest detour was looking for, and how."""
        self._is_bored = False
        """Whether the last turn found nothing new within reach."""
        self._candidates: LRUCache[tuple[str, int], list[Candidate]] = LRUCache(SCREENS_KEPT)

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        visit = self._look(driver)
        if link := self._links.due(visit.screen, is_bored=self._is_bored):
            self._is_bored = False
            driver.do(link, f"open {link}, a link of the manifest")
            return
        if (best := self._best_at_hand(driver, visit)) is None:
            driver.wait(WAIT_SECONDS)
            return
        plan = self._planned_step(driver, visit)
        choice = plan or self._detour(driver, visit, best.value * RELUCTANCE) or best
        self._is_bored = not plan and choice.value <= AGAIN
        screen = driver.do(choice.action, choice.reason) if choice.action else driver.wait(WAIT_SECONDS)
        after = self._latest = self._visit(driver, screen, after=(visit, choice.option))
        self._graph.learn(visit, choice.option, after)
        is_idle_choice = not choice.purpose and choice.value <= Promise.IN_PLACE
        self._streaks.learn(visit, choice.option, after, may_begin=is_idle_choice)

    def stop(self, driver: AppDriver) -> None:
        """Do nothing, since nothing runs between turns."""

    def _look(self, driver: AppDriver) -> Visit:
        """The visit to the latest screen, which is read by OCR if it is only drawn."""
        screen, latest = driver.screen, self._latest
        if analyse(screen).is_drawn:
            return self._visit(driver, driver.read())
        is_unchanged = latest and latest.screen.fingerprint == screen.fingerprint
        if latest and is_unchanged and latest.screen.floating == screen.floating:
            return latest
        visit = self._visit(driver, screen)
        # Another actor has moved on since the last turn, so Back probably leads to where that turn ended.
        if latest and latest.page is not visit.page and latest.page.is_own:
            visit.page.entered_from = visit.page.entered_from or latest.page
        return visit

    def _visit(self, driver: AppDriver, screen: Screen, after: tuple[Visit, Option] | None = None) -> Visit:
        analysis = analyse(screen)
        key = (
            screen.fingerprint,
            hash((screen.read, screen.floating, *(widget.focused for widget in screen.top))),
        )
        if key not in self._candidates:
            self._candidates[key] = candidates_on(analysis, driver.vocabulary)
        name, is_overlay = driver.pages.page_of(screen), analysis.layers.is_overlay
        return self._graph.visit(screen, name, self._candidates[key], is_overlay=is_overlay, after=after)

    def _best_at_hand(self, driver: AppDriver, visit: Visit) -> _Choice | None:
        """The best option on show that is not vetoed, give or take a whim."""
        values = {option: self._graph.value(visit.page, option) for option in visit.options}
        ranked = sorted(visit.options, key=lambda option: -values[option] * self._whim(option))
        return next(filter(None, (self._vetted(driver, visit, each, values[each]) for each in ranked)), None)

    def _whim(self, option: Option) -> float:
        return self._random.uniform(*(SECOND_WHIM if option.tries else WHIM))

    def _planned_step(self, driver: AppDriver, visit: Visit) -> _Choice | None:
        """The next step of a streak or a walk, if one is going on."""
        if option := self._streaks.next_step(visit):
            return self._vetted(driver, visit, option, 0, "again, to see where it ends")
        if option := self._goals.next_step(visit, is_bored=self._is_bored):
            return self._vetted(driver, visit, option, 0, self._goals.purpose)
        return None

    def _detour(self, driver: AppDriver, visit: Visit, than: float) -> _Choice | None:
        """A step towards an option that is out of view, if one is worth more `than` a value."""
        if self._goals.is_lingering:
            return None
        for _ in range(DETOURS_WEIGHED):
            if (detour := best_detour(self._graph, visit, than)) is None:
                break
            wanted = detour.route[0] if detour.route else detour.goal
            step = step_towards(wanted, visit)
            choice = self._vetted(driver, visit, step, detour.value, "towards more to try") if step else None
            detour.goal.worth *= FADING
            if choice:
                self._count_misses(wanted, choice.option, visit)
                return choice
            wanted.misses = MOST_MISSES
        return None

    def _count_misses(self, wanted: Option, step: Option, visit: Visit) -> None:
        """Note that an option is not where it was expected. Scrolling straight towards it is no miss."""
        has_turned = self._turns_round(wanted, step)
        should_be_in_view = wanted.depth == visit.depth or has_turned
        if step is not wanted and should_be_in_view and not visit.screen.keyboard:
            wanted.misses += 1
        if has_turned:
            wanted.misses += 1
        self._last_step = wanted, step.kind

    def _turns_round(self, wanted: Option, step: Option) -> bool:
        """Whether a step scrolls back the way that the last one came, in search of the same option."""
        if self._last_step is None:
            return False
        last_wanted, last_kind = self._last_step
        return last_wanted is wanted and {last_kind, step.kind} == set(VERTICAL)

    def _vetted(
        self, driver: AppDriver, visit: Visit, option: Option, value: float, purpose: str = ""
    ) -> _Choice | None:
        """The choice of an option, or None if it is vetoed. Then it is no longer walked to."""
        action = action_for(option.candidate, driver, self._random)
        if action and self._veto(visit.screen, action):
            option.worth, option.led_to = min(option.worth, VETOED), visit.page
            return None
        return _Choice(option, action, value, purpose)

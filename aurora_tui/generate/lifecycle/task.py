"""The life cycle's part in a run's loop, which leaves blockers to the navigator."""

from collections import Counter

from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Actor
from aurora_tui.generate.lifecycle.agenda import Focus
from aurora_tui.generate.lifecycle.driver import LifeCycle
from aurora_tui.generate.lifecycle.places import is_in_site
from aurora_tui.navigate.policies.policy import likely_blocker
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action
from aurora_tui.screen.roles import is_web_view

TURNS_AT_A_BLOCKER = 12
"""How many turns a page is left to the navigator. The ranking that calls it a blocker may be wrong."""


class LifeCycleTask(Watcher):
    """What gives a life cycle its turns, and tells it how the navigator got into the app."""

    def __init__(self, context: RunContext, focus: Focus | None = None) -> None:
        self.cycle = LifeCycle(context, focus)
        self._context = context
        self._driver = context.driver("generator")
        self._blocked_turns: Counter[str] = Counter()
        context.watchers.add(self)

    def turn(self) -> bool:
        """Do the life cycle's next job unless a blocker is in front, and return whether one was done."""
        if not self.cycle.has_begun:
            self._driver.settle()
        page = self._context.tracker.page
        may_be_blocked = self.cycle.is_lost or not self.cycle.has_begun
        if may_be_blocked and self._blocked_turns[page] < TURNS_AT_A_BLOCKER and self._is_blocker():
            self._blocked_turns[page] += 1
            return False
        return self.cycle.advance()

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        self.cycle.acted(action, by, screen)

    def _is_blocker(self) -> bool:
        """Whether the screen is the navigator's. A long page or a form may be the app's main one."""
        screen, heuristics = self._driver.screen, self._context.rules.heuristics.current
        structure, is_opening = analyse(screen).structure, not self.cycle.has_begun
        if screen.package != self._driver.app or (is_opening and structure.is_overlay):
            return is_opening
        has_navigator = self._context.options.navigator != "off"
        if is_opening and has_navigator and self.cycle.way_in.is_barred_by(screen):
            return True
        if is_web_content(screen) or (is_in_site(screen) and self.cycle.way_in.has_logged_in):
            return False
        is_bare_opening = is_opening and not _has_content(screen)
        motifs = heuristics.blockers - heuristics.motifs_with("feature")
        motifs = heuristics.blockers | heuristics.motifs_with("opening") if is_bare_opening else motifs
        return likely_blocker(self._context.tracker.ranking(), motifs, at_opening=is_bare_opening) is not None


def is_web_content(screen: Screen) -> bool:
    """Whether a screen is a web page with a form or more to read, and so not the navigator's."""
    return _has_content(screen) and any(map(is_web_view, screen.top))


def _has_content(screen: Screen) -> bool:
    structure = analyse(screen).structure
    return bool(structure.fields or structure.scroller) and not structure.is_overlay

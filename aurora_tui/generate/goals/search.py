"""Look for the rule that a tester has asked for, with no language model."""

import math
from collections.abc import Callable, Iterable

from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor
from aurora_tui.generate.goals.fitting import IN_TITLE, Candidate, Fit, fit_of
from aurora_tui.generate.goals.names import NameMatcher
from aurora_tui.generate.goals.patterns import SteeredPatterns
from aurora_tui.generate.goals.sentence import Deed, Effect, read_goal
from aurora_tui.generate.lifecycle.agenda import Focus
from aurora_tui.generate.lifecycle.driver import LifeCycle
from aurora_tui.generate.lifecycle.stage import Kind
from aurora_tui.generate.reasoner import Leader, Proposal, Reasoner, Request
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Restart
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.roles import is_web_view
from aurora_tui.screen.selector import quoted
from aurora_tui.text import counted

FIRST_SHARE = 0.6
"""The share of the actions that the first generator gets, before the other. It goes on if that ends."""
IDLE_TURNS = 20
"""How many turns in a row the patterns leave to the explorer, which may find them more to try."""
PATIENCE = 30
"""How many more actions are spent on a better answer, once there is one that lacks a name."""
DEEDS_OF_KINDS: dict[Kind, tuple[Deed, ...]] = {
    "create": ("add",),
    "edit": ("edit",),
    "delete": ("delete", "clear"),
    "total": ("add", "edit", "increase"),
    "search": ("search", "filter"),
    "mark": ("mark",),
    "filter": ("filter", "mark"),
    "setting": ("switch", "edit"),
    "sort": ("sort",),
}
"""The deeds that each kind of the life cycle's stories may be about."""
MISSING: dict[Effect, str] = {
    "listed": "the item was not seen to be listed",
    "gone": "the item was not seen to go",
    "number": "no count or total was seen to follow",
    "order": "no list was seen to be in order",
    "others": "no other item was seen to stay",
    "restart": "it was not seen to last over a restart",
    "rotation": "it was not seen to last over a rotation",
    "called_off": "no way to cancel or undo it was found",
}


def leader_for(context: RunContext, driver: AppDriver, reasoner: Reasoner, request: Request) -> Leader:
    """The reasoner's own leader for a request, or else a search for it."""
    return reasoner.leader(driver, request) or GoalSearch(context, driver, reasoner, request)


class GoalSearch(Watcher):
    """A `Leader` that steers the life cycle and the patterns to one goal, and stops at the rule that fits.

    The life cycle goes first on a web page, and the patterns go first elsewhere.
    """

    def __init__(self, context: RunContext, driver: AppDriver, reasoner: Reasoner, request: Request) -> None:
        self._context, self._driver, self._reasoner = context, driver, reasoner
        self._sentence = mask_text(request.words, context.rules.values.secrets)
        self._goal = goal = read_goal(self._sentence, context.rules.heuristics.current.sentence_vocabulary)
        self._matcher = NameMatcher(lambda: context.models.encoder)
        self._cycle = LifeCycle(context, Focus(self._kinds(), " ".join(goal.names)), driver)
        self._patterns: SteeredPatterns | None = None
        self._has_left_start = False
        self._candidates: list[Candidate] = []
        self._best: Fit | None = None
        self._generators: list[Callable[[Screen], bool]] | None = None
        """The turns of the generators that are left, the present one first."""
        self._began = context.recorder.stats.actions
        self._limit, self._change_at = request.actions, FIRST_SHARE * request.actions
        self._idle, self._most_idle = 0, 0 if request.is_alone else IDLE_TURNS
        context.watchers.add(self)

    @property
    def features(self) -> dict[str, bool]:
        return {self._sentence: bool(self._best and self._best.naming)}

    @property
    def proposals(self) -> list[Proposal]:
        return [self._best.proposal] if self._best and self._best.is_answer and not self._is_known else []

    @property
    def notes(self) -> str:
        goal, best = self._goal, self._best
        if self._is_empty:
            return (
                "The words name nothing to do or to look for. Say it as in: deleting a bill lowers the total."
            )
        if best and best.is_answer:
            return f'The workspace has that rule already: "{best.proposal.property.title}".'
        if best and best.naming:
            lacks = [*(MISSING[each] for each in sorted(best.missing))]
            lacks += [] if best.is_in_place else [f"no place called {_listed(goal.place)} showed its effect"]
            return f'"{best.proposal.property.title}" was carried out, but {", and ".join(lacks)}.'
        spent, known = counted(self._spent, "action"), list(filter(self._matcher.is_known, goal.names))
        if goal.names and not known:
            nearest = f' The nearest rule was "{best.proposal.property.title}".' if best else ""
            return f"Nothing called {_listed(goal.names)} was found in {spent}.{nearest}"
        if goal.deed is None:
            return f"{_listed(known)} was found, but nothing that could be seen to change it, in {spent}."
        found = f"{_listed(known)} was found, but no" if known else "There was no"
        return f"{found} way to {goal.deed} that had an effect, in {spent}."

    @property
    def has_begun(self) -> bool:
        return self._is_cycles_turn and self._cycle.has_begun and not self._cycle.is_lost

    @property
    def is_over(self) -> bool:
        return self._is_empty or self._generators == [] or self._spent >= self._limit

    def advance(self, screen: Screen) -> bool:
        if self._generators is None:
            turns = [self._turn_of_cycle, self._turn_of_patterns]
            self._generators = [*(turns if any(map(is_web_view, screen.top)) else reversed(turns))]
        if self.is_over:
            return False
        self._matcher.see(screen)
        has_turned = self._generators[0](screen)
        self._matcher.see(self._driver.screen)
        self._weigh()
        self._idle = 0 if has_turned else self._idle + 1
        if self._idle > (0 if self._is_cycles_turn else self._most_idle):
            del self._generators[0]
            self._idle = 0
        elif self._spent >= self._change_at:
            self._generators.reverse()
            self._change_at, self._idle = math.inf, 0
        return not self._idle

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        self._matcher.see(screen)
        if self._generators is None or self._is_cycles_turn:
            self._cycle.acted(action, by, screen)

    def _turn_of_cycle(self, screen: Screen) -> bool:
        if not self._kinds():
            return False
        if self._has_left_start and not self._cycle.has_begun:
            # The life cycle's routes begin where the app starts.
            self._has_left_start = False
            self._driver.do(Restart(self._driver.app), "go back to the start")
            self._driver.settle()
            return True
        return self._cycle.advance()

    def _turn_of_patterns(self, screen: Screen) -> bool:
        self._patterns = self._patterns or SteeredPatterns(
            self._context, self._driver, self._reasoner, self._goal, self._matcher
        )
        drawn, self._has_left_start = self._patterns.advance(screen), True
        self._candidates += drawn or ()
        return drawn is not None

    def _weigh(self) -> None:
        """Find the best fit so far, and shorten the search if that is an answer."""
        told = (Candidate(each, frozenset(DEEDS_OF_KINDS[kind])) for kind, each in self._cycle.stories)
        fits = (fit_of(each, self._goal, self._matcher) for each in (*told, *self._candidates))
        self._best = best = max(filter(None, fits), key=lambda fit: fit.rank, default=None)
        if best and best.is_answer:
            self._limit = min(self._limit, self._spent + (0 if best.naming == IN_TITLE else PATIENCE))

    def _kinds(self) -> frozenset[Kind]:
        """The kinds of story that may state the goal, and those that they build on."""
        deed = self._goal.deed
        if not self._goal.effects.isdisjoint(("called_off", "rotation")):
            return frozenset()
        kinds = {kind for kind, deeds in DEEDS_OF_KINDS.items() if deed is None or deed in deeds}
        if "number" not in self._goal.effects:
            kinds.discard("total")
        return frozenset(kinds | ({"mark"} if deed in ("filter", "clear") else set()))

    @property
    def _is_cycles_turn(self) -> bool:
        return self._generators is not None and self._generators[:1] == [self._turn_of_cycle]

    @property
    def _is_empty(self) -> bool:
        return not (self._goal.deed or self._goal.names)

    @property
    def _is_known(self) -> bool:
        """Whether the workspace has the best fit already."""
        own = read_folder(self._context.workspace.properties).properties
        return self._best is not None and self._best.proposal.property.title in {each.title for each in own}

    @property
    def _spent(self) -> int:
        return self._context.recorder.stats.actions - self._began


def _listed(names: Iterable[str]) -> str:
    return quoted(" ".join(names))

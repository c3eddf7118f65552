"""Steer the generator's patterns to one goal: only its features are carried out, and the ways to them."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.candidates import sifted
from aurora_tui.generate.collections import collects
from aurora_tui.generate.evidence import Evidence, EvidenceStep, Move, move_of
from aurora_tui.generate.goals.fitting import Candidate
from aurora_tui.generate.goals.names import NameMatcher, words_in
from aurora_tui.generate.goals.sentence import DEEDS, Deed, Effect, Goal
from aurora_tui.generate.offline import OfflineExecutor
from aurora_tui.generate.pages import Page
from aurora_tui.generate.patterns.count_patterns import INCREASE
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.item_patterns import COLLECT, CREATE, OPEN
from aurora_tui.generate.patterns.page_patterns import NAVIGATE, TOGGLE
from aurora_tui.generate.patterns.pattern import MENU, UNKNOWN
from aurora_tui.generate.patterns.segment import TraceSegment
from aurora_tui.generate.reasoner import Feature, Proposal, Reasoner, Twist
from aurora_tui.generate.routes import RouteFollower
from aurora_tui.generate.scheduling import FeatureRunner
from aurora_tui.generate.store import Store
from aurora_tui.generate.texts import AppTexts, own_strings
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action
from aurora_tui.screen.masking import masked

DEEDS_OF_PATTERNS: dict[str, tuple[Deed, ...]] = {
    "create": ("add",),
    "submit": ("add", "edit"),
    "collect": ("add", "move", "mark"),
    "toggle": ("mark", "switch", "filter"),
    "choose": ("switch", "edit", "filter", "sort"),
    "navigate": ("open",),
    "search": ("search", "filter"),
    **{deed: (deed,) for deed in DEEDS if deed not in ("add", "search")},
}
TWISTS: dict[Twist, Effect] = {
    "cancel": "called_off",
    "undo": "called_off",
    "restart": "restart",
    "rotate": "rotation",
}
WAYS = (UNKNOWN, MENU, NAVIGATE, OPEN, COLLECT)
"""The patterns that may lead to a goal's feature, or fill the list that it works on."""
COMMANDS = ("edit", "delete", "copy", "move", "mark")
"""The deeds that are often in an item's menu."""
FIRST_OF_ALL, WANTED, COMMAND_MENU, LAST_RESORT = 2.0, 1.2, 0.95, 0.35
"""The priorities of learning a list, of the goal's own features, of menus, and of making an item."""
PER_NAME, VARIED = 0.5, 0.1
"""What a feature gains by having all the goal's names, and by a look at the place that the goal names."""


class SteeredPatterns(Watcher):
    """A runner of features that heads for a goal, and draws candidates from each attempt at once."""

    def __init__(
        self, context: RunContext, driver: AppDriver, reasoner: Reasoner, goal: Goal, matcher: NameMatcher
    ) -> None:
        self._context, self._driver, self._reasoner = context, driver, reasoner
        self._goal, self._matcher = goal, matcher
        self._intents = Intents(driver.vocabulary, lambda: context.models.encoder)
        self._app_model = AppModel(context.app, AppTexts(own_strings(context)))
        follower = RouteFollower(driver, self._app_model, context.rules.values)
        self._runner = FeatureRunner(
            follower, reasoner, Store(context.workspace, context.rules.values.secrets)
        )
        self._runner.queue.steer = self._steered
        self._sent: tuple[Screen, Move | None] | None = None
        context.watchers.add(self)

    def advance(self, screen: Screen) -> list[Candidate] | None:
        """Try the next feature, and return the candidates that it gave. None if nothing is left to try."""
        self._catch_up(screen)
        self._runner.queue.add(self._watches())
        before = len(self._runner.tried)
        if not self._runner.advance(screen):
            return None
        self._catch_up(self._driver.screen)
        attempts = list(self._runner.tried.items())[before:]
        return [each for attempt in attempts if self._is_wanted(attempt[0]) for each in self._drawn(*attempt)]

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        self._catch_up(screen)
        self._sent = screen, move_of(action, screen)

    def _catch_up(self, screen: Screen) -> None:
        sent, self._sent = self._sent, None
        if sent and sent[1]:
            self._app_model.learn(EvidenceStep(sent[0], sent[1], screen))
        self._app_model.observe(screen)
        is_ready = screen.top and not analyse(screen).is_loading(self._driver.vocabulary)
        if screen.package == self._driver.app and is_ready and self._runner.queue.is_novel(screen):
            self._runner.queue.add_from(masked(screen, self._context.rules.values.secrets), "")

    def _steered(self, features: list[Feature]) -> Iterator[Feature]:
        """The features of a screen that may serve the goal, with the priorities that it gives them."""
        for feature in features:
            page, pattern = self._app_model.pages[feature.page], feature.pattern
            gain = PER_NAME * (self._share_named(feature.goal) + self._share_named(*self._names_of(page)) / 2)
            if self._is_wanted(feature):
                yield from (replace(feature, priority=WANTED + gain, twist=each) for each in self._twists())
            elif pattern is UNKNOWN and feature.priority == OPEN.priority:
                # Rows are known to be items only once two have been opened.
                yield replace(feature, priority=FIRST_OF_ALL)
            elif pattern is INCREASE and self._goal.deed == "decrease":
                yield replace(feature, priority=FIRST_OF_ALL)
            elif pattern is MENU and self._goal.deed in COMMANDS:
                yield replace(feature, priority=COMMAND_MENU + gain)
            elif pattern is CREATE:
                yield replace(feature, priority=LAST_RESORT)
            elif pattern in WAYS:
                yield replace(feature, priority=feature.priority + gain)

    def _twists(self) -> list[Twist]:
        return [twist for twist, effect in TWISTS.items() if effect in self._goal.effects] or [""]

    def _watches(self) -> Iterator[Feature]:
        """Features followed by a look at another page: the goal's place, or the one that they add to."""
        app_model = self._app_model
        for feature in self._runner.queue.features:
            is_wanted = self._is_wanted(feature)
            for page in (
                each for each in app_model.pages if not each.is_overlay and each.number != feature.page
            ):
                is_filled = feature.pattern is COLLECT and collects(app_model, page, feature.goal)
                if is_filled or (is_wanted and self._is_place(page)):
                    yield replace(feature, watch=page.number, priority=feature.priority + VARIED)

    def _is_place(self, page: Page) -> bool:
        found = words_in(self._names_of(page))
        return any(self._matcher.finds(name, found) for name in self._goal.place)

    def _names_of(self, page: Page) -> list[str]:
        entrances = (each.label for _, each in self._app_model.entrances(page.number) if not each.opens_item)
        return [page.name, *entrances]

    def _share_named(self, *texts: str) -> float:
        """The share of the goal's names that some texts have."""
        found, names = words_in(texts), self._goal.names
        named = sum(self._matcher.finds(name, found) for name in names)
        return named / max(len(names), 1)

    def _is_wanted(self, feature: Feature) -> bool:
        deeds = self._deeds_of(feature)
        return (
            self._goal.deed in deeds if self._goal.deed else bool(deeds and self._share_named(feature.goal))
        )

    def _deeds_of(self, feature: Feature) -> tuple[Deed, ...]:
        """What a feature may do. One whose label fits no pattern may do anything, if the goal names it."""
        deeds, is_named = DEEDS_OF_PATTERNS.get(feature.pattern.name, ()), self._share_named(feature.goal)
        if feature.pattern is TOGGLE and is_named:
            return (*deeds, "add")  # As to the favourites.
        return DEEDS if feature.pattern is UNKNOWN and is_named else deeds

    def _drawn(self, feature: Feature, evidence: Evidence) -> list[Candidate]:
        app_model = AppModel.of(evidence.app, self._runner.evidence)
        proposals, deeds = self._reasoner.synthesise(evidence, app_model), frozenset(self._deeds_of(feature))
        whole = TraceSegment(evidence, app_model, self._intents, 0, 0, len(evidence.steps))
        is_called_off = bool(proposals) and whole.is_called_off
        return [Candidate(each, deeds, is_called_off) for each in sifted(proposals) if _is_of_feature(each)]


def _is_of_feature(proposal: Proposal) -> bool:
    """Whether a proposal says what its attempt's feature does, and not what a step on the way does."""
    subject, evidence = proposal.property, proposal.evidence
    if set(subject.postcondition.lines) <= set(subject.precondition.lines) or subject.invariant:
        return False
    executors = [OfflineExecutor(evidence, n) for n, s in enumerate(evidence.screens) if subject.applies(s)]
    decided = (each for each in executors if each.play(subject).verdict != "inconclusive")
    return any(executor.place > evidence.start for executor in decided)

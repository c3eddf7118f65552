"""The features that have been found, and the order in which they are carried out."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from aurora_tui.driver import Forbidden
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.generate.execution import FeatureExecutor
from aurora_tui.generate.patterns.pattern import MENU
from aurora_tui.generate.reasoner import Feature, Reasoner, Scene
from aurora_tui.generate.routes import RouteError, RouteFollower, routes_from
from aurora_tui.generate.store import Store
from aurora_tui.generate.variations import variations
from aurora_tui.screen import Screen

TRIES = 2
STEP_COST = 0.04
"""The priority that a feature loses for each action on the route to it."""
HARMLESS = 0.3
"""The lowest priority of a feature that takes away nothing that others need."""


class FeatureQueue:
    """The features and variations that are known, and how often each has been tried."""

    def __init__(self, app_model: AppModel, reasoner: Reasoner) -> None:
        self.app_model = app_model
        self._reasoner = reasoner
        self._features: dict[tuple[object, ...], Feature] = {}
        self._tries: Counter[Feature] = Counter()
        self._signatures: set[tuple[int, str]] = set()
        self._list_counts: Counter[int] = Counter()
        self._beyond_revival: set[Feature] = set()
        self.seen_on: dict[Feature, Screen] = {}
        """The screen on which each feature was found. Variations have none."""
        self.executed: set[Feature] = set()
        self.current: Feature | None = None
        """The feature that is being carried out."""
        self.revealed_by: dict[Feature, Feature] = {}
        """The feature that was being carried out when each was found."""
        self.steer: Callable[[list[Feature]], Iterable[Feature]] = iter
        """What to queue in place of the features of a screen, if only some are wanted."""

    @property
    def features(self) -> list[Feature]:
        """The features found, less menu openers and variations."""
        return [each for each in self._features.values() if each in self.seen_on and each.pattern is not MENU]

    def is_novel(self, screen: Screen) -> bool:
        """Whether a screen shows a control that its page has not shown before."""
        return not self._signatures_on(screen) <= self._signatures

    def add_from(self, screen: Screen, motif: str, *, is_blocker: bool = False) -> None:
        """Add the features that the reasoner finds on a screen. A blocker's are listed, and not tried."""
        self.app_model.observe(screen)
        self._drop_features_of_items(screen)
        self._signatures |= self._signatures_on(screen)
        found = self._reasoner.hypothesise(Scene(screen, self.app_model, motif, self.features))
        for feature in self.steer(found):
            if self.app_model.find(feature.signature, screen) and self.add([feature]):
                self.seen_on[feature] = self.app_model.structure(screen).screen
                self._tries[feature] = TRIES if is_blocker else 0
                if self.current:
                    self.revealed_by[feature] = self.current

    def add(self, features: Iterable[Feature]) -> bool:
        """Add some features, and return whether any was new."""
        known = len(self._features)
        for each in features:
            variation = each.twist, each.via, each.watch, each.after
            self._features.setdefault((each.page, each.signature, each.gesture, *variation), each)
        return len(self._features) > known

    def best(self, routes: Mapping[int, Sequence[object]], at_least: float) -> Feature | None:
        """The feature to try next, of those that have a route, a try left and at least this priority."""
        feasible = (
            each
            for each in self._features.values()
            if each.page in routes and each.priority >= at_least and self._tries[each] < TRIES
        )
        return max(
            feasible, key=lambda each: each.priority - STEP_COST * len(routes[each.page]), default=None
        )

    def was_tried(self, feature: Feature) -> bool:
        """Whether a feature has used up a try."""
        return self._tries[feature] > 0

    def settle(self, feature: Feature, *, executed: bool) -> None:
        """Mark a feature as not to be tried again."""
        self._tries[feature] = TRIES
        self._beyond_revival.add(feature)
        if executed:
            self.executed.add(feature)

    def postpone(self, feature: Feature) -> None:
        """Count a try at a feature that could not be reached."""
        self._tries[feature] += 1

    def revive(self, screen: Screen) -> None:
        """Give one more try to the features that could not be reached, and are on this screen."""
        page = self.app_model.page_of(screen)
        for each in self.seen_on:
            is_lost = each.page == page and self._tries[each] >= TRIES and each not in self._beyond_revival
            if is_lost and self.app_model.find(each.signature, screen):
                self._beyond_revival.add(each)
                self._tries[each] = TRIES - 1

    def starting_at(self, step: EvidenceStep) -> list[Feature]:
        """The features that a step starts."""
        place = self.app_model.page_of(step.before), self.app_model.transition_of(step).signature
        return [f for f in self.seen_on if (f.page, f.signature) == place and f.gesture == step.move.gesture]

    def _signatures_on(self, screen: Screen) -> set[tuple[int, str]]:
        page = self.app_model.page_of(screen)
        return {(page, signature) for signature in self.app_model.signatures(screen)}

    def _drop_features_of_items(self, screen: Screen) -> None:
        """Drop the features of single rows that have since turned out to be the items of a list."""
        page = self.app_model.page(screen)
        if self._list_counts[page.number] == len(page.lists):
            return
        self._list_counts[page.number] = len(page.lists)
        for key, each in list(self._features.items()):
            is_here = each.page == page.number and each in self.seen_on
            if is_here and not self.app_model.find(each.signature, self.seen_on[each]):
                del self._features[key], self.seen_on[each]


class FeatureRunner:
    """What works through the queue: main features, a second look at each page, variations, then deleting."""

    def __init__(self, follower: RouteFollower, reasoner: Reasoner, store: Store) -> None:
        self.queue = FeatureQueue(follower.app_model, reasoner)
        self.evidence: list[Evidence] = []
        """Every attempt so far, without its pictures, which are in the store."""
        self._app_model, self._follower = follower.app_model, follower
        self._executor = FeatureExecutor(follower, reasoner)
        self._store = store
        self.tried: dict[Feature, Evidence] = {}
        """The latest attempt at each feature."""
        self._revisited: set[tuple[int, bool]] = set()
        self._has_destroyed = False

    def advance(self, screen: Screen) -> bool:
        """Try the next feature or revisit the next page, and return whether there was any."""
        routes = routes_from(self._app_model, self._app_model.page_of(screen))
        if feature := self.queue.best(routes, HARMLESS):
            self._try(feature)
            return True
        if not self._has_destroyed and self._revisit(routes):
            return True
        if self.queue.add(variations(self._app_model, self.queue.features, self.tried)):
            return self.advance(screen)
        if feature := self.queue.best(routes, 0):
            self._has_destroyed = True
            self._try(feature)
            return True
        return self._revisit(routes)

    def _revisit(self, reachable: Collection[int]) -> bool:
        """Go to a page again, as its list may have items by now, and return whether any page was due."""
        for page in reachable:
            visit = page, self._has_destroyed
            if visit not in self._revisited and not self._app_model.pages[page].is_overlay:
                self._revisited.add(visit)
                with suppress(RouteError):
                    self._follower.go_to(page, "look again")
                return True
        return False

    def _try(self, feature: Feature) -> None:
        self.queue.current = feature
        try:
            if self.queue.was_tried(feature) and feature in self.queue.seen_on:
                evidence = self._executor.retry(feature, self.queue.revealed_by.get(feature))
            else:
                evidence = self._executor.attempt(feature)
        except RouteError:
            self.queue.postpone(feature)
        except Forbidden:
            self.queue.settle(feature, executed=False)
        else:
            self._keep(feature, evidence)
        finally:
            self.queue.current = None

    def _keep(self, feature: Feature, evidence: Evidence) -> None:
        self._store.keep(evidence)
        steps = (
            replace(s, before=replace(s.before, picture=None), after=replace(s.after, picture=None))
            for s in evidence.steps
        )
        self.evidence.append(replace(evidence, steps=tuple(steps)))
        self._app_model.learn_collection(evidence)
        self.queue.settle(feature, executed=evidence.complete)
        self.tried[feature] = self.evidence[-1]
        is_in_vain = feature.watch is not None and not self._app_model.pages[feature.watch].collected_by
        if evidence.complete and not is_in_vain:
            # The step that completes it may be a feature too: the button of the form that it opened.
            for each in self.queue.starting_at(evidence.steps[evidence.done - 1]):
                self.queue.settle(each, executed=True)

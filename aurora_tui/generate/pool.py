"""The features known so far, and which to try next."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.reasoner import Feature, Reasoner, Scene
from aurora_tui.screen import Screen

TRIES = 2
STEP_COST = 0.04
"""Of priority, for each action on the way to a feature."""
DOOR = "menu"
"""The pattern of what only opens a menu, and is no feature in itself."""


class Pool:
    def __init__(self, app_model: AppModel, reasoner: Reasoner) -> None:
        self._app_model = app_model
        self._reasoner = reasoner
        self._features: dict[tuple[object, ...], Feature] = {}
        self._tries: Counter[Feature] = Counter()
        self._signatures: set[tuple[int, str]] = set()
        self._lists: Counter[int] = Counter()
        self._missed: set[Feature] = set()
        self.seen_on: dict[Feature, Screen] = {}
        self.executed: set[Feature] = set()
        self.in_hand: Feature | None = None
        self.revealed_by: dict[Feature, Feature] = {}
        """The feature that was in hand when each came to light."""

    @property
    def features(self) -> list[Feature]:
        """Without doors and variations."""
        return [each for each in self._features.values() if each in self.seen_on and each.pattern != DOOR]

    def is_novel(self, screen: Screen) -> bool:
        return not self._offered(screen) <= self._signatures

    def notice(self, screen: Screen, motif: str, *, is_blocker: bool = False) -> None:
        """Ask for the features of a screen that shows unseen widgets. A blocker's are the navigator's."""
        self._forget_items(screen)
        self._signatures |= self._offered(screen)
        for feature in self._reasoner.hypothesise(Scene(screen, self._app_model, motif, self.features)):
            if self._app_model.find(feature.signature, screen) and self.add([feature]):
                self.seen_on[feature] = self._app_model.structure(screen).screen
                self._tries[feature] = TRIES * is_blocker
                if self.in_hand:
                    self.revealed_by[feature] = self.in_hand

    def add(self, features: Iterable[Feature]) -> bool:
        """Whether any was new."""
        known = len(self._features)
        for each in features:
            variation = each.twist, each.via, each.watch, each.after
            self._features.setdefault((each.page, each.signature, each.gesture, *variation), each)
        return len(self._features) > known

    def best(self, routes: Mapping[int, Sequence[object]], at_least: float) -> Feature | None:
        feasible = (
            each
            for each in self._features.values()
            if each.page in routes and each.priority >= at_least and self._tries[each] < TRIES
        )
        return max(
            feasible,
            key=lambda each: each.priority - STEP_COST * len(routes[each.page]),
            default=None,
        )

    def was_tried(self, feature: Feature) -> bool:
        return self._tries[feature] > 0

    def settle(self, feature: Feature, *, executed: bool) -> None:
        self._tries[feature] = TRIES
        self._missed.add(feature)
        if executed:
            self.executed.add(feature)

    def postpone(self, feature: Feature) -> None:
        self._tries[feature] += 1

    def revive(self, screen: Screen) -> None:
        """Give one more try to features that could not be reached, and are on show now."""
        page = self._app_model.page_of(screen)
        for each in self.seen_on:
            is_lost = each.page == page and self._tries[each] >= TRIES
            if is_lost and each not in self._missed and self._app_model.find(each.signature, screen):
                self._missed.add(each)
                self._tries[each] = TRIES - 1

    def starting_at(self, step: EvidenceStep) -> list[Feature]:
        place = self._app_model.page_of(step.before), self._app_model.way_of(step).signature
        return [f for f in self.seen_on if (f.page, f.signature) == place and f.gesture == step.move.gesture]

    def _offered(self, screen: Screen) -> set[tuple[int, str]]:
        page = self._app_model.page_of(screen)
        return {(page, signature) for signature in self._app_model.offers(screen)}

    def _forget_items(self, screen: Screen) -> None:
        """Rows were a feature each, until they turned out to be the items of a list."""
        page = self._app_model.page(screen)
        if self._lists[page.number] == len(page.lists):
            return
        self._lists[page.number] = len(page.lists)
        for key, each in list(self._features.items()):
            if (
                each.page == page.number
                and each in self.seen_on
                and not self._app_model.find(each.signature, self.seen_on[each])
            ):
                del self._features[key], self.seen_on[each]

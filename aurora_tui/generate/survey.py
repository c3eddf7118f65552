"""Work through the pool: main features, a second look at each page, variations, and last what destroys."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from aurora_tui.driver import Forbidden
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.execution import Executor
from aurora_tui.generate.pool import Pool
from aurora_tui.generate.reasoner import Feature, Reasoner
from aurora_tui.generate.routes import RouteError, RouteFollower, routes_from
from aurora_tui.generate.store import Store
from aurora_tui.generate.variations import variations
from aurora_tui.screen import Screen

HARMLESS = 0.3
"""Features of lower priority take away what others need."""


class Survey:
    def __init__(self, follower: RouteFollower, reasoner: Reasoner, store: Store) -> None:
        self.app_model, self.pool = follower.app_model, Pool(follower.app_model, reasoner)
        self.evidence: list[Evidence] = []
        """Without pictures, which are in the store."""
        self._follower, self._executor = follower, Executor(follower, reasoner)
        self._store = store
        self._tried: dict[Feature, Evidence] = {}
        self._revisited: set[tuple[int, bool]] = set()
        self._has_destroyed = False

    def advance(self, screen: Screen) -> bool:
        """Do the next thing, and say whether there was any."""
        routes = routes_from(self.app_model, self.app_model.page_of(screen))
        if feature := self.pool.best(routes, HARMLESS):
            return self._try(feature)
        if not self._has_destroyed and self._revisit(routes):
            return True
        if self.pool.add(variations(self.app_model, self.pool.features, self._tried)):
            return self.advance(screen)
        if feature := self.pool.best(routes, 0):
            self._has_destroyed = True
            return self._try(feature)
        return self._revisit(routes)

    def _revisit(self, routes: Collection[int]) -> bool:
        """A list that was empty may have items by now."""
        pages = self.app_model.pages
        due = [
            n for n in routes if (n, self._has_destroyed) not in self._revisited and not pages[n].is_overlay
        ]
        if not due:
            return False
        self._revisited.add((due[0], self._has_destroyed))
        with suppress(RouteError):
            self._follower.go_to(due[0], "look again")
        return True

    def _try(self, feature: Feature) -> bool:
        self.pool.in_hand = feature
        try:
            if self.pool.was_tried(feature) and feature in self.pool.seen_on:
                evidence = self._executor.retrace(feature, self.pool.revealed_by.get(feature))
            else:
                evidence = self._executor.attempt(feature)
        except RouteError:
            self.pool.postpone(feature)
            return True
        except Forbidden:
            self.pool.settle(feature, executed=False)
            return True
        finally:
            self.pool.in_hand = None
        self._store.keep(evidence)
        steps = (
            replace(s, before=replace(s.before, picture=None), after=replace(s.after, picture=None))
            for s in evidence.steps
        )
        self.evidence.append(replace(evidence, steps=tuple(steps)))
        self.app_model.review(evidence)
        self.pool.settle(feature, executed=evidence.complete)
        self._tried[feature] = self.evidence[-1]
        is_in_vain = feature.watch is not None and not self.app_model.pages[feature.watch].gathers
        if evidence.complete and not is_in_vain:
            # The step that completes it may be a feature too: the button of the form that it opened.
            last = evidence.steps[evidence.done - 1]
            for each in self.pool.starting_at(last):
                self.pool.settle(each, executed=True)
        return True

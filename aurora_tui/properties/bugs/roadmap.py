"""Which step has led from which page to which, so that a replay can skip a detour and find its own way."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from cachetools import LRUCache

from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Screen

PAGES_KEPT = 500
ROADS = ("tap", "long_press", "swipe", "back", "enter", "type")
"""Restarts and rotations lead somewhere too, but are what many bugs need, so a route never adds one."""


Goal = Callable[[Screen], bool]


class Way(NamedTuple):
    first: Step
    through: str
    """The layout that the first step has led to."""
    length: int


class Roadmap:
    def __init__(self, app: str) -> None:
        self._app = app
        self._pages: LRUCache[str, Screen] = LRUCache(PAGES_KEPT)
        self._roads: LRUCache[str, dict[str, Step]] = LRUCache(PAGES_KEPT)

    def learn(self, step: Step, arrived: Screen) -> None:
        if arrived.package != self._app:
            return
        self._pages[arrived.layout] = replace(arrived, picture=None)
        if step.layout in self._pages and step.layout != arrived.layout and step.action["action"] in ROADS:
            self._roads.setdefault(step.layout, {})[arrived.layout] = step

    def way(self, here: Screen, goal: Goal, limit: int) -> Way | None:
        """The shortest, of at most `limit` steps, to a page that met `goal` when it was last seen."""
        ways = self._spread(here.layout, lambda step: not step.mark or bool(step.mark.find(here)))
        for layout, way in takewhile(lambda found: found[1].length <= limit, ways):
            if (page := self._pages.get(layout)) and goal(page):
                return way
        return None

    def forget(self, way: Way) -> None:
        """Its first step now leads elsewhere, as Close does on a page that is opened from two places."""
        self._roads.get(way.first.layout, {}).pop(way.through, None)

    def distance(self, start: str, end: str) -> int | None:
        if start == end:
            return 0
        return next((way.length for layout, way in self._spread(start) if layout == end), None)

    def heartland(self) -> set[str]:
        """The page with the most ways out, and all that can be reached from it."""
        hub = max(sorted(self._roads), key=lambda layout: len(self._roads[layout]), default="")
        return {hub, *(layout for layout, _ in self._spread(hub))} - {""}

    def _spread(
        self, start: str, can_begin: Callable[[Step], bool] = lambda _step: True
    ) -> Iterator[tuple[str, Way]]:
        """Each layout, nearest first, with the way to it."""
        roads = self._roads.get(start, {}).items()
        queue = deque((end, Way(step, end, 1)) for end, step in roads if can_begin(step))
        seen = {start, *(end for end, _ in queue)}
        while queue:
            layout, way = queue.popleft()
            yield layout, way
            onward = [end for end in self._roads.get(layout, ()) if end not in seen]
            seen.update(onward)
            queue.extend((end, way._replace(length=way.length + 1)) for end in onward)

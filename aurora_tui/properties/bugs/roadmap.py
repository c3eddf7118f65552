"""Which step has led from which page to which, so that a replay can skip a detour and find its own way."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

from cachetools import LRUCache

from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Screen

PAGES_KEPT = 500
ROADS = ("tap", "long_press", "swipe", "back", "enter", "type")
"""Restarts and rotations lead somewhere too, but are what many bugs need, so a route never adds one."""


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

    def next_step(self, here: Screen, goal: Callable[[str, Screen], bool]) -> Step | None:
        """The first step of the shortest way to a page whose layout and latest look meet `goal`."""
        for layout, first, _ in self._spread(
            here.layout, lambda step: not step.mark or bool(step.mark.find(here))
        ):
            if (page := self._pages.get(layout)) and goal(layout, page):
                return first
        return None

    def distance(self, start: str, end: str) -> int | None:
        if start == end:
            return 0
        return next((steps for layout, _, steps in self._spread(start) if layout == end), None)

    def reachable(self, start: str) -> set[str]:
        return {start, *(layout for layout, _, _ in self._spread(start))}

    def _spread(
        self, start: str, can_begin: Callable[[Step], bool] = lambda _step: True
    ) -> Iterator[tuple[str, Step, int]]:
        """Each layout, nearest first, with the first step towards it and the length of the way."""
        queue = deque((end, step, 1) for end, step in self._roads.get(start, {}).items() if can_begin(step))
        seen = {start, *(end for end, _, _ in queue)}
        while queue:
            layout, first, steps = queue.popleft()
            yield layout, first, steps
            onward = [end for end in self._roads.get(layout, ()) if end not in seen]
            seen.update(onward)
            queue.extend((end, first, steps + 1) for end in onward)

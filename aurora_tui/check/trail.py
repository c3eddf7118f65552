"""The steps since the app's last clean start, and the graph of where each step has led."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any, NamedTuple

from cachetools import LRUCache

from aurora_tui.analysis.graph import shortest_paths
from aurora_tui.check.step import BugStep
from aurora_tui.events import Actor
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action
from aurora_tui.workspace.values.form_values import FormValues

LONGEST = 2000
HEAD = 100
"""A trail that grows too long loses its middle, since its head gets past the log-in."""

PAGES_KEPT = 500
ROADS = ("tap", "long_press", "swipe", "back", "enter", "type")
"""Restarts and rotations lead somewhere too, but are what many bugs need, so a route never adds one."""


Goal = Callable[[Screen], bool]


class Trail(Watcher):
    def __init__(self, app: str, values: FormValues) -> None:
        self.steps: list[BugStep] = []
        self.graph = TransitionGraph(app)
        self._values = values

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        """`screen` is the one acted on. Being the last look, it is also where the step before really led."""
        if self.steps:
            self.graph.learn(self.steps[-1], screen)
        self._extend([BugStep.of(action, by, screen, self._values)])

    def add_unseen(self, records: Iterable[dict[str, Any]], latest: Screen) -> None:
        """What an outside generator says that it sent."""
        self._extend(BugStep(record, "explorer", latest.size) for record in records)

    def restart(self) -> None:
        self.steps = []

    def _extend(self, steps: Iterable[BugStep]) -> None:
        self.steps += steps
        del self.steps[HEAD : HEAD + max(len(self.steps) - LONGEST, 0)]


class Route(NamedTuple):
    first: BugStep
    through: str
    """The layout that the first step has led to."""
    length: int


class TransitionGraph:
    def __init__(self, app: str) -> None:
        self.exits: set[str] = set()
        """The layouts on which Back has left the app."""
        self._app = app
        self._pages: LRUCache[str, Screen] = LRUCache(PAGES_KEPT)
        self._roads: LRUCache[str, dict[str, list[BugStep]]] = LRUCache(PAGES_KEPT)
        """From and to a layout: the first step seen, which suits a fresh app, and the latest."""
        self._misleading: set[tuple[str, int]] = set()
        """Each layout and control that was no shortcut after all."""

    def learn(self, step: BugStep, arrived: Screen) -> None:
        if arrived.package != self._app:
            if step.action["action"] == "back" and step.layout in self._pages:
                self.exits.add(step.layout)
            return
        self._pages[arrived.layout] = replace(arrived, picture=None)
        if step.layout in self._pages and step.layout != arrived.layout and step.action["action"] in ROADS:
            self._roads.setdefault(step.layout, {}).setdefault(arrived.layout, [])[1:] = [step]

    def forget(self, way: Route) -> None:
        """Its first step now leads elsewhere, as Close does on a page that is opened from two places."""
        self._misleading.add((way.first.layout, way.first.control))
        roads = self._roads.get(way.first.layout, {})
        roads[way.through] = [step for step in roads.get(way.through, ()) if step.words != way.first.words]
        if not roads[way.through]:
            del roads[way.through]

    def layouts_meeting(self, goal: Goal) -> set[str]:
        """As each was when it was last seen."""
        return {layout for layout, page in self._pages.items() if goal(page)}

    def way(self, here: Screen, ends: set[str], limit: int) -> Route | None:
        """The shortest to any of these layouts, of at most `limit` steps."""
        known = (
            way for way in self._beginnings(here.layout) if not way.first.mark or way.first.widget_on(here)
        )
        beginnings = chain(known, self._shortcuts(here))
        ways = takewhile(lambda found: found[1].length <= limit, self._spread(here.layout, beginnings))
        return next((way for layout, way in ways if layout in ends), None)

    def distance(self, start: str, end: str) -> int | None:
        if start == end:
            return 0
        ways = self._spread(start, self._beginnings(start))
        return next((way.length for layout, way in ways if layout == end), None)

    def heartland(self) -> set[str]:
        """The page with the most ways out, and all that can be reached from it."""
        hub = max(sorted(self._roads), key=lambda layout: len(self._roads[layout]), default="")
        return {hub, *(layout for layout, _ in self._spread(hub, self._beginnings(hub)))} - {""}

    def _beginnings(self, start: str) -> Iterator[Route]:
        return (Route(step, end, 1) for end, steps in self._roads.get(start, {}).items() for step in steps)

    def _shortcuts(self, here: Screen) -> Iterator[Route]:
        """By controls such as tabs, which have led to one page from wherever they were used."""
        by_control: defaultdict[int, dict[str, BugStep]] = defaultdict(dict)
        for way in chain.from_iterable(map(self._beginnings, list(self._roads))):
            if way.first.mark and way.first.mark.label and not way.first.mark.row:
                by_control[way.first.control][way.through] = way.first
        for (end, step), *others in (ends.items() for ends in by_control.values()):
            is_sure = not others and (here.layout, step.control) not in self._misleading
            if is_sure and step.mark and step.mark.find(here):
                yield Route(replace(step, activity=here.activity, layout=here.layout), end, 1)

    def _spread(self, start: str, beginnings: Iterable[Route]) -> Iterator[tuple[str, Route]]:
        """Each other layout, nearest first, with the route to it."""

        def onward(layout: str, path: tuple[Route, ...]) -> Iterator[tuple[Route, str]]:
            routes = self._beginnings(layout) if path else beginnings
            return ((route, route.through) for route in routes)

        found = shortest_paths(start, onward)
        return ((layout, path[0]._replace(length=len(path))) for layout, path in found if path)

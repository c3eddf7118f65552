"""The way to an option that is out of view: on another page, further down, or in a closed menu."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from aurora_tui.explorers.builtin.graph import ExplorationGraph, Route
from aurora_tui.explorers.builtin.model import ActionKind, ExploredPage, Option, Promise, Visit
from aurora_tui.explorers.builtin.worth import MENU_ENTRY

STEP = 0.85
"""What is a step away is worth this much of what is at hand."""
RESTART_STEP = 0.3
"""The same, if the step is a restart."""
BEST_VALUE = Promise.OPENER * MENU_ENTRY
"""The most that an option on another page is expected to be worth. Pages too far away for it are skipped."""
NESTED_MENUS = 2
"""Through how many menus, one inside another, an option is looked for."""


class Detour(NamedTuple):
    """An option that is out of view, the route to its page, and what it is worth from here."""

    goal: Option
    route: Route
    value: float


def best_detour(graph: ExplorationGraph, visit: Visit, than: float) -> Detour | None:
    """The detour to the best option out of view, if one is worth more `than` a value."""
    best, on_show = None, set(visit.options)
    for page, route in _routes_from(graph, visit):
        share = math.prod(RESTART_STEP if step.kind is ActionKind.RESTART else STEP for step in route)
        if share * BEST_VALUE <= than:
            continue
        depth = 0 if route else visit.depth
        for option in page.options.values():
            if option in on_show or not _is_worth_seeking(option):
                continue
            if (value := share * STEP ** option.steps_from(depth) * graph.value(page, option)) > than:
                best, than = Detour(option, route, value), value
    return best


def step_towards(option: Option, visit: Visit) -> Option | None:
    """An option of the page that is on the screen: itself, or the next step to bring it into view."""
    for wanted in _with_revealers(option):
        is_on_show = wanted in visit.options
        # The keyboard may hide what is wanted, and it takes the first Back.
        if visit.screen.keyboard and (not is_on_show or wanted.kind is ActionKind.BACK):
            empty = _empty_field(visit) if wanted.candidate.needs_filled_form else None
            return empty or visit.first(ActionKind.BACK)
        if is_on_show:
            return wanted
        if wanted.depth != visit.depth:
            return visit.first(ActionKind.SCROLL_DOWN if wanted.depth > visit.depth else ActionKind.SCROLL_UP)
        if wanted.candidate.needs_filled_form:
            return _empty_field(visit)
    return None


def _routes_from(graph: ExplorationGraph, visit: Visit) -> list[tuple[ExploredPage, Route]]:
    """The pages that can be walked to, and then those that only a restart leads to."""
    routes = list(graph.routes(visit.page))
    if graph.start and (restart := visit.first(ActionKind.RESTART)):
        near = {page for page, _ in routes}
        routes += [(page, (restart, *route)) for page, route in graph.routes(graph.start) if page not in near]
    return routes


def _with_revealers(option: Option) -> Iterator[Option]:
    """An option, the one that revealed it, and so on."""
    yield option
    for _ in range(NESTED_MENUS):
        if option.revealed_by is None:
            return
        yield (option := option.revealed_by)


def _empty_field(visit: Visit) -> Option | None:
    field = visit.first(ActionKind.TYPE)
    return field if field and field.candidate.promise > Promise.FILLED_FIELD else None


def _is_worth_seeking(option: Option) -> bool:
    """Whether an option may still be found, and is more than a long shot or the next step of typing."""
    promise = option.candidate.promise
    is_passing = option.kind is ActionKind.ENTER or promise == Promise.HALF_FILLED_FORM
    return promise > Promise.BACK and not (is_passing or option.is_lost)

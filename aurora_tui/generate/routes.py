"""Find a way from one page to another, by moves that change nothing."""

from collections import deque
from collections.abc import Collection, Iterator

from aurora_tui.generate.chart import Chart, Page, Way
from aurora_tui.generate.reasoner import Feature

BACK = Way("back")


def routes_from(chart: Chart, start: int, broken: Collection[tuple[int, Way]] = ()) -> dict[int, list[Way]]:
    """A shortest route to each page that has one."""
    routes, queue = {start: list[Way]()}, deque([start])
    while queue:
        here = queue.popleft()
        for way, there in _ways_out(chart, chart.pages[here]):
            is_about_turn = way == BACK and any(each != BACK for each in routes[here])
            if (
                there not in routes
                and not is_about_turn
                and (here, way) not in broken
                and chart.is_own(chart.pages[there])
            ):
                routes[there] = [*routes[here], way]
                queue.append(there)
    return routes


def approach(chart: Chart, feature: Feature) -> tuple[int, list[Way]]:
    """Where an attempt begins, and the ways from there through the item and the menus that offer it."""
    page, ways = feature.page, list[Way]()
    while chart.pages[page].is_overlay and (
        doors := [d for d in chart.entrances(page) if d[0].number < page]
    ):
        page, ways = doors[0][0].number, [doors[0][1], *ways]
    for source, way in chart.entrances(page):
        if way.opens_item and (
            source.number == feature.via or (feature.via is None and _is_list_for(chart, source, page))
        ):
            return source.number, [way, *ways]
    if feature.via is not None and (route := routes_from(chart, feature.via).get(page)):
        return feature.via, [*route, *ways]
    return page, ways


def _is_list_for(chart: Chart, source: Page, page: int) -> bool:
    """Not so a list of choices, whose items lead back to the page that asked."""
    return all(asker.number != page for asker, _ in chart.entrances(source.number))


def _ways_out(chart: Chart, page: Page) -> Iterator[tuple[Way, int]]:
    if BACK in page.ways:
        yield BACK, page.ways[BACK]
    elif doors := chart.entrances(page.number):
        yield BACK, doors[0][0].number
    for way, there in sorted(page.ways.items(), key=lambda pair: not pair[0].opens_item):
        if way != BACK and (there > page.number or way.is_tab or way.opens_item):
            yield way, there


def pages_over(chart: Chart, page: int) -> set[int]:
    """Those that were passed on the first way to a page."""
    found: set[int] = set()
    while (doors := chart.entrances(page)) and doors[0][0].number < page:
        found.add(page := doors[0][0].number)
    return found

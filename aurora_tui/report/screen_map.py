"""The app's screens in rows, each below or beside the one that it is first reached from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.analysis.graph import shortest_paths
from aurora_tui.report.record import RunRecord

MOST_SCREENS = 45
ROADS_FROM_A_SCREEN = 12
COLUMNS = 9
WIDTH, HEIGHT = 88, 176
"""Of a picture. Its caption comes under it."""
CAPTION = 36
FRAME = 3
COLUMN, ROW = 120, 262
LANES, LANE, FIRST_LANE = 5, 5, 18
"""How many roads may run side by side, how far apart, and how far above a row."""


@dataclass
class MapNode:
    page: str
    picture: Path | None
    activity: str
    motif: str
    visits: int = 0
    tarpit: bool = False
    runs: list[int] = field(default_factory=list)
    x: int = 0
    y: int = 0
    lane: int = 0
    """Of the roads that lead from it."""
    ways_on: list[str] = field(default_factory=list)
    """SVG paths to the screens that are first reached from it. `ways_out` has the others too."""
    ways_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ScreenMap:
    places: list[MapNode]
    left_out: int
    width: int
    height: int


def map_of(records: Sequence[RunRecord]) -> ScreenMap:
    everywhere = _places(records)
    kept = _most_telling(everywhere.values())
    places = {page: place for page, place in everywhere.items() if page in kept}
    moves = sum((record.moves for record in records), Counter[tuple[str, str]]())
    roads: dict[str, list[str]] = {page: [] for page in places}
    for (origin, goal), _ in moves.most_common():
        if origin in kept and goal in kept:
            roads[origin].append(goal)
    parents = dict(_parents(roads))
    rows = _rows(parents)
    for number, row in enumerate(rows):
        for column, page in enumerate(row):
            places[page].x = (column + (COLUMNS - len(row)) // 2) * COLUMN + (COLUMN - WIDTH) // 2
            places[page].y = number * ROW
    for number, parent in enumerate(dict.fromkeys(filter(None, parents.values()))):
        places[parent].lane = number % LANES
    for page, place in places.items():
        place.ways_on = [_road(place, places[goal]) for goal in roads[page] if parents[goal] == page]
        place.ways_out = [_road(place, places[goal]) for goal in roads[page][:ROADS_FROM_A_SCREEN]]
    height = (len(rows) - 1) * ROW + HEIGHT + CAPTION
    return ScreenMap(list(places.values()), len(everywhere) - len(places), COLUMNS * COLUMN, height)


def _places(records: Sequence[RunRecord]) -> dict[str, MapNode]:
    places: dict[str, MapNode] = {}
    for number, record in enumerate(records, 1):
        for page, seen in record.places.items():
            if page not in places:
                activity = seen.activity.rpartition(".")[2].removesuffix("Activity")
                picture = record.folder.picture_of(seen.screen)
                places[page] = MapNode(page, picture, activity, record.motifs.get(page, ""))
            places[page].visits += record.visits[page]
            places[page].runs.append(number)
        for page in {visit.page for visit in record.tarpit_visits} & places.keys():
            places[page].tarpit = True
    return places


def _most_telling(places: Iterable[MapNode]) -> set[str]:
    """Tarpits, and each activity's most visited layouts in turn, so that no activity crowds out the rest."""
    taken: Counter[str] = Counter()
    turns = {}
    for place in sorted(places, key=lambda place: (not place.tarpit, -place.visits)):
        taken[place.activity] += 1
        turns[place.page] = taken[place.activity]
    return set(sorted(turns, key=turns.__getitem__)[:MOST_SCREENS])


def _parents(roads: dict[str, list[str]]) -> Iterator[tuple[str, str | None]]:
    """Each page with the one before it on a shortest way from the first."""
    reached: set[str] = set()

    def onward(page: str, _path: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(page, goal) for goal in roads[page] if goal not in reached]

    for start in roads:
        if start in reached:
            continue
        for page, path in shortest_paths(start, onward):
            reached.add(page)
            yield page, path[-1] if path else None


def _rows(parents: dict[str, str | None]) -> list[list[str]]:
    """An only child may stand beside its parent, so that an introduction takes one row and not one a page."""
    children = Counter(parents.values())
    rows: list[list[str]] = []
    for page, parent in parents.items():
        row = rows[-1] if rows else []
        beside = row[-1:] == [parent] and children[parent] == 1
        if 0 < len(row) < COLUMNS and (beside or parent not in row):
            row.append(page)
        else:
            rows.append([page])
    return rows


def _road(origin: MapNode, goal: MapNode) -> str:
    """It keeps to the lanes between rows and the gutters between columns, so that it crosses no picture."""
    if origin.y == goal.y and abs(origin.x - goal.x) == COLUMN:
        edge, end = (origin.x + WIDTH, goal.x) if origin.x < goal.x else (origin.x, goal.x + WIDTH)
        return f"M{edge} {origin.y + HEIGHT // 2}H{end}"
    offset = origin.lane * LANE
    below, above = origin.y + ROW - FIRST_LANE - offset, goal.y - FIRST_LANE - offset
    gutter = origin.x + WIDTH + LANE + offset
    detour = f"H{gutter}V{above}" if above != below else ""
    start = f"M{origin.x + WIDTH // 2} {origin.y + HEIGHT + CAPTION}"
    return f"{start}V{below}{detour}H{goal.x + WIDTH // 2}V{goal.y - FRAME}"

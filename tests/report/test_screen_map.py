import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.events import ActionSent, ScreenSeen
from aurora_tui.report.record import RunRecord
from aurora_tui.report.screen_map import HEIGHT, MOST_SCREENS, WIDTH, map_of
from aurora_tui.workspace.run_log import RunFolder
from tests.report.logs import APP, Log


def walked(walk, activity=lambda _layout: "Main"):
    places = {layout: ScreenSeen("", layout, activity(layout), True) for layout in walk}
    return RunRecord(RunFolder(Path()), places=places, visits=Counter(walk), moves=Counter(pairwise(walk)))


def corners(path):
    x, y = map(int, re.match(r"M(\d+) (\d+)", path).groups())
    yield x, y
    for axis, value in re.findall(r"([HV])(-?\d+)", path):
        x, y = (int(value), y) if axis == "H" else (x, int(value))
        yield x, y


@given(st.lists(st.integers(0, 25).map(str), min_size=1, max_size=60))
def test_screens_do_not_overlap_and_no_road_crosses_one(walk):
    app_model = map_of([walked(walk)])
    assert len({(place.x, place.y) for place in app_model.places}) == len(set(walk))
    assert sum(len(place.ways_on) for place in app_model.places) == len(set(walk)) - 1
    roads = [road for place in app_model.places for road in place.ways_on + place.ways_out]
    for start, end in (segment for road in roads for segment in pairwise(corners(road))):
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        for place in app_model.places:
            assert not (
                place.x < right and left < place.x + WIDTH and place.y < bottom and top < place.y + HEIGHT
            )


def test_an_introduction_takes_one_row():
    assert {place.y for place in map_of([walked(list("abcde"))]).places} == {0}


def test_a_busy_activity_does_not_crowd_out_a_rare_one():
    walk = [*map(str, range(100)), *map(str, range(100)), "about"]
    app_model = map_of([walked(walk, lambda layout: "About" if layout == "about" else "Feed")])
    assert (len(app_model.places), app_model.left_out) == (MOST_SCREENS, 101 - MOST_SCREENS)
    assert "About" in {place.activity for place in app_model.places}


def test_a_restart_or_another_app_is_no_road(workspace):
    log = Log(workspace).see("home", "cart").add(ActionSent("run", {"action": "restart", "package": APP}, ""))
    log.see("splash").see("browser", in_app=False).see("home")
    assert RunRecord.read(log.folder).moves == {("home", "cart"): 1}

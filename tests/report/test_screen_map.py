import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.check.baseline import PastRun
from aurora_tui.events import ActionSent, ScreenSeen
from aurora_tui.report.history import Timeline
from aurora_tui.report.record import RunRecord
from aurora_tui.report.screen_map import HEIGHT, MOST_SCREENS, WIDTH, map_of
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder
from tests.report.logs import APP, Log


def walked(walk, activity=lambda _layout: "Main"):
    stats = RunStats(
        first_screens={layout: ScreenSeen("", layout, activity(layout), True) for layout in walk}
    )
    return RunRecord(
        PastRun(RunFolder(Path()), stats),
        Timeline(stats),
        visits=Counter(walk),
        moves=Counter(pairwise(walk)),
    )


def corners(path):
    x, y = map(int, re.match(r"M(\d+) (\d+)", path).groups())
    yield x, y
    for axis, value in re.findall(r"([HV])(-?\d+)", path):
        x, y = (int(value), y) if axis == "H" else (x, int(value))
        yield x, y


@given(st.lists(st.integers(0, 25).map(str), min_size=1, max_size=60))
def test_screens_do_not_overlap_and_no_edge_crosses_one(walk):
    screen_map = map_of([walked(walk)])
    assert len({(node.x, node.y) for node in screen_map.nodes}) == len(set(walk))
    assert sum(len(node.tree_edges) for node in screen_map.nodes) == len(set(walk)) - 1
    edges = [edge for node in screen_map.nodes for edge in node.tree_edges + node.all_edges]
    for start, end in (segment for edge in edges for segment in pairwise(corners(edge))):
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        for node in screen_map.nodes:
            assert not (
                node.x < right and left < node.x + WIDTH and node.y < bottom and top < node.y + HEIGHT
            )


def test_an_introduction_takes_one_row():
    assert {node.y for node in map_of([walked(list("abcde"))]).nodes} == {0}


def test_a_busy_activity_does_not_crowd_out_a_rare_one():
    walk = [*map(str, range(100)), *map(str, range(100)), "about"]
    screen_map = map_of([walked(walk, lambda layout: "About" if layout == "about" else "Feed")])
    assert (len(screen_map.nodes), screen_map.left_out) == (MOST_SCREENS, 101 - MOST_SCREENS)
    assert "About" in {node.activity for node in screen_map.nodes}


def test_a_restart_or_another_app_is_no_edge(workspace):
    log = Log(workspace).see("home", "cart").add(ActionSent("run", {"action": "restart", "package": APP}, ""))
    log.see("splash").see("browser", in_app=False).see("home")
    assert RunRecord.read(log.folder).moves == {("home", "cart"): 1}

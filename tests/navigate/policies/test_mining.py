from datetime import datetime

from aurora_tui.events import ActionSent, Entry, GeneratorRan, RunEnded, ScreenSeen
from aurora_tui.navigate.policies.mining import Stay, mine, stays_of_run
from aurora_tui.navigate.policies.vet import Blockade
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK, Tap
from aurora_tui.workspace.run_log import RunFolder
from tests.pages import button, named

MENU = named("Menu", button("Play"), button("Help"))
PLAY, HELP = (widget.box for widget in MENU.top[-2:])


def stay(layout, seconds, actions=0, activity=None, entered_at=None):
    return Stay(layout, activity or layout, "name", 0, seconds, actions, entered_at)


def test_tarpits_are_long_busy_stays_and_the_longest_idle_ones_ranked_by_time_lost():
    idle = [stay("video", 50), stay("splash", 40), stay("map", 30), stay("fourth longest", 29)]
    busy = [stay("form", 28, 5), stay("form", 27, 9), stay("brief", 9, 99), stay("calm", 10, 4)]
    assert [(found.stays[0].layout, found.seconds, found.actions) for found in mine(idle + busy)] == [
        ("form", 55, 14),
        ("video", 50, 0),
        ("splash", 40, 0),
        ("map", 30, 0),
    ]


def test_a_run_is_cut_into_stays_by_layout(workspace):
    folder = RunFolder.create(workspace, datetime(2025, 1, 1))
    events = [
        ScreenSeen("a1", "a", "A", True),
        GeneratorRan(50),
        ScreenSeen("a2", "a", "A", True),
        ActionSent("explorer", {"action": "tap", "at": [1, 2]}, ""),
        ScreenSeen("b1", "b", "B", True),
        ActionSent("replay", {"action": "back"}, "on a budget of its own"),
        RunEnded("budget"),
    ]
    for time, event in enumerate(events):
        folder.append(Entry(time, event))
    assert stays_of_run(folder) == [
        Stay("a", "A", "a1", 0, 4, 51),
        Stay("b", "B", "b1", 4, 6, 0, Point(1, 2)),
    ]


def test_vet_blocks_the_control_that_led_into_a_dead_end():
    game = named("Game")
    blockade = Blockade(
        [stay(MENU.layout, 1), stay(game.layout, 60, 50, entered_at=PLAY.centre), stay(MENU.layout, 1)]
    )
    assert blockade.forbids(MENU, Tap(Point(PLAY.left, PLAY.top)))
    assert not blockade.forbids(MENU, Tap(HELP.centre))
    assert not blockade.forbids(MENU, BACK)
    assert (blockade.crossed(MENU, game), blockade.crossed(game, MENU)) == (True, False)


def test_vet_leaves_open_a_tarpit_that_led_somewhere_new():
    blockade = Blockade(
        [stay(MENU.layout, 1), stay("gate", 60, 50, entered_at=PLAY.centre), stay("inbox", 1)]
    )
    assert not blockade.forbids(MENU, Tap(PLAY.centre))

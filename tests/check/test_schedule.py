from collections import Counter
from random import Random

from aurora_tui.check.schedule import Schedule
from aurora_tui.properties.language.loading import parse_property
from aurora_tui.screen import Box, Screen, Size, Widget


def page(name, text="hello"):
    widget = Widget(Box(0, 0, 9, 9), text=text, resource_id=f"app:id/{name}", package="app", index=0)
    return Screen(Size(9, 9), widgets=(widget,), activity="app/app.Main")


def on(place, name, steps="['press back']"):
    parts = f"precondition.holds = ['#{place}']\ninteraction.steps = {steps}\npostcondition.holds = ['#x']"
    return parse_property(f'title = "{name}"\n{parts}', name)


def picks(schedule, screen, turns):
    return Counter(picked and picked.name for picked in (schedule.pick(screen) for _ in range(turns)))


def test_the_least_checked_goes_first_and_the_explorer_keeps_most_turns():
    counts = picks(Schedule([on("a", "one"), on("a", "two"), on("b", "three")], Random(1)), page("a"), 200)
    assert abs(counts["one"] - counts["two"]) <= 1
    assert counts[None] > 100
    assert "three" not in counts


def test_a_property_that_picks_a_random_item_is_checked_twice_as_often():
    schedule = Schedule([on("a", "plain"), on("a", "picking", "['tap random #row']")], Random(1))
    counts = picks(schedule, page("a"), 300)
    assert abs(counts["picking"] - 2 * counts["plain"]) <= 3


def test_the_explorer_is_sent_where_checks_are_behind():
    schedule = Schedule([on("a", "common"), on("b", "rare")], Random(1))
    assert schedule.pick(page("b")).name == "rare"
    picks(schedule, page("a"), 50)
    assert schedule.wanted() == {page("b").layout}
    schedule.retire("rare")
    assert (schedule.wanted(), schedule.pick(page("b"))) == (set(), None)


def test_an_invariant_is_checked_once_on_each_distinct_screen():
    schedule = Schedule([on("a", "always", steps="[]")], Random(1))
    assert picks(schedule, page("a"), 5)["always"] == picks(schedule, page("a", "changed"), 5)["always"] == 1

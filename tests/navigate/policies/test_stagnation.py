from itertools import groupby

from aurora_tui.navigate.policies.policy import Moment
from aurora_tui.navigate.policies.stagnation import StagnationDetector
from tests.pages import named

HOME = named("Home")


def stints(stagnation, screens):
    """Each remedy and its length, at a second and ten actions a screen."""
    remedies = (
        stagnation.remedy(Moment(screen, step, step * 10), screen.layout)
        for step, screen in enumerate(screens)
    )
    return [(remedy, len(list(steps))) for remedy, steps in groupby(remedies)]


def test_a_scout_that_finds_nothing_is_sent_less_and_less_often():
    assert stints(StagnationDetector(blind=True, may_clear=False), [HOME] * 103) == [
        *((None, 6), ("scout", 30)),
        *((None, 12), ("scout", 30)),
        *((None, 24), ("scout", 1)),
    ]


def test_whoever_finds_new_screens_keeps_the_phone():
    novelties = [named("a" * length) for length in range(1, 50)]
    assert stints(StagnationDetector(blind=True, may_clear=True), novelties) == [(None, 49)]
    assert stints(StagnationDetector(blind=True, may_clear=True), [HOME] * 7 + novelties) == [
        (None, 6),
        ("scout", 50),
    ]


def test_starting_over_waits_twice_as_long_each_time():
    assert stints(StagnationDetector(blind=False, may_clear=True), [HOME] * 181) == [
        *((None, 60), ("start over", 1)),
        *((None, 119), ("start over", 1)),
    ]


def test_data_that_may_not_be_cleared_never_is():
    assert stints(StagnationDetector(blind=False, may_clear=False), [HOME] * 500) == [(None, 500)]

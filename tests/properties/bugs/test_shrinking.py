from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.properties.bugs.roadmap import Roadmap
from aurora_tui.properties.bugs.shrinking import OutOfReplays, Shrinker
from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Size


def typing(number):
    action = {"action": "type", "at": [0, 0], "text": str(number), "column": None}
    return Step(action, "explorer", Size(10, 10), layout=f"page {number}", screen=f"screen {number}")


def bug_of(length):
    lead_up = tuple(map(typing, range(length)))
    return Bug("name", "violation", "title", "app", True, "", "", "clear", "", lead_up=lead_up)


def shrink(bug, attempt):
    return Shrinker(attempt, Roadmap("app"), lambda _bug: None).shrink(bug, None)


@given(
    st.integers(1, 150).flatmap(lambda n: st.tuples(st.just(n), st.sets(st.integers(0, n - 1), max_size=4)))
)
def test_only_the_needed_steps_are_left(case):
    length, needed = case
    steps = [typing(number) for number in sorted(needed)]
    shrunk = shrink(bug_of(length), lambda bug: bug if all(step in bug.lead_up for step in steps) else None)
    assert (shrunk.status, list(shrunk.lead_up)) == ("confirmed", steps)


def test_one_early_cause_in_a_long_trail_costs_few_actions():
    replayed = []

    def attempt(bug):
        replayed.extend(bug.lead_up)
        return bug if typing(3) in bug.lead_up else None

    assert len(shrink(bug_of(300), attempt).lead_up) == 1
    assert len(replayed) < 600


def test_a_bug_that_never_recurs_keeps_its_steps():
    bug = bug_of(20)
    assert shrink(bug, lambda _bug: None) == replace(bug, status="flaky")


def test_when_time_runs_out_the_best_so_far_stands():
    answers = iter([None, None, "shown"])

    def attempt(bug):
        if (answer := next(answers, "late")) == "late":
            raise OutOfReplays
        return bug if answer else None

    assert shrink(bug_of(20), attempt) == replace(bug_of(20), status="confirmed")
    assert shrink(bug_of(20), attempt).status == "unconfirmed"

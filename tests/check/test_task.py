"""A `check` run goes in episodes, each of which begins with a fresh start."""

from itertools import pairwise

import pytest

from aurora_tui.check import schedule, task
from aurora_tui.check.task import CheckTask
from aurora_tui.events import ActionSent, PropertyChecked
from aurora_tui.runs import loop
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.runs.loop import Loop
from tests.properties.rig import written
from tests.runs.rig import OutsideGenerator, events_of, execute

FIRST_ACTIONS = 5
ADDING = [written(["tap #add"], holds=["#add"], when=["#add"])]


@pytest.fixture(autouse=True)
def _short_episodes(monkeypatch):
    monkeypatch.setattr(task, "FIRST_ACTIONS", FIRST_ACTIONS)


def check(context):
    Loop(context, CheckTask(context, lambda: ADDING)).run()


def test_episodes_grow_longer_and_each_closes_with_a_check(workspace, monkeypatch):
    # Then a property that has had its first check gets no other but in a closing round.
    monkeypatch.setattr(schedule, "CHANCE", 0)
    events = events_of(execute(check, workspace, actions=5 * FIRST_ACTIONS), ActionSent | PropertyChecked)
    starts = [index for index, event in enumerate(events) if getattr(event, "why", "") == "start afresh"]
    first, second = (events[start + 1 : end] for start, end in pairwise(starts))
    lengths = [sum(isinstance(event, ActionSent) for event in episode) for episode in (first, second)]
    assert FIRST_ACTIONS <= lengths[0] < 2 * FIRST_ACTIONS <= lengths[1]
    assert first[-1] == second[-1] == PropertyChecked("example", "passed")


def test_an_outside_generator_is_stopped_before_the_server_is_reset(workspace, monkeypatch):
    running = []

    def work(context):
        generator = OutsideGenerator(context)
        monkeypatch.setattr(loop, "make_explorer", lambda *_: generator)
        monkeypatch.setattr(FreshStart, "_reset_server", lambda _: running.append(generator.running))
        never_applies = [written(["tap #add"], holds=["#add"], when=["#absent"])]
        Loop(context, CheckTask(context, lambda: never_applies)).run()

    execute(work, workspace, actions=2 * FIRST_ACTIONS)
    assert running == [False, False]

from types import SimpleNamespace

from aurora_tui.device.device import ActionError
from aurora_tui.events import ActionSent, HeuristicStarted, Notice
from aurora_tui.runs import loop
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.run import explore
from aurora_tui.runs.watcher import Watcher
from tests.runs.rig import OutsideGenerator, events_of, execute, tap, tap_on


class Listener(Watcher):
    def __init__(self):
        self.heard = []

    def acted(self, action, by, screen):
        self.heard.append(by)


def task(turn=lambda: False, finish=lambda: None):
    return SimpleNamespace(turn=turn, wanted=set, finish=finish)


def test_watchers_that_a_testers_job_adds_are_dropped_after_it(workspace):
    of_run, of_job = Listener(), Listener()

    def job(context):
        context.watchers.add(of_job)
        tap(context.driver("tester"), "Add")

    def work(context):
        context.watchers.add(of_run)
        context.controls.submit(job)
        explore(context)

    execute(work, workspace, actions=3)
    assert (of_run.heard, of_job.heard) == (["tester", "explorer"], ["tester"])


def test_a_testers_job_begins_with_an_outside_generator_stopped(workspace, monkeypatch):
    running = []

    def work(context):
        generator = OutsideGenerator(context)
        monkeypatch.setattr(loop, "make_explorer", lambda *_: generator)

        def ask_while_it_runs():
            if generator.running and not running:
                context.controls.submit(lambda _context: running.append(generator.running))
            return False

        Loop(context, task(turn=ask_while_it_runs)).run()

    execute(work, workspace, actions=4)
    assert running == [False]


def test_an_action_that_fails_in_the_testers_heuristic_does_not_end_the_run(workspace):
    def work(context):
        def fail_once(_action):
            del context.device.perform
            raise ActionError("The phone went away during an action.")

        context.device.perform = fail_once
        context.controls.override(context.tracker.screen, "popup")
        explore(context)

    result = execute(work, workspace, actions=4)
    assert events_of(result, HeuristicStarted) == [HeuristicStarted("popup")]
    assert events_of(result, ActionSent)[1].by == "tester"
    assert Notice("The phone went away during an action.") in events_of(result, Notice)
    assert result.stats.ended.reason == "budget"


def test_the_tester_may_act_while_a_task_winds_up_and_it_still_does(workspace):
    steps = []

    def work(context):
        def by_hand(_context):
            context.dispatcher.send_by_hand(tap_on(context.tracker.screen, "Add"), "by hand")
            steps.append("tester")

        def finish():
            if not steps:
                context.controls.submit(by_hand)
            tap(context.driver("replay"), "Add")
            steps.append("finished")

        Loop(context, task(finish=finish)).run()

    execute(work, workspace, actions=1)
    assert steps == ["tester", "finished"]

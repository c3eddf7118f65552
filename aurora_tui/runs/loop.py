"""Decide whose turn it is: the tester's, a task's, the navigator's or the explorer's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NoReturn

from aurora_tui.analysis.identity import same_place
from aurora_tui.errors import InputError, RunError
from aurora_tui.events import MotifOverridden, Notice
from aurora_tui.explorers.choice import BUILT_IN, make_explorer
from aurora_tui.navigate.policies.policy import Moment
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.runs.context import RunContext, Task
from aurora_tui.runs.controls import Job, Override, Undo
from aurora_tui.runs.dispatcher import Interrupted, RunOver
from aurora_tui.runs.navigation import Navigation

ERRAND_TURNS = 12
"""How long the explorer may stay in a camera or a picker."""
FAILED_RETURNS = 5


class Loop:
    def __init__(self, context: RunContext, task: Task | None = None) -> None:
        dispatcher, options = context.dispatcher, context.dispatcher.options
        self._context = context
        self._dispatcher = dispatcher
        self._task = task
        # A resumed run would otherwise repeat its beginning.
        chance = Random(options.seed + dispatcher.recorder.stats.actions - 1)
        self._navigation = Navigation(context, chance, self._take_phone, alone=task is None)
        self._requests = Requests(context, self._take_phone, self._navigation.apply)
        veto, wanted = self._navigation.veto, task.wanted if task else set
        self._explorer = make_explorer(
            options.explorer, dispatcher.device, dispatcher.app, chance, veto, wanted
        )
        self._task_seconds = 0.0
        self._task_actions = 0
        self._turns_away = 0
        self._failed_returns = 0

    def run(self) -> NoReturn:
        """Ends only by `RunOver` or an error."""
        try:
            while True:
                with suppress(Interrupted):
                    self._turn()
        except RunOver as over:
            if self._task and over.reason == "budget":
                self._finish(self._task)
            raise
        finally:
            self._explorer.stop(self._dispatcher.driver("explorer"))

    def _finish(self, task: Task) -> None:
        self._take_phone()
        while True:
            with suppress(Interrupted):
                self._requests.serve()
                return task.finish()

    def _turn(self) -> None:
        dispatcher = self._dispatcher
        self._requests.serve()
        dispatcher.check("run")
        if dispatcher.controls.held:
            self._take_phone()
            dispatcher.rest_while_held("run")
        for notice in self._context.rules.reload():
            dispatcher.recorder.record(Notice(notice))
        self._context.monitor.poll_if_due()
        if self._has_strayed():
            self._return_to_app()
        elif not (self._work() or self._navigation.turn(self._moment())):
            self._explore()

    def _has_strayed(self) -> bool:
        screen = self._dispatcher.tracker.screen
        self._turns_away = 0 if screen.package in (self._dispatcher.app, "") else self._turns_away + 1
        return not in_flow(screen, self._dispatcher.app) or self._turns_away > ERRAND_TURNS

    def _return_to_app(self) -> None:
        self._context.monitor.poll()
        self._take_phone()
        self._turns_away = 0
        self._failed_returns = 0 if come_back(self._dispatcher.driver("run")) else self._failed_returns + 1
        if self._failed_returns >= FAILED_RETURNS:
            front = self._dispatcher.tracker.screen.package
            raise RunError(
                f"{self._dispatcher.app} does not stay open, and {front} is in front; is the phone locked?"
            )

    def _work(self) -> bool:
        recorder = self._dispatcher.recorder
        seconds, actions = recorder.seconds, recorder.stats.actions
        try:
            return self._task is not None and self._task.turn(self._take_phone)
        finally:
            self._task_seconds += recorder.seconds - seconds
            self._task_actions += recorder.stats.actions - actions

    def _moment(self) -> Moment:
        """The task's turns are left out: a check that ends where it began is no sign of being stuck."""
        recorder = self._dispatcher.recorder
        seconds, actions = recorder.seconds - self._task_seconds, recorder.stats.actions - self._task_actions
        return Moment(self._dispatcher.tracker.screen, seconds, actions)

    def _explore(self) -> None:
        dispatcher = self._dispatcher
        before = dispatcher.tracker.screen
        self._explorer.turn(dispatcher.driver("explorer"), dispatcher.remaining)
        if dispatcher.options.explorer != BUILT_IN:
            self._navigation.turn_back(before)

    def _take_phone(self) -> None:
        self._explorer.stop(self._dispatcher.driver("explorer"))
        if not self._dispatcher.tracker.screen.widgets:
            self._dispatcher.device.hold()
            self._dispatcher.tracker.look()


@dataclass(frozen=True)
class Requests:
    _context: RunContext
    _take_phone: Callable[[], None]
    _run_heuristic: Callable[[str], None]

    def serve(self) -> None:
        dispatcher = self._context.dispatcher
        while request := dispatcher.controls.take_request():
            match request:
                case Override():
                    self._override(request)
                case Undo():
                    undone = self._context.models.recognizer.undo()
                    self._tell(f"Took back {undone.motif}." if undone else "There is nothing to undo.")
                    dispatcher.tracker.show()
                case Job(job):
                    self._take_phone()
                    job(dispatcher.driver("tester"))

    def _override(self, request: Override) -> None:
        dispatcher, meant = self._context.dispatcher, request.screen
        try:
            self._context.models.recognizer.correct(meant, request.motif, self._context.rules.values.secrets)
        except InputError as error:
            self._tell(str(error))
            return
        dispatcher.recorder.record(MotifOverridden(meant.fingerprint, request.motif))
        self._take_phone()
        dispatcher.tracker.show()
        screen = dispatcher.tracker.look()
        if same_place(meant, screen) or (not meant.widgets and meant.activity == screen.activity):
            self._run_heuristic(request.motif)
        else:
            self._tell("The phone has left that screen, so its heuristic was not run.")

    def _tell(self, text: str) -> None:
        self._context.dispatcher.recorder.record(Notice(text))

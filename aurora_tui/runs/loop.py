"""Decide whose turn it is: the tester's, a task's, the navigator's or the explorer's."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NoReturn, Protocol

from aurora_tui.analysis.identity import same_page
from aurora_tui.device.device import ActionError
from aurora_tui.errors import InputError, RunError
from aurora_tui.events import MotifOverridden, Notice
from aurora_tui.explorers.choice import BUILT_IN, make_explorer
from aurora_tui.navigate.policies.policy import Moment
from aurora_tui.navigate.territory import come_back, in_flow, is_in_app
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.controls import Job, Override, Undo
from aurora_tui.runs.dispatcher import Interrupted, RunOver
from aurora_tui.runs.navigation import Navigation
from aurora_tui.screen.actions import Clear

HELPER_TURNS = 12
"""How many turns the explorer may spend in a camera or a picker."""
FAILED_RETURNS = 5
"""How many failures in a row to return to the app end the run."""


class Task(Protocol):
    """Work that shares the phone with the explorer, and goes before it."""

    def turn(self) -> bool:
        """Take a turn if there is anything to do, and return whether there was."""

    def wanted(self) -> set[str]:
        """The layouts that the task would like the explorer to head for."""

    def finish(self) -> None:
        """Wind up, once the budget is spent or the app fails at every start."""


class Loop:
    """The main loop of a run."""

    def __init__(self, context: RunContext, task: Task | None = None, *, starts_over: bool = False) -> None:
        """Set up the turns. With `starts_over`, the navigator may clear an app that shows nothing new."""
        options = context.options
        self._context = context
        self._dispatcher = context.dispatcher
        self._task = task
        # The count of actions is in the seed, so that a resumed run does not repeat its beginning.
        random = Random(options.seed + context.recorder.stats.actions - 1)
        self._navigation = Navigation(context, random, alone=starts_over)
        veto, wanted = self._navigation.veto, task.wanted if task else set
        links = partial(self._dispatcher.links.declared, context.device, context.recorder.record)
        self._explorer = make_explorer(
            options.explorer, context.device, context.app, random, veto, wanted, links
        )
        self._task_seconds = 0.0
        self._task_actions = 0
        self._turns_away = 0
        self._failed_returns = 0
        self._failures_before_returns = 0

    def run(self) -> NoReturn:
        """Give out turns until `RunOver` or an error is raised."""
        try:
            while True:
                with suppress(Interrupted):
                    self._turn()
        except RunOver as over:
            if over.reason == "budget":
                self._finish()
            raise
        finally:
            self._dispatcher.stop_exploring()

    def _finish(self) -> None:
        if self._task is None:
            return
        self._dispatcher.hand_over("run")
        while True:
            with suppress(Interrupted):
                self._serve_tester()
                self._task.finish()
                return

    def _turn(self) -> None:
        self._serve_tester()
        self._dispatcher.check("run")
        self._dispatcher.wait_out_pause("run")
        self._reload_rules()
        self._context.monitor.poll_if_due()
        if self._has_strayed():
            self._return_to_app()
        elif not (self._task_turn() or self._navigation.turn(self._moment())):
            self._explore()

    def _has_strayed(self) -> bool:
        screen, app = self._context.tracker.screen, self._context.app
        self._turns_away = 0 if is_in_app(screen, app) else self._turns_away + 1
        return not in_flow(screen, app) or self._turns_away > HELPER_TURNS

    def _return_to_app(self) -> None:
        context = self._context
        context.monitor.poll()
        self._turns_away = 0
        if not self._failed_returns:
            self._failures_before_returns = context.monitor.failures
        self._failed_returns = 0 if come_back(context.driver("run")) else self._failed_returns + 1
        if self._failed_returns >= FAILED_RETURNS:
            self._rescue_or_give_up()

    def _rescue_or_give_up(self) -> None:
        """Clear an app that fails at every start, since its data may be the cause, or else end the run."""
        context, app = self._context, self._context.app
        context.monitor.poll()
        if context.monitor.failures == self._failures_before_returns:
            front = context.tracker.screen.package
            raise RunError(f"{app} does not stay open, and {front} is in front; is the phone locked?")
        if context.may_clear:
            screen = context.driver("run").do(Clear(app, context.start_link), "it fails at every start")
            if in_flow(screen, app):
                self._failed_returns = 0
                return
        self._finish()
        raise RunError(f"{app} fails each time that it is started.")

    def _task_turn(self) -> bool:
        """Give the task a turn, keep count of what it spent, and return whether it had anything to do."""
        recorder = self._context.recorder
        seconds, actions = recorder.seconds, recorder.stats.actions
        try:
            return self._task is not None and self._task.turn()
        finally:
            self._task_seconds += recorder.seconds - seconds
            self._task_actions += recorder.stats.actions - actions

    def _moment(self) -> Moment:
        """The moment without the task's turns, since a check that ends where it began is not stuck."""
        recorder = self._context.recorder
        seconds, actions = recorder.seconds - self._task_seconds, recorder.stats.actions - self._task_actions
        return Moment(self._context.tracker.screen, seconds, actions)

    def _explore(self) -> None:
        before = self._context.tracker.screen
        self._dispatcher.explore(self._explorer)
        # An outside tool that is starting up, or restarting the app, would get nowhere if it were cut short.
        while self._explorer.keeps_turn and not self._context.controls.held:
            self._context.monitor.poll()
            self._dispatcher.explore(self._explorer)
        if self._context.options.explorer != BUILT_IN:
            self._navigation.turn_back(before)

    def _serve_tester(self) -> None:
        context = self._context
        while request := context.controls.take_request():
            match request:
                case Override():
                    self._override(request)
                case Undo():
                    undone = context.models.recognizer.undo()
                    self._tell(f"Took back {undone.motif}." if undone else "There is nothing to undo.")
                    context.tracker.show()
                case Job(work):
                    self._dispatcher.hand_over("tester")
                    with context.watchers.temporarily():
                        work(context)

    def _override(self, request: Override) -> None:
        context, meant = self._context, request.screen
        # The tester may have edited the heuristic during a pause.
        self._reload_rules()
        try:
            context.models.recognizer.correct(meant, request.motif, context.rules.values.secrets)
        except InputError as error:
            self._tell(str(error))
            return
        context.recorder.record(MotifOverridden(meant.fingerprint, request.motif))
        self._dispatcher.hand_over("tester")
        context.tracker.show()
        screen = context.tracker.look()
        if same_page(meant, screen) or (not meant.widgets and meant.activity == screen.activity):
            # The failure is in the log, and the tester can ask again.
            with suppress(ActionError):
                self._navigation.apply(request.motif)
        else:
            self._tell("The phone has left that screen, so its heuristic was not run.")

    def _reload_rules(self) -> None:
        for notice in self._context.rules.reload():
            self._tell(notice)

    def _tell(self, text: str) -> None:
        self._context.recorder.record(Notice(text))

"""Decide whose turn it is: the tester's, a task's, the navigator's or the explorer's."""

import random
from contextlib import suppress
from threading import Thread
from typing import NoReturn

from aurora_tui.clock import VirtualClock
from aurora_tui.errors import InputError, RunError
from aurora_tui.events import Actor, MotifOverridden, Notice, RunStarted
from aurora_tui.explorers.choice import BUILT_IN, make_explorer
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.navigator import Navigator
from aurora_tui.navigate.tarpits.aurora import AuroraPolicy
from aurora_tui.navigate.tarpits.memory import Memory
from aurora_tui.navigate.tarpits.mining import stays_of_run
from aurora_tui.navigate.tarpits.outcome import same_place
from aurora_tui.navigate.tarpits.paper import PaperPolicy
from aurora_tui.navigate.tarpits.policy import Moment, Policy
from aurora_tui.navigate.tarpits.ruts import Ruts
from aurora_tui.navigate.tarpits.vet import Blockade
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.runs.bench import Bench, Task
from aurora_tui.runs.controls import Errand, Override, Request, Undo
from aurora_tui.runs.driver import Interrupted, RunOver
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Action, Clear
from aurora_tui.workspace.run_log import RunFolder

ERRAND_TURNS = 12
"""How long the explorer may stay in a camera or a picker."""
FAILED_RETURNS = 5


class Loop:
    def __init__(self, bench: Bench, task: Task | None = None) -> None:
        driver, rules, models = bench.driver, bench.rules, bench.models
        options = driver.options
        self._driver = driver
        self._monitor = bench.monitor
        self._rules = rules
        self._models = models
        self._workspace = bench.workspace
        self._task = task
        self._blockade = self._learn_blockade() if options.navigator == "vet" else Blockade()
        self._interpreter = Interpreter(rules.heuristics, rules.values, lambda: models.encoder, rules.guard)
        # Or the first blocker would wait a second for it. As a daemon it could abort the program at exit.
        Thread(target=self._interpreter.warm_up, name="warm-up", daemon=False).start()
        self._appoint_navigator()
        # A resumed run would otherwise repeat its beginning.
        chance = random.Random(options.seed + driver.recorder.tally.actions - 1)
        self._explorer = make_explorer(
            options.explorer, driver.device, driver.app, chance, self._veto, task.wanted if task else set
        )
        self._scout = make_explorer(BUILT_IN, driver.device, driver.app, chance, self._veto)
        settings = bench.settings
        may_clear = bench.target.disposable if settings.clear_data is None else settings.clear_data
        # A task starts afresh when it sees fit, and scripted log-ins are its business too.
        may_clear = may_clear and not (task or settings.login)
        self._ruts = Ruts(blind=options.explorer == "monkey", may_clear=may_clear)
        self._task_seconds = 0.0
        self._task_actions = 0
        driver.witnesses.append(self._witness)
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
            self._explorer.stop(self._driver.hands("explorer"))

    def _finish(self, task: Task) -> None:
        self._take_phone()
        while True:
            with suppress(Interrupted):
                while request := self._driver.controls.take_request():
                    self._serve(request)
                return task.finish()

    def _turn(self) -> None:
        driver = self._driver
        while request := driver.controls.take_request():
            self._serve(request)
        driver.check("run")
        if driver.controls.held:
            self._take_phone()
            driver.rest_while_held("run")
        for notice in self._rules.reload():
            driver.recorder.record(Notice(notice))
        self._monitor.poll_if_due()
        if self._has_strayed():
            self._return_to_app()
        elif not (self._work() or self._navigate()):
            self._explore()

    def _serve(self, request: Request) -> None:
        driver = self._driver
        match request:
            case Override():
                self._override(request)
            case Undo():
                undone = self._models.recognizer.undo()
                driver.recorder.record(
                    Notice(f"Took back {undone.motif}." if undone else "There is nothing to undo.")
                )
                driver.sight.show()
            case Errand(job):
                self._take_phone()
                job(driver.hands("tester"))

    def _override(self, request: Override) -> None:
        driver, recognizer = self._driver, self._models.recognizer
        try:
            recognizer.correct(request.screen, request.motif, self._rules.values.secrets)
        except InputError as error:
            driver.recorder.record(Notice(str(error)))
            return
        driver.recorder.record(MotifOverridden(request.screen.fingerprint, request.motif))
        self._take_phone()
        driver.sight.show()
        screen = driver.sight.look()
        if same_place(request.screen, screen) or (
            not request.screen.widgets and request.screen.activity == screen.activity
        ):
            self._navigator.apply(request.motif, driver.hands("tester"))
        else:
            driver.recorder.record(Notice("The phone has left that screen, so its heuristic was not run."))

    def _has_strayed(self) -> bool:
        screen = self._driver.sight.screen
        self._turns_away = 0 if screen.package in (self._driver.app, "") else self._turns_away + 1
        return not in_flow(screen, self._driver.app) or self._turns_away > ERRAND_TURNS

    def _return_to_app(self) -> None:
        self._monitor.poll()
        self._take_phone()
        self._turns_away = 0
        self._failed_returns = 0 if come_back(self._driver.hands("run")) else self._failed_returns + 1
        if self._failed_returns >= FAILED_RETURNS:
            front = self._driver.sight.screen.package
            raise RunError(
                f"{self._driver.app} does not stay open, and {front} is in front; is the phone locked?"
            )

    def _work(self) -> bool:
        recorder = self._driver.recorder
        seconds, actions = recorder.seconds, recorder.tally.actions
        try:
            return self._task is not None and self._task.turn(self._take_phone)
        finally:
            # A check that ends where it began is no sign of being stuck.
            self._task_seconds += recorder.seconds - seconds
            self._task_actions += recorder.tally.actions - actions

    def _witness(self, action: Action, by: Actor, _screen: Screen) -> None:
        # The blockers are back, and the policy would take them for screens that it has dealt with.
        if isinstance(action, Clear) and by == "run":
            self._appoint_navigator()

    def _appoint_navigator(self) -> None:
        self._policy = self._choose_policy()
        self._navigator = Navigator(self._policy, self._interpreter, self._driver.sight.close_ranking)

    def _navigate(self) -> bool:
        driver, recorder = self._driver, self._driver.recorder
        options = driver.options
        if options.navigator in ("off", "vet") or recorder.seconds < options.navigator_after * 60:
            return False
        seconds, actions = recorder.seconds - self._task_seconds, recorder.tally.actions - self._task_actions
        moment = Moment(driver.sight.screen, seconds, actions)
        remedy = self._ruts.remedy(moment) if options.navigator == "aurora" else None
        if remedy == "start over":
            self._take_phone()
            driver.hands("navigator").do(Clear(driver.app), "nothing new for a long time, so start over")
        elif tarpit := self._policy.watch(moment):
            self._take_phone()
            self._navigator.escape(tarpit, driver.hands("navigator"), driver.call_tester)
        elif remedy == "scout":
            self._scout.turn(driver.hands("navigator"), driver.remaining)
        else:
            return False
        return True

    def _explore(self) -> None:
        driver = self._driver
        before = driver.sight.screen
        self._explorer.turn(driver.hands("explorer"), driver.remaining)
        if driver.options.explorer != BUILT_IN and self._blockade.crossed(before, driver.sight.screen):
            self._take_phone()
            driver.hands("navigator").do(BACK, "this was a tarpit in the last run")

    def _take_phone(self) -> None:
        self._explorer.stop(self._driver.hands("explorer"))
        if not self._driver.sight.screen.widgets:
            self._driver.device.hold()
            self._driver.sight.look()

    def _veto(self, screen: Screen, action: Action) -> str | None:
        motif = self._driver.sight.ranking().best.motif
        return self._rules.guard.forbids(screen, action, motif) or self._blockade.forbids(screen, action)

    def _choose_policy(self) -> Policy:
        driver = self._driver
        if driver.options.navigator != "aurora":
            return PaperPolicy()
        repeatable = isinstance(driver.clock, VirtualClock)
        memory = Memory(self._workspace.memory, driver.app, driver.options.seed, repeatable=repeatable)
        return AuroraPolicy(driver.sight.ranking, lambda: self._rules.heuristics.current.blockers, memory)

    def _learn_blockade(self) -> Blockade:
        for folder in reversed(RunFolder.all_in(self._workspace)):
            match next((entry.event for entry in folder.entries()), None):
                case RunStarted(app=self._driver.app) if folder != self._driver.recorder.folder:
                    return Blockade(stays_of_run(folder))
        self._driver.recorder.record(Notice("This run only learns; the next with vet blocks its tarpits."))
        return Blockade()

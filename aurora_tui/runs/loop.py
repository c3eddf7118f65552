"""Decide whose turn it is: the tester's, a task's, the navigator's or the explorer's."""

from contextlib import suppress
from random import Random
from typing import NoReturn

from aurora_tui.errors import RunError
from aurora_tui.events import Notice
from aurora_tui.explorers.choice import BUILT_IN, make_explorer
from aurora_tui.navigate.tarpits.policy import Moment
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.runs.bench import Bench, Task
from aurora_tui.runs.driver import Interrupted, RunOver
from aurora_tui.runs.navigation import Navigation
from aurora_tui.runs.requests import Requests

ERRAND_TURNS = 12
"""How long the explorer may stay in a camera or a picker."""
FAILED_RETURNS = 5


class Loop:
    def __init__(self, bench: Bench, task: Task | None = None) -> None:
        driver, options = bench.driver, bench.driver.options
        self._bench = bench
        self._driver = driver
        self._task = task
        # A resumed run would otherwise repeat its beginning.
        chance = Random(options.seed + driver.recorder.tally.actions - 1)
        self._navigation = Navigation(bench, chance, self._take_phone, alone=task is None)
        self._requests = Requests(bench, self._take_phone, self._navigation.apply)
        veto, wanted = self._navigation.veto, task.wanted if task else set
        self._explorer = make_explorer(options.explorer, driver.device, driver.app, chance, veto, wanted)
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
            self._explorer.stop(self._driver.hands("explorer"))

    def _finish(self, task: Task) -> None:
        self._take_phone()
        while True:
            with suppress(Interrupted):
                self._requests.serve()
                return task.finish()

    def _turn(self) -> None:
        driver = self._driver
        self._requests.serve()
        driver.check("run")
        if driver.controls.held:
            self._take_phone()
            driver.rest_while_held("run")
        for notice in self._bench.rules.reload():
            driver.recorder.record(Notice(notice))
        self._bench.monitor.poll_if_due()
        if self._has_strayed():
            self._return_to_app()
        elif not (self._work() or self._navigation.turn(self._moment())):
            self._explore()

    def _has_strayed(self) -> bool:
        screen = self._driver.sight.screen
        self._turns_away = 0 if screen.package in (self._driver.app, "") else self._turns_away + 1
        return not in_flow(screen, self._driver.app) or self._turns_away > ERRAND_TURNS

    def _return_to_app(self) -> None:
        self._bench.monitor.poll()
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
            self._task_seconds += recorder.seconds - seconds
            self._task_actions += recorder.tally.actions - actions

    def _moment(self) -> Moment:
        """The task's turns are left out: a check that ends where it began is no sign of being stuck."""
        recorder = self._driver.recorder
        seconds, actions = recorder.seconds - self._task_seconds, recorder.tally.actions - self._task_actions
        return Moment(self._driver.sight.screen, seconds, actions)

    def _explore(self) -> None:
        driver = self._driver
        before = driver.sight.screen
        self._explorer.turn(driver.hands("explorer"), driver.remaining)
        if driver.options.explorer != BUILT_IN:
            self._navigation.turn_back(before)

    def _take_phone(self) -> None:
        self._explorer.stop(self._driver.hands("explorer"))
        if not self._driver.sight.screen.widgets:
            self._driver.device.hold()
            self._driver.sight.look()

"""The navigator's part in a run: the chosen policy, and when it gets the phone."""

from collections.abc import Callable
from random import Random
from threading import Thread

from aurora_tui.clock import VirtualClock
from aurora_tui.events import Actor, Notice, RunStarted
from aurora_tui.explorers.choice import BUILT_IN, make_explorer
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.navigator import Navigator
from aurora_tui.navigate.policies.aurora import AuroraPolicy
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.navigate.policies.mining import stays_of_run
from aurora_tui.navigate.policies.paper import PaperPolicy
from aurora_tui.navigate.policies.policy import Moment, Policy
from aurora_tui.navigate.policies.stagnation import StagnationDetector
from aurora_tui.navigate.policies.vet import Blockade
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Action, Clear
from aurora_tui.workspace.run_log import RunFolder


class Navigation:
    def __init__(
        self, context: RunContext, chance: Random, take_phone: Callable[[], None], *, alone: bool
    ) -> None:
        """Unless `alone`, there is a task that starts the app afresh when it sees fit."""
        dispatcher, rules = context.dispatcher, context.rules
        self._context = context
        self._dispatcher = dispatcher
        self._take_phone = take_phone
        self._blockade = self._learn_blockade() if dispatcher.options.navigator == "vet" else Blockade()
        self._interpreter = Interpreter(
            rules.heuristics, rules.values, lambda: context.models.encoder, rules.guard
        )
        # Or the first blocker would wait a second for it. As a daemon it could abort the program at exit.
        Thread(target=self._interpreter.warm_up, name="warm-up", daemon=False).start()
        self._appoint_navigator()
        self._scout = make_explorer(BUILT_IN, dispatcher.device, dispatcher.app, chance, self.veto)
        may_clear = context.may_clear and alone and not context.settings.login
        self._stagnation = StagnationDetector(
            blind=dispatcher.options.explorer == "monkey", may_clear=may_clear
        )
        dispatcher.witnesses.append(self._witness)

    def turn(self, moment: Moment) -> bool:
        """Whether it acted."""
        dispatcher, options = self._dispatcher, self._dispatcher.options
        if options.navigator in ("off", "vet") or dispatcher.recorder.seconds < options.navigator_after * 60:
            return False
        driver = dispatcher.driver("navigator")
        remedy = self._stagnation.remedy(moment) if options.navigator == "aurora" else None
        if remedy == "start over":
            self._take_phone()
            driver.do(Clear(dispatcher.app), "nothing new for a long time, so start over")
        elif tarpit := self._policy.watch(moment):
            self._take_phone()
            self._navigator.escape(tarpit, driver, dispatcher.call_tester)
        elif remedy == "scout":
            self._scout.turn(driver, dispatcher.remaining)
        else:
            return False
        return True

    def apply(self, motif: str) -> None:
        """Run one heuristic because the tester says so."""
        self._navigator.apply(motif, self._dispatcher.driver("tester"))

    def veto(self, screen: Screen, action: Action) -> str | None:
        motif = self._dispatcher.tracker.ranking().best.motif
        return self._context.rules.guard.forbids(screen, action, motif) or self._blockade.forbids(
            screen, action
        )

    def turn_back(self, before: Screen) -> None:
        """An outside generator heeds no veto, so it is fetched back from where `vet` would not let it go."""
        if self._blockade.crossed(before, self._dispatcher.tracker.screen):
            self._take_phone()
            self._dispatcher.driver("navigator").do(BACK, "this was a tarpit in the last run")

    def _witness(self, action: Action, by: Actor, _screen: Screen) -> None:
        # The blockers are back, and the policy would take them for screens that it has dealt with.
        if isinstance(action, Clear) and by == "run":
            self._appoint_navigator()

    def _appoint_navigator(self) -> None:
        self._policy = self._choose_policy()
        self._navigator = Navigator(self._policy, self._interpreter, self._dispatcher.tracker.close_ranking)

    def _choose_policy(self) -> Policy:
        dispatcher, heuristics = self._dispatcher, self._context.rules.heuristics
        if dispatcher.options.navigator != "aurora":
            return PaperPolicy()
        repeatable = isinstance(dispatcher.clock, VirtualClock)
        memory = HeuristicMemory(
            self._context.workspace.memory, dispatcher.app, dispatcher.options.seed, repeatable=repeatable
        )
        return AuroraPolicy(dispatcher.tracker.ranking, lambda: heuristics.current.blockers, memory)

    def _learn_blockade(self) -> Blockade:
        for folder in reversed(RunFolder.all_in(self._context.workspace)):
            match next((entry.event for entry in folder.entries()), None):
                case RunStarted(app=self._dispatcher.app) if folder != self._dispatcher.recorder.folder:
                    return Blockade(stays_of_run(folder))
        self._dispatcher.recorder.record(
            Notice("This run only learns; the next with vet blocks its tarpits.")
        )
        return Blockade()

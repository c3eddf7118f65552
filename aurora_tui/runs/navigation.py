"""The navigator's part in a run: the chosen policy, and when it gets the phone."""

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
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Action, Clear
from aurora_tui.workspace.run_log import RunFolder


class Navigation(Watcher):
    """The loop's link to the navigator, which also applies the remedies for stagnation."""

    def __init__(self, context: RunContext, random: Random, *, alone: bool) -> None:
        """Set up the navigator. Unless `alone`, a task starts the app afresh when it sees fit."""
        rules = context.rules
        self._context = context
        self._blockade = self._learn_blockade() if context.options.navigator == "vet" else Blockade()
        self._interpreter = Interpreter(rules.heuristics, rules.values, lambda: context.models.encoder)
        # This spares the first blocker a second's wait. A daemon thread could abort the program at exit.
        Thread(target=self._interpreter.warm_up, name="warm-up", daemon=False).start()
        self._reset_navigator()
        self._scout = make_explorer(BUILT_IN, context.device, context.app, random, self.veto)
        may_clear = context.may_clear and alone and not context.settings.login
        self._stagnation = StagnationDetector(blind=context.options.explorer == "monkey", may_clear=may_clear)
        context.watchers.add(self)

    def turn(self, moment: Moment) -> bool:
        """Deal with a tarpit or with stagnation if there is one, and return whether there was."""
        context, options = self._context, self._context.options
        if options.navigator in ("off", "vet") or context.recorder.seconds < options.navigator_after * 60:
            return False
        driver = context.driver("navigator")
        remedy = (
            self._stagnation.remedy(moment, context.tracker.page) if options.navigator == "aurora" else None
        )
        if remedy == "start over":
            driver.do(Clear(context.app, context.start_link), "nothing new for a long time, so start over")
        elif tarpit := self._policy.watch(moment):
            self._navigator.escape(tarpit, driver, context.dispatcher.call_tester)
        elif remedy == "scout":
            self._scout.turn(driver, context.dispatcher.remaining)
        else:
            return False
        return True

    def apply(self, motif: str) -> None:
        """Run the heuristic of one motif, which the tester has chosen."""
        self._navigator.apply(motif, self._context.driver("tester"))

    def veto(self, screen: Screen, action: Action) -> str | None:
        """Why an explorer must not take an action, by the guard or by `vet`'s blockade, or None."""
        motif = self._context.tracker.ranking().best.motif
        harm = self._context.dispatcher.refusal(action, "explorer", motif)
        return harm or self._blockade.forbids(screen, action)

    def turn_back(self, before: Screen) -> None:
        """Press Back if an outside generator, which heeds no veto, went where `vet` would not let it."""
        if self._blockade.crossed(before, self._context.tracker.screen):
            self._context.driver("navigator").do(BACK, "this was a tarpit in the last run")

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        # Clearing brings the blockers back, which the old policy would take for already dealt with.
        if isinstance(action, Clear) and by == "run":
            self._reset_navigator()

    def _reset_navigator(self) -> None:
        self._policy = self._choose_policy()
        self._navigator = Navigator(self._policy, self._interpreter, self._context.tracker.close_ranking)

    def _choose_policy(self) -> Policy:
        context, heuristics = self._context, self._context.rules.heuristics
        if context.options.navigator != "aurora":
            return PaperPolicy()
        repeatable = isinstance(context.clock, VirtualClock)
        memory = HeuristicMemory(
            self._context.workspace.memory, context.app, context.options.seed, repeatable=repeatable
        )
        return AuroraPolicy(
            context.tracker.ranking,
            lambda: heuristics.current,
            memory,
            context.tracker.pages,
            defers_features=context.options.explorer == BUILT_IN,
        )

    def _learn_blockade(self) -> Blockade:
        """The blockade that follows from the app's last run, which is empty if there was none."""
        for folder in reversed(RunFolder.all_in(self._context.workspace)):
            match next((entry.event for entry in folder.entries()), None):
                case RunStarted(app=self._context.app) if folder != self._context.recorder.folder:
                    return Blockade(stays_of_run(folder))
        self._context.recorder.record(Notice("This run only learns; the next with vet blocks its tarpits."))
        return Blockade()

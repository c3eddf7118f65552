"""Get out of a tarpit: the heuristics of the likeliest motifs in turn, then a restart."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from aurora_tui.analysis.identity import same_page
from aurora_tui.driver import AppDriver
from aurora_tui.events import HeuristicEnded, HeuristicStarted, Outcome, TarpitEnded, TarpitFound
from aurora_tui.navigate.policies.policy import MOTIFS_TRIED, Policy, Tarpit, outcome_of
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Restart

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.interpreter import Interpreter


class Navigator:
    """The actor that gets a run out of tarpits, by running the heuristics that its policy chooses."""

    def __init__(self, policy: Policy, interpreter: "Interpreter", rank: Callable[[], Ranking]) -> None:
        """Take the navigator's parts. `rank` gives the best ranking to be had of the latest screen."""
        self._policy = policy
        self._interpreter = interpreter
        self._rank = rank

    def escape(
        self, tarpit: Tarpit, driver: AppDriver, call_tester: Callable[[], bool] = lambda: False
    ) -> None:
        """Try heuristics on a tarpit, and restart the app if none helps.

        There is no restart for a tarpit that was met at sight, or if `call_tester` says that someone will
        deal with the screen.
        """
        trapped = driver.screen
        predicted = self._rank().best.motif
        driver.note(TarpitFound(trapped.fingerprint, tarpit.cause, predicted))
        worked = None
        try:
            outcome, last = self._try_motifs(tarpit, trapped, driver)
            worked = last if outcome == "escaped" else None
        finally:
            self._policy.ended(tarpit, trapped, worked)
        driver.note(TarpitEnded(outcome, predicted, worked))
        if not (self._policy.accepts(outcome) or call_tester() or tarpit.at_sight):
            driver.do(Restart(driver.app), "no heuristic helped")

    def apply(self, motif: str, driver: AppDriver) -> None:
        """Run the heuristic of one motif, which the tester has chosen."""
        self._try(motif, Tarpit("the tester's override"), driver.screen, driver)

    def _try_motifs(self, tarpit: Tarpit, trapped: Screen, driver: AppDriver) -> tuple[Outcome, str | None]:
        """Run heuristics until the policy accepts an outcome. Return the last, and its motif if accepted."""
        outcome: Outcome = "stuck"
        tried: list[str] = []
        ranked = trapped
        motifs = self._policy.motifs(tarpit, trapped, self._rank())
        while motifs and len(tried) < MOTIFS_TRIED:
            tried.append(motifs.pop(0))
            outcome = self._try(tried[-1], tarpit, trapped, driver)
            if self._policy.accepts(outcome):
                return outcome, tried[-1]
            if not in_flow(driver.screen, driver.app):
                come_back(driver)
                break
            if not same_page(ranked, driver.screen):
                ranked = driver.screen
                motifs = self._policy.motifs(tarpit, ranked, self._rank())
        return outcome, None

    def _try(self, motif: str, tarpit: Tarpit, trapped: Screen, driver: AppDriver) -> Outcome:
        """Run one motif's heuristic, log it, and return its outcome."""

        def outcome_on(screen: Screen) -> Outcome:
            outcome = outcome_of(trapped, screen)
            no_better = driver.pages.page_of(screen) in tarpit.loop or not in_flow(screen, driver.app)
            return "changed" if outcome == "escaped" and no_better else outcome

        start = driver.screen

        def done(screen: Screen) -> bool:
            # Stop on leaving the screen that the heuristic began on, which its attempts were written for.
            return self._policy.accepts(outcome_on(screen)) or outcome_of(start, screen) == "escaped"

        driver.note(HeuristicStarted(motif))
        self._interpreter.run(motif, driver, done)
        outcome = outcome_on(driver.screen)
        driver.note(HeuristicEnded(motif, outcome))
        return outcome

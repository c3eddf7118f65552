"""Get out of a tarpit: the heuristics of the likeliest motifs in turn, then a restart."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from aurora_tui.device.hands import Hands
from aurora_tui.events import HeuristicEnded, HeuristicStarted, Outcome, TarpitEnded, TarpitFound
from aurora_tui.navigate.tarpits.outcome import judge, same_place
from aurora_tui.navigate.tarpits.policy import MOTIFS_TRIED, Policy, Tarpit
from aurora_tui.navigate.territory import come_back, in_flow
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Restart

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.interpreter import Interpreter


class Navigator:
    def __init__(self, policy: Policy, interpreter: "Interpreter", rank: Callable[[], Ranking]) -> None:
        """`rank` gives the best ranking to be had of the latest screen."""
        self._policy = policy
        self._interpreter = interpreter
        self._rank = rank

    def escape(self, tarpit: Tarpit, hands: Hands, call_tester: Callable[[], bool] = lambda: False) -> None:
        """`call_tester` says whether someone will deal with a screen that no heuristic got past."""
        trapped = hands.screen
        predicted = self._rank().best.motif
        hands.note(TarpitFound(trapped.fingerprint, tarpit.cause, predicted))
        worked = None
        try:
            outcome, last = self._try_motifs(tarpit, trapped, hands)
            worked = last if outcome == "escaped" else None
        finally:
            self._policy.ended(tarpit, trapped, worked)
        hands.note(TarpitEnded(outcome, predicted, worked))
        if not (self._policy.accepts(outcome) or call_tester() or tarpit.at_sight):
            hands.do(Restart(hands.app), "no heuristic helped")

    def apply(self, motif: str, hands: Hands) -> None:
        """Run one heuristic because the tester says so."""
        self._try(motif, Tarpit("the tester's override"), hands.screen, hands)

    def _try_motifs(self, tarpit: Tarpit, trapped: Screen, hands: Hands) -> tuple[Outcome, str | None]:
        outcome: Outcome = "stuck"
        tried: list[str] = []
        ranked = trapped
        motifs = self._policy.motifs(tarpit, trapped, self._rank())
        while motifs and len(tried) < MOTIFS_TRIED:
            tried.append(motifs.pop(0))
            outcome = self._try(tried[-1], tarpit, trapped, hands)
            if self._policy.accepts(outcome):
                return outcome, tried[-1]
            if not in_flow(hands.screen, hands.app):
                come_back(hands)
                break
            if not same_place(ranked, hands.screen):
                ranked = hands.screen
                motifs = self._policy.motifs(tarpit, ranked, self._rank())
        return outcome, None

    def _try(self, motif: str, tarpit: Tarpit, trapped: Screen, hands: Hands) -> Outcome:
        def outcome_on(screen: Screen) -> Outcome:
            outcome = judge(trapped, screen)
            no_better = screen.layout in tarpit.loop or not in_flow(screen, hands.app)
            return "changed" if outcome == "escaped" and no_better else outcome

        start = hands.screen

        def done(screen: Screen) -> bool:
            # Further attempts were written for the screen that the heuristic began on.
            return self._policy.accepts(outcome_on(screen)) or judge(start, screen) == "escaped"

        hands.note(HeuristicStarted(motif))
        self._interpreter.run(motif, hands, done)
        outcome = outcome_on(hands.screen)
        hands.note(HeuristicEnded(motif, outcome))
        return outcome

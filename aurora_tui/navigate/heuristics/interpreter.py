"""Runs a motif's heuristic, attempt by attempt, through the hands that it is lent."""

from collections.abc import Callable, Iterator, Sequence

from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.driver import AppDriver
from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.finder import Finder
from aurora_tui.navigate.heuristics.login import await_verdict
from aurora_tui.navigate.heuristics.model import Attempt, HeuristicStep
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.heuristics.signs import complaints, shows
from aurora_tui.navigate.heuristics.turn import Credentials, InterpreterState, Turn
from aurora_tui.navigate.heuristics.verbs import VERBS
from aurora_tui.screen import Screen
from aurora_tui.workspace.values.form_values import FormValues


class Interpreter:
    """One for each run, since it remembers rejected passwords and the items already opened."""

    def __init__(self, source: HeuristicsSource, values: FormValues, encoder: EncoderSource) -> None:
        self._source = source
        self._values = values
        self._encoder = encoder
        self._memory = InterpreterState(Credentials(values))
        self._latest = Finder(source.current, values.columns, encoder)

    def run(self, motif: str, driver: AppDriver, done: Callable[[Screen], bool]) -> bool:
        """Make attempts until `done` says that the blocker is gone, and say whether it did."""
        started_in = driver.screen.package
        for turn in self._attempted(motif, driver):
            await_verdict(turn)
            if done(driver.screen) and not (turn.form.entered and _is_unanswered(turn)):
                return True
            if driver.screen.package not in (started_in, driver.app, "") and not turn.analysis.is_dialog:
                turn.skip("another app is in front")
                break
        return False

    def attempt(self, motif: str, driver: AppDriver) -> bool:
        """Make only the first attempt that has anything to do, and say whether one had."""
        return next(self._attempted(motif, driver), None) is not None

    def warm_up(self) -> None:
        """Encode the examples of each meaning and column now, on any thread, and not at the first blocker."""
        finder = self._finder
        for similarity in (finder.similarity, finder.columns.similarity):
            similarity.nearest("")

    @property
    def _finder(self) -> Finder:
        heuristics, columns = self._source.current, self._values.columns
        if self._latest.heuristics is not heuristics or self._latest.column_names != columns:
            self._latest = Finder(heuristics, columns, self._encoder)
        return self._latest

    def _attempted(self, motif: str, driver: AppDriver) -> Iterator[Turn]:
        finder = self._finder
        if motif not in finder.heuristics.motifs:
            driver.note(StepSkipped(f"heuristics.toml has no heuristic for {motif}"))
            return iter(())
        turn = Turn(motif, driver, finder, self._values, self._memory)
        return _make(turn, finder.heuristics.motifs[motif].attempts)


def _make(turn: Turn, attempts: Sequence[Attempt]) -> Iterator[Turn]:
    """Pauses after each attempt that did something."""
    for attempt in attempts:
        for _ in range(attempt.repeat):
            if not _applies(turn, attempt):
                break
            if attempt.use:
                yield from _make(turn, turn.finder.heuristics.attempts_of(attempt.use))
            elif sum(_take(turn, step) for step in attempt.steps):
                yield turn
            else:
                break


def _is_unanswered(turn: Turn) -> bool:
    """A search without results, or a form full of complaints, may look like a new page."""
    holding = [field for field in turn.fields if field.text in turn.form.entered]
    return any(field.column == "search" or complaints(turn) for field in holding)


def _applies(turn: Turn, attempt: Attempt) -> bool:
    wanted = not attempt.when or any(shows(turn, name) for name in attempt.when)
    return wanted and not any(shows(turn, name) for name in attempt.unless)


def _take(turn: Turn, step: HeuristicStep) -> bool:
    turn.refusal = None
    moves = turn.moves
    if not any(VERBS[command.verb](turn, command.arguments) for command in step):
        turn.skip(f"{' or '.join(map(str, step))}: {turn.refusal or 'found nothing to act on'}")
    return turn.moves > moves

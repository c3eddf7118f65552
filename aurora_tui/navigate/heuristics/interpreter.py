"""Runs a motif's heuristic, attempt by attempt, through a driver."""

from collections.abc import Callable, Iterator, Sequence

from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.driver import AppDriver
from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.context import Credentials, InterpreterState, StepContext
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.navigate.heuristics.login import await_verdict
from aurora_tui.navigate.heuristics.model import Attempt, HeuristicStep
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.heuristics.signs import complaints, shows
from aurora_tui.navigate.heuristics.verbs import VERBS
from aurora_tui.navigate.ways.ranker import WayRanker
from aurora_tui.screen import Screen
from aurora_tui.workspace.values.form_values import FormValues


class Interpreter:
    """Runs heuristics. A run has one, since it remembers rejected passwords and the items already opened."""

    def __init__(self, source: HeuristicsSource, values: FormValues, encoder: EncoderSource) -> None:
        self._source = source
        self._values = values
        self._encoder = encoder
        self._state = InterpreterState(Credentials(values))
        self._ranker = WayRanker(encoder)
        self._latest_finder = WidgetFinder(source.current, values.columns, encoder)

    def run(self, motif: str, driver: AppDriver, done: Callable[[Screen], bool]) -> bool:
        """Make attempts until `done` says that the blocker is gone, and say whether it did."""
        started_in = driver.screen.package
        for context in self._attempts_made(motif, driver):
            await_verdict(context)
            if done(driver.screen) and not (context.progress.entered and _is_still_on_form(context)):
                return True
            if driver.screen.package not in (started_in, driver.app, "") and not context.analysis.is_overlay:
                context.skip("another app is in front")
                break
        return False

    def attempt(self, motif: str, driver: AppDriver) -> bool:
        """Make only the first attempt that has anything to do, and say whether one had."""
        return next(self._attempts_made(motif, driver), None) is not None

    def warm_up(self) -> None:
        """Encode the examples of each meaning and column now, on any thread, and not at the first blocker."""
        finder = self._finder
        for similarity in (finder.similarity, finder.columns.similarity):
            similarity.nearest("")

    @property
    def _finder(self) -> WidgetFinder:
        """The finder for the heuristics and columns in force, which the tester may change during a run."""
        heuristics, columns = self._source.current, self._values.columns
        if self._latest_finder.heuristics is not heuristics or self._latest_finder.column_names != columns:
            self._latest_finder = WidgetFinder(heuristics, columns, self._encoder)
        return self._latest_finder

    def _attempts_made(self, motif: str, driver: AppDriver) -> Iterator[StepContext]:
        finder = self._finder
        if motif not in finder.heuristics.motifs:
            driver.note(StepSkipped(f"heuristics.toml has no heuristic for {motif}"))
            return iter(())
        context = StepContext(motif, driver, finder, self._ranker, self._values, self._state)
        return _make_attempts(context, finder.heuristics.motifs[motif].attempts)


def _make_attempts(context: StepContext, attempts: Sequence[Attempt]) -> Iterator[StepContext]:
    """Make the attempts that apply, and yield after each that did something."""
    for attempt in attempts:
        for _ in range(attempt.repeat):
            if not _applies(context, attempt):
                break
            if attempt.use:
                yield from _make_attempts(context, context.finder.heuristics.attempts_of(attempt.use))
            elif sum(_take_step(context, step) for step in attempt.steps):
                yield context
            else:
                break


def _is_still_on_form(context: StepContext) -> bool:
    """Whether what was typed is still there, in a search box or beside complaints.

    A search without results, or a form full of complaints, may look like a new page.
    """
    holding = [field for field in context.all_fields if field.text in context.progress.entered]
    return any(field.column == "search" or complaints(context) for field in holding)


def _applies(context: StepContext, attempt: Attempt) -> bool:
    wanted = not attempt.when or any(shows(context, name) for name in attempt.when)
    return wanted and not any(shows(context, name) for name in attempt.unless)


def _take_step(context: StepContext, step: HeuristicStep) -> bool:
    """Do the first command of a step that can be done, and return whether anything was sent or waited for."""
    context.refusal = None
    moves = context.moves
    if not any(VERBS[command.verb].run(context, command.arguments) for command in step):
        context.skip(f"{' or '.join(map(str, step))}: {context.refusal or 'found nothing to act on'}")
    return context.moves > moves

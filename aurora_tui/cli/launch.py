"""Carry out a run on each chosen phone without the desk, showing progress on standard error."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from aurora_tui.cli.consent import ask_in_terminal
from aurora_tui.cli.output import print_notice, progress_bars
from aurora_tui.cli.signals import when_asked_to_end
from aurora_tui.errors import AuroraError
from aurora_tui.events import FAILURE_NAMES, ActionSent, AppFailed, BaselineLoaded, BugSaved, Entry, Notice
from aurora_tui.launch.launcher import Launcher, execute_together
from aurora_tui.launch.request import requests_for
from aurora_tui.launch.target import TargetChoice
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.runs.context import Work
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.progress import EXPLORING, SHRINKING, RunProgress, Stage
from aurora_tui.runs.run import Run, RunResult
from aurora_tui.runs.stats import RunStats
from aurora_tui.runs.watcher import Watcher
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

T = TypeVar("T")


def launch(
    choice: TargetChoice,
    options: RunOptions,
    workspace: Workspace,
    classifier: str,
    work: Work[T],
    *,
    confirmed: bool,
    clears: bool = False,
) -> list[RunResult[T]]:
    """Do the work on each chosen phone. `clears` says that it would clear the app's data."""
    phones = choice.per_phone()
    requests = requests_for([phone.open for phone in phones], options, confirmed=confirmed)
    launcher = Launcher(workspace, Models(workspace, classifier), partial(ask_in_terminal, workspace), clears)
    watchers = [_ProgressPrinter(options, f"{phone.serial}: " if len(phones) > 1 else "") for phone in phones]
    with ExitStack() as stack:
        runs = [
            stack.enter_context(launcher.prepare(request, phone.new_clock(), watcher))
            for request, phone, watcher in zip(requests, phones, watchers, strict=True)
        ]
        # The bars come only now, since they would draw over a question.
        progress = stack.enter_context(progress_bars())
        for watcher in watchers:
            watcher.report = progress
        launcher.models.load(progress, print_notice)
        if len(runs) > 1:
            stack.enter_context(_reporting_together(watchers))
        with when_asked_to_end(lambda: _stop(runs)):
            return execute_together(runs, work)


@contextmanager
def _reporting_together(watchers: Sequence["_ProgressPrinter"]) -> Iterator[None]:
    """Write one report of several runs when they end.

    If a phone fails there is no summary, so the report's path is printed here.
    """
    from aurora_tui.report.page import write_report

    try:
        yield
    except AuroraError:
        if folders := [watcher.folder for watcher in watchers if watcher.folder]:
            print_notice(f"Report: {write_report(folders)}")
        raise
    write_report([watcher.folder for watcher in watchers if watcher.folder])


def _stop(runs: Sequence[Run]) -> None:
    """Ask every run to stop. A second request ends the program at once."""
    if runs[0].controls.stopped:
        raise KeyboardInterrupt
    for run in runs:
        run.controls.stop()


class _ProgressPrinter(Watcher):
    """A watcher that shows a run's progress bar and its notices on standard error."""

    def __init__(self, options: RunOptions, prefix: str) -> None:
        self._options = options
        self.report: Progress = silent
        self._prefix = prefix
        self._stats = RunStats()
        self._progress = RunProgress(options)
        self._stage: Stage | None = None
        self._told: set[str] = set()
        self.folder: RunFolder | None = None

    def began(self, folder: RunFolder) -> None:
        self.folder = folder
        self._stats = RunStats.of(folder.entries())  # A resumed run has spent part of its budget.

    def logged(self, entry: Entry) -> None:
        self._stats.add(entry)
        self._progress.hear(entry, self._stats)
        match entry.event:
            case Notice(text):
                self._tell(text)
            case AppFailed(kind, summary):
                self._tell(f"{FAILURE_NAMES[kind]}: {summary}")
            case BugSaved(title=title, kind="violation"):
                self._tell(f"Violated: {title}")
            case BaselineLoaded(bugs=known) if known:
                self._tell(f"Replaying {counted(len(known), 'known bug')} first.")
            case ActionSent(by="replay") if not (self._options.actions or self._options.minutes):
                # Only a replay has no budget, and how long its checks wait is not known.
                self.report("Replaying the bug's steps", 0, 0)
        self._show(self._progress.stage(self._stats))

    def _show(self, stage: Stage) -> None:
        last, self._stage = self._stage, stage
        # The bar of a budget stays while bugs are replayed, and theirs goes when they are done.
        if last and last.total and last.label not in (stage.label, EXPLORING):
            self.report(self._prefix + last.label, last.total, last.total)
        if stage.total and stage != last:
            if stage.label == SHRINKING:
                minutes = self._options.shrink_minutes
                limit = "a minute" if minutes == 1 else f"{minutes:g} minutes"
                self._tell(f"Replaying each bug to confirm and shorten it, for at most {limit}.")
            self.report(self._prefix + stage.label, stage.done, stage.total)

    def _tell(self, text: str) -> None:
        """Print a notice, unless it was printed before."""
        if text not in self._told:
            self._told.add(text)
            print_notice(self._prefix + text)

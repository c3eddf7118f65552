"""Carry out a run on each chosen phone without the desk, showing progress on standard error."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace

from aurora_tui.cli.consent import confirm_phone
from aurora_tui.cli.output import print_notice, progress_bars
from aurora_tui.cli.signals import when_asked_to_end
from aurora_tui.cli.target import TargetChoice
from aurora_tui.errors import AuroraError, InputError, RunError
from aurora_tui.events import FAILURE_NAMES, ActionSent, AppFailed, BugSaved, Entry, Notice
from aurora_tui.runs.context import Work
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.run import Run
from aurora_tui.runs.stats import RunStats
from aurora_tui.runs.watcher import Watcher
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

DEFAULT_MINUTES = 10
WAKE_SECONDS = 0.5
"""On Windows, Ctrl-C does not end an endless wait."""


def with_budget(options: RunOptions) -> RunOptions:
    unlimited = options.actions is None and options.minutes is None
    return replace(options, minutes=DEFAULT_MINUTES) if unlimited else options


def launch(
    choice: TargetChoice,
    options: RunOptions,
    workspace: Workspace,
    classifier: str,
    work: Work,
    *,
    confirmed: bool,
    clears: bool = False,
) -> list[Recorder]:
    """Each further phone takes the next seed. `clears` says that the work would clear the app's data."""
    phones = choice.per_phone()
    if options.resume and len(phones) > 1:
        raise InputError("A run's folder is one phone's, so --resume takes one --serial.")
    clocks = [phone.new_clock() for phone in phones]
    with ExitStack() as stack:
        targets = [
            stack.enter_context(phone.open(clock)) for phone, clock in zip(phones, clocks, strict=True)
        ]
        for target in targets:
            confirm_phone(target, workspace, confirmed=confirmed or options.test_phone, clears=clears)
        progress = stack.enter_context(progress_bars())
        models = Models(workspace, classifier)
        models.load(progress, print_notice)
        runs, watchers = [], []
        for number, (target, clock) in enumerate(zip(targets, clocks, strict=True)):
            watcher = _Progress(options, progress, f"{target.serial}: " if len(targets) > 1 else "")
            seeded = replace(options, seed=options.seed + number)
            runs.append(Run(target, workspace, seeded, models, clock, watcher))
            watchers.append(watcher)
        if len(runs) == 1:
            return _execute_all(runs, work)
        return _execute_and_report(runs, watchers, work)


def _execute_and_report(runs: Sequence[Run], watchers: Sequence["_Progress"], work: Work) -> list[Recorder]:
    """If a phone fails there is no summary, so the report alone tells what the others found."""
    from aurora_tui.report.page import write_report

    try:
        results = _execute_all(runs, work)
    except AuroraError:
        if folders := [watcher.folder for watcher in watchers if watcher.folder]:
            print_notice(f"Report: {write_report(folders)}")
        raise
    write_report([result.folder for result in results])
    return results


def _execute_all(runs: Sequence[Run], work: Work) -> list[Recorder]:
    """A phone that fails does not end the others' runs."""
    futures = [_in_thread(run, work) for run in runs]
    with when_asked_to_end(lambda: _stop(runs)):
        while wait(futures, WAKE_SECONDS).not_done:
            pass
    return [future.result() for future in futures]


def _in_thread(run: Run, work: Work) -> Future[Recorder]:
    future: Future[Recorder] = Future()

    def execute() -> None:
        try:
            future.set_result(run.execute(work))
        except Exception as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)
        except BaseException as error:  # noqa: BLE001 - such as `pytest.fail` in a tester's property
            future.set_exception(RunError(f"The run was ended by {error!r}."))

    # A daemon, unlike an executor's thread, lets a second Ctrl-C end the program.
    threading.Thread(target=execute, daemon=True).start()
    return future


def _stop(runs: Sequence[Run]) -> None:
    """A second request ends the program at once."""
    if runs[0].controls.stopped:
        raise KeyboardInterrupt
    for run in runs:
        run.controls.stop()


class _Progress(Watcher):
    def __init__(self, options: RunOptions, report: Callable[[str, int, int], None], prefix: str) -> None:
        self._options = options
        self._report = report
        self._prefix = prefix
        self._stats = RunStats()
        self._told: set[str] = set()
        self.folder: RunFolder | None = None

    def began(self, folder: RunFolder) -> None:
        self.folder = folder

    def logged(self, entry: Entry) -> None:
        self._stats.add(entry)
        if self._options.actions:
            self._report(f"{self._prefix}Exploring", self._stats.actions, self._options.actions)
        elif self._options.minutes:
            self._report(f"{self._prefix}Exploring", round(entry.time), round(self._options.minutes * 60))
        match entry.event:
            case Notice(text):
                self._tell(text)
            case AppFailed(kind, summary):
                self._tell(f"{FAILURE_NAMES[kind]}: {summary}")
            case BugSaved(title=title, kind="violation"):
                self._tell(f"Violated: {title}")
            case ActionSent(by="replay") if self._stats.bugs:
                self._tell("Replaying each bug to confirm and shorten it.")

    def _tell(self, text: str) -> None:
        """Once; the log has every time."""
        if text not in self._told:
            self._told.add(text)
            print_notice(self._prefix + text)

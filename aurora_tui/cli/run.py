"""`run`: explore without the desk."""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.options import classifier_option, json_option, workspace_option
from aurora_tui.cli.output import print_json, print_notice, progress_bars
from aurora_tui.cli.run_options import run_options
from aurora_tui.cli.target import TargetChoice, target_options
from aurora_tui.clock import RealClock, VirtualClock
from aurora_tui.errors import ExitStatus, InputError, RunError
from aurora_tui.events import AppFailed, Entry, Notice
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.tally import Tally
from aurora_tui.runs.watcher import Watcher
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.runs.recorder import Recorder

DEFAULT_MINUTES = 10


@target_options
@run_options
@click.command()
@click.option("--yes", is_flag=True, help="Confirm the app on a physical phone without being asked.")
@workspace_option
@classifier_option
@json_option
def run(
    choice: TargetChoice, options: RunOptions, yes: bool, workspace: Workspace, classifier: str, as_json: bool
) -> None:
    """Explore an app without the desk.

    Runs for 10 minutes unless a budget is given, and exits with 1 if the app crashed.
    """
    if options.actions is None and options.minutes is None:
        options = replace(options, minutes=DEFAULT_MINUTES)
    result = _execute(choice, options, workspace, classifier, confirmed=yes or options.test_phone)
    if as_json:
        print_json(_as_data(result, options))
    else:
        click.echo(_as_text(result, options))
    if result.tally.ended and result.tally.ended.reason != "budget":
        raise RunError("The run was stopped before its budget was spent.")
    sys.exit(ExitStatus.BUGS_FOUND if result.tally.crashes else ExitStatus.FINE)


def _execute(
    choice: TargetChoice, options: RunOptions, workspace: Workspace, classifier: str, *, confirmed: bool
) -> "Recorder":
    from aurora_tui.runs.models import Models
    from aurora_tui.runs.run import Run

    clock = VirtualClock() if choice.virtual else RealClock()
    with choice.open(clock) as target:
        if not choice.virtual:
            _check_phone(target, confirmed=confirmed)
        with progress_bars() as progress:
            models = Models(workspace, classifier)
            models.load(progress, print_notice)
            return Run(target, workspace, options, models, clock, _Progress(options, progress)).execute()


def _check_phone(target: Target, *, confirmed: bool) -> None:
    """Fail before models are downloaded, and ask before touching what may be someone's own phone."""
    from aurora_tui.device.phones import connect

    with closing(connect(target.server, target.serial, RealClock())) as device:
        app = device.app(target.app).package if target.app else target.apk
        if confirmed or not device.physical or app is None:
            return
        question = f"{device.serial} is a physical phone. Tap and type at random in {app}?"
        if not sys.stdin.isatty():
            raise InputError(f"{device.serial} is a physical phone, so confirm {app} with --yes.")
        if not click.confirm(question, err=True):
            raise RunError("Nothing was run.")


class _Progress(Watcher):
    def __init__(self, options: RunOptions, report: Callable[[str, int, int], None]) -> None:
        self._options = options
        self._report = report
        self._tally = Tally()

    def logged(self, entry: Entry) -> None:
        self._tally.add(entry)
        if self._options.actions:
            self._report("Exploring", self._tally.actions, self._options.actions)
        elif self._options.minutes:
            self._report("Exploring", round(entry.time), round(self._options.minutes * 60))
        match entry.event:
            case Notice(text):
                print_notice(text)
            case AppFailed(kind, summary):
                print_notice(f"{'Crash' if kind == 'crash' else 'Not responding'}: {summary}")


def _as_data(result: "Recorder", options: RunOptions) -> dict[str, object]:
    tally = result.tally
    return {
        "actions": tally.actions,
        "screens": len(tally.screens),
        "activities": len(tally.activities),
        "tarpits": tally.tarpits,
        "escaped": tally.escaped,
        "changed": tally.changed,
        "crashes": tally.crashes,
        "run": str(result.folder.path),
        "coverage": None if tally.coverage is None else round(tally.coverage, 4),
        "seconds": tally.seconds,
        "seed": options.seed,
    }


def _as_text(result: "Recorder", options: RunOptions) -> str:
    tally = result.tally
    coverage = "" if tally.coverage is None else f", {tally.coverage:.0%} of methods"
    return (
        f"Actions  {tally.actions} in {tally.seconds / 60:.1f} minutes, seed {options.seed}\n"
        f"Covered  {len(tally.screens)} screens, {len(tally.activities)} activities{coverage}\n"
        f"Tarpits  {tally.tarpits} met, {tally.escaped} escaped, {tally.changed} with any change of screen\n"
        f"Crashes  {tally.crashes}\n"
        f"Run      {result.folder.path}"
    )

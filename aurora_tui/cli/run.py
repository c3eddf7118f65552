"""`run`: explore without the desk."""

import sys

import click

from aurora_tui.cli.options import classifier_option, json_option, workspace_option, yes_option
from aurora_tui.cli.output import print_json, print_lines
from aurora_tui.cli.run_options import run_options
from aurora_tui.cli.target import target_options
from aurora_tui.errors import ExitStatus
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace

EXAMPLES = """\b
Examples:
  aurora-tui run --demo notes --actions 300
  aurora-tui run --app com.example.app --explorer monkey --minutes 30
"""


@target_options
@run_options
@click.command(epilog=EXAMPLES)
@yes_option
@workspace_option
@classifier_option
@json_option
def run(
    choice: TargetChoice, options: RunOptions, yes: bool, workspace: Workspace, classifier: str, as_json: bool
) -> None:
    """Explore an app without the desk.

    Runs for 10 minutes unless a budget is given, and exits with 1 after a crash or ANR that is not muted.
    """
    from aurora_tui.check.findings import failures_in
    from aurora_tui.cli.launch import launch
    from aurora_tui.cli.summary import Summary
    from aurora_tui.launch.request import with_budget
    from aurora_tui.runs.run import explore
    from aurora_tui.workspace.settings import Settings

    results = launch(choice, with_budget(options), workspace, classifier, explore, confirmed=yes)
    summary = Summary(results)
    failures = failures_in((result.folder, result.stats) for result in results)
    muted = Settings.load(workspace).of(summary.app).muted
    if as_json:
        bugs = [
            {"name": name, "kind": failure.kind, "title": failure.summary, "muted": name in muted}
            for name, failure in failures.items()
        ]
        print_json(summary.data() | {"bugs": bugs})
    else:
        lines = summary.lines()
        for name, failure in failures.items():
            lines += ["", failure.summary, f"  {name} (muted)" if name in muted else f"  {name}"]
        print_lines(lines)
    summary.raise_if_unfinished()
    sys.exit(ExitStatus.FINE if failures.keys() <= muted else ExitStatus.BUGS_FOUND)

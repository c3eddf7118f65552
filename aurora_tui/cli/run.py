"""`run`: explore without the desk."""

import sys

import click

from aurora_tui.cli.options import classifier_option, json_option, workspace_option, yes_option
from aurora_tui.cli.output import print_json
from aurora_tui.cli.run_options import run_options
from aurora_tui.cli.target import TargetChoice, target_options
from aurora_tui.errors import ExitStatus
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

    Runs for 10 minutes unless a budget is given, and exits with 1 if the app crashed.
    """
    from aurora_tui.cli.launch import launch, with_budget
    from aurora_tui.cli.summary import insist_on_finish, run_data, run_lines
    from aurora_tui.runs.run import explore

    results = launch(choice, with_budget(options), workspace, classifier, explore, confirmed=yes)
    if as_json:
        print_json(run_data(results))
    else:
        click.echo("\n".join(run_lines(results)))
    insist_on_finish(results)
    sys.exit(ExitStatus.BUGS_FOUND if any(result.tally.crashes for result in results) else ExitStatus.FINE)

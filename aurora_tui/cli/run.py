"""`run`: explore without the desk."""

from pathlib import Path

import click

from aurora_tui.cli.options import (
    baseline_option,
    classifier_option,
    json_option,
    trust_option,
    workspace_option,
    yes_option,
)
from aurora_tui.cli.output import print_json, print_lines
from aurora_tui.cli.run_options import brief_run_options
from aurora_tui.cli.target import target_options
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace

EXAMPLES = """\b
Examples:
  aurora-tui run --demo notes --actions 300
  aurora-tui run --app com.example.app --explorer monkey --minutes 30
"""


@target_options
@brief_run_options
@click.command(epilog=EXAMPLES)
@baseline_option
@yes_option
@workspace_option
@trust_option
@classifier_option
@json_option
def run(
    choice: TargetChoice,
    options: RunOptions,
    baseline: tuple[Path, ...],
    yes: bool,
    workspace: Workspace,
    classifier: str,
    as_json: bool,
) -> None:
    """Explore an app without the desk.

    Runs for 10 minutes unless a budget is given. Each crash, ANR and error is then replayed, shortened and
    saved in the run's folder. Exits with 1 if there is one that is neither muted nor known from the baseline.
    """
    from aurora_tui.check.task import explore_for_failures
    from aurora_tui.cli.launch import launch
    from aurora_tui.cli.summary import Summary, bug_data, bug_lines
    from aurora_tui.cli.trust import confirm_run
    from aurora_tui.launch.request import with_baseline, with_budget

    options = with_baseline(options, baseline)
    confirm_run(workspace, choice, options)
    results = launch(choice, with_budget(options), workspace, classifier, explore_for_failures, confirmed=yes)
    summary = Summary(results)
    findings = summary.findings(workspace)
    if as_json:
        print_json(summary.data() | {"bugs": list(map(bug_data, findings))})
    else:
        print_lines([*summary.lines(), *bug_lines(findings)])
    summary.exit_unless_fine(findings)

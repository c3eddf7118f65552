"""`check`: explore, and check properties on the way."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.options import (
    baseline_option,
    classifier_option,
    json_option,
    proposed_option,
    trust_option,
    workspace_option,
    yes_option,
)
from aurora_tui.cli.output import print_json, print_lines, print_notice
from aurora_tui.cli.run_options import run_options
from aurora_tui.cli.target import target_options
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.check.findings import Finding
    from aurora_tui.cli.summary import Summary

EXAMPLES = """\b
Examples:
  aurora-tui check --demo notes --workspace examples/notes --actions 1000
  aurora-tui check --app com.example.app --serial emulator-5554 --serial emulator-5556 --minutes 60
  aurora-tui check --apk nightly.apk --baseline aurora/runs/RUN
"""


@target_options
@run_options
@click.command(epilog=EXAMPLES)
@baseline_option
@proposed_option
@yes_option
@workspace_option
@trust_option
@classifier_option
@json_option
def check(
    choice: TargetChoice,
    options: RunOptions,
    baseline: tuple[Path, ...],
    include_proposed: bool,
    yes: bool,
    workspace: Workspace,
    classifier: str,
    as_json: bool,
) -> None:
    """Explore an app and check its properties.

    Each violation, crash and ANR is replayed, shortened and saved in the run's folder. Exits with 1 if there
    is a bug that is neither muted nor known from the baseline, and otherwise with 3 if the run ended early,
    no property got a verdict, or a required one got none.
    """
    from aurora_tui.check.task import check_workspace
    from aurora_tui.cli.launch import launch
    from aurora_tui.cli.summary import Summary, bug_lines
    from aurora_tui.cli.trust import confirm_check
    from aurora_tui.launch.request import with_baseline, with_budget

    options = with_baseline(options, baseline)
    confirm_check(workspace, choice, options)
    work = check_workspace(workspace, include_proposed=include_proposed)
    results = launch(choice, with_budget(options), workspace, classifier, work, confirmed=yes, clears=True)
    summary = Summary(results)
    stats, app = summary.stats, summary.app
    findings = summary.findings(workspace)
    if not (stats.properties and stats.properties.titles):
        print_notice(
            f"{workspace.properties} has no accepted property for {app}, so only crashes were looked for."
        )
    if as_json:
        print_json(summary.data() | _as_data(summary, findings))
    else:
        print_lines([*summary.lines(), *bug_lines(findings)])
    summary.exit_unless_fine(findings)


def _as_data(summary: "Summary", findings: Sequence["Finding"]) -> dict[str, object]:
    from aurora_tui.cli.summary import findings_data

    stats = summary.stats
    return {
        "checks": stats.checks,
        **findings_data(findings),
        "verdicts": {name: dict(counts) for name, counts in sorted(stats.verdicts.items())},
        "never_applied": stats.never_applied,
        "undecided": [
            {"property": each.name, "title": each.title, "required": each.required, "reason": each.reason}
            for each in summary.undecided
        ],
    }

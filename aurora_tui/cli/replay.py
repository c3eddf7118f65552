"""`replay`: see whether a saved bug is still there."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli.defaults import was_typed
from aurora_tui.cli.options import classifier_option, json_option, workspace_option, yes_option
from aurora_tui.cli.output import print_json, print_lines
from aurora_tui.cli.target import APP_FLAGS, FIRST_DEMO, TargetChoice, target_options
from aurora_tui.errors import ExitStatus, InputError, RunError
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.check.bug import Bug

EXAMPLES = """\b
Examples:
  aurora-tui replay aurora/runs/RUN/bugs/NAME
  aurora-tui replay aurora/runs/RUN/bugs/NAME --apk fixed.apk
"""


@target_options
@click.command(epilog=EXAMPLES)
@click.argument("path", metavar="BUG", type=click.Path(path_type=Path))
@click.option("--persona", default="", metavar="NAME", help="Use this persona's row of the form values.")
@click.option("--test-phone", is_flag=True, help="This physical phone is nobody's own.")
@yes_option
@workspace_option
@classifier_option
@json_option
def replay(
    choice: TargetChoice,
    path: Path,
    persona: str,
    test_phone: bool,
    yes: bool,
    workspace: Workspace,
    classifier: str,
    as_json: bool,
) -> None:
    """Rerun a saved bug from a clean start.

    BUG is its folder. The app is the one that it was found in, unless another build is named. Exits with 1
    while the bug is there, 0 once it is gone, and 3 if its steps cannot be followed.
    """
    from aurora_tui.check.replay import SavedBugReplay
    from aurora_tui.cli.launch import launch

    rerun = SavedBugReplay(path.parent if path.is_file() else path)
    options = RunOptions(persona=persona, test_phone=test_phone, navigator="off")
    choice = with_app_of(choice, rerun.bug)
    (result,) = launch(choice, options, workspace, classifier, rerun, confirmed=yes, clears=True)
    if rerun.result is None:
        raise RunError("The replay was stopped before its end.")
    outcome, detail = rerun.result.outcome, rerun.result.detail
    if as_json:
        print_json(
            {"bug": rerun.bug.name, "outcome": outcome, "detail": detail, "run": str(result.folder.path)}
        )
    elif outcome != "lost":
        print_lines(
            [f"Still there: {rerun.bug.title}", detail]
            if outcome == "shown"
            else [f"Gone: {rerun.bug.title}"]
        )
    if outcome == "lost":
        raise RunError(f"The replay is inconclusive: {detail.rstrip('.')}.")
    sys.exit(ExitStatus.BUGS_FOUND if outcome == "shown" else ExitStatus.FINE)


def with_app_of(choice: TargetChoice, bug: "Bug") -> TargetChoice:
    if choice.more_serials:
        raise InputError("A bug is replayed on one phone, so give one --serial.")
    # A bare --demo cannot be told from the first demo's name.
    if choice.demo != FIRST_DEMO and any(map(was_typed, APP_FLAGS)):
        return choice
    if bug.url:
        return TargetChoice(web=_whole_address(bug.url, choice), allow_origin=choice.allow_origin)
    if not (bug.virtual or choice.demo) or any(map(was_typed, ("serial", "adb_server"))):
        return replace(choice, app=bug.app, apk=None, web=None)
    from aurora_tui.virtual.apps.loader import bundled_apps

    for app in bundled_apps():
        if app.package == bug.app:
            return TargetChoice(demo=app.name, bugs=choice.bugs)
    raise InputError(f"{bug.app} is no bundled app; name it with --demo FILE or --replay DIR.")


def _whole_address(stored: str, choice: TargetChoice) -> str:
    """A bug's address. The workspace's may hold the parameters that it leaves out."""
    from aurora_tui.virtual.browser.site import LEFT_OUT

    if not stored.endswith(LEFT_OUT):
        return stored
    if choice.site is None or choice.site.public_url != stored:
        raise InputError(f"The bug keeps only {stored} of its address; give all of it with --web.")
    return choice.site.url

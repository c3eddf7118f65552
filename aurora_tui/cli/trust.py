"""Ask the tester before a command runs or sends what a workspace or a bug's folder says."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain

import click

from aurora_tui.cli.defaults import was_typed, written_settings
from aurora_tui.cli.output import print_notice
from aurora_tui.errors import InputError
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.consent import DeclinedError
from aurora_tui.launch.risks import (
    app_command_risks,
    explorer_risks,
    resume_risks,
    safety_risks,
    target_risks,
    variable_risks,
)
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.trust import TRUST_VARIABLE, Risk, listing, python_risks, trust, untrusted

QUESTION = "This comes from files, and runs with your rights. Trust it until it changes?"


def confirm_trust(*risks: Iterable[Risk]) -> None:
    """Show the risks that are not yet trusted, and record a yes. Raises unless the tester gives one."""
    if not (pending := untrusted(chain(*risks))):
        return
    if not sys.stdin.isatty():
        folders = " and ".join(dict.fromkeys(str(risk.folder) for risk in pending))
        raise InputError(
            f"Nothing was run, since you have not trusted this in {folders}: {'; '.join(map(str, pending))}. "
            f"Run the command at a terminal to be asked, or give --trust or {TRUST_VARIABLE}=1."
        )
    print_notice("\n".join(listing(pending)))
    if not click.confirm(QUESTION, err=True):
        raise DeclinedError
    trust(pending)


def confirm_run(
    workspace: Workspace, choice: TargetChoice, options: RunOptions, *more: Iterable[Risk]
) -> None:
    """Confirm what any run with the current command's flags would do, and `more`."""
    confirm_trust(_run_risks(workspace, choice, options), *more)


def confirm_check(
    workspace: Workspace, choice: TargetChoice, options: RunOptions, endpoint: Endpoint | None = None
) -> None:
    """Confirm a run that also loads the workspace's properties, and may ask a language model."""
    confirm_run(
        workspace, choice, options, python_risks(workspace.properties), _model_risks(workspace, endpoint)
    )


def _run_risks(workspace: Workspace, choice: TargetChoice, options: RunOptions) -> Iterator[Risk]:
    written = written_settings()
    yield from target_risks(workspace, choice, written)
    yield from variable_risks(workspace, choice, written)
    yield from app_command_risks(workspace)
    yield from safety_risks(workspace, choice, options)
    if options.resume:
        if not was_typed("explorer"):
            yield from explorer_risks(options.resume, options)
        yield from resume_risks(options.resume)
    elif "explorer" in written:
        yield from explorer_risks(workspace.root, options)


def _model_risks(workspace: Workspace, endpoint: Endpoint | None) -> Iterator[Risk]:
    if endpoint and not endpoint.is_local and "reasoner" in written_settings():
        yield Risk(workspace.root, "reasoner", f"asks your language model. {endpoint.disclosure}".rstrip("."))

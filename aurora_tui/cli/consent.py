"""Put the questions that come before a run to a tester at the command line."""

import sys

import click

from aurora_tui.cli.output import print_notice
from aurora_tui.errors import InputError
from aurora_tui.launch.consent import Consent, ConsentQuestion
from aurora_tui.workspace.paths import Workspace


def ask_in_terminal(workspace: Workspace, question: ConsentQuestion) -> Consent:
    """The tester's answer. Where there is no terminal, they are told how to give it in advance."""
    return (
        _ask_to_run(question)
        if question.about == "physical phone"
        else _ask_to_clear(workspace, question.app)
    )


def _ask_to_run(question: ConsentQuestion) -> Consent:
    reason = question.target.reason_for_care(question.serial)
    if question.warning:
        print_notice(question.warning)
    if not sys.stdin.isatty():
        raise InputError(f"{reason}, so confirm {question.app} with --yes.")
    return _yes_or_no(f"{reason}. Tap and type at random in {question.app}?")


def _ask_to_clear(workspace: Workspace, app: str) -> Consent:
    if sys.stdin.isatty():
        return _yes_or_no(
            f"Bugs replay best from a clean start. May runs delete all data of {app}, now and later?"
        )
    print_notice(
        f"Bugs will be replayed after a restart, with the app's data kept. For a clean start, put "
        f'clear_data = true under [apps."{app}"] in {workspace.settings}.'
    )
    return "unanswered"


def _yes_or_no(text: str) -> Consent:
    return "yes" if click.confirm(text, err=True) else "no"

"""Ask before touching what may be someone's own phone, and before deleting an app's data."""

import sys
from contextlib import closing

import click

from aurora_tui.cli.output import print_notice
from aurora_tui.clock import RealClock
from aurora_tui.device.android.phones import connect
from aurora_tui.errors import InputError, RunError
from aurora_tui.runs.options import Target
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings, clearing_warning, record_consent


def confirm_phone(target: Target, workspace: Workspace, *, confirmed: bool, clears: bool) -> None:
    """Also fails for a missing phone or app, before any model is downloaded."""
    if target.disposable:
        return
    with closing(connect(target.server, target.serial, RealClock())) as device:
        app = target.package_on(device)
    if device.physical and not confirmed:
        warning = clearing_warning(workspace, app) if target.keeps_data else ""
        _confirm_app(target.reason_for_care(device.serial), app, warning)
    if clears and target.keeps_data and Settings.load(workspace).of(app).clear_data is None:
        _ask_to_clear(workspace, app)


def _confirm_app(reason: str, app: str, warning: str) -> None:
    if warning:
        print_notice(warning)
    if not sys.stdin.isatty():
        raise InputError(f"{reason}, so confirm {app} with --yes.")
    if not click.confirm(f"{reason}. Tap and type at random in {app}?", err=True):
        raise RunError("Nothing was run.")


def _ask_to_clear(workspace: Workspace, app: str) -> None:
    if sys.stdin.isatty():
        question = f"Bugs replay best from a clean start. May runs delete all data of {app}, now and later?"
        record_consent(workspace, app, clear_data=click.confirm(question, err=True))
    else:
        print_notice(
            f"Bugs will be replayed after a restart, with the app's data kept. For a clean start, put "
            f'clear_data = true under [apps."{app}"] in {workspace.settings}.'
        )

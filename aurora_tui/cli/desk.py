"""Open the desk, and print a summary when it closes."""

import os
import sys
from contextlib import suppress
from dataclasses import replace

from aurora_tui.cli.output import print_lines, print_notice
from aurora_tui.cli.signals import when_asked_to_end
from aurora_tui.cli.trust import confirm_check
from aurora_tui.errors import AuroraError, ExitStatus, InputError
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.request import requests_for
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from aurora_tui.tui.background import is_busy
from aurora_tui.tui.offers import AppOffer
from aurora_tui.tui.picture.graphics import load_graphics
from aurora_tui.tui.setup import Setup
from aurora_tui.workspace.answers import config_folder
from aurora_tui.workspace.paths import Workspace


def open_desk(
    choice: TargetChoice,
    workspace: Workspace,
    options: RunOptions,
    classifier: str,
    graphics: str,
    llm: Endpoint | None,
    *,
    attended: bool,
) -> None:
    """Run the desk until the tester quits, print its runs' summaries, and exit the program."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The desk needs a terminal; use `aurora-tui run` in scripts and pipes.")
    confirm_check(workspace, choice, options, llm)
    setup = desk_setup(choice, workspace, options, classifier)
    theme_file = config_folder() / "theme"
    app = AuroraApp(
        replace(setup, attended=attended, llm=llm, theme_file=theme_file), load_graphics(graphics)
    )
    try:
        with when_asked_to_end(app.leave):
            app.run()
    finally:
        app.finish()
    has_bugs = _sum_up(app, workspace)
    status = ExitStatus.RUN_FAILED if app.return_code else ExitStatus.FINE
    if isinstance(app.failure, AuroraError):
        print_notice(f"Error: {app.failure}")
        status = app.failure.status
    if has_bugs:
        status = ExitStatus.BUGS_FOUND
    if is_busy():
        # A model may take minutes more to load, and Python aborts if it shuts down around ONNX Runtime.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def desk_setup(choice: TargetChoice, workspace: Workspace, options: RunOptions, classifier: str) -> Setup:
    """The desk's set-up, with a run for each phone if the flags name an app."""
    if choice.more_serials and not choice.names_app:
        raise InputError("Several phones need --app or --apk.")
    targets = [phone.open for phone in choice.per_phone()] if choice.names_app else []
    return Setup(
        workspace,
        Models(workspace, classifier),
        options,
        choice.server,
        _demos,
        requests_for(targets, options),
        choice,
    )


def _sum_up(app: AuroraApp, workspace: Workspace) -> bool:
    """Print each run's summary and bugs, and return whether any bug is neither muted nor known."""
    from aurora_tui.cli.summary import Summary, bug_lines

    has_bugs = False
    for desk in app.desks:
        if desk.session and desk.session.result:
            summary = Summary([desk.session.result])
            # The terminal may be gone. Settings that were spoilt meanwhile are refused at the next start.
            with suppress(OSError, InputError):
                findings = summary.findings(workspace)
                has_bugs |= any(finding.fails for finding in findings)
                print_lines([*summary.lines(), *bug_lines(findings)])
    return has_bugs


def _demos() -> list[AppOffer]:
    from aurora_tui.virtual.apps.loader import bundled_apps

    return [
        AppOffer(app.name, app.package, TargetChoice(demo=app.name).open, app.package)
        for app in bundled_apps()
    ]

"""Ask before touching what may be someone's own phone, and before deleting an app's data."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Literal

from aurora_tui.clock import RealClock
from aurora_tui.errors import RunError
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings, clearing_warning, record_consent


@dataclass(frozen=True)
class ConsentQuestion:
    """Something that the tester must agree to before a run."""

    about: Literal["physical phone", "clearing data"]
    app: str
    serial: str
    target: Target
    warning: str
    """A sentence that the workspace's settings let the run delete the app's data, or else empty."""


Consent = Literal["yes", "no", "test phone", "unanswered"]
"""A tester's answer. `test phone` is a yes that also says the phone is nobody's own."""
Ask = Callable[[ConsentQuestion], Consent]


class DeclinedError(RunError):
    """The tester did not agree to the run."""

    def __init__(self) -> None:
        super().__init__("Nothing was run.")


def with_consent(
    options: RunOptions, target: Target, workspace: Workspace, ask: Ask, *, confirmed: bool, clears: bool
) -> RunOptions:
    """The options that the tester agrees to. An answer about clearing data is kept in the workspace.

    A missing phone or app fails here, before any model is downloaded.
    """
    if target.disposable:
        return options
    with closing(target.phone.connect(RealClock())) as device:
        app = target.package_on(device)
    warning = clearing_warning(workspace, app) if target.keeps_data else ""
    if device.physical and not (confirmed or options.test_phone):
        answer = ask(ConsentQuestion("physical phone", app, device.serial, target, warning))
        if answer in ("no", "unanswered"):
            raise DeclinedError
        options = replace(options, test_phone=answer == "test phone")
    if clears and target.keeps_data and Settings.load(workspace).of(app).clear_data is None:
        answer = ask(ConsentQuestion("clearing data", app, device.serial, target, warning))
        if answer != "unanswered":
            record_consent(workspace, app, clear_data=answer == "yes")
    return options

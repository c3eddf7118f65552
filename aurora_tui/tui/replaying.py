"""Where to replay a bug of an app that the desk is not running."""

from dataclasses import replace
from pathlib import Path

from aurora_tui.check.bug import Bug
from aurora_tui.launch.request import RunRequest
from aurora_tui.tui.purposes import Replay
from aurora_tui.tui.setup import Setup


def replay_where_found(folder: Path, bug: Bug, setup: Setup) -> tuple[RunRequest, Replay]:
    """The run that replays a bug on its demo or page, or else on the phone that the flags name. Blocks."""
    from aurora_tui.launch.risks import bug_risks

    own = replace(setup.choice, demo=None, replay=None, bugs=None, awkward=False, more_serials=())
    # Other origins were trusted only together with the page that the flags name.
    own = own if own.web else replace(own, allow_origin=())
    chosen = own.for_bug(bug, names_app=False, names_phone=False)
    options = replace(setup.options, test_phone=setup.options.test_phone and not chosen.web)
    return RunRequest(chosen.open, options), Replay(folder, tuple(bug_risks(folder, chosen, own)))

"""A proposal with its evidence, and a false alarm, on the fixed scenes."""

from aurora_tui import events
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import save_bug
from aurora_tui.generate.evidence import demonstrated
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.store import Store
from aurora_tui.properties.language.loading import parse_property
from aurora_tui.screen.actions import Tap
from tests.tui.scenes import APP, LOGIN, TERMS, write_run

PROPOSED = """
title = "Accepting the terms leads to the log-in"
status = "proposed"
origin = "generated"
precondition = { says = "The terms are open.", holds = ['#accept'] }
interaction = { says = "Accept them.", steps = ['let name = text of #title', 'tap "Accept"'] }
postcondition = { says = "The log-in is open.", holds = ['#log_in', 'no $name'] }
"""
IMPRECISE = """\
title = "There is always a way to log in"

[precondition]
holds = ['#title']  # any page

[postcondition]
holds = ['#log_in']
"""


def write_proposal(workspace, name="accepting-terms"):
    evidence = demonstrated(APP, "accept the terms", [(TERMS, Tap(TERMS.widgets[-1].box.centre))], LOGIN)
    return Store(workspace).propose(Proposal(parse_property(PROPOSED, name), evidence, "held"))


def write_proposals(workspace):
    """Five proposals on two pages. The paths are in the order of review."""

    def write(title, screen, holds, rank, standing):
        text = f"title = '{title}'\nstatus = 'proposed'\nprecondition.holds = '{holds}'\n"
        subject = parse_property(f"{text}postcondition.holds = '#title'", title)
        evidence = demonstrated(APP, title, [(screen, Tap(screen.widgets[-1].box.centre))], LOGIN)
        return Store(workspace).propose(Proposal(subject, evidence, standing, rank=rank))

    return [
        write("A wrong password is refused", LOGIN, "#log_in", 1, "suspect"),
        write("The email is kept", LOGIN, "#log_in", 1, "held"),
        write("Log in leads on", LOGIN, "#log_in", 90, "held"),
        write("Accepting is remembered", TERMS, "#accept", 5, "held"),
        write("Accept leads on", TERMS, "#accept", 90, "untried"),
    ]


def write_false_alarm(workspace):
    """It held on the log-in, and fires on the terms."""
    run, path = write_run(workspace), workspace.properties / "way-in.toml"
    run.append(events.Entry(60.0, events.ActionSent("explorer", {"action": "back"}, "")))
    run.append(events.Entry(61.0, events.PropertyChecked("way-in", "passed")))
    path.parent.mkdir(exist_ok=True)
    path.write_text(IMPRECISE, encoding="utf-8")
    title, seen = "There is always a way to log in", "There is no #log_in."
    return path, save_bug(
        Bug("way-in", "violation", title, APP, False, "#log_in is there.", seen, "clear", "a"), run
    )

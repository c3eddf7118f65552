"""The assertions for bugs that no line of a property states: crashes, ANRs and dead ends."""

import re

from aurora_tui.check.maestro import commands as c
from aurora_tui.check.maestro.draft import Draft
from aurora_tui.check.replay import FAILURE_LOOKS, START_LOOKS
from aurora_tui.navigate.territory import CLOSE_BUTTON
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.screen.masking import MASK
from aurora_tui.screen.windows import HOME_SCREEN

HOME_IDS = f".*(?:{HOME_SCREEN.pattern}).*:id/workspace"
"""The home screen's own page. The launcher's taskbar is in view over any app."""
SAID = re.compile(r'\("(.+)"\)')
IN_FRONT = re.compile(r"\((.+) is in front\)")
LATE_SECONDS = 3
"""The wait for a dead end, without which Maestro would see that it is not there yet, and pass."""


def write_failure(draft: Draft) -> None:
    """Add the assertion that the app has not crashed or hung. Raises `NoEquivalentError` for an error."""
    bug = draft.bug
    if bug.kind == "error" or bug.url:
        raise NoEquivalentError("an error that only the app's log shows")
    if bug.kind == "crash":
        draft.caution("Android may bring a crashed app straight back, and then only logcat shows the crash")
    seconds = FAILURE_LOOKS[bug.kind] + 1 if bug.steps else START_LOOKS
    gone: c.Command = {"assertNotVisible": {"id": f"{CLOSE_BUTTON}|{HOME_IDS}"}}
    draft.add(f"Expected: {bug.expected}", [c.pause(seconds), gone])


def dead_end_in_view(draft: Draft) -> list[c.Command]:
    """The commands that fail while a bug's dead end is in view, or none if nothing marks it."""
    actual = draft.masked(draft.bug.actual)
    quotation = SAID.search(actual)
    # It joins a dialog's texts with colons, has single spaces, and may be cut short.
    said = max(quotation[1].removesuffix("…").split(": "), key=len) if quotation else ""
    if said.replace(MASK, "").strip():
        element = {"text": ".*" + r"\s+".join(map(c.pattern, said.split())) + ".*"}
    elif (front := IN_FRONT.search(actual)) and not draft.bug.url:
        element = {"id": HOME_IDS if " " in front[1] else f"{c.pattern(front[1])}:id/.*"}
    else:
        return []
    return [c.pause(LATE_SECONDS), {"assertNotVisible": element}]

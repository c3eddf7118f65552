"""A listed bug as a row, as facts and as steps."""

from dataclasses import dataclass
from typing import Any

from textual.content import Content

from aurora_tui.check.bug import Bug, start_in_words
from aurora_tui.events import UNKNOWN
from aurora_tui.report.bug_list import BugState, ListedBug, Occasion
from aurora_tui.tui.text import minute_of, plain, spread

ROOMY = 84
STATE_COLOURS: dict[BugState, str] = {
    "new": "bold $text-error",
    "back": "bold $text-error",
    "known": "$text-warning",
    "fixed": "$text-success",
    "withdrawn": "dim",
}
STATUS_COLOURS = {"confirmed": "dim", "flaky": "$text-warning", "unconfirmed": "dim"}
RULING_COLOURS = {"real bug": "bold $text-error", "false alarm": "$text-accent"}


@dataclass(frozen=True)
class StepRow:
    """A row of a bug's steps."""

    title: str
    """The title of its picture."""
    words: Content
    screen: str = ""
    action: dict[str, Any] | None = None


def row_of(found: ListedBug, width: int) -> Content:
    """A bug's row: its state, title and ruling, and its first and last build if there is room."""
    bug, is_closed = found.bug, found.state in ("fixed", "withdrawn")
    state = Content.styled(f"{found.state:<5} ", STATE_COLOURS[found.state])
    builds = " → ".join(dict.fromkeys((found.first.build.name, found.last.build.name)))
    right = Content.assemble(
        ("✎ " if found.note else "", "$text-accent"),
        plain(f"{builds} ·", "dim").pad_right(1) if width >= ROOMY and builds != UNKNOWN else "",
        (found.ruling, RULING_COLOURS[found.ruling])
        if found.ruling and not found.is_ruling_stale
        else (bug.status, STATUS_COLOURS[bug.status]),
    )
    return spread(state + plain(bug.title, "dim" if is_closed else ""), right, width)


def words_of(found: ListedBug) -> str:
    """All that the filter looks at."""
    bug = found.bug
    builds = found.first.build.name, found.last.build.name
    return " ".join(
        (bug.title, bug.name, bug.app, bug.kind, found.state, found.ruling or "", found.note, *builds)
    )


def facts_of(found: ListedBug) -> dict[str, Content]:
    """What a bug is, and where it has been seen."""
    stale = "A false alarm, but its property has been changed since." if found.is_ruling_stale else ""
    return {
        "Note": plain(found.note, "$text-accent"),
        "Expected": plain(found.bug.expected),
        "Actual": plain(found.bug.actual, "$text-error"),
        "First": plain(_occasion(found.first)),
        "Last": plain(_occasion(found.last)),
        "Fixed" if found.state == "fixed" else "Was gone": plain(
            _occasion(found.fixed) if found.fixed else "", "$text-success"
        ),
        "Phone": plain(found.last.build.phone_words),
        "Ruling": plain(stale, "$text-warning"),
    }


def steps_of(bug: Bug) -> list[StepRow]:
    """A bug's start, its steps and its result."""

    def numbered(number: int | str, words: str, style: str = "") -> Content:
        return Content.assemble((f"{number:>3} ", "dim"), plain(words, style))

    return [
        StepRow("Start", numbered("·", start_in_words(bug), "dim")),
        *(
            StepRow("Before", numbered("·", step.words, "dim"), step.screen, step.action)
            for step in bug.opening
        ),
        *(
            StepRow(f"Step {number}", numbered(number, step.words), step.screen, step.action)
            for number, step in enumerate(bug.steps, 1)
        ),
        StepRow("The result", numbered("=", bug.actual, "$text-error"), bug.last_screen),
    ]


def _occasion(occasion: Occasion) -> str:
    return ", ".join(filter(None, (minute_of(occasion.time), f"build {occasion.build.name}")))

"""A bug in plain words, as Markdown for a tracker."""

import re
from collections.abc import Iterator, Mapping, Sequence

from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.properties.bugs.step import Step
from aurora_tui.text import printable

MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@!$]")
STATUS_WORDS = {
    "confirmed": "It came back when replayed.",
    "flaky": "Flaky: it did not come back when replayed.",
    "unconfirmed": "It has not been replayed, so the steps are not shortened.",
}
START_WORDS = {"clear": "Clear the app's data and start it", "restart": "Stop the app and start it again"}


def as_markdown(bug: Bug, pictures: Mapping[str, str] | None = None) -> str:
    """`pictures` gives a link for each screen that has one."""
    return "\n".join(_lines(bug, pictures or {})) + "\n"


def start_in_words(bug: Bug) -> str:
    return START_WORDS[bug.start] + (", and log in" if bug.scripted_login else "")


def _lines(bug: Bug, pictures: Mapping[str, str]) -> Iterator[str]:
    seen = "once" if bug.times == 1 else f"{bug.times} times"
    yield from (f"# {_plain(bug.title)}", "", f"Seen {seen} in {_plain(bug.app)}. {STATUS_WORDS[bug.status]}")
    yield from ("", "## Before", "", f"1. {start_in_words(bug)}", *_numbered(bug.opening, {}, first=2))
    if bug.steps:
        yield from ("", "## Steps", "", *_numbered(bug.steps, pictures, first=1))
    yield from ("", "## Expected", "", _plain(bug.expected), "", "## Actual", "", _plain(bug.actual))
    if bug.last_screen in pictures:
        yield from ("", f"![The screen at the end]({pictures[bug.last_screen]})")


def _numbered(steps: Sequence[Step], pictures: Mapping[str, str], first: int) -> Iterator[str]:
    for number, step in enumerate(steps, first):
        link = f" ([screen]({pictures[step.screen]}))" if step.screen in pictures else ""
        yield f"{number}. {_plain(step.words)}{link}"


def _plain(text: str) -> str:
    """An app's text makes no link, mention or tag, and stays on its line."""
    return MARKUP.sub(r"\\\g<0>", printable(text).strip())

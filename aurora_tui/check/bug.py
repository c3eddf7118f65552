"""What is known of one bug, and how it is told in plain words."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from aurora_tui.check.step import BugStep
from aurora_tui.events import AppFailed, BugKind
from aurora_tui.text import printable

VARYING = re.compile(r"0x[0-9a-f]+|@[0-9a-f]+|\d+")
FRAME = re.compile(r"^\s*(?:at |#\d+ pc \w+ +)(\S+)", re.MULTILINE)
FRAMES_COMPARED = 3
THROWN = re.compile(r"[\w$]+(?:Exception|Error)\b")

MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@!$]")
STATUS_WORDS = {
    "confirmed": "It came back when replayed.",
    "flaky": "Flaky: it did not come back when replayed.",
    "unconfirmed": "It has not been replayed, so the steps are not shortened.",
}
START_WORDS = {"clear": "Clear the app's data and start it", "restart": "Stop the app and start it again"}


@dataclass(frozen=True)
class Bug:
    name: str
    """The property's name, or `name_of` a crash. Bugs of one name are one bug."""
    kind: BugKind
    title: str
    app: str
    virtual: bool
    """Whether it was found on the virtual phone."""
    expected: str
    actual: str
    start: Literal["clear", "restart"]
    last_screen: str
    status: Literal["unconfirmed", "confirmed", "flaky"] = "unconfirmed"
    opening: tuple[BugStep, ...] = ()
    """From the start past the app's one-way screens: its introduction, terms and log-in."""
    lead_up: tuple[BugStep, ...] = ()
    """From there to the crash, or to where the property applies."""
    interaction: tuple[BugStep, ...] = ()
    """What the property did. A replay runs the property itself."""
    seed: int = 0
    """For the property's random choices."""
    times: int = 1
    scripted_login: bool = False
    """Whether the tester's log-in steps come between the start and the opening."""
    url: str = ""
    """The address, if the app is a web page."""
    closing_actions: int = 0
    """How many of the interaction's last steps were the checker's own, and do not bring the bug about."""

    @property
    def steps(self) -> tuple[BugStep, ...]:
        """What a tester who is past the opening has to do."""
        return self.lead_up + self.interaction[: len(self.interaction) - self.closing_actions]


def name_of(failure: AppFailed) -> str:
    """The same for failures of one kind at one place in the code, whatever values their messages quote."""
    thrown = THROWN.search(failure.summary)
    frames = FRAME.findall(failure.trace.rpartition("Caused by: ")[2])[:FRAMES_COMPARED]
    place = " ".join([thrown[0] if thrown else "", *frames]) if frames else failure.summary
    if failure.kind == "anr":
        place = failure.trace.partition("\n")[0]
    digest = hashlib.blake2b(VARYING.sub("", place).encode(), digest_size=3).hexdigest()
    return "-".join(filter(None, (failure.kind, thrown and thrown[0].replace("$", ""), digest)))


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


def _numbered(steps: Sequence[BugStep], pictures: Mapping[str, str], first: int) -> Iterator[str]:
    for number, step in enumerate(steps, first):
        link = f" ([screen]({pictures[step.screen]}))" if step.screen in pictures else ""
        yield f"{number}. {_plain(step.words)}{link}"


def _plain(text: str) -> str:
    """An app's text makes no link, mention or tag, and stays on its line."""
    return MARKUP.sub(r"\\\g<0>", printable(text).strip())

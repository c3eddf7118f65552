"""What is known of one bug, and how it is told in plain words."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from aurora_tui.check.step import BugStep
from aurora_tui.events import BugKind, Build
from aurora_tui.screen.actions import OpenLink
from aurora_tui.text import printable

MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@!$]")
STATUS_WORDS = {
    "confirmed": "It came back when replayed.",
    "flaky": "Flaky: it did not come back when replayed.",
    "unconfirmed": "It has not been replayed, so the steps are not shortened.",
}
START_WORDS = {"clear": "Clear the app's data and start it", "restart": "Stop the app and start it again"}
FAILURE_WORDS = {
    "crash": ("crashes", "The app goes on running."),
    "anr": ("stops responding", "The app goes on running."),
    "error": ("has an error", "The app has no error."),
}
"""For each kind of failure, what the app does and what was expected of it."""


@dataclass(frozen=True)
class Bug:
    """A violation or a failure, with the steps that bring it about. The fields are the keys of `bug.json`."""

    name: str
    """The property's name, or that of a failure's cause. Bugs of one name are one bug."""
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
    """The steps from the start past the screens that the app shows only once, such as its log-in."""
    lead_up: tuple[BugStep, ...] = ()
    """The steps from there to the crash, or to where the property applies."""
    interaction: tuple[BugStep, ...] = ()
    """The steps that the property took. A replay runs the property itself."""
    seed: int = 0
    """The seed of the property's random choices."""
    times: int = 1
    scripted_login: bool = False
    """Whether the tester's log-in steps come between the start and the opening."""
    url: str = ""
    """The address, if the app is a web page."""
    closing_actions: int = 0
    """How many of the interaction's last steps were the checker's own, and do not bring the bug about."""
    other_names: tuple[str, ...] = ()
    """The names that other releases give it."""
    lacks_steps: bool = False
    """Whether some of the steps that led to it are unknown, and no replay has shown it without them."""
    dead_end: bool = False
    """Whether the violation is that the steps end where the property cannot be judged."""
    build: Build = field(default_factory=Build)
    """The build and the phone that it was found on."""
    start_link: str = ""
    """The deep link or intent that starts the app, if the launcher does not."""

    def __post_init__(self) -> None:
        if self.start_link:
            OpenLink.parse(self.start_link)

    @property
    def steps(self) -> tuple[BugStep, ...]:
        """The steps that a tester who is past the opening has to take."""
        return self.lead_up + self.interaction[: len(self.interaction) - self.closing_actions]

    @property
    def names(self) -> set[str]:
        """All the names that it goes by."""
        return {self.name, *self.other_names}

    def also_named(self, names: Iterable[str]) -> Self:
        """The bug with these among its names."""
        return replace(self, other_names=tuple(sorted({*self.other_names, *names} - {self.name})))


def as_markdown(bug: Bug, pictures: Mapping[str, str] | None = None) -> str:
    """A bug's write-up in Markdown. `pictures` gives a link for each screen that has one."""
    return "\n".join(_lines(bug, pictures or {})) + "\n"


def start_in_words(bug: Bug) -> str:
    """The instruction for the start that a bug's steps begin from."""
    by_link = f" by the link {bug.start_link}" if bug.start_link else ""
    return START_WORDS[bug.start] + by_link + (", and log in" if bug.scripted_login else "")


def _lines(bug: Bug, pictures: Mapping[str, str]) -> Iterator[str]:
    seen = "once" if bug.times == 1 else f"{bug.times} times"
    yield from (f"# {_plain(bug.title)}", "", f"Seen {seen} in {_plain(bug.app)}. {STATUS_WORDS[bug.status]}")
    yield from ("", f"- Build: {_plain(bug.build.app_words)}", f"- Phone: {_plain(bug.build.phone_words)}")
    start = _plain(start_in_words(bug))
    yield from ("", "## Before", "", f"1. {start}", *_numbered(bug.opening, {}, first=2))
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
    """An app's text escaped for Markdown, so that it makes no link, mention or tag, and stays on its line."""
    return MARKUP.sub(r"\\\g<0>", printable(text).strip())

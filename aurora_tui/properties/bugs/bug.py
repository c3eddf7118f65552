"""What is known of one bug."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from aurora_tui.events import AppFailed, BugKind
from aurora_tui.properties.bugs.step import Step

VARYING = re.compile(r"0x[0-9a-f]+|@[0-9a-f]+|\d+")
FRAME = re.compile(r"^\s*(?:at |#\d+ pc \w+ +)(\S+)", re.MULTILINE)
FRAMES_COMPARED = 3
THROWN = re.compile(r"[\w$]+(?:Exception|Error)\b")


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
    opening: tuple[Step, ...] = ()
    """From the start past the app's one-way screens: its introduction, terms and log-in."""
    lead_up: tuple[Step, ...] = ()
    """From there to the crash, or to where the property applies."""
    interaction: tuple[Step, ...] = ()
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
    def steps(self) -> tuple[Step, ...]:
        """What a tester who is past the opening has to do."""
        return self.lead_up + self.interaction[: len(self.interaction) - self.closing_actions]


def name_of(failure: AppFailed) -> str:
    """The same for failures of one kind at one place in the code, whatever values their messages quote."""
    thrown = THROWN.search(failure.summary)
    frames = FRAME.findall(failure.trace.rpartition("Caused by: ")[2])[:FRAMES_COMPARED]
    place = " ".join([thrown[0] if thrown else "", *frames]) if frames else failure.summary
    if failure.kind == "anr":
        place = failure.trace.partition("\n")[0]
    digest = hashlib.blake2b(VARYING.sub("", place).encode(errors="replace"), digest_size=3).hexdigest()
    return "-".join(filter(None, (failure.kind, thrown and thrown[0].replace("$", ""), digest)))

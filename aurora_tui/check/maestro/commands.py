"""Maestro's commands as data, and as YAML.

Maestro reads `text` and `id` as regular expressions, and runs whatever stands in `${…}` as JavaScript.
An app's text goes through a function of this file, so that it stays text.
"""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

import yaml

from aurora_tui.screen.actions import KeyName
from aurora_tui.screen.masking import MASK
from aurora_tui.screen.selector_index import as_dumped
from aurora_tui.screen.windows import KEYBOARD_AREA

Element = dict[str, Any]
"""One of Maestro's selectors."""
Command = str | dict[str, Any]

SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")
DUMPED_EMOJI = re.compile(r"(?<!\\\.)(?:\\\.\\\.)+(?!\\\.)")
"""An even number of escaped dots. Android's dumper writes two for an emoji, and Maestro's may not."""
EMOJI = r"(?:\.\.|[^\x00-\uffff])+"
INSIDE_SCRIPT_MARK = re.compile(r"(?<=\$)(?=\{)")
PLAIN = re.compile(r"[A-Za-z][\w ]+")
KEYS: dict[KeyName, Command] = {
    "back": "back",
    "home": {"pressKey": "Home"},
    "enter": {"pressKey": "Enter"},
    "menu": {"pressKey": "Remote Menu"},
    "delete": {"pressKey": "Backspace"},
}
ORIENTATIONS = ("PORTRAIT", "LANDSCAPE_LEFT", "UPSIDE_DOWN", "LANDSCAPE_RIGHT")
"""Maestro's name for each `Rotation`."""
ERASE: Command = {"eraseText": 100}
SETTLE: Command = "waitForAnimationToEnd"
WAIT_SECONDS = 15
SCROLL_SECONDS = 10
SWIPE_MILLISECONDS = 1000
"""A quicker swipe would fling a list further than Aurora's did."""


class _Dumper(yaml.SafeDumper):
    """A writer of the YAML that Maestro reads, which has no aliases, and takes `1e3` for a number."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if PLAIN.fullmatch(text) else "'" if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(data: Sequence[Command] | dict[str, str]) -> str:
    """Some commands, or a flow's settings, as YAML."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)


def pattern(text: str) -> str:
    """The regular expression for a text. A masked secret in it may be anything."""
    escaped = SPECIAL.sub(r"\\\g<0>", as_dumped(text))
    return DUMPED_EMOJI.sub(lambda _: EMOJI, escaped).replace(MASK, ".+")


def script(code: str) -> str:
    """Some JavaScript, marked to be run. Maestro does not see the mark if the code has a `$`."""
    return f"${{{code}}}"


def js_text(text: str) -> str:
    """A text as a JavaScript literal that has no `$`."""
    return json.dumps(text).replace("$", "\\u0024")


def js_name(name: str) -> str:
    """A name with `_` for each character that an identifier cannot have."""
    return "".join(each if f"_{each}".isidentifier() else "_" for each in name)


def label(text: str) -> str:
    """A text for Maestro to show, with any mark of a script broken up."""
    return INSIDE_SCRIPT_MARK.sub(" ", text)


def typing(text: str) -> list[Command]:
    """The commands that type a text, which is cut between `$` and `{`."""
    return [{"inputText": piece} for piece in INSIDE_SCRIPT_MARK.split(text) if piece]


def assign(name: str, code: str) -> Command:
    """The command that gives a JavaScript variable a value."""
    return {"evalScript": script(f"{name} = {code}")}


def when(condition: dict[str, Any], commands: Sequence[Command]) -> Command:
    """The command that runs others only if one of Maestro's conditions holds."""
    return {"runFlow": {"when": condition, "commands": list(commands)}}


def wait_until(condition: dict[str, Element], seconds: float = WAIT_SECONDS) -> Command:
    """The command that waits for an element to be `visible` or `notVisible`, and then goes on either way."""
    return {"extendedWaitUntil": {**condition, "timeout": round(seconds * 1000), "optional": True}}


def pause(seconds: float) -> Command:
    """The command that lets time pass. Maestro has none, so this waits for what never comes."""
    return wait_until({"visible": {"id": "nothing_but_a_pause"}}, seconds)


def scroll_to(element: Element, direction: str) -> Command:
    """The command that scrolls `UP` or `DOWN` in search of an element, and then goes on either way."""
    search = {"element": element, "direction": direction, "timeout": SCROLL_SECONDS * 1000}
    return {"scrollUntilVisible": {**search, "optional": True}}


def swipe(start: str, end: str) -> Command:
    """The command that drags a finger between two points, each given as in `50%,30%`."""
    return {"swipe": {"start": start, "end": end, "duration": SWIPE_MILLISECONDS}}


def launch(**options: bool) -> Command:
    """The command that starts the app. Without `permissions`, Maestro would grant them all."""
    return {"launchApp": {**options, "permissions": {}}}


def hide_keyboard() -> Command:
    """The command that hides the keyboard if it is up. On its own, `hideKeyboard` always presses Back."""
    return when({"visible": {"id": f"{KEYBOARD_AREA}|.*inputmethod.*:id/.*"}}, ["hideKeyboard"])

"""What an outside generator prints: the actions that it sent, and why it died."""

import math
import re
from collections.abc import Iterable
from typing import Any, cast

from aurora_tui.device.device import InputRefusedError
from aurora_tui.driver import AppDriver
from aurora_tui.errors import RunError
from aurora_tui.events import Notice
from aurora_tui.screen import Point
from aurora_tui.screen.actions import (
    Action,
    Key,
    KeyName,
    Launch,
    LongPress,
    Rotate,
    Rotation,
    Swipe,
    Tap,
    as_record,
)

COORDINATE = r"(-?\d{1,6})(?:\.[\dE-]+)?"
TOUCH = re.compile(rf":Sending Touch \(ACTION_(DOWN|UP)\): 0:\({COORDINATE},{COORDINATE}\)")
SECOND_FINGER = ":Sending Touch (ACTION_POINTER_DOWN"
HOLD = re.compile(r"Wait Event for (\d{1,9}) milliseconds")
KEY = re.compile(r":Sending Key \(ACTION_UP\): (\d{1,4})\b")
SWITCH = re.compile(r":Switch: .*component=([\w.]+)/")
ROTATION = re.compile(r":Sending rotation degree=([0-3]), persist=(true|false)")
KEYS: dict[int, KeyName] = {3: "home", 4: "back", 66: "enter", 67: "delete", 82: "menu"}
TOUCH_SLOP = 16
"""The pixels that a finger may move in a tap.

It suits a coarse display; on a finer one, a swipe this short is still taken for a tap.
"""
LONG_PRESS_MILLISECONDS = 400

MAX_FAILURES = 3
LAST_MESSAGE_LENGTH = 200
ROUTINE = (":Sending ", ":Switch: ", "Sleeping for ")


class ActionReader:
    """A reader of the actions in a Monkey's output.

    Pinches, the trackball and other keys have no action of ours, and are left out.
    """

    def __init__(self) -> None:
        self._down: Point | None = None
        self._held = 0
        self._rotation = 0

    def read(self, lines: Iterable[str]) -> list[dict[str, Any]]:
        """The records of the actions that these lines complete. Raises if the phone refused them."""
        return [as_record(action) for action in map(self._action, lines) if action]

    def _action(self, line: str) -> Action | None:
        if InputRefusedError.SIGN in line:
            raise InputRefusedError
        if found := TOUCH.search(line):
            return self._touch(found[1], Point(int(found[2]), int(found[3])))
        if found := KEY.search(line):
            name = KEYS.get(int(found[1]))
            return Key(name) if name else None
        if found := SWITCH.search(line):
            return Launch(found[1])
        if found := ROTATION.search(line):
            # One that does not persist gives way to the sensor at once.
            before, self._rotation = self._rotation, int(found[1]) if found[2] == "true" else 0
            return Rotate(cast(Rotation, self._rotation)) if self._rotation != before else None
        if found := HOLD.search(line):
            self._held += int(found[1])
        elif SECOND_FINGER in line:
            self._down = None
        return None

    def _touch(self, way: str, point: Point) -> Action | None:
        if way == "DOWN":
            self._down, self._held = point, 0
            return None
        at, self._down = self._down, None
        if at is None:
            return None
        if math.dist(at, point) > TOUCH_SLOP:
            return Swipe(at, point)
        return LongPress(at) if self._held >= LONG_PRESS_MILLISECONDS else Tap(at)


class FailureCount:
    """The count of a generator's failures in a row."""

    def __init__(self, tool: str) -> None:
        self._tool = tool
        self._in_a_row = 0

    def reset(self) -> None:
        """Start counting again, since the generator has worked."""
        self._in_a_row = 0

    def record(self, driver: AppDriver, cause: str) -> None:
        """Count a failure and log a notice. Raises `RunError` once there are `MAX_FAILURES` in a row."""
        self._in_a_row += 1
        if self._in_a_row >= MAX_FAILURES:
            raise RunError(f"{self._tool} failed {MAX_FAILURES} times in a row ({cause}).")
        driver.note(Notice(f"{self._tool} failed and will be restarted ({cause})."))


def last_message(lines: Iterable[str]) -> str:
    """The last line that says something, leaving out the frames of a Java trace."""
    said = [text for line in lines if (text := line.strip()) and not text.startswith(("at ", "... "))]
    if not said or said[-1].startswith(ROUTINE):
        return "no message"
    return "".join(filter(str.isprintable, said[-1]))[:LAST_MESSAGE_LENGTH].rstrip(".")

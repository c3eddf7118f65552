"""Run a generator that wants the phone to itself, and watch it from the side.

UiAutomation has one holder, and a suspended tool would keep it. So the tool is ended whenever the run
needs the phone, and started again with what is left of the budget.
"""

import re
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from aurora_tui.device.android.automation import TAKEN
from aurora_tui.device.device import AdbShell, Process
from aurora_tui.driver import AppDriver
from aurora_tui.errors import PhoneError
from aurora_tui.events import GeneratorRan
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.explorers.external.host_process import HostProcess
from aurora_tui.explorers.external.monkey import SEEDS
from aurora_tui.explorers.external.output import Deaths, Transcript, last_words
from aurora_tui.explorers.external.tools import Tool

TURN_SECONDS = 1.0
HEALTHY_TURNS = 3
"""The turns of work after which a tool's earlier failures stop counting.

A flaky phone may have caused them.
"""
SILENT_TURNS = 120
"""The turns without an action after which a tool is taken to have hung."""
LINES_KEPT = 50
ACTION_LINE = re.compile(r":Sending (?:Touch|Key) \(ACTION_DOWN\)|^Action: ")
"""A line that reports an action, as the Monkeys and DroidBot print it."""


@dataclass
class _Life:
    """One run of the tool, from its start until it ends or is stopped."""

    process: Process
    turns: int = 0
    silent_turns: int = 0
    transcript: Transcript = field(default_factory=Transcript)
    lines: deque[str] = field(default_factory=lambda: deque(maxlen=LINES_KEPT))


class Supervisor:
    """An explorer that starts an outside tool, logs its actions, and restarts it when it ends or hangs."""

    def __init__(
        self, tool: Tool, device: AdbShell, random: Random, turn_seconds: float = TURN_SECONDS
    ) -> None:
        self._tool = tool
        self._device = device
        self._random = random
        self._turn_seconds = turn_seconds
        self._deaths = Deaths(tool.name)
        self._reports_actions = tool.reports_actions
        self._life: _Life | None = None
        self._released = False

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        life = self._life or self._start(remaining)
        began = time.monotonic()
        driver.wait(self._turn_seconds)
        if isinstance(life.process, HostProcess):
            # A real program needs real time, even beside a virtual clock.
            life.process.wait(began + self._turn_seconds - time.monotonic())
        life.turns += 1
        life.silent_turns = 0 if self._report(driver, life) else life.silent_turns + 1
        if not life.process.running or life.silent_turns >= SILENT_TURNS:
            self._bury(driver, life)
        elif life.turns >= HEALTHY_TURNS and not life.silent_turns:
            self._deaths.forgive()
        if not self._reports_actions:
            # Otherwise a budget of actions would never run out.
            life.silent_turns = 0
            driver.note(GeneratorRan(1))

    def stop(self, driver: AppDriver) -> None:
        if self._life:
            self._end(driver, self._life)
        if self._released:
            self._released = False
            # The next look tries again and says what is wrong. Raising here could hide why the run ended.
            with suppress(PhoneError):
                self._device.hold()

    def _start(self, remaining: Remaining) -> _Life:
        self._device.release()
        self._released = True
        self._life = _Life(self._tool.start(self._random.choice(SEEDS), remaining))
        return self._life

    def _bury(self, driver: AppDriver, life: _Life) -> None:
        hung = life.process.running
        self._end(driver, life)
        if any(TAKEN in line for line in life.lines):
            self._device.hold()  # This waits for the other holder, and names it if it stays.
        if hung:
            self._deaths.record(driver, "it stopped sending actions")
        elif life.process.died or (self._reports_actions and life.silent_turns == life.turns):
            self._deaths.record(driver, last_words(life.lines))
        else:
            self._deaths.forgive()

    def _end(self, driver: AppDriver, life: _Life) -> None:
        self._life = None
        life.process.stop()
        if self._report(driver, life):
            life.silent_turns = 0

    def _report(self, driver: AppDriver, life: _Life) -> int:
        """Log the actions that the tool has printed since the last time, and return their number."""
        lines = life.process.read()
        life.lines.extend(lines)
        actions = sum(bool(ACTION_LINE.search(line)) for line in lines)
        sent = life.transcript.read(lines)
        if actions or sent:
            self._reports_actions = True
            driver.note(GeneratorRan(actions, sent))
        return actions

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
from aurora_tui.explorers.external.output import ActionReader, FailureCount, last_message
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
class _ToolRun:
    """One run of the tool, from its start until it ends or is stopped."""

    process: Process
    turns: int = 0
    silent_turns: int = 0
    reader: ActionReader = field(default_factory=ActionReader)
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
        self._failures = FailureCount(tool.name)
        self._reports_actions = tool.reports_actions
        self._tool_run: _ToolRun | None = None
        self._released = False

    def turn(self, driver: AppDriver, remaining: Remaining) -> None:
        tool_run = self._tool_run or self._start(remaining)
        began = time.monotonic()
        driver.wait(self._turn_seconds)
        if isinstance(tool_run.process, HostProcess):
            # A real program needs real time, even beside a virtual clock.
            tool_run.process.wait(began + self._turn_seconds - time.monotonic())
        tool_run.turns += 1
        tool_run.silent_turns = 0 if self._report(driver, tool_run) else tool_run.silent_turns + 1
        if not tool_run.process.running or tool_run.silent_turns >= SILENT_TURNS:
            self._end_and_count_failure(driver, tool_run)
        elif tool_run.turns >= HEALTHY_TURNS and not tool_run.silent_turns:
            self._failures.reset()
        if not self._reports_actions:
            # Otherwise a budget of actions would never run out.
            tool_run.silent_turns = 0
            driver.note(GeneratorRan(1))

    def stop(self, driver: AppDriver) -> None:
        if self._tool_run:
            self._end(driver, self._tool_run)
        if self._released:
            self._released = False
            # The next look tries again and says what is wrong. Raising here could hide why the run ended.
            with suppress(PhoneError):
                self._device.hold()

    def _start(self, remaining: Remaining) -> _ToolRun:
        self._device.release()
        self._released = True
        self._tool_run = _ToolRun(self._tool.start(self._random.choice(SEEDS), remaining))
        return self._tool_run

    def _end_and_count_failure(self, driver: AppDriver, tool_run: _ToolRun) -> None:
        hung = tool_run.process.running
        self._end(driver, tool_run)
        if any(TAKEN in line for line in tool_run.lines):
            self._device.hold()  # This waits for the other holder, and names it if it stays.
        if hung:
            self._failures.record(driver, "it stopped sending actions")
        elif tool_run.process.died or (self._reports_actions and tool_run.silent_turns == tool_run.turns):
            self._failures.record(driver, last_message(tool_run.lines))
        else:
            self._failures.reset()

    def _end(self, driver: AppDriver, tool_run: _ToolRun) -> None:
        self._tool_run = None
        tool_run.process.stop()
        if self._report(driver, tool_run):
            tool_run.silent_turns = 0

    def _report(self, driver: AppDriver, tool_run: _ToolRun) -> int:
        """Log the actions that the tool has printed since the last time, and return their number."""
        lines = tool_run.process.read()
        tool_run.lines.extend(lines)
        actions = sum(bool(ACTION_LINE.search(line)) for line in lines)
        sent = tool_run.reader.read(lines)
        if actions or sent:
            self._reports_actions = True
            driver.note(GeneratorRan(actions, sent))
        return actions

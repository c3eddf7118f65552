"""The one place where actions reach the phone: budgets, pauses and the log all apply here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from aurora_tui.clock import Clock
from aurora_tui.device.device import ActionError, Device
from aurora_tui.driver import Forbidden
from aurora_tui.events import ActionSent, Actor, Event, GeneratorRan, Notice
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.navigate.safety import Guard
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.pace import Pace
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.tracker import ScreenTracker
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Type, as_record

PAUSED_LOOK_SECONDS = 2
SCRIPTED = ("checker", "replay", "generator")
"""These follow a script, so must hear of a step not done. The others ask the guard before they choose."""


class RunOver(Exception):  # noqa: N818  (an ending, not an error)
    def __init__(self, reason: Literal["budget", "stopped"]) -> None:
        self.reason = reason


class Interrupted(Exception):  # noqa: N818
    """Whoever holds the hands must drop their plan: the tester asks for something, or the screen moved on."""


@dataclass
class Dispatcher:
    device: Device
    app: str
    tracker: ScreenTracker
    recorder: Recorder
    options: RunOptions
    controls: Controls
    clock: Clock
    watcher: Watcher
    guard: Guard
    witnesses: list[Callable[[Action, Actor, Screen], None]] = field(default_factory=list)
    """Told each action as it is sent, with the screen that it is for."""

    def __post_init__(self) -> None:
        self._pace = Pace(self.clock, self.tracker.look)

    def driver(self, actor: Actor) -> "RunDriver":
        return RunDriver(self, actor)

    @property
    def remaining(self) -> Remaining:
        actions, minutes = self.options.actions, self.options.minutes
        return Remaining(
            None if actions is None else actions - self.recorder.stats.actions,
            None if minutes is None else minutes * 60 - self.recorder.seconds,
        )

    def check(self, actor: Actor) -> None:
        """Raise if the run should end or turn to the tester."""
        remaining = self.remaining
        if self.controls.stopped:
            raise RunOver("stopped")
        spent = any(left is not None and left <= 0 for left in (remaining.actions, remaining.seconds))
        if spent and actor != "replay":
            raise RunOver("budget")
        if self.controls.has_request and actor != "tester":
            raise Interrupted

    def call_tester(self) -> bool:
        """Pause for the tester, if one is there."""
        if not self.controls.attended:
            return False
        self.recorder.record(Notice("No heuristic helped, so the run waits for the tester."))
        self.controls.pause()
        self.watcher.needs_tester()
        return True

    def rest_while_held(self, actor: Actor) -> None:
        if not self.controls.held:
            return
        planned_on = self.tracker.screen.fingerprint
        self.watcher.paused(True)
        with self.recorder.paused():
            while not self.controls.wait_for_news(PAUSED_LOOK_SECONDS):
                self.tracker.look()
        if not self.controls.paused:
            self.watcher.paused(False)
        self.check(actor)
        # A tap that was chosen before the pause could land on anything now.
        if self.tracker.look().fingerprint != planned_on:
            raise Interrupted

    def send(self, action: Action, actor: Actor, why: str) -> Screen:
        self.check(actor)
        if actor != "tester":
            self.rest_while_held(actor)
            if actor in SCRIPTED and (harm := self.guard.forbids(self._legible_screen(), action)):
                raise Forbidden(harm)
            self.controls.spend_step()
        self.recorder.record(ActionSent(actor, as_record(action), why))
        for witness in self.witnesses:
            witness(action, actor, self.tracker.screen)
        if isinstance(action, Type):
            self.guard.typed(action.text)
        before = self.tracker.screen
        try:
            self.device.perform(action)
        except ActionError as error:
            self.recorder.record(Notice(str(error)))
            if actor in SCRIPTED:
                self.tracker.look()
                raise
        if actor == "tester":
            return self.tracker.look()
        return self._pace.screen_after(action, before, careful=actor in SCRIPTED)

    def _legible_screen(self) -> Screen:
        return self.tracker.read() if self.tracker.screen.opaque else self.tracker.screen


@dataclass(frozen=True)
class RunDriver:
    _dispatcher: Dispatcher
    _actor: Actor

    @property
    def app(self) -> str:
        return self._dispatcher.app

    @property
    def screen(self) -> Screen:
        return self._dispatcher.tracker.screen

    def do(self, action: Action, why: str) -> Screen:
        return self._dispatcher.send(action, self._actor, why)

    def wait(self, seconds: float) -> Screen:
        self._dispatcher.check(self._actor)
        self._dispatcher.clock.sleep(seconds)
        return self._dispatcher.tracker.look()

    def read(self) -> Screen:
        return self._dispatcher.tracker.read()

    def note(self, event: Event) -> None:
        if isinstance(event, GeneratorRan):
            self._dispatcher.controls.spend_step()
        self._dispatcher.recorder.record(event)

"""The one place where actions reach the phone: the guard, budgets, pauses and the log all apply here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.clock import Clock
from aurora_tui.device.device import ActionError, Device, LinkError
from aurora_tui.driver import Forbidden
from aurora_tui.events import ActionRefused, ActionSent, Actor, Event, GeneratorRan, Notice
from aurora_tui.explorers.explorer import Explorer, Remaining
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.credentials import CredentialWatch
from aurora_tui.runs.links import Links
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.pace import Pace
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.rules import Rules
from aurora_tui.runs.tracker import ScreenTracker
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, Launch, OpenLink, Restart, Type, as_record, link_of
from aurora_tui.screen.masking import MASK
from aurora_tui.text import steady
from aurora_tui.workspace.values.columns import CODE
from aurora_tui.workspace.values.form_values import NEXT_CODE

PAUSED_LOOK_SECONDS = 2
IMPROVISERS = ("explorer", "navigator", "run")
"""The actors that go on from whatever screen comes.

The others need each step done, so they hear of one that failed, and wait longer for its effect.
"""
UNBUDGETED = ("replay", "tester")
"""The actors that may go on once the budget is spent, while the run's last bugs are shrunk."""
PROPERTY_ACTORS = ("checker", "replay")
"""The actors that carry out the steps of the tester's properties."""


class RunOver(Exception):  # noqa: N818  (an ending, not an error)
    """The end of the run, which unwinds whoever is acting."""

    def __init__(self, reason: Literal["budget", "stopped"]) -> None:
        self.reason = reason


class Interrupted(Exception):  # noqa: N818
    """The order to drop a plan: the tester asks for something, or the screen moved on during a pause."""


@dataclass
class Dispatcher:
    """The sender of every action of a run. Only `send_by_hand` is not subject to the guard."""

    device: Device
    app: str
    tracker: ScreenTracker
    recorder: Recorder
    options: RunOptions
    controls: Controls
    clock: Clock
    watcher: Watcher
    rules: Rules
    links: Links

    def __post_init__(self) -> None:
        self.pace = Pace(self.clock, self._look_unless_stopped)
        self._explorer: Explorer | None = None
        self._exploring: Explorer | None = None
        self._refused: set[str] = set()
        self._credentials = CredentialWatch(self.rules, self.recorder)

    @property
    def remaining(self) -> Remaining:
        """What is left of the run's budget."""
        actions, minutes = self.options.actions, self.options.minutes
        return Remaining(
            None if actions is None else actions - self.recorder.stats.actions,
            None if minutes is None else minutes * 60 - self.recorder.seconds,
        )

    def launch(self) -> None:
        """Start the app before the first look, so that whatever else is open is never stored."""
        # A run that is resumed with no actions left only has its bugs to replay.
        left = self.remaining.actions
        actor: Actor = "replay" if left is not None and left <= 0 else "run"
        link = self.links.start
        if link and (harm := self.links.refusal(link) or self.rules.guard.forbids_link(link)):
            raise self.links.start_error(harm)
        # Android does not give a running app the link that it was started by once more.
        action = Restart(self.app, link) if link else Launch(self.app)
        self.recorder.record(ActionSent(actor, as_record(action), "start the app"))
        with suppress(ActionError):
            try:
                self.device.perform(self._ready(action))
            except LinkError as error:
                raise self.links.start_error(str(error)) from None
        self.tracker.look()

    def explore(self, explorer: Explorer) -> None:
        """Give the explorer a turn. An outside generator goes on running until someone else has a turn."""
        self._explorer = self._exploring = explorer
        explorer.turn(RunDriver(self, "explorer"), self.remaining)

    def stop_exploring(self) -> None:
        """End an outside generator for good, whether it is running or suspended."""
        try:
            self._stop_explorer()
        finally:
            if self._explorer:
                self._explorer.close()

    def _stop_explorer(self) -> None:
        explorer, self._exploring = self._exploring, None
        if explorer:
            explorer.stop(RunDriver(self, "explorer"))

    def hand_over(self, actor: Actor) -> None:
        """Take the phone from the explorer for another actor, and get back the hierarchy that it held."""
        if actor == "explorer" or self._exploring is None:
            return
        self._stop_explorer()
        if not self.tracker.screen.widgets and self.device.adb:
            self.device.adb.hold()
            self.tracker.look()

    def check(self, actor: Actor) -> None:
        """Raise `RunOver` if the run should end, or `Interrupted` if the tester has a request."""
        remaining = self.remaining
        if self.controls.stopped:
            raise RunOver("stopped")
        spent = any(left is not None and left <= 0 for left in (remaining.actions, remaining.seconds))
        if spent and actor not in UNBUDGETED:
            raise RunOver("budget")
        if self.controls.has_request and actor != "tester":
            raise Interrupted

    def call_tester(self) -> bool:
        """Pause for the tester, and return whether one is there."""
        if not self.controls.attended:
            return False
        self.recorder.record(Notice("No heuristic helped, so the run waits for the tester."))
        self.controls.pause()
        self.watcher.needs_tester()
        return True

    def wait_out_pause(self, actor: Actor) -> None:
        """Block for as long as the run is paused. Raise `Interrupted` if the screen changed meanwhile."""
        if not self.controls.held:
            return
        self.hand_over(actor)
        planned_on = self.tracker.screen.fingerprint
        self.tracker.forget_action()
        with self.recorder.paused():
            while not self.controls.wait_for_news(PAUSED_LOOK_SECONDS):
                self.tracker.look()
        self.check(actor)
        # A tap that was chosen before the pause could land on anything now.
        if self.tracker.look().fingerprint != planned_on:
            raise Interrupted

    def refusal(self, action: Action, actor: Actor, motif: str | None = None) -> str | None:
        """Why the guard forbids an actor an action on the latest screen, or None. A new reason is logged."""
        if isinstance(action, Restart | Clear) and action.link and action.link == self.links.start:
            return None  # It was judged at the launch, and a run cannot go on without it.
        harm = self.links.refusal(link) if (link := link_of(action)) else None
        harm = harm or self.rules.guard.forbids(
            self.tracker.legible(), action, motif, actor in PROPERTY_ACTORS
        )
        harm = harm or self._credentials.refusal(action, self.tracker.legible())
        if harm and steady(harm) not in self._refused:
            self._refused.add(steady(harm))
            self.recorder.record(ActionRefused(actor, harm))
        return harm

    def toggle_paying(self) -> None:
        """Allow paying and subscribing for the rest of the run, or take that back."""
        guard = self.rules.guard
        guard.may_pay = not guard.may_pay
        allowed = "The tester allows paying and subscribing in this run."
        self.recorder.record(Notice(allowed if guard.may_pay else "The safety list holds for paying again."))

    def send(self, action: Action, actor: Actor, why: str) -> Screen:
        """Send an action and return the app's answer, or raise `Forbidden`.

        An action that fails is logged. It also raises `ActionError`, unless the actor is among `IMPROVISERS`.
        """
        self.hand_over(actor)
        self.check(actor)
        if harm := self.refusal(action, actor):
            raise Forbidden(harm)
        if actor != "tester":
            self._await_step(action, actor)
        before, follows_script = self.tracker.screen, actor not in IMPROVISERS
        failure = self._perform(action, actor, why)
        if failure and follows_script:
            self.tracker.look()
            raise failure
        return self.pace.screen_after(action, before, careful=follows_script)

    def send_by_hand(self, action: Action, why: str) -> None:
        """Send a gesture that the tester made on the desk, without asking the guard."""
        self.hand_over("tester")
        self.check("tester")
        self._perform(action, "tester", why)
        self.tracker.look()

    def _look_unless_stopped(self) -> Screen:
        screen = self.tracker.look()
        if self.controls.stopped:
            raise RunOver("stopped")
        return screen

    def _await_step(self, action: Action, actor: Actor) -> None:
        """Wait out a pause before an action, and use up one of the steps that the tester has allowed."""
        if self.controls.held:
            self.wait_out_pause(actor)
            # The focus or the picture may have changed. An actor that asked the guard expects no `Forbidden`.
            if self.refusal(action, actor):
                raise Interrupted
        self.controls.spend_step()

    def _perform(self, action: Action, actor: Actor, why: str) -> ActionError | None:
        """Log an action and send it, and return its error if it failed."""
        if isinstance(action, Type) and action.text == NEXT_CODE:
            try:
                action = replace(
                    action, text=self.rules.values.new_code(), column=CODE, secret=True, source=""
                )
            except ActionError as error:
                return error
        self.tracker.expect_answer_to(action)
        action = self._credentials.noted(action, actor, self.tracker.legible())
        if isinstance(action, Type) and action.secret:
            # What goes into one box of a PIN is too short to be looked for.
            why = why.replace(f'"{action.text}"', f'"{MASK}"')
        self.recorder.record(ActionSent(actor, as_record(action), why))
        self.watcher.acted(action, actor, self.tracker.screen)
        self.rules.guard.sent(self.tracker.legible(), action)
        try:
            self.device.perform(self._ready(action))
        except ActionError as error:
            self.recorder.record(Notice(str(error)))
            return error
        return None

    def _ready(self, action: Action) -> Action:
        """An action as the phone gets it. Its link may hold secrets now, so it is not for the log."""
        if isinstance(action, Restart | Clear) and action.link:
            return replace(action, link=self.links.ready(action.link))
        return self.links.ready(action) if isinstance(action, OpenLink) else action


@dataclass(frozen=True)
class RunDriver:
    """One actor's `AppDriver` in a run. Looking through it takes the phone from the explorer."""

    _dispatcher: Dispatcher
    _actor: Actor

    @property
    def app(self) -> str:
        return self._dispatcher.app

    @property
    def screen(self) -> Screen:
        return self._tracker.screen

    @property
    def vocabulary(self) -> Vocabulary:
        return self._dispatcher.rules.heuristics.current.full_vocabulary

    @property
    def columns(self) -> Vocabulary:
        return self._dispatcher.rules.heuristics.current.column_vocabulary

    @property
    def pages(self) -> PageIndex:
        return self._dispatcher.tracker.pages

    def refusal(self, action: Action, motif: str | None = None) -> str | None:
        self._dispatcher.hand_over(self._actor)
        return self._dispatcher.refusal(action, self._actor, motif)

    def do(self, action: Action, why: str) -> Screen:
        return self._dispatcher.send(action, self._actor, why)

    def wait(self, seconds: float) -> Screen:
        tracker = self._tracker
        self._dispatcher.check(self._actor)
        self._dispatcher.clock.sleep(seconds)
        return tracker.look()

    def settle(self, reading: Callable[[Screen], object] | None = None) -> Screen:
        return self._dispatcher.pace.settle(self._tracker.screen, reading)

    def read(self) -> Screen:
        return self._tracker.read()

    def note(self, event: Event) -> None:
        if isinstance(event, GeneratorRan):
            self._dispatcher.controls.spend_step()
            self._dispatcher.tracker.forget_action()
            self._dispatcher.pace.note_outside_input()
        self._dispatcher.recorder.record(event)

    @property
    def _tracker(self) -> ScreenTracker:
        self._dispatcher.hand_over(self._actor)
        return self._dispatcher.tracker

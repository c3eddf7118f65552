"""The run's state as the desk knows it, and the tester's hold on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import TYPE_CHECKING

from aurora_tui.navigate.heuristics.recording import ManualAction
from aurora_tui.runs.controls import Controls
from aurora_tui.screen.actions import Action

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext


class State(Enum):
    NO_RUN = "NO RUN"
    STARTING = "STARTING"
    RUNNING = "RUNNING"
    PAUSED = "PAUSED"
    WAITING = "YOUR TURN"
    FINISHED = "FINISHED"
    FAILED = "FAILED"


AT_REST = (State.PAUSED, State.WAITING)
UNDER_WAY = (State.RUNNING, *AT_REST)
OVER = (State.FINISHED, State.FAILED)


class Steering:
    def __init__(self, controls: Controls, state: State, changed: Callable[[], None]) -> None:
        self.controls = controls
        self.state = state
        self.moves: list[ManualAction] = []
        """What the tester did in their latest turn at the phone."""
        self.job_title = ""
        """What the run is doing at the tester's request."""
        self._changed = changed
        self._turn_over = False

    def enter(self, state: State) -> None:
        self.state = state
        self._changed()

    def pause(self) -> None:
        if self.state is State.RUNNING:
            self.controls.pause()
            self.enter(State.PAUSED)

    def resume(self) -> None:
        if self.state in AT_REST:
            self._turn_over = True
            self.controls.resume()
            self.enter(State.RUNNING)

    def step(self) -> None:
        self._turn_over = True
        self.controls.step()
        self.enter(State.PAUSED)

    def toggle_attended(self) -> None:
        self.controls.attended = not self.controls.attended
        self._changed()

    @contextmanager
    def doing_job(self, job_title: str) -> Iterator[None]:
        self.job_title = job_title
        self._changed()
        try:
            yield
        finally:
            self.job_title = ""
            self._changed()

    def begin_turn(self) -> None:
        self.moves, self._turn_over = [], False

    def do(self, action: Action) -> None:
        if self._turn_over:
            self.begin_turn()
        moves = self.moves

        def by_hand(context: "RunContext") -> None:
            move = ManualAction(context.driver("tester").screen, action)
            moves.append(move)
            context.dispatcher.send_by_hand(action, move.words)

        self.controls.submit(by_hand)

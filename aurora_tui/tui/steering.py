"""The run's state as the desk knows it, and the commands that the tester gives it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import TYPE_CHECKING

from aurora_tui.navigate.heuristics.recording import ManualAction
from aurora_tui.runs.controls import Controls
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext


class State(Enum):
    """How a run stands. Each value is the word that the status line shows."""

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
    """The desk's controls of one run. It calls `changed` whenever there is something new to show."""

    def __init__(self, controls: Controls, state: State, changed: Callable[[], None]) -> None:
        self.controls = controls
        self.state = state
        self.screen: Screen | None = None
        """What the phone shows."""
        self.moves: list[ManualAction] = []
        """What the tester did in their latest turn at the phone."""
        self.job_title = ""
        """What the run is doing at the tester's request."""
        self._changed = changed
        self._turn_over = False

    def enter(self, state: State) -> None:
        """Record that the run is now in this state."""
        self.state = state
        self._changed()

    def pause(self) -> None:
        """Pause the run, if it is running."""
        if self.state is State.RUNNING:
            self.controls.pause()
            self.enter(State.PAUSED)

    def resume(self) -> None:
        """Let a paused or waiting run go on, which ends the tester's turn."""
        if self.state in AT_REST:
            self._turn_over = True
            self.controls.resume()
            self.enter(State.RUNNING)

    def step(self) -> None:
        """Have the run send one action, and then pause."""
        self._turn_over = True
        self.controls.step()
        self.enter(State.PAUSED)

    def toggle_attended(self) -> None:
        """Switch whether the run waits for the tester when heuristics fail."""
        self.controls.attended = not self.controls.attended
        self._changed()

    @contextmanager
    def doing_job(self, job_title: str) -> Iterator[None]:
        """Show a job's title in the status line while the block lasts."""
        self.job_title = job_title
        self._changed()
        try:
            yield
        finally:
            self.job_title = ""
            self._changed()

    def begin_turn(self) -> None:
        """Start a new record of what the tester does on the phone."""
        self.moves, self._turn_over = [], False

    def do(self, action: Action) -> None:
        """Have the run's thread send an action of the tester's, and add it to `moves`."""
        if self._turn_over:
            self.begin_turn()
        moves = self.moves

        def by_hand(context: "RunContext") -> None:
            move = ManualAction(context.driver("tester").screen, action)
            moves.append(move)
            context.dispatcher.send_by_hand(action, move.words)

        self.controls.submit(by_hand)

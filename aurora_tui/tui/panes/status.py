"""One line on how the run stands."""

import time
from enum import Enum

from textual.content import Content
from textual.widget import Widget

from aurora_tui.events import Entry
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.tally import Tally
from aurora_tui.tui.text import clock_time, counted, plain

GAP = Content.styled(" · ", "dim")


class State(Enum):
    """Each with the colour of its badge."""

    STARTING = "$secondary"
    RUNNING = "$success"
    PAUSED = "$warning"
    FINISHED = "$accent"
    FAILED = "$error"


class StatusLine(Widget):
    def __init__(self, options: RunOptions) -> None:
        super().__init__()
        self.tally = Tally()
        self._options = options
        self._state = State.STARTING
        self._heard_at = time.monotonic()

    def on_mount(self) -> None:
        if self._options.minutes is not None:
            self.set_interval(1, self.refresh)

    def add(self, entry: Entry) -> None:
        self.tally.add(entry)
        self._heard_at = time.monotonic()
        self.refresh()

    def show_state(self, state: State) -> None:
        self._state = state
        self._heard_at = time.monotonic()
        self.refresh()

    def render(self) -> Content:
        badge = Content.styled(f" {self._state.name} ", f"bold $background on {self._state.value}")
        counts = GAP.join(self._counts())
        room = max(self.size.width - badge.cell_length - counts.cell_length - len("   "), 0)
        names = self._names()
        fitting = next((name for name in names if name.cell_length <= room), names[-1])
        return Content.assemble(badge, " ", fitting.truncate(room, ellipsis=True, pad=True), " ", counts)

    def _names(self) -> list[Content]:
        """What runs where, fullest first. The phone goes first for want of room, since its pane names it."""
        started = self.tally.started
        if started is None:
            return [Content.styled("Connecting…", "dim")]
        phone, app, explorer = plain(started.serial), plain(started.app, "bold"), plain(started.explorer)
        short_app = plain(started.app.rpartition(".")[2], "bold")
        return [GAP.join(parts) for parts in ([phone, app, explorer], [app, explorer], [short_app, explorer])]

    def _counts(self) -> list[Content]:
        tally = self.tally
        return [
            Content(self._budget()),
            Content(counted(len(tally.screens), "screen")),
            Content(f"{tally.escaped}/{tally.tarpits} escaped"),
            plain(counted(tally.crashes, "crash", "crashes"), "bold $text-error" if tally.crashes else ""),
        ]

    def _budget(self) -> str:
        actions, minutes = self._options.actions, self._options.minutes
        left = [] if actions is None else [f"{max(actions - self.tally.actions, 0):,}"]
        if minutes is not None:
            unheard = time.monotonic() - self._heard_at if self._state is State.RUNNING else 0
            left.append(clock_time(minutes * 60 - self.tally.seconds - unheard))
        return f"{' or '.join(left)} left" if left else counted(self.tally.actions, "action")

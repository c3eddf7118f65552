"""One line on how the run stands."""

import time

from textual.content import Content
from textual.widget import Widget

from aurora_tui.events import ActionSent, Entry
from aurora_tui.report.history import Timeline
from aurora_tui.runs.options import RunOptions
from aurora_tui.text import clock_time, counted
from aurora_tui.tui.steering import State, Steering
from aurora_tui.tui.text import plain, spread

GAP = Content.styled(" · ", "dim")
BUSY = "$secondary"
COLOURS = {
    State.RUNNING: "$success",
    State.PAUSED: "$warning",
    State.WAITING: "$error",
    State.FINISHED: "$accent",
    State.FAILED: "$error",
}


class StatusLine(Widget):
    """The line that shows the run's state, what runs where, and its counts."""

    def __init__(self, steering: Steering, timeline: Timeline, options: RunOptions) -> None:
        super().__init__()
        self._steering, self._timeline, self._options = steering, timeline, options
        self._heard_at = time.monotonic()
        self._is_replaying = False

    def on_mount(self) -> None:
        if self._options.minutes is not None:
            self.set_interval(1, self.refresh)

    def hear(self, entry: Entry) -> None:
        """Take note of an event of the run."""
        if isinstance(entry.event, ActionSent):
            self._is_replaying = entry.event.by == "replay"
        self.update()

    def update(self) -> None:
        """Draw the line again."""
        self._heard_at = time.monotonic()
        self.refresh()

    def render(self) -> Content:
        state = self._steering.state
        if state is State.NO_RUN:
            return Content.assemble(_badge(state.value), " Press ^o to choose a phone and an app.")
        if job_title := self._steering.job_title:
            return Content.assemble(_badge("WORKING"), f" {job_title}…")
        if state is State.RUNNING and self._is_replaying:
            return Content.assemble(
                _badge("REPLAYING"), " Confirming and shortening a bug. The budget waits."
            )
        badge = _badge(state.value, COLOURS.get(state, BUSY))
        counts = GAP.join(self._counts())
        lefts = [Content.assemble(badge, " ", name) for name in self._names()]
        room = self.size.width - counts.cell_length - len("    ")
        return spread(
            next((left for left in lefts if left.cell_length <= room), lefts[-1]), counts, self.size.width - 1
        )

    def _names(self) -> list[Content]:
        """The ways to say what runs where, longest first.

        The phone is dropped first, since its pane names it.
        """
        started = self._timeline.stats.started
        if started is None:
            return [Content.styled("Connecting…", "dim")]
        phone, app, explorer = plain(started.serial), plain(started.app, "bold"), plain(started.explorer)
        short_app = plain(started.app.rpartition(".")[2], "bold")
        bell = [plain("attended", "$text-warning")] if self._steering.controls.attended else []
        choices = [phone, app, explorer], [app, explorer], [short_app, explorer], [short_app]
        return [GAP.join([*bell, *parts]) for parts in choices]

    def _counts(self) -> list[Content]:
        stats = self._timeline.stats
        return [
            Content(self._budget()),
            Content(counted(len(stats.screens), "screen")),
            Content(f"{stats.escaped}/{stats.tarpits} escaped"),
            plain(counted(len(stats.bugs), "bug"), "bold $text-error" if stats.bugs else ""),
        ]

    def _budget(self) -> str:
        actions, minutes, stats = self._options.actions, self._options.minutes, self._timeline.stats
        left = [] if actions is None else [f"{max(actions - stats.actions, 0):,}"]
        if minutes is not None:
            unheard = time.monotonic() - self._heard_at if self._steering.state is State.RUNNING else 0
            left.append(clock_time(minutes * 60 - stats.seconds - unheard))
        return f"{' or '.join(left)} left" if left else counted(stats.actions, "action")


def _badge(word: str, colour: str = BUSY) -> Content:
    return Content.styled(f" {word} ", f"bold auto 90% on {colour}")

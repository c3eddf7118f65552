"""One line on how the run stands."""

import time

from textual.content import Content
from textual.widget import Widget

from aurora_tui.events import UNKNOWN, Entry
from aurora_tui.report.history import Timeline
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.progress import EXPLORING, RunProgress, Stage
from aurora_tui.text import clock_time, counted, time_left
from aurora_tui.tui.steering import OVER, State, Steering
from aurora_tui.tui.text import plain, spread

GAP = Content.styled(" · ", "dim")
BUSY = "$secondary"
ROOMY = 100
PACED_AFTER = 10
"""How many actions tell the pace of a run."""
COLOURS = {
    State.RUNNING: "$success",
    State.PAUSED: "$warning",
    State.WAITING: "$error",
    State.FINISHED: "$accent",
    State.FAILED: "$error",
}


class StatusLine(Widget):
    """The line that shows the run's state, what runs where, and its counts."""

    def __init__(self, steering: Steering, timeline: Timeline, options: RunOptions, doing: str) -> None:
        """`doing` is the word for the run's purpose."""
        super().__init__()
        self.auto_links = False
        self._steering, self._timeline, self._options, self._doing = steering, timeline, options, doing
        self._heard_at = self._busy_since = time.monotonic()
        self._progress = RunProgress(options)
        self._stage = Stage(EXPLORING, 0, 0)
        self._busy_with = ""

    def on_mount(self) -> None:
        self.set_interval(1, self._tick)

    def hear(self, entry: Entry) -> None:
        """Take note of an event of the run."""
        self._progress.hear(entry, self._timeline.stats)
        self._stage = self._progress.stage(self._timeline.stats)
        self.update()

    def update(self) -> None:
        """Draw the line again."""
        self._heard_at = time.monotonic()
        is_replaying = self._steering.state is State.RUNNING and self._stage.label != EXPLORING
        busy_with = self._steering.job_title or (self._stage.label if is_replaying else "")
        if busy_with != self._busy_with:
            self._busy_with, self._busy_since = busy_with, self._heard_at
        self.refresh()

    def _tick(self) -> None:
        if self._busy_with or (self._options.minutes and self._steering.state is State.RUNNING):
            self.refresh()

    def render(self) -> Content:
        state, seconds = self._steering.state, time.monotonic() - self._busy_since
        if state is State.NO_RUN:
            return Content.assemble(_badge(state.value), " Press ^o to choose a phone and an app.")
        if self._steering.job_title:
            return Content.assemble(_badge("WORKING"), f" {self._busy_with}… ", (clock_time(seconds), "dim"))
        if self._busy_with:
            return Content.assemble(_badge("REPLAYING"), " ", self._replays(seconds))
        badge = _badge(state.value, COLOURS.get(state, BUSY))
        counts = GAP.join(self._counts())
        lefts = [Content.assemble(badge, " ", name) for name in self._names()]
        room = self.size.width - counts.cell_length - len("    ")
        return spread(
            next((left for left in lefts if left.cell_length <= room), lefts[-1]), counts, self.size.width - 1
        )

    def _replays(self, seconds: float) -> str:
        """How far the replays have come, which take none of the budget."""
        label, done, total = self._stage
        if not total:
            return f"Taking the bug's steps from a fresh start… {clock_time(seconds)}"
        left = time_left(seconds, done, total - done)
        if not (left or self._timeline.stats.waiting_replays):
            left = f"at most {clock_time((total - done) * self._options.shrink_minutes * 60 - seconds)} left"
        return " · ".join(filter(None, (f"{label}: {done + 1} of {total}", left)))

    def _names(self) -> list[Content]:
        """The ways to say what runs where, longest first.

        The phone is dropped first, since its pane names it.
        """
        started = self._timeline.stats.started
        if started is None:
            return [
                Content.styled("Nothing was run" if self._steering.state in OVER else "Connecting…", "dim")
            ]
        phone, app, explorer = plain(started.serial), plain(started.app, "bold"), plain(started.explorer)
        short_app = plain(started.app.rpartition(".")[2], "bold")
        bell = [plain("attended", "$text-warning")] if self._steering.controls.attended else []
        build = [] if started.build.name == UNKNOWN else [plain(started.build.name)]
        doing = [] if self._steering.state in OVER else [Content(self._doing)]
        choices = (
            [phone, app, *build, *doing, explorer],
            [app, *build, *doing],
            [short_app, *build, *doing],
            [short_app, *doing],
            [short_app],
        )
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
        elif actions and stats.actions >= PACED_AFTER and not stats.ended:
            pace = time_left(stats.seconds, stats.actions, actions - stats.actions)
            return (
                f"{left[0]} to go, {pace}" if pace and self.size.width >= ROOMY else pace or f"{left[0]} left"
            )
        return f"{' or '.join(left)} left" if left else counted(stats.actions, "action")


def _badge(word: str, colour: str = BUSY) -> Content:
    return Content.styled(f" {word} ", f"bold auto 90% on {colour}")

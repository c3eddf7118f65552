"""Coverage over time, with a symbol under each tarpit."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby

from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widget import Widget

from aurora_tui.report.history import Timeline
from aurora_tui.text import clock_time, counted
from aurora_tui.tui.text import set_titles

EIGHTHS = " ▁▂▃▄▅▆▇█"
ESCAPED, TRAPPED = ("▲", "$text-success"), ("✗", "$text-error")
AXIS = ("─", "$foreground 25%")
TITLE_WIDTH = 30
LEGEND_WIDTH = 44


class CoveragePlot(Widget):
    """The plot of methods covered where the app reports them, and otherwise of screens."""

    @dataclass
    class Sought(Message):
        """The tester clicked on this time of the run."""

        seconds: float

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.border_title = "Coverage"
        self.auto_links = False
        self._timeline = Timeline()
        self._first_seen: list[float] = []
        self._cursor: float | None = None
        self._plotted: tuple[object, ...] = ()

    def show(self, timeline: Timeline, cursor: float | None = None) -> None:
        """Plot a timeline, with a cursor at the given second."""
        stats = timeline.stats
        reached = stats.methods or stats.screens
        # A run logs many events a second, and few of them change the plot.
        plotted = id(timeline), len(reached), len(timeline.tarpits), int(stats.seconds), cursor
        if plotted == self._plotted:
            return
        self._plotted = plotted
        if timeline is not self._timeline or len(reached) != len(self._first_seen):
            self._first_seen = sorted(reached.values())
        self._timeline, self._cursor = timeline, cursor
        self._set_titles()
        self.refresh()

    def on_resize(self) -> None:
        self._set_titles()

    def on_click(self, event: Click) -> None:
        if (at := event.get_content_offset(self)) is not None:
            self.post_message(self.Sought(self._timeline.stats.seconds * at.x / self.size.width))

    def render(self) -> Content:
        width, height = self.size.width, self.size.height - 1
        if not self._first_seen or height < 1:
            return Content.styled("Nothing is covered yet.", "dim")
        seconds = self._timeline.stats.seconds
        reached = (bisect_right(self._first_seen, seconds * (x + 1) / width + 1e-6) for x in range(width))
        levels = [-(-count * height * 8 // len(self._first_seen)) for count in reached]
        rows = (self._row(levels, floor) for floor in reversed(range(0, height * 8, 8)))
        return Content("\n").join([*rows, self._axis(width)])

    def _row(self, levels: list[int], floor: int) -> Content:
        bars = "".join(EIGHTHS[min(max(level - floor, 0), 8)] for level in levels)
        if self._cursor is None:
            return Content.styled(bars, "$primary 45%")
        x = self._column(self._cursor, len(levels))
        cursor = bars[x].strip() or "│", "$warning"
        return Content.assemble((bars[:x], "$primary 45%"), cursor, (bars[x + 1 :], "$primary 20%"))

    def _axis(self, width: int) -> Content:
        symbols = [AXIS] * width
        for time, outcome in self._timeline.tarpits:
            x = self._column(time, width)
            if symbols[x] != TRAPPED:
                symbols[x] = ESCAPED if outcome == "escaped" else TRAPPED
        return Content.assemble(*((sign * len(list(run)), style) for (sign, style), run in groupby(symbols)))

    def _column(self, time: float, width: int) -> int:
        return max(min(int(time * width / (self._timeline.stats.seconds or 1)), width - 1), 0)

    def _set_titles(self) -> None:
        stats = self._timeline.stats
        amount = counted(len(self._first_seen), "method" if stats.methods else "screen")
        if stats.methods and stats.coverage is not None:
            amount = f"{stats.coverage:.0%} of methods"
        title = f"Coverage · {amount}" if self.size.width >= TITLE_WIDTH else amount
        legend = Content.assemble(ESCAPED, " escaped  ", TRAPPED, " not escaped · ")
        roomy = self._timeline.tarpits and self.size.width >= LEGEND_WIDTH
        set_titles(self, title, Content.assemble(legend if roomy else "", clock_time(stats.seconds)))

"""Coverage over time, as coordinates whose number does not grow with the run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from aurora_tui.events import Outcome
from aurora_tui.report.comparison import MEASURES, FirstSeen, Share, compare
from aurora_tui.report.record import RunRecord

WIDTH, HEIGHT = 290, 170
TICKS = 5
MARKER_SPACING = 8
TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)
HOUR = 3600
LEAST_PLOTTED = {"screens": 1, "activities": 2, "methods": 1}
"""How much of each measure must be covered for a plot. Many apps have one activity, which says nothing."""


@dataclass(frozen=True)
class Curve:
    """One run's coverage over time, as an SVG path."""

    path: str
    share: Share
    tarpits: list[tuple[int, int, Outcome]]
    """The point on the curve where each tarpit ended, and its outcome."""


@dataclass(frozen=True)
class Plot:
    """The coverage of some runs by one measure, in the coordinates of its picture."""

    measure: str
    union: int
    total: int | None
    curves: list[Curve]
    """The curve of each run."""
    gaps: list[tuple[int, int]]
    """The left edge and the width of each time that a phone was out of reach."""
    times: list[tuple[int, int]]
    """The ticks of the time axis, each as a coordinate and its value; likewise `counts`."""
    counts: list[tuple[int, int]]


@dataclass(frozen=True)
class _Scale:
    seconds: float
    top: int

    def x(self, seconds: float) -> int:
        return round(min(seconds / self.seconds, 1) * WIDTH)

    def y(self, covered: int) -> int:
        return round(HEIGHT * (1 - covered / self.top))


def plots_of(records: Sequence[RunRecord]) -> list[Plot]:
    """The plots of those measures that have something to show."""
    plots = (_plot(records, measure) for measure in MEASURES)
    return [plot for plot in plots if plot.union >= LEAST_PLOTTED[plot.measure]]


def _plot(records: Sequence[RunRecord], measure: str) -> Plot:
    runs: list[FirstSeen] = [getattr(record.stats, measure) for record in records]
    seconds = max(1.0, *(record.stats.seconds for record in records))
    union, shares = compare(runs, seconds)
    total = max(record.stats.method_total or 0 for record in records) if measure == "methods" else 0
    highest = max(1, *map(len, runs))
    count_step = next(step for step in _round_numbers() if step * TICKS >= highest)
    time_step = next(step for step in _round_times() if step * TICKS >= seconds)
    scale = _Scale(seconds, ceil(highest / count_step) * count_step)
    gaps = {(scale.x(gap.start), max(scale.x(gap.seconds), 1)) for each in records for gap in each.gaps}
    return Plot(
        measure,
        union,
        total or None,
        [_curve(*parts, scale) for parts in zip(records, runs, shares, strict=True)],
        sorted(gaps),
        [(scale.x(time), time) for time in range(0, int(seconds) + 1, time_step)],
        [(scale.y(covered), covered) for covered in range(0, scale.top + 1, count_step)],
    )


def _curve(record: RunRecord, run: FirstSeen, share: Share, scale: _Scale) -> Curve:
    heights = {scale.x(time): scale.y(covered) for covered, time in enumerate(sorted(run.values()), 1)}
    path = f"M0 {HEIGHT}{''.join(f'H{x}V{y}' for x, y in heights.items())}H{scale.x(record.stats.seconds)}"
    # Escapes come first, so that they cannot hide a tarpit that held.
    ends = {
        (outcome != "escaped", scale.x(time) // MARKER_SPACING): (scale.x(time), outcome)
        for time, outcome in record.timeline.tarpits
    }
    markers = [
        (x, min((y for left, y in heights.items() if left <= x), default=HEIGHT), outcome)
        for _, (x, outcome) in sorted(ends.items())
    ]
    return Curve(path, share, markers)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _round_times() -> Iterator[int]:
    yield from TIME_STEPS
    yield from (hours * HOUR for hours in _round_numbers())

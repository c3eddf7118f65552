"""Compare runs by what they covered, how soon, and how their heuristics fared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from aurora_tui.runs.stats import RunStats

FirstSeen = Mapping[str, float]
"""When each screen, activity or method was first reached."""

MEASURES = ("screens", "activities", "methods")


@dataclass(frozen=True)
class Share:
    """One run's part in what several covered."""

    covered: int
    exclusive: int
    """How many items no other run reached."""
    area: float
    """The area under its curve of coverage over time. Covering the union from the first second gives 1."""


def compare(runs: Sequence[FirstSeen], seconds: float) -> tuple[int, list[Share]]:
    """The size of the union, and each run's share, over a common span of `seconds`."""
    reached_by = Counter(item for run in runs for item in run)
    whole = len(reached_by) * seconds
    return len(reached_by), [
        Share(
            covered=len(run),
            exclusive=sum(reached_by[item] == 1 for item in run),
            area=sum(max(seconds - time, 0) for time in run.values()) / whole if whole else 0,
        )
        for run in runs
    ]


def covered_by(run: FirstSeen, seconds: float) -> int:
    """How many items a run had reached after so many seconds."""
    return sum(time <= seconds for time in run.values())


@dataclass
class Escapes:
    """How the tarpits of one predicted motif ended."""

    tarpits: int = 0
    escaped: int = 0
    changed: int = 0
    """The number whose screen changed at all, escapes included."""
    worked: Counter[str] = field(default_factory=Counter)
    """The number of escapes, by the heuristic that made them."""


def escapes_by_motif(all_stats: Iterable[RunStats]) -> dict[str, Escapes]:
    """How the tarpits of some runs ended, by the motif that was predicted for them."""
    rows: defaultdict[str, Escapes] = defaultdict(Escapes)
    for stats in all_stats:
        for ending, count in stats.endings.items():
            row = rows[ending.predicted]
            row.tarpits += count
            if ending.outcome == "escaped":
                row.escaped += count
            if ending.outcome != "stuck":
                row.changed += count
            if ending.worked:
                row.worked[ending.worked] += count
    return dict(sorted(rows.items()))

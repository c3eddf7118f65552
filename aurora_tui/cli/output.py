"""Results on standard output; progress and notices on standard error."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

import click

from aurora_tui.text import printable, time_left

LOG_SECONDS = 60
"""The time between two lines on the same work, where no bar can be drawn."""


def print_json(data: object) -> None:
    """Print data as one line of JSON on standard output."""
    click.echo(json.dumps(data))


def print_notice(text: str) -> None:
    """Print a notice on standard error, without control characters."""
    click.echo(printable(text, keep="\n"), err=True)


def print_lines(lines: Iterable[str]) -> None:
    """Print lines on standard output, without control characters."""
    click.echo(printable("\n".join(lines), keep="\n"))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. They are never wrapped or cut, so that paths can be copied."""
    lines = [headings, *([printable("-" if cell is None else str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `report(label, done, total)`, which draws a bar for each label, or writes lines to a log."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        yield _ProgressLog().report
        return
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    bars = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}

    def report(label: str, done: int, total: int) -> None:
        if label not in tasks:
            tasks[label] = bars.add_task(label, total=total or None)
            bars.start()
        bars.update(tasks[label], completed=done, total=total or None)
        # Work that comes again, as replays do, gets a new bar and so a new estimate.
        if total and done >= total:
            bars.remove_task(tasks.pop(label))

    try:
        yield report
    finally:
        bars.stop()


class _ProgressLog:
    """The progress of slow work as lines: its name once, and then its share and time left now and then."""

    def __init__(self) -> None:
        self._began: dict[str, tuple[float, int]] = {}
        self._told: dict[str, float] = {}

    def report(self, label: str, done: int, total: int) -> None:
        now = monotonic()
        since, first = self._began.setdefault(label, (now, done))
        if label not in self._told:
            self._told[label] = now
            print_notice(f"{label}...")
        elif total and done >= total:
            del self._began[label]
        elif total and now - max(self._told[label], since) >= LOG_SECONDS:
            self._told[label] = now
            parts = f"{done / total:.0%}", time_left(now - since, done - first, total - done)
            print_notice(f"{label}: {', '.join(filter(None, parts))}")

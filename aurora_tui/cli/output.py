"""Results on standard output; progress and notices on standard error."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from aurora_tui.text import printable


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
    """Yield `report(label, done, total)`, which draws a bar for each label, or names it once in a log."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    bars = Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    )
    tasks: dict[str, TaskID] = {}

    def report(label: str, done: int, total: int) -> None:
        if label not in tasks:
            tasks[label] = bars.add_task(label)
            if console.is_terminal:
                bars.start()
            else:
                print_notice(f"{label}...")
        bars.update(tasks[label], completed=done, total=total or None, visible=done < total or not total)

    try:
        yield report
    finally:
        if console.is_terminal:
            bars.stop()

"""Print a classifier's figures and draw its confusion matrix."""

from collections.abc import Mapping

import click

from aurora_tui.cli.output import print_table
from aurora_tui.recognize.training.evaluation import Metrics

CELL = 3
LARGE_SHARE = 0.1
"""The share of a motif's screens from which a mistake is coloured red."""


def print_figures(name: str, metrics: Metrics, read: float) -> None:
    """Print a classifier's accuracy, calibration and confusion. `read` is the share read by OCR."""
    low, high = metrics.top1_interval
    print_table(
        (name, f"{metrics.screens} screens"),
        [
            ("top-1", f"{metrics.top1:.1%} (95% interval {low:.1%} to {high:.1%})"),
            ("top-1 or second label", f"{metrics.top1_or_second:.1%}"),
            ("top-3", f"{metrics.top3:.1%}"),
            ("macro-F1", f"{metrics.macro_f1:.3f}"),
            ("calibration error", f"{metrics.calibration_error:.1%}"),
            ("unsure", f"{metrics.unsure:.1%}"),
            ("read by OCR", f"{read:.1%}"),
        ],
    )
    click.echo()
    print_table(
        ("motif", "screens", "precision", "recall", "F1"),
        [
            (m, s.screens, f"{s.precision:.0%}", f"{s.recall:.0%}", f"{s.f1:.2f}")
            for m, s in metrics.motifs.items()
        ],
    )
    click.echo()
    print_table(
        ("mean score", "right", "screens"),
        [(f"{group.score:.0%}", f"{group.right:.0%}", group.screens) for group in metrics.calibration],
    )
    click.echo("\nLabels down, best guesses across:")
    _draw_confusion(metrics.confusion)


def _draw_confusion(confusion: Mapping[str, Mapping[str, int]]) -> None:
    """Print the confusion matrix. Columns are numbered, so that 21 motifs fit in 80 characters."""
    motifs = sorted({*confusion, *(guess for row in confusion.values() for guess in row)})
    names = ["".join(filter(str.isprintable, motif)) for motif in motifs]
    margin = max(map(len, names))
    cell = max(CELL, *(len(str(count)) + 1 for row in confusion.values() for count in row.values()))
    click.echo(" " * (margin + 3) + "".join(f"{n:>{cell}}" for n in range(1, len(motifs) + 1)))
    for number, (label, name) in enumerate(zip(motifs, names, strict=True), start=1):
        row = confusion.get(label, {})
        cells = (
            click.style(f"{row.get(guess, '.'):>{cell}}", fg=_colour(label, guess, row)) for guess in motifs
        )
        click.echo(f"{name:<{margin}}{number:>3}{''.join(cells)}")


def _colour(label: str, guess: str, row: Mapping[str, int]) -> str | None:
    if guess not in row:
        return "bright_black"
    if guess == label:
        return "green"
    return "red" if row[guess] >= LARGE_SHARE * sum(row.values()) else None

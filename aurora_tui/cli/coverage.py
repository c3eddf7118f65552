"""`coverage`: compare finished runs."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_notice, print_table

if TYPE_CHECKING:
    from aurora_tui.report.comparison import Escapes
    from aurora_tui.runs.stats import RunStats

CURVE_POINTS = 20
BARS = " ▁▂▃▄▅▆▇█"

EXAMPLES = """\b
Examples:
  aurora-tui coverage aurora/runs/RUN
  aurora-tui coverage aurora/runs/BEFORE aurora/runs/AFTER --json
"""


@click.command(epilog=EXAMPLES)
@click.argument("folders", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def coverage(folders: tuple[Path, ...], as_json: bool) -> None:
    """Compare runs by coverage over time and by escapes."""
    from aurora_tui.report.comparison import MEASURES, escapes_by_motif
    from aurora_tui.runs.stats import RunStats
    from aurora_tui.workspace.run_log import RunFolder

    all_stats = {str(folder): RunStats.of(RunFolder.at(folder).entries()) for folder in folders}
    # Not refused, since two builds of one app may have different packages.
    if len(apps := sorted({stats.started.app for stats in all_stats.values() if stats.started})) > 1:
        print_notice(f"These runs are of different apps, which are counted together: {', '.join(apps)}.")
    seconds = max(stats.seconds for stats in all_stats.values())
    measures = {measure: _measure(all_stats, measure, seconds) for measure in MEASURES}
    escapes = escapes_by_motif(all_stats.values())
    if as_json:
        rows = {motif: vars(row) for motif, row in escapes.items()}
        print_json({"seconds": seconds, **measures, "escapes": rows})
        return
    covered = {measure: result for measure, result in measures.items() if result["union"]}
    for measure, result in covered.items():
        _print_measure(measure, result)
    if not covered:
        click.echo("These runs covered nothing.")
    if escapes:
        _print_escapes(escapes)


def _measure(all_stats: dict[str, RunStats], measure: str, seconds: float) -> dict[str, Any]:
    from aurora_tui.report.comparison import compare, covered_by

    runs = [getattr(stats, measure) for stats in all_stats.values()]
    union, shares = compare(runs, seconds)
    moments = [seconds * point / CURVE_POINTS for point in range(1, CURVE_POINTS + 1)]
    return {
        "union": union,
        "runs": [
            {"run": name, **asdict(share), "curve": [covered_by(run, moment) for moment in moments]}
            for name, run, share in zip(all_stats, runs, shares, strict=True)
        ],
    }


def _print_measure(measure: str, result: dict[str, Any]) -> None:
    def drawn(curve: list[int]) -> str:
        return "".join(BARS[round(count / result["union"] * (len(BARS) - 1))] for count in curve)

    click.echo(f"{result['union']} {measure} in all")
    rows = [
        (r["run"], r["covered"], r["exclusive"], f"{r['area']:.2f}", drawn(r["curve"]))
        for r in result["runs"]
    ]
    print_table(("run", "covered", "exclusive", "area", "over time"), rows)
    click.echo()


def _print_escapes(escapes: dict[str, Escapes]) -> None:
    def cells(row: Escapes) -> tuple[object, ...]:
        rates = (f"{count / row.tarpits:.0%}" for count in (row.escaped, row.changed))
        return row.tarpits, *rates, *map(row.worked.get, heuristics)

    heuristics = sorted({heuristic for row in escapes.values() for heuristic in row.worked})
    click.echo("Tarpits by predicted motif, and the heuristic that got out")
    print_table(
        ("predicted", "tarpits", "escaped", "changed", *heuristics),
        [(motif, *cells(row)) for motif, row in escapes.items()],
    )

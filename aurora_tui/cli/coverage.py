"""`coverage`: compare finished runs."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_table
from aurora_tui.runs.comparison import MEASURES, compare, covered_by, escape_matrix
from aurora_tui.runs.tally import Tally

CURVE_POINTS = 20
BARS = " ▁▂▃▄▅▆▇█"


@click.command()
@click.argument("folders", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def coverage(folders: tuple[Path, ...], as_json: bool) -> None:
    """Compare runs by coverage over time and by escapes."""
    from aurora_tui.workspace.run_log import RunFolder

    tallies = {str(folder): Tally.of(RunFolder(folder).entries()) for folder in folders}
    seconds = max(tally.seconds for tally in tallies.values())
    measures = {measure: _measure(tallies, measure, seconds) for measure in MEASURES}
    escapes = {
        motif: {
            "tarpits": worked.total(),
            "escaped": worked.total() - worked[None],
            "worked": {heuristic: count for heuristic, count in worked.most_common() if heuristic},
        }
        for motif, worked in escape_matrix(tallies.values()).items()
    }
    if as_json:
        print_json({"seconds": seconds, **measures, "escapes": escapes})
        return
    for measure, result in measures.items():
        if result["union"]:
            _print_measure(measure, result)
    if escapes:
        _print_escapes(escapes)


def _measure(tallies: dict[str, Tally], measure: str, seconds: float) -> dict[str, Any]:
    runs = [getattr(tally, measure) for tally in tallies.values()]
    union, shares = compare(runs, seconds)
    moments = [seconds * point / CURVE_POINTS for point in range(1, CURVE_POINTS + 1)]
    return {
        "union": union,
        "runs": [
            {"run": name, **asdict(share), "curve": [covered_by(run, moment) for moment in moments]}
            for name, run, share in zip(tallies, runs, shares, strict=True)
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


def _print_escapes(escapes: dict[str, dict[str, Any]]) -> None:
    heuristics = sorted({heuristic for row in escapes.values() for heuristic in row["worked"]})
    click.echo("Tarpits by predicted motif, and the heuristic that got out")
    print_table(
        ("predicted", "tarpits", "escaped", *heuristics),
        [
            (
                motif,
                row["tarpits"],
                f"{row['escaped'] / row['tarpits']:.0%}",
                *map(row["worked"].get, heuristics),
            )
            for motif, row in escapes.items()
        ],
    )

"""What `run` and `check` print at the end, for one phone or several."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aurora_tui.errors import RunError
from aurora_tui.runs.tally import Tally

if TYPE_CHECKING:
    from aurora_tui.runs.recorder import Recorder


def run_data(results: Sequence["Recorder"]) -> dict[str, object]:
    tally = Tally.merged([result.tally for result in results])
    return {
        "actions": tally.actions,
        "screens": len(tally.screens),
        "activities": len(tally.activities),
        "tarpits": tally.tarpits,
        "escaped": tally.escaped,
        "changed": tally.changed,
        "crashes": tally.crashes,
        "run": str(results[0].folder.path),
        "runs": [str(result.folder.path) for result in results],
        "report": _merged_report(results),
        "coverage": None if tally.coverage is None else round(tally.coverage, 4),
        "seconds": round(tally.seconds, 3),
        "tested_seconds": round(tally.tested_seconds, 3),
        "seed": tally.started and tally.started.seed,
        "finished": all(map(_finished, results)),
    }


def run_lines(results: Sequence["Recorder"]) -> list[str]:
    tally = Tally.merged([result.tally for result in results])
    coverage = "" if tally.coverage is None else f", {tally.coverage:.0%} of methods"
    minutes = f"{tally.seconds / 60:.1f} minutes ({tally.tested_seconds / 60:.1f} in the app)"
    return [
        f"Actions  {tally.actions} in {minutes}, seed {tally.started and tally.started.seed}",
        f"Covered  {len(tally.screens)} screens, {len(tally.activities)} activities{coverage}",
        f"Tarpits  {tally.tarpits} met, {tally.escaped} escaped, {tally.changed} with any change of screen",
        f"Crashes  {tally.crashes}",
        *(f"Run      {result.folder.path}" for result in results),
        *([f"Report   {report}"] if (report := _merged_report(results)) else []),
    ]


def insist_on_finish(results: Sequence["Recorder"]) -> None:
    if ways := [f"--resume {result.folder.path}" for result in results if not _finished(result)]:
        raise RunError(f"The run was stopped early; go on with {', then with '.join(ways)}")


def _merged_report(results: Sequence["Recorder"]) -> str | None:
    """`launch` writes one for several phones."""
    if len(results) == 1:
        return None
    from aurora_tui.runs.report.page import report_in

    return str(report_in(results[0].folder))


def _finished(result: "Recorder") -> bool:
    return result.tally.ended is not None and result.tally.ended.reason in ("budget", "done")

"""What the desk, `run`, `check` and `generate` print at the end, for one phone or several."""

from collections.abc import Iterable, Iterator, Sequence

from aurora_tui.errors import RunError
from aurora_tui.runs.findings import Finding, findings_of
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.tally import Tally
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings


class Summary:
    def __init__(self, results: Sequence[Recorder]) -> None:
        self.tally = Tally.merged([result.tally for result in results])
        self.app = self.tally.started.app if self.tally.started else ""
        self._results = results

    def data(self) -> dict[str, object]:
        tally, results = self.tally, self._results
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
            "report": self._merged_report(),
            "coverage": None if tally.coverage is None else round(tally.coverage, 4),
            "seconds": round(tally.seconds, 3),
            "tested_seconds": round(tally.tested_seconds, 3),
            "seed": tally.started and tally.started.seed,
            "finished": all(map(_finished, results)),
        }

    def lines(self) -> list[str]:
        tally = self.tally
        coverage = "" if tally.coverage is None else f", {tally.coverage:.0%} of methods"
        minutes = f"{tally.seconds / 60:.1f} minutes ({tally.tested_seconds / 60:.1f} in the app)"
        activities = counted(len(tally.activities), "activity", "activities")
        return [
            f"Actions  {tally.actions} in {minutes}, seed {tally.started and tally.started.seed}",
            f"Covered  {counted(len(tally.screens), 'screen')}, {activities}{coverage}",
            f"Tarpits  {tally.tarpits} met, {tally.escaped} escaped, {tally.changed} with a change of screen",
            f"Crashes  {tally.crashes}",
            *(f"Run      {result.folder.path}" for result in self._results),
            *([f"Report   {report}"] if (report := self._merged_report()) else []),
        ]

    def findings(self, workspace: Workspace) -> list[Finding]:
        runs = ((result.folder, result.tally) for result in self._results)
        return findings_of(runs, Settings.load(workspace).of(self.app).muted)

    def insist_on_finish(self) -> None:
        if ways := [f"--resume {result.folder.path}" for result in self._results if not _finished(result)]:
            raise RunError(f"The run was stopped early; go on with {', then with '.join(ways)}")

    def _merged_report(self) -> str | None:
        """`launch` writes one for several phones."""
        if len(self._results) == 1:
            return None
        from aurora_tui.runs.report.page import report_in

        return str(report_in(self._results[0].folder))


def bug_lines(findings: Iterable[Finding]) -> Iterator[str]:
    """Each bug's title and folder."""
    for finding in findings:
        bug = finding.bug
        notes = [counted(bug.steps, "step"), bug.status, *(["muted"] if finding.muted else [])]
        yield from ("", f"{bug.title} ({', '.join(notes)})", f"  {finding.path}")


def _finished(result: Recorder) -> bool:
    return result.tally.ended is not None and result.tally.ended.reason in ("budget", "done")

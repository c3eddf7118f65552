"""What the checks of one or more runs come to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from aurora_tui.check.bug import name_of
from aurora_tui.check.folder import bug_folder
from aurora_tui.events import AppFailed, BugSaved
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder


@dataclass(frozen=True)
class Finding:
    """A saved bug as a summary lists it, with its folder and whether it is muted."""

    bug: BugSaved
    path: Path
    muted: bool


def findings_of(runs: Iterable[tuple[RunFolder, RunStats]], muted: Collection[str]) -> list[Finding]:
    """The bugs of some runs, failures first. One that several runs found is given once, at its best."""
    found = [
        Finding(bug, bug_folder(folder, bug.name), bug.name in muted)
        for folder, stats in runs
        for bug in stats.bugs.values()
    ]
    found.sort(key=lambda finding: (finding.bug.status != "confirmed", finding.bug.steps), reverse=True)
    best = {finding.bug.name: finding for finding in found}
    return sorted(best.values(), key=lambda finding: (finding.bug.kind == "violation", finding.bug.name))


def unchecked_required(stats: RunStats) -> list[str]:
    """The names of the required properties that neither passed nor were violated."""
    required = stats.properties.required if stats.properties else []
    decided = {name for name, counts in stats.verdicts.items() if counts["passed"] or counts["violated"]}
    return [name for name in required if name not in decided]


def failures_in(runs: Iterable[tuple[RunFolder, RunStats]]) -> dict[str, AppFailed]:
    """The crashes, ANRs and page errors of some runs, by the names that they have as bugs."""
    events = (entry.event for folder, stats in runs if stats.crashes for entry in folder.entries())
    return {name_of(event): event for event in events if isinstance(event, AppFailed)}

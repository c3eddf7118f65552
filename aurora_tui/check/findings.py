"""What the checks of one or more runs come to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from aurora_tui.check.baseline import Change, Changes
from aurora_tui.check.folder import bug_folder
from aurora_tui.events import BugSaved
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder


@dataclass(frozen=True)
class Finding:
    """A saved bug as a summary lists it, with its folder and whether it is muted."""

    bug: BugSaved
    path: Path
    muted: bool
    change: Change | None = None
    """Whether the baseline knows it, if there is a baseline."""

    @property
    def fails(self) -> bool:
        """Whether it gives a command the status 1."""
        return not self.muted and self.change != "known"


def findings_of(
    runs: Iterable[tuple[RunFolder, RunStats]], muted: Collection[str], changes: Changes | None = None
) -> list[Finding]:
    """The bugs of some runs, new ones and failures first. Each is given once, at its best."""
    found = [
        Finding(
            bug,
            bug_folder(folder, bug.name),
            any(name in muted for name in (bug.name, *bug.other_names)),
            changes.change_of(bug.name) if changes else None,
        )
        for folder, stats in runs
        for bug in stats.bugs.values()
    ]
    # A bug of 0.1.0 has no other names, and may be two faults in one, so it never stands for a newer bug.
    found.sort(key=lambda each: (not each.bug.other_names, each.bug.status != "confirmed", each.bug.steps))
    best: dict[str, Finding] = {}
    for finding in found:
        if not any(_is_same(finding.bug, each.bug) for each in best.values()):
            best[finding.bug.name] = finding
    return sorted(
        best.values(), key=lambda each: (each.change == "known", each.bug.kind == "violation", each.bug.name)
    )


def _is_same(one: BugSaved, other: BugSaved) -> bool:
    """Whether two bugs are one. Sharing an older name is not enough, since one could cover two faults."""
    return one.name in (other.name, *other.other_names) or other.name in one.other_names

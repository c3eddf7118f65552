"""Runs in a line or two."""

from dataclasses import dataclass
from pathlib import Path

from textual.content import Content

from aurora_tui.errors import InputError
from aurora_tui.events import RunStarted
from aurora_tui.runs.tally import Tally
from aurora_tui.text import counted
from aurora_tui.tui.narration import ENDINGS
from aurora_tui.tui.text import plain, spread
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

ROOMY = 80


@dataclass(frozen=True)
class Heading:
    folder: RunFolder
    started: RunStarted | None
    """None if the log is empty or broken."""

    def describe(self, width: int, *, live: bool) -> Content:
        started = self.started
        if started is None:
            return plain(self.folder.path.name, "dim")
        when = plain(started.started[: len("2025-01-06T09:00")].replace("T", " "), "dim")
        how = f"{started.serial} · {started.explorer} · " if width >= ROOMY else ""
        now = Content.styled("now · " if live else "", "$text-success")
        left = Content.assemble(when, "  ", plain(started.app))
        return spread(left, now + plain(f"{how}seed {started.seed}", "dim"), width)

    def write_report(self) -> Path:
        """Blocks."""
        from aurora_tui.runs.report.page import write_report

        return write_report([self.folder])


def read_headings(workspace: Workspace) -> list[Heading]:
    """Newest first. Blocks, but reads only the start of each log."""
    return [Heading(folder, _start_of(folder)) for folder in reversed(RunFolder.all_in(workspace))]


def summarise(tally: Tally, *, live: bool) -> dict[str, Content]:
    reached = [
        counted(tally.actions, "action"),
        counted(len(tally.screens), "screen"),
        counted(len(tally.activities), "activity", "activities"),
    ]
    found = [
        f"{tally.escaped}/{counted(tally.tarpits, 'tarpit')} escaped",
        counted(tally.checks, "check"),
        counted(len(tally.bugs), "bug"),
    ]
    unended = "Under way" if live else "Not ended: it was cut short, or runs elsewhere"
    ending = f"{ENDINGS[tally.ended.reason]}. {tally.ended.detail}" if tally.ended else unended
    return {"Did": Content(" · ".join(reached)), "Met": Content(" · ".join(found)), "End": plain(ending)}


def _start_of(folder: RunFolder) -> RunStarted | None:
    try:
        first = next(folder.entries(), None)
    except InputError:
        return None
    return first.event if first and isinstance(first.event, RunStarted) else None

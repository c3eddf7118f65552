"""Runs in a line or two."""

from pathlib import Path

from textual.content import Content

from aurora_tui.check.baseline import Changes, PastRun
from aurora_tui.events import UNKNOWN
from aurora_tui.report.history import History
from aurora_tui.report.outline import RunOutline
from aurora_tui.runs.stats import RunStats
from aurora_tui.text import counted
from aurora_tui.tui.narration import ENDINGS
from aurora_tui.tui.text import minute_of, plain, spread
from aurora_tui.workspace.run_log import RunFolder

ROOMY = 100


def row_of(run: RunOutline, width: int, *, live: bool) -> Content:
    """A run's row: when it started, its app, build and seed, and more if there is room."""
    started = run.started
    if started is None:
        return plain(run.folder.path.name, "dim")
    build = "" if started.build.name == UNKNOWN else started.build.name
    how = f"{started.serial} · {started.explorer} · " if width >= ROOMY else ""
    now = Content.styled("now · " if live else "", "$text-success")
    left = Content("  ").join(
        [plain(minute_of(started.started), "dim"), plain(started.app), plain(build, "$text-secondary")]
    )
    return spread(left, now + plain("replay" if run.is_replay else f"{how}seed {started.seed}", "dim"), width)


def write_report_of(folder: RunFolder) -> Path:
    """Write a run's report, and return its path. Blocks."""
    from aurora_tui.report.page import write_report

    return write_report([folder])


def changes_in(folder: RunFolder, stats: RunStats) -> str:
    """How many bugs are new, known and fixed in a run that had a baseline."""
    return Changes.since_baseline([PastRun(folder, stats)]).counts


def summarise(history: History, *, live: bool) -> dict[str, Content]:
    """What a run did, what it met, what it left undecided and how it ended, as facts to show. Blocks."""
    from aurora_tui.check.undecided import by_reason, undecided_in

    stats = history.timeline.stats
    reached = [
        counted(stats.actions, "action"),
        counted(len(stats.screens), "screen"),
        counted(len(stats.activities), "activity", "activities"),
    ]
    found = [
        f"{stats.escaped}/{counted(stats.tarpits, 'tarpit')} escaped",
        counted(stats.checks, "check"),
        changes_in(history.folder, stats) if stats.baseline else counted(len(stats.bugs), "bug"),
    ]
    unended = "Under way" if live else "Not ended: it was cut short, or runs elsewhere"
    ending = f"{ENDINGS[stats.ended.reason]}. {stats.ended.detail}" if stats.ended else unended
    undecided = (
        plain(f"No verdict on {', '.join(each.name for each in group)}, because {reason}.", "$text-warning")
        for reason, group in by_reason(undecided_in([(history.folder, stats)])).items()
    )
    return {
        "Build": plain(stats.build.app_words),
        "Phone": plain(stats.build.phone_words),
        "Did": Content(" · ".join(reached)),
        "Met": Content(" · ".join(found)),
        "End": Content(" ").join([plain(ending.strip()), *undecided]),
    }

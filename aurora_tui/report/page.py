"""Render the HTML report from its parts, and write the file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aurora_tui.check.baseline import Baseline, Changes
from aurora_tui.check.bug import STATUS_WORDS, start_in_words
from aurora_tui.check.findings import Finding, findings_of
from aurora_tui.errors import InputError
from aurora_tui.events import FAILURE_NAMES
from aurora_tui.report import plots, screen_map
from aurora_tui.report.bugs import reported_bugs
from aurora_tui.report.comparison import escapes_by_motif
from aurora_tui.report.gallery import Gallery
from aurora_tui.report.record import RunRecord
from aurora_tui.report.tables import group_tarpits, property_summaries
from aurora_tui.runs.stats import RunStats
from aurora_tui.text import clock_time, counted
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings

TEMPLATES = Path(__file__).parent / "templates"


def report_in(folder: RunFolder) -> Path:
    """The path of a run's own report."""
    return folder.path / "report.html"


def write_report(folders: Sequence[RunFolder], path: Path | None = None) -> Path:
    """Write one report of some runs and return its path, which by default is in the first run's folder."""
    return Report(folders).write(path)


class Report:
    """The report of some runs. Without a `baseline` it compares them with the one that they were given."""

    def __init__(self, folders: Sequence[RunFolder], baseline: Sequence[Path] = ()) -> None:
        distinct = {folder.path.resolve(): folder for folder in folders}
        self._records = [RunRecord.read(folder) for folder in distinct.values()]
        self._app = _common_app(self._records)
        self._muted = _muted(distinct, self._app)
        runs = [record.past for record in self._records]
        # Runs of several nights have several baselines, and may be one another's.
        is_one_check = all(run.stats.baseline == runs[0].stats.baseline for run in runs)
        kept = Baseline.kept_by(runs) if is_one_check else None
        earlier = Baseline.read(baseline, self._app) if baseline else kept
        self.changes = Changes(runs, earlier) if earlier else None

    @property
    def findings(self) -> list[Finding]:
        """The bugs that the runs saved."""
        return findings_of(((each.folder, each.stats) for each in self._records), self._muted, self.changes)

    def write(self, path: Path | None = None) -> Path:
        """Write the file and return its path, which by default is in the first run's folder."""
        path = path or report_in(self._records[0].folder)
        write_atomically(path, _page(self._records, self._app, self._muted, self.changes))
        return path


def _common_app(records: Sequence[RunRecord]) -> str:
    """The app that the runs are of. Raises `InputError` if they are of several."""
    app = ""
    for record in records:
        if started := record.stats.started:
            if app and started.app != app:
                cause = f"this is a run of {started.app}, and a report of {app} cannot include it"
                raise InputError.at(record.folder.path, cause)
            app = started.app
    return app


def _muted(folders: Collection[Path], app: str) -> set[str]:
    """The names of the muted bugs, by the settings of the workspaces that the runs lie in."""
    workspaces = {Workspace(folder.parent.parent) for folder in folders}
    return {name for workspace in workspaces for name in Settings.load(workspace).of(app).muted}


def _page(records: Sequence[RunRecord], app: str, muted: Collection[str], changes: Changes | None) -> str:
    gallery = Gallery()
    all_stats = [record.stats for record in records]
    script = (TEMPLATES / "copy.js").read_text(encoding="utf-8")
    return (
        _environment()
        .get_template("page.html")
        .render(
            app=app,
            runs=records,
            several=len(records) > 1,
            whole=RunStats.merged(all_stats),
            gallery=gallery,
            bugs=reported_bugs(records, muted, gallery, changes),
            changes=changes,
            tarpit_groups=group_tarpits(records),
            escapes=escapes_by_motif(all_stats),
            unmatched=sum((record.unmatched for record in records), Counter[str]()),
            plots=plots.plots_of(records),
            screen_map=screen_map.map_of(records),
            summaries=property_summaries(records),
            notices=sum((record.notices for record in records), Counter[str]()),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            release=version("aurora-tui"),
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "start_in_words": start_in_words,
        "STATUS": STATUS_WORDS,
        "KINDS": FAILURE_NAMES | {"violation": "Violation"},
        "PLOT": plots,
        "MAP": screen_map,
    }
    environment.filters |= {"counted": counted, "duration": _duration, "clock": clock_time, "date": _date}
    return environment


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def _date(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return stamp
    return f"{moment.day} {moment:%B %Y, %H:%M %Z}".strip()

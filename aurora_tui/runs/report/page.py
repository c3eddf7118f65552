"""Put the parts together and write the file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aurora_tui.errors import InputError
from aurora_tui.properties.bugs.writeup import STATUS_WORDS, start_in_words
from aurora_tui.runs.comparison import escapes_by_motif
from aurora_tui.runs.report import plots, screen_map
from aurora_tui.runs.report.account import Account
from aurora_tui.runs.report.cases import cases_of
from aurora_tui.runs.report.gallery import Gallery
from aurora_tui.runs.report.tarpits import pits_of
from aurora_tui.runs.report.verdicts import standings_of
from aurora_tui.runs.tally import Tally
from aurora_tui.text import clock_time, counted
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings

TEMPLATES = Path(__file__).parent / "templates"


def report_in(folder: RunFolder) -> Path:
    return folder.path / "report.html"


def write_report(folders: Sequence[RunFolder], path: Path | None = None) -> Path:
    """By default in the first run's folder."""
    distinct = {folder.path.resolve(): folder for folder in folders}
    accounts = [Account.read(folder) for folder in distinct.values()]
    app = _the_app(accounts)
    path = path or report_in(folders[0])
    write_atomically(path, _page(accounts, app, _muted(distinct, app)))
    return path


def _the_app(accounts: Sequence[Account]) -> str:
    app = ""
    for account in accounts:
        if started := account.tally.started:
            if app and started.app != app:
                cause = f"this is a run of {started.app}, and a report of {app} cannot include it"
                raise InputError.at(account.folder.path, cause)
            app = started.app
    return app


def _muted(folders: Collection[Path], app: str) -> set[str]:
    """By the settings of the workspaces that the runs lie in."""
    workspaces = {Workspace(folder.parent.parent) for folder in folders}
    return {name for workspace in workspaces for name in Settings.load(workspace).of(app).muted}


def _page(accounts: Sequence[Account], app: str, muted: Collection[str]) -> str:
    gallery = Gallery()
    tallies = [account.tally for account in accounts]
    script = (TEMPLATES / "copy.js").read_text(encoding="utf-8")
    return (
        _environment()
        .get_template("page.html")
        .render(
            app=app,
            runs=accounts,
            several=len(accounts) > 1,
            whole=Tally.merged(tallies),
            gallery=gallery,
            cases=cases_of(accounts, muted, gallery),
            pits=pits_of(accounts),
            escapes=escapes_by_motif(tallies),
            unmatched=sum((account.unmatched for account in accounts), Counter[str]()),
            plots=plots.plots_of(accounts),
            screen_map=screen_map.map_of(accounts),
            standings=standings_of(accounts),
            notices=sum((account.notices for account in accounts), Counter[str]()),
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

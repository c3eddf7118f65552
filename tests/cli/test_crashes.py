"""Every command saves, confirms and shrinks the app's failures, and ends with status 1."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from aurora_tui.check.folder import load_bug, rule
from aurora_tui.cli import desk
from aurora_tui.cli.root import aurora
from aurora_tui.events import BugSaved
from aurora_tui.report.bugs import reported_bugs
from aurora_tui.report.gallery import Gallery
from aurora_tui.report.record import RunRecord
from aurora_tui.runs.run import RunResult
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

PACKAGE = "org.test.kiosk"
KIOSK = """
import json
from aurora_tui.virtual.kit import ui

class Home(ui.Page):
    def on_create(self):
        {start}

    def view(self):
        buttons = [ui.button("Serve", self.sell, id="sell"), ui.button("Rest", lambda: None, id="rest")]
        return ui.scaffold(ui.top_bar("Kiosk"), ui.Column(buttons))

    def sell(self):
        {sell}

APP = ui.App("kiosk", "org.test.kiosk", [Home])
"""


def kiosk(folder, start="pass", sell="pass"):
    (path := folder / "kiosk.py").write_text(KIOSK.format(start=start, sell=sell))
    return path


def invoke(command, app, *flags):
    common = ["--demo", app, "--workspace", app.parent / "aurora", "--classifier", "light"]
    return CliRunner().invoke(aurora, [command, *map(str, [*common, *flags])], catch_exceptions=False)


def explored(command, app, *flags, actions=8):
    result = invoke(command, app, "--actions", actions, "--seed", 1, "--navigator", "off", "--json", *flags)
    return result, json.loads(result.stdout)


def mute(app, name):
    (app.parent / "aurora" / "aurora.toml").write_text(f'[apps."{PACKAGE}"]\nmuted = ["{name}"]\n')


@pytest.mark.parametrize("command", ["run", "generate"])
def test_a_crash_is_saved_confirmed_and_shrunk(tmp_path, command):
    result, data = explored(command, kiosk(tmp_path, sell='json.loads("{")'), "--shrink-minutes", 1)
    (bug,) = data["bugs"]
    assert (result.exit_code, bug["status"]) == (1, "confirmed")
    assert "shorten it, for at most a minute." in result.stderr
    assert "Exception in Home.sell: Expecting" in bug["title"]
    assert [step.words for step in load_bug(Path(bug["path"])).steps] == ['Tap "Serve"']


@pytest.mark.parametrize("command", ["run", "check", "generate"])
def test_a_crash_at_launch_is_a_bug_with_no_steps(tmp_path, command):
    result, data = explored(command, kiosk(tmp_path, start="1 / 0"), actions=40)
    assert result.exit_code == 1
    assert [(bug["status"], bug["steps"]) for bug in data["bugs"]] == [("confirmed", 0)]
    assert "fails each time that it is started" in result.stderr


def test_a_crash_at_launch_that_is_muted_is_no_green_run_and_is_gone_once_mended(tmp_path):
    app = kiosk(tmp_path, start="1 / 0")
    (bug,) = explored("run", app, actions=40)[1]["bugs"]
    mute(app, bug["name"])
    assert explored("run", app, actions=40)[0].exit_code == 3
    assert invoke("replay", app, bug["path"]).exit_code == 1
    assert invoke("replay", kiosk(tmp_path, start="self.system.finish()"), bug["path"]).exit_code == 3
    assert invoke("replay", kiosk(tmp_path), bug["path"]).exit_code == 0


def test_an_app_whose_data_makes_it_crash_at_launch_is_cleared_and_the_run_goes_on(tmp_path):
    app = kiosk(tmp_path, start='1 / self.data.get("stock", 1)', sell='self.data["stock"] = 0; [][0]')
    result, data = explored("run", app, "--shrink-minutes", 0, actions=20)
    assert (result.exit_code, data["finished"], len(data["bugs"])) == (1, True, 2)


def test_a_dart_error_that_leaves_the_app_running_is_a_bug(tmp_path):
    error = "[ERROR:flutter/runtime/dart_vm_initializer.cc(41)] Unhandled Exception: Bad state: sold out"
    sell = f'self.system._manager.log.write(self.system.process.pid, "E", "flutter", "{error}")'
    result, data = explored("run", kiosk(tmp_path, sell=sell))
    assert result.exit_code == 1
    assert [(bug["title"], bug["status"], bug["steps"]) for bug in data["bugs"]] == [
        ("The app has an error: Bad state: sold out", "confirmed", 1)
    ]


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    app = kiosk(tmp_path_factory.mktemp("found"), sell="1 / 0")
    return app, explored("run", app)[1]


def rewritten(bug, folder, **changes):
    """A copy of a bug's folder with other values in its file."""
    path = shutil.copytree(bug["path"], folder) / "bug.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return folder


FIRST_RELEASE_NAME = "crash-ArithmeticException-20fddc"


def test_the_name_that_the_first_release_gave_a_crash_still_mutes_and_replays_it(found, tmp_path):
    app = kiosk(tmp_path, sell="1 / 0")
    stored = rewritten(found[1]["bugs"][0], tmp_path / "kept", name=FIRST_RELEASE_NAME, other_names=[])
    replayed = invoke("replay", app, stored)
    assert (replayed.exit_code, replayed.stderr.count("Replaying the bug's steps...")) == (1, 1)
    mute(app, FIRST_RELEASE_NAME)
    result, data = explored("run", app, "--shrink-minutes", 0)
    assert (result.exit_code, [bug["muted"] for bug in data["bugs"]]) == (0, [True])


def test_a_crash_that_the_first_release_stored_is_reported_once_and_keeps_its_ruling(found, tmp_path):
    (bug,) = found[1]["bugs"]
    old = RunFolder(shutil.copytree(found[1]["run"], tmp_path / "old", ignore=shutil.ignore_patterns("bugs")))
    old.log.write_text(
        old.log.read_text()
        .replace(f'["{FIRST_RELEASE_NAME}"]', "[]")
        .replace(bug["name"], FIRST_RELEASE_NAME)
    )
    rule(rewritten(bug, old.path / "bugs" / FIRST_RELEASE_NAME, name=FIRST_RELEASE_NAME), "false alarm")
    records = [RunRecord.read(old), RunRecord.read(RunFolder(Path(found[1]["run"])))]
    (alone,), (both,) = (reported_bugs(some, (), Gallery(), None) for some in (records[:1], records))
    assert (alone.name, alone.set_aside) == (FIRST_RELEASE_NAME, "False alarm")
    assert (both.name, list(both.seen)) == (bug["name"], [1, 2])


def test_a_resumed_run_saves_a_crash_that_it_had_only_logged(found, tmp_path):
    run = RunFolder(shutil.copytree(found[1]["run"], tmp_path / "run", ignore=shutil.ignore_patterns("bugs")))
    lines = run.log.read_text().splitlines(keepends=True)
    run.log.write_text("".join(line for line in lines if BugSaved.__name__ not in line))
    result = invoke("run", kiosk(tmp_path, sell="1 / 0"), "--resume", run.path, "--json")
    assert (result.exit_code, len(json.loads(result.stdout)["bugs"])) == (1, 1)


@pytest.mark.parametrize(
    "unseen",
    [{"lacks_steps": True}, {"lead_up": [{"action": {"action": "menu"}, "by": "explorer", "size": [9, 9]}]}],
)
def test_a_bug_whose_steps_were_not_all_seen_is_never_called_gone(found, tmp_path, unseen):
    result = invoke("replay", kiosk(tmp_path), rewritten(found[1]["bugs"][0], tmp_path / "kept", **unseen))
    assert result.exit_code == 3
    assert "not all of the steps" in result.stderr


def test_the_desk_ends_with_1_after_a_bug(found, monkeypatch):
    app, data = found
    folder, workspace = RunFolder(Path(data["run"])), Workspace(app.parent / "aurora")
    session = SimpleNamespace(result=RunResult(folder, RunStats.of(folder.entries()), None), error=None)
    monkeypatch.setattr(desk.AuroraApp, "run", lambda app: app.desks.append(SimpleNamespace(session=session)))
    monkeypatch.setattr(desk, "is_busy", lambda: False)
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    with pytest.raises(SystemExit) as ending:
        desk.open_desk(
            desk.TargetChoice(), workspace, desk.RunOptions(), "light", "blocks", None, attended=False
        )
    assert ending.value.code == 1

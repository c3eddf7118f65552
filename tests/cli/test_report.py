import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import html

from aurora_tui.cli.root import aurora
from aurora_tui.clock import VirtualClock
from aurora_tui.launch import target
from aurora_tui.virtual.apps.accounts import PASSWORD
from aurora_tui.virtual.apps.loader import load_app
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.faults import Fault
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.server import AdbServer
from tests.cli.test_check import ADDING, LEDGER, SETTINGS, prepare
from tests.report.logs import Log, texts


def invoke(*words):
    return CliRunner().invoke(aurora, list(map(str, words)), catch_exceptions=False)


def test_the_report_goes_into_the_run_unless_a_file_is_named(workspace, tmp_path):
    run = Log(workspace).see("home").folder.path
    assert invoke("report", run).stdout == f"{run / 'report.html'}\n"
    named = tmp_path / "new" / "Sent.HTML"
    assert json.loads(invoke("report", run, "-o", named, "--json").stdout) == {"report": str(named)}
    assert named.read_bytes() == (run / "report.html").read_bytes()


def test_mistakes_are_told_and_nothing_is_lost(workspace):
    folder = Log(workspace).folder
    before = folder.log.read_bytes()
    for words, told in [
        ([workspace.runs], "this is not a run's folder"),
        ([folder.path, "-o", folder.log], "must end in .html"),
    ]:
        result = invoke("report", *words)
        assert (result.exit_code, told in result.stderr) == (2, True)
    assert folder.log.read_bytes() == before


@pytest.fixture
def phones(monkeypatch):
    """Two phones on one server. Each shares a virtual clock with its run, so that nothing sleeps."""
    phones = [Phone(Simulator([load_app(LEDGER)]), VirtualClock(), serial) for serial in "ab"]
    monkeypatch.setattr(target, "RealClock", iter(phone.clock for phone in phones).__next__)
    return phones


def on_both(phones, root, command, *flags):
    with AdbServer(phones) as server:
        target = f"--adb-server {server.host}:{server.port} --serial a --serial b --app org.test.ledger"
        return invoke(
            command, *target.split(), "--workspace", root, "--classifier", "light", "--seed", 1, *flags
        )


def test_two_phones_end_with_one_report_that_has_their_bug_once_and_no_password(phones, tmp_path):
    root = prepare(tmp_path / "aurora", f"{SETTINGS}clear_data = true", adding=ADDING.replace("+ 1", "+ 2"))
    result = on_both(phones, root, "check", "--actions", 10, "--json")
    summary = json.loads(result.stdout)
    assert (result.exit_code, len(set(summary["runs"])), summary["actions"]) == (1, 2, 20)
    report = Path(summary["report"]).read_text(encoding="utf-8")
    page = html.fromstring(report)
    assert texts(page, "//*[@id='bugs']//h3") == ["Add counts one more"]
    assert texts(page, "//*[@id='bugs']//span[@title]") == ["1", "2"]
    assert [each[:9] for each in texts(page, "//*[@id='runs']//small[1]")] == ["a, seed 1", "b, seed 2"]
    assert "type the password" in Path(summary["run"], "events.jsonl").read_text()
    assert PASSWORD not in report


@pytest.fixture
def _no_encoder(monkeypatch, tmp_path):
    """It takes most of a short run's time."""
    monkeypatch.setenv("AURORA_MODELS", str(tmp_path))
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path))


@pytest.mark.usefixtures("_no_encoder")
def test_the_summary_names_the_report(phones, workspace):
    result = on_both(phones, workspace.root, "run", "--actions", 2, "--navigator", "off")
    (report,) = workspace.runs.glob("*/report.html")
    assert f"Report   {report}\n" in result.stdout


@pytest.mark.usefixtures("_no_encoder")
def test_a_phone_that_fails_leaves_the_report_of_both(phones, workspace):
    phones[0].faults.inject(Fault.REFUSED_INPUT, seconds=10_000)
    result = on_both(phones, workspace.root, "run", "--actions", 4, "--navigator", "off")
    (report,) = workspace.runs.glob("*/report.html")
    assert (result.exit_code, str(report) in result.stderr) == (3, True)
    (warning,) = texts(html.fromstring(report.read_text(encoding="utf-8")), "//*[@class='warning']")
    assert warning.startswith("Run 1 failed. The phone refuses injected input")

"""Two builds of one app, night after night."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import html

from aurora_tui.check.folder import load_bug, rule
from aurora_tui.cli.root import aurora
from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.apps import Apps
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.errors import PhoneError
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from aurora_tui.workspace.paths import Workspace
from tests.apks import make_apk
from tests.cli.test_check import ADDING, LEDGER, check, invoke, prepare
from tests.report.logs import Log, texts

SAMPLE = Path(__file__).parents[1] / "end_to_end" / "sample"


def changes_in(data):
    return {bug["kind"]: bug["change"] for bug in data["bugs"]}


def report(*arguments):
    return CliRunner().invoke(aurora, ["report", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    _, data = check(prepare(tmp_path_factory.mktemp("first")), "spoiled,crash", actions=120)
    assert [bug["kind"] for bug in data["bugs"]] == ["crash", "violation"]
    return data


@pytest.fixture
def root(tmp_path):
    return prepare(tmp_path / "aurora")


@pytest.fixture
def baseline(first_night, tmp_path):
    return shutil.copytree(first_night["run"], tmp_path / "yesterday")


def test_a_run_and_its_bugs_record_the_build(root, monkeypatch):
    monkeypatch.setenv("GITHUB_SHA", "0123456789abcdef")
    _, data = check(root, "hang", "--shrink-minutes", 0, actions=40)
    build, folder = data["build"], Path(data["bugs"][0]["path"])
    assert (build["version_name"], build["version_code"]) == ("1.0-fix1.2.4.5", 1)
    assert (build["commit"], build["locale"]) == ("0123456789abcdef", "en-US")
    assert all((build["model"], build["android"], build["aurora"]))
    assert vars(load_bug(folder).build) == build
    assert "Build: 1.0-fix1.2.4.5 (1), commit 0123456789ab" in (folder / "README.md").read_text()


def test_the_phone_gives_the_hash_of_the_installed_apk(tmp_path):
    apk, clock = tmp_path / "app.apk", VirtualClock()
    apk.write_bytes(make_apk("org.test.other"))
    with serve(Simulator([]), clock) as served:
        device = AdbPhone(AdbServer(served.host, served.port), served.serial).connect(clock)
        build = device.build_of(device.adb.install(apk))
    assert build.apk_sha256 == hashlib.sha256(apk.read_bytes()).hexdigest()
    assert (build.version_name, build.name) == ("", build.apk_sha256[:7])


def test_one_bug_is_fixed_one_kept_and_one_added(first_night, root, baseline):
    result, data = check(root, "spoiled,hang", "--baseline", baseline, "--shrink-minutes", 0)
    assert result.exit_code == 1
    assert changes_in(data) == {"anr": "new", "violation": "known"}
    assert (data["fixed"], data["not_seen"]) == ([first_night["bugs"][0]["name"]], [])
    assert (data["violations"][0]["change"], data["violations"][0]["steps"]) == ("known", 4)
    shutil.rmtree(baseline)
    page = html.parse(report(data["run"]).stdout.strip())
    assert texts(page, "//header//h2") == ["1 new, 1 known, 1 fixed"]
    assert texts(page, "//ul[@class='changes']//span[contains(@class, 'tag')]") == ["New", "Fixed", "Known"]


def test_known_bugs_are_replayed_beyond_the_budget_and_fail_nothing(root, baseline):
    result, data = check(root, "spoiled,crash", "--baseline", baseline, actions=1)
    assert (result.exit_code, data["actions"]) == (0, 1)
    assert (changes_in(data), data["fixed"]) == ({"crash": "known", "violation": "known"}, [])
    assert "FATAL EXCEPTION" in Path(data["bugs"][0]["path"], "logcat.txt").read_text()


def test_a_fixed_bug_that_is_back_is_new(root, baseline):
    result, mended = check(root, "none", "--baseline", baseline, actions=1)
    assert (result.exit_code, len(mended["fixed"])) == (0, 2)
    result, data = check(root, "spoiled", "--baseline", mended["run"], "--shrink-minutes", 0, actions=120)
    assert (result.exit_code, changes_in(data)) == (1, {"violation": "new"})


def test_a_bug_that_was_not_reached_stays_known_without_its_first_run(root, baseline, tmp_path):
    locked_out = prepare(tmp_path / "locked", settings="")
    _, second = check(locked_out, "none", "--baseline", baseline, actions=1)
    assert (second["bugs"], second["fixed"], len(second["not_seen"])) == ([], [], 2)
    assert second["properties_lost"] == ["adding"]
    assert any("Tools" in page for page in second["pages_lost"])
    shutil.rmtree(baseline)
    result, third = check(root, "crash", "--baseline", second["run"], actions=1)
    assert (result.exit_code, changes_in(third), third["fixed"]) == (0, {"crash": "known"}, ["adding"])


def test_run_replays_violations_too_and_says_what_changed(root, baseline):
    result = invoke("run", root, "spoiled", "--actions", 5, "--baseline", baseline)
    assert result.exit_code == 0
    assert "Changes  0 new, 1 known, 1 fixed since run yesterday (build 1.0-fix3.4.5 (1))" in result.stdout
    assert "Add counts one more (known, 4 steps, confirmed)" in result.stdout


def test_a_false_alarm_is_dropped_once_its_property_has_changed(root, baseline):
    rule(baseline / "bugs" / "adding", "false alarm")
    _, data = check(root, "spoiled", "--baseline", baseline, actions=1)
    assert Path(data["violations"][0]["path"], "ruling.json").is_file()
    (root / "properties" / "adding.toml").write_text(ADDING.replace("== $before + 1", "> $before"))
    _, data = check(root, "spoiled", "--baseline", data["run"], actions=1)
    assert (data["bugs"], data["fixed"], data["not_seen"]) == ([], [], [])


def test_a_damaged_bug_stays_known(root, baseline):
    (baseline / "bugs" / "adding" / "bug.json").write_text("{")
    _, data = check(root, "crash", "--baseline", baseline, actions=1)
    ((name, reason),) = (each.values() for each in data["not_seen"])
    assert (name, "bug.json" in reason) == ("adding", True)


def test_a_report_compares_runs_that_had_no_baseline_and_calls_nothing_fixed(first_night, root, baseline):
    _, plain = check(root, "hang", "--shrink-minutes", 0, actions=40)
    assert "fixed" not in plain
    data = json.loads(report(plain["run"], "--baseline", baseline, "--json").stdout)
    assert (changes_in(data), data["fixed"], len(data["not_seen"])) == ({"anr": "new"}, [], 2)


def test_a_run_of_the_first_release_is_a_baseline_with_an_unknown_build(root, tmp_path):
    (old,) = shutil.copytree(SAMPLE / "runs", tmp_path / "runs").iterdir()
    assert "Build: unknown" in Path(report(old).stdout.strip()).read_text()
    result = invoke("run", root, "spoiled", "--actions", 1, "--baseline", old)
    assert (result.exit_code, "(known, 2 steps, confirmed)" in result.stdout) == (0, True)
    assert f"0 new, 1 known, 0 fixed since run {old.name} (build unknown)" in result.stdout


def test_a_baseline_must_be_a_run_of_the_app(root, tmp_path):
    result = invoke("check", root, "none", "--baseline", tmp_path)
    assert (result.exit_code, "not a run's folder" in result.stderr) == (2, True)
    other = Log(Workspace(tmp_path / "other")).folder.path
    result = invoke("check", root, "none", "--baseline", other)
    assert (result.exit_code, "no baseline for org.test.ledger" in result.stderr) == (2, True)


def test_another_crash_on_a_known_ones_steps_is_a_new_bug(root, baseline, tmp_path):
    badly_fixed = tmp_path / "ledger.py"
    badly_fixed.write_text(LEDGER.read_text().replace("raise KeyError", "raise ZeroDivisionError"))
    result, data = check(root, "crash", "--baseline", baseline, "--demo", badly_fixed, actions=1)
    assert (result.exit_code, changes_in(data), len(data["not_seen"])) == (1, {"crash": "new"}, 1)


def test_the_known_bugs_outlast_a_night_on_which_the_app_does_not_start(root, baseline, monkeypatch):
    def refuse(*_):
        raise PhoneError("The app did not start.")

    with monkeypatch.context() as patch:
        patch.setattr(Apps, "start", refuse)
        assert invoke("check", root, "none", "--baseline", baseline).exit_code == 3
    (failed,) = (root / "runs").iterdir()
    _, data = check(root, "spoiled,crash", "--baseline", failed, actions=1)
    assert changes_in(data) == {"crash": "known", "violation": "known"}

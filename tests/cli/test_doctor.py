import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora

LEDGER = Path(__file__).parents[1] / "ledger.py"


@pytest.fixture
def doctor(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("AURORA_MODELS", raising=False)
    command = ["doctor", "--workspace", workspace.root]
    return lambda *words: CliRunner().invoke(
        aurora, list(map(str, [*command, *words])), catch_exceptions=False
    )


def test_missing_models_are_a_warning_and_nothing_is_downloaded_or_written(doctor, tmp_path):
    result = doctor("--demo", LEDGER, "--json")
    answer = json.loads(result.stdout)
    (models,) = (each for each in answer["checks"] if each["check"] == "models")
    assert (result.exit_code, answer["ok"], models["status"]) == (0, True, "warning")
    assert "aurora-tui models export" in models["fix"]
    assert list(tmp_path.iterdir()) == []


def test_without_adb_the_rest_is_still_checked_and_the_status_is_3(doctor, monkeypatch):
    monkeypatch.setenv("AURORA_BROWSER", "no-such-browser")
    result = doctor()
    lines = [line.split()[:2] for line in result.stdout.splitlines() if not line.startswith(" ")]
    assert lines == [
        ["failed", "adb"],
        ["skipped", "browser"],
        ["warning", "models"],
        ["skipped", "graphics"],
    ]
    assert (result.exit_code, result.stdout.count("Fix: ")) == (3, 3)


def test_the_self_test_writes_a_result_without_the_serial(doctor):
    result = doctor("--self-test", "--demo", LEDGER, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["versions"]["Android"]) == (0, "14 (API 34)")
    written = Path(answer["path"]).read_text(encoding="utf-8")
    assert answer["calls"]
    assert all(f"    {each['call']} " in written for each in answer["calls"])
    assert "virtual-1" not in written


def test_a_self_test_without_a_phone_is_told_plainly(doctor):
    result = doctor("--self-test")
    assert (result.exit_code, result.stderr.startswith("Error: No adb server")) == (3, True)

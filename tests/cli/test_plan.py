import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.recognize.mockups import login, write


@pytest.fixture(autouse=True)
def saved_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(login(), Path("screens/a.png"))


def plan(*arguments, status=0):
    result = CliRunner().invoke(aurora, ["plan", "screens", "--classifier", "light", *arguments])
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize("arguments", [(), ("--motif", "Login"), ("--motif", "list")])
def test_a_log_in_is_filled_and_submitted_whatever_it_is_taken_for(arguments):
    output = plan("--json", *arguments).stdout
    steps = json.loads(output)["steps"]
    assert [(step["action"], step["column"]) for step in steps] == [
        ("type", "email"),
        ("type", "password"),
        ("tap", None),
    ]
    assert all(0 < fraction < 1 for step in steps for fraction in step["at"])
    assert DEFAULT_VALUES["password"] not in output


def test_the_workspaces_heuristics_apply_to_the_screens_own_app():
    Path("aurora").mkdir()
    override = f'apps."{login().package}".motifs.login.attempts = ["press back"]'
    Path("aurora/heuristics.toml").write_text(override, encoding="utf-8")
    assert plan("--motif", "login").stdout.split()[1:] == ["login", "back", "the", "step", "presses", "back"]


def test_bad_input_is_named_and_the_other_screens_are_still_planned():
    Path("screens/0.png").write_text("no picture", encoding="utf-8")
    result = plan("--motif", "login", "--json", status=2)
    assert "0.png" in result.stderr
    assert json.loads(result.stdout)["motif"] == "login"
    assert "no heuristic is called 'lgin'" in plan("--motif", "lgin", status=2).stderr


def test_a_label_cannot_drive_the_terminal():
    hierarchy = Path("screens/a.xml")
    hierarchy.write_bytes(hierarchy.read_bytes().replace(b'"Password"', '"Password\x9b31m"'.encode()))
    assert '"Password 31m"' in plan("--motif", "login").stdout

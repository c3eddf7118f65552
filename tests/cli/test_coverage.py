import json
from datetime import datetime

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.events import Entry, MethodsCovered, RunEnded, RunStarted, ScreenSeen, TarpitEnded
from aurora_tui.workspace.run_log import RunFolder


def coverage(*arguments):
    return CliRunner().invoke(aurora, ["coverage", *arguments])


@pytest.fixture
def write_run(workspace):
    def write(*events, app="com.shop"):
        folder = RunFolder.create(workspace, datetime(2025, 1, 1))
        started = RunStarted(app, "phone", 1, "builtin", "aurora", "2025-01-01")
        for time, event in [(0, started), *events, (100, RunEnded("budget"))]:
            folder.append(Entry(time, event))
        return str(folder.path)

    return write


def test_runs_are_compared_by_coverage_and_escapes(write_run):
    first = write_run(
        (0, MethodsCovered(["a", "b"], 9)),
        (1, ScreenSeen("1", "browser", "other/.Web", in_app=False)),
        (2, TarpitEnded("escaped", "login", "form")),
        (3, TarpitEnded("changed", "login", None)),
    )
    second = write_run(
        (50, MethodsCovered(["a"], 9)),
        (60, TarpitEnded("escaped", "login", "login")),
        (70, TarpitEnded("stuck", "login", None)),
    )
    result = json.loads(coverage(first, second, "--json").stdout)
    assert (result["methods"]["union"], result["screens"]["union"]) == (2, 0)
    assert [(run["exclusive"], run["area"]) for run in result["methods"]["runs"]] == [(1, 1), (0, 0.25)]
    assert result["escapes"] == {
        "login": {"tarpits": 4, "escaped": 2, "changed": 3, "worked": {"form": 1, "login": 1}}
    }
    text = coverage(first, second).stdout
    assert text.startswith("2 methods in all")
    assert text.splitlines()[-1].split() == ["login", "4", "50%", "75%", "1", "1"]


def test_runs_of_different_apps_are_compared_with_a_notice(write_run):
    assert coverage(write_run(), write_run()).stderr == ""
    result = coverage(write_run(), write_run(app="com.notes"))
    assert result.exit_code == 0
    assert "different apps, which are counted together: com.notes, com.shop" in result.stderr


def test_a_run_that_saw_nothing_says_so(write_run):
    assert coverage(write_run()).stdout == "These runs covered nothing.\n"


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    result = coverage(str(tmp_path))
    assert result.exit_code == 2
    assert "this is not a run's folder" in result.stderr

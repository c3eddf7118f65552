"""However a run's process ends, its workspace opens, and the run can be reported and resumed."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.run_log import RunFolder
from tests.end_to_end.opening import open_whole

LEDGER = Path(__file__).parents[1] / "ledger.py"
SETTINGS = """
[apps."org.test.ledger"]
login = ['type form password into editable', 'tap #enter']
"""
WRONG = """
title = "Add counts two more"
precondition.holds = ['#add']
interaction.steps = ['let before = number in #total', 'tap #add']
postcondition.holds = ['number in #total == $before + 2']
"""
ENDLESS = 1_000_000


@pytest.fixture
def words(workspace):
    workspace.properties.mkdir(parents=True)
    workspace.settings.write_text(SETTINGS)
    (workspace.properties / "adding.toml").write_text(WRONG)
    phone = ["--demo", LEDGER, "--bugs", "none", "--classifier", "light", "--navigator", "off", "--seed", 1]

    def words(command, actions, *flags):
        return [*map(str, [command, *phone, "--workspace", workspace.root, "--actions", actions, *flags])]

    return words


def invoke(words):
    return CliRunner().invoke(aurora, words, catch_exceptions=False)


def go_on(workspace, words, command):
    open_whole(workspace)
    (run,) = RunFolder.all_in(workspace)
    assert invoke(["report", str(run.path)]).exit_code == 0
    budget = RunStats.of(run.entries()).actions + 8
    summary = json.loads(invoke(words(command, budget, "--resume", run.path, "--json")).stdout)
    assert (summary["run"], summary["finished"]) == (str(run.path), True)
    assert budget - 8 < summary["actions"] <= budget
    return summary


@pytest.mark.parametrize(
    ("command", "sign"),
    [("run", "runs/*/screens/*"), ("check", "runs/*/bugs/*"), ("generate", "evidence/*/*.json")],
)
def test_a_run_that_is_killed_as_it_writes(workspace, words, command, sign):
    with subprocess.Popen([sys.executable, "-m", "aurora_tui", *words(command, ENDLESS)]) as process:
        try:
            while not any(workspace.root.glob(sign)):
                assert process.poll() is None
                time.sleep(0.005)
        finally:
            process.kill()
    summary = go_on(workspace, words, command)
    if command == "check":
        assert [bug["status"] for bug in summary["violations"]] == ["confirmed"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_run_that_runs_out_of_room(workspace, words, monkeypatch):
    import resource

    # Python would cut short the bytecode of a module that it first imports here.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        result = invoke(words("run", ENDLESS))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.exit_code == 3
    assert result.stderr.endswith("cannot be written (File too large).\n")
    go_on(workspace, words, "run")


def test_a_budget_that_is_spent_stays_so(workspace, words):
    run = json.loads(invoke(words("run", 2, "--json")).stdout)["run"]
    assert json.loads(invoke(words("run", 2, "--resume", run, "--json")).stdout)["actions"] == 2

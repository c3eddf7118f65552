"""Status 1 says that the app has bugs, so nothing else may end with it."""

import sys

import pytest
from click.testing import CliRunner

from aurora_tui.cli import main
from aurora_tui.cli.root import aurora
from aurora_tui.runs.models import Models
from aurora_tui.runs.run import Run


def raising(error):
    def fail(*_arguments):
        raise error

    return fail


@pytest.fixture
def command(workspace):
    return ["run", "--demo", "--workspace", str(workspace.root)]


def test_ctrl_c_before_the_run_begins(command, monkeypatch):
    monkeypatch.setattr(Models, "load", raising(KeyboardInterrupt))
    result = CliRunner().invoke(aurora, command)
    assert (result.exit_code, result.stderr.strip()) == (3, "Stopped.")


def test_an_exit_from_the_testers_code(command, monkeypatch):
    monkeypatch.setattr(Models, "load", lambda *_listeners: None)
    monkeypatch.setattr(Run, "execute", raising(SystemExit(0)))
    result = CliRunner().invoke(aurora, command)
    assert (result.exit_code, result.stderr) == (3, "Error: The run was ended by SystemExit(0).\n")


def test_a_fault_of_our_own(command, monkeypatch, capsys):
    monkeypatch.setattr(Models, "load", raising(ZeroDivisionError))
    monkeypatch.setattr("gc.set_threshold", lambda _objects: None)
    monkeypatch.setattr(sys, "argv", ["aurora-tui", *command])
    with pytest.raises(SystemExit) as ending:
        main()
    assert ending.value.code == 3
    assert "ZeroDivisionError" in capsys.readouterr().err

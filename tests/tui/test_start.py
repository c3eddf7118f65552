"""Starting each kind of run at the desk."""

from dataclasses import replace
from pathlib import Path

import pytest

from aurora_tui.check.folder import PROPERTY, bug_folder, load_bug, save_bug
from aurora_tui.cli.desk import desk_setup
from aurora_tui.clock import VirtualClock
from aurora_tui.events import BugReplayed, PropertiesLoaded, RunEnded, RunStarted
from aurora_tui.launch.target import TargetChoice
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from tests.nights import BUILDS, Nights
from tests.traces import APP
from tests.tui.harness import at_desk, logged
from tests.tui.test_review import SHELF

GATE = Path(__file__).with_name("gate.py")
SMALL = (80, 24)


@pytest.fixture
def on_demo(workspace, monkeypatch):
    """Make a desk on a demo app, whose runs do not wait in real time."""

    def desk(path, actions):
        choice = TargetChoice(demo=str(path), bugs="none")
        return AuroraApp(desk_setup(choice, workspace, RunOptions(actions=actions), "light"))

    monkeypatch.setattr("aurora_tui.tui.session.RealClock", VirtualClock)
    return desk


async def test_an_app_is_explored_with_the_budget_that_is_typed(workspace, serve_phones):
    server, _ = serve_phones(emulator_5554="device")
    choice = TargetChoice(adb_server=f"{server.host}:{server.port}")
    async with at_desk(AuroraApp(desk_setup(choice, workspace, RunOptions(), "light")), SMALL) as tester:
        await tester.sees(APP)
        await tester.press("ctrl+s")
        await tester.sees(f"Start a run of {APP}")
        await tester.press("left", "down", *"nan", "enter")
        await tester.sees("Minutes must be a number")
        await tester.press("ctrl+u", "5", "down", "2", "enter")
        await tester.sees("FINISHED")
    (started,) = logged(workspace, RunStarted)
    assert (started.minutes, started.actions, logged(workspace, PropertiesLoaded)) == (5, 2, [])


async def test_a_check_takes_the_last_run_as_its_baseline_and_a_bug_is_replayed(on_demo, workspace):
    workspace.properties.mkdir(parents=True)
    (workspace.properties / "open.toml").write_text('title = "No gate"\npostcondition.holds = "no #unlock"')
    async with at_desk(on_demo(GATE, 4), SMALL) as tester:
        await tester.sees("FINISHED", "1 bug")
        await tester.press("ctrl+s")
        await tester.answer(", build 1.0")
        await tester.sees("0 new, 1 known, 0 fixed")
        await tester.turn_to("Bugs", "known No gate")
        await tester.press("p")
        await tester.sees("Still there: No gate")
    assert [each.outcome for each in logged(workspace, BugReplayed)] == ["shown", "shown"]
    assert [each.reason for each in logged(workspace, RunEnded)] == ["budget", "budget", "done"]


async def test_a_goal_is_generated(on_demo, workspace):
    async with at_desk(on_demo(SHELF, 1), SMALL) as tester:
        await tester.sees("FINISHED")
        await tester.press("ctrl+s")
        await tester.sees("Start a run")
        await tester.press("right", "down", "down", *"60", "down", *"add a new book", "enter")
        await tester.sees("Proposed 1 property")
    assert [each.status for each in load_properties(workspace.properties)] == ["proposed"]


async def test_a_bug_s_python_is_not_run_without_trust(wary, browsing, workspace, tmp_path):
    run = Nights(workspace).run(BUILDS[0], ["coded"])
    folder = save_bug(replace(load_bug(bug_folder(run, "coded")), app="com.example.notes", virtual=True), run)
    (folder / PROPERTY).mkdir()
    (folder / PROPERTY / "rules.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    async with at_desk(browsing, SMALL) as tester:
        await tester.sees("Workspace")
        await tester.press("w")
        await tester.turn_to("Bugs", "coded", "p Replay")
        await tester.press("p")
        await tester.sees("Trust this code?", "property/rules.py")
        await tester.press("n")
        await tester.sees("Nothing was run")
    assert not (tmp_path / "ran").exists()


async def test_lifted_safety_rules_need_trust_on_a_phone(wary, workspace, serve_phones):
    server, _ = serve_phones(emulator_5554="device")
    workspace.create()
    workspace.heuristics.write_text('[safety]\nallow = ["buy"]\n')
    choice = TargetChoice(adb_server=f"{server.host}:{server.port}")
    async with at_desk(AuroraApp(desk_setup(choice, workspace, RunOptions(), "light")), SMALL) as tester:
        await tester.answer(APP)
        await tester.sees("lifts these safety rules: buy")
        await tester.press("n")
        await tester.sees("Demo phone")
    assert logged(workspace) == []

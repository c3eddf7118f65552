"""The desk with a real run behind it, on the virtual phone."""

import tomllib
from dataclasses import replace

import pytest

from aurora_tui.cli.desk import desk_setup
from aurora_tui.errors import AuroraError
from aurora_tui.events import ActionSent, MotifOverridden, Notice, RunEnded
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from aurora_tui.workspace.run_log import RunFolder
from tests.tui.harness import at_desk, logged
from tests.tui.scenes import LOGIN, STARTED, SURE, part, scene


async def test_the_demo_gets_from_splash_to_catalog_with_no_input(workspace):
    app = AuroraApp(desk_setup(TargetChoice(demo="shop"), workspace, RunOptions(seed=1), "light"))
    async with at_desk(app, (80, 24)) as tester:
        await tester.until(lambda: "CatalogActivity" in str(logged(workspace)), patience=180)
    assert logged(workspace, RunEnded) == [RunEnded("stopped")]


async def test_a_step_is_one_action(diary, workspace):
    async with at_desk(diary()) as tester:
        await tester.pause_run()
        before = len(logged(workspace, ActionSent))
        await tester.press("n")
        await tester.sees(f"{before + 1} actions")
    assert len(logged(workspace, ActionSent)) == before + 1


async def test_one_key_allows_paying(diary):
    async with at_desk(diary()) as tester:
        await tester.pause_run()
        await tester.press("$")
        await tester.sees("The tester allows paying")


async def test_an_override_runs_its_heuristic_and_can_be_taken_back(diary, workspace):
    async with at_desk(diary()) as tester:
        await tester.pause_run()
        await tester.press("o")
        await tester.answer("Override the motif", "map")
        await tester.sees("this screen is map", "map heuristic")
        await tester.press("u")
        await tester.sees("Took back map")
    assert [event.motif for event in logged(workspace, MotifOverridden)] == ["map"]


async def test_an_edited_heuristic_is_saved_only_when_valid_and_runs_at_once(diary, workspace):
    workspace.create()
    workspace.heuristics.write_text("# mine\n")
    async with at_desk(diary()) as tester:
        await tester.pause_run()
        await tester.press("E")
        await tester.answer("Edit the heuristic of", "map")
        await tester.sees("[motifs.map]", "✓ Valid")
        await tester.press("down", "down", "end", *'{do=["press entr"]},', "ctrl+s")
        await tester.sees("✗ line 5")
        assert workspace.heuristics.read_text() == "# mine\n"
        await tester.press(*["left"] * 5, "e", "ctrl+s")
        await tester.sees("Saved heuristics.toml")
        before = len(logged(workspace, ActionSent))
        await tester.press("o")
        await tester.answer("Override the motif", "map")
        await tester.sees("map heuristic")
        await tester.press("n")
        await tester.until(lambda: logged(workspace, ActionSent)[before:])
    assert "enter" in logged(workspace, ActionSent)[before].action.values()
    assert workspace.heuristics.read_text().startswith("# mine\n\n[motifs.map]")


async def test_a_heuristic_gets_its_taps_from_the_phones_screen(staged, workspace):
    workspace.create()
    workspace.heuristics.write_text('[motifs.login]\nattempts = [\n  { do = ["press back"] },\n]\n')
    async with at_desk(staged) as tester:
        tester.tell(STARTED)
        tester.show(LOGIN, SURE)
        await tester.sees("86%")
        await tester.press("E")
        await tester.answer("Edit the heuristic of")
        await tester.sees("✓ Valid")
        await tester.press("ctrl+l")
        await tester.answer("Controls on", "log")
        await tester.sees("'tap #log_in',")
        await tester.press("down", "end", *["left"] * len('"press back"] },'), "ctrl+l")
        await tester.answer("Controls on", "pass")
        await tester.sees("'tap #password', ")
        await tester.press("ctrl+s")
        await tester.sees("Saved heuristics.toml")
    attempts = tomllib.loads(workspace.heuristics.read_text())["motifs"]["login"]["attempts"]
    assert attempts == ["tap #log_in", {"do": ["tap #password", "press back"]}]


async def test_a_finished_run_starts_again_with_the_next_seed(diary, workspace):
    async with at_desk(diary(seed=4, actions=2)) as tester:
        await tester.sees("FINISHED")
        await tester.press("space")
        await tester.sees("seed 5")
    assert len(RunFolder.all_in(workspace)) == 2


async def test_a_run_that_cannot_start_closes_the_desk_with_the_reason(workspace, serve_phones):
    server, _ = serve_phones(emulator_5554="device")
    choice = TargetChoice(app="com.example.absent", adb_server=f"{server.host}:{server.port}")
    app = AuroraApp(desk_setup(choice, workspace, RunOptions(), "light"))
    async with at_desk(app) as tester:
        await tester.until(lambda: app.return_code is not None)
    assert isinstance(app.failure, AuroraError)
    assert "com.example.absent" in str(app.failure)


@pytest.mark.parametrize("words", ["[bold]a[/]", "[/]", "[@click=app.quit]a"])
async def test_an_apps_words_are_never_markup(staged, words):
    async with at_desk(staged, (160, 40)) as tester:
        tester.tell(replace(STARTED, serial=words), Notice(f"note {words}\x1b[2J"))
        tester.show(scene([part("Button", (0, 100, 360, 200), words)]), SURE)
        await tester.sees(f"note {words}", f"tap    {words}", f"─ {words}")
        assert "\x1b" not in tester.shown


async def test_joined_emoji_do_not_shift_their_line(staged):
    async with at_desk(staged) as tester:
        tester.tell(STARTED, Notice("a family: 👨\u200d👧"))
        await tester.sees("a family: 👨👧")


async def test_the_status_says_when_the_budget_waits_for_a_replay(staged):
    async with at_desk(staged) as tester:
        tester.tell(STARTED, ActionSent("replay", {"action": "back"}, ""))
        await tester.sees("REPLAYING")
        tester.tell(ActionSent("explorer", {"action": "back"}, ""))
        await tester.sees("RUNNING", "199 left")


async def test_the_status_says_how_long_the_budget_will_last(staged):
    async with at_desk(staged, (80, 24)) as tester:
        tester.tell(STARTED, *[ActionSent("explorer", {"action": "back"}, "")] * 20)
        await tester.sees("about 6:00 left")

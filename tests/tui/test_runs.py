from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.report.history import History
from tests.nights import write_week
from tests.tui.harness import at_desk
from tests.tui.scenes import write_run


async def test_a_step_shows_its_screen_ranking_and_reason(staged, workspace):
    write_run(workspace)
    async with at_desk(staged, (160, 50)) as tester:
        await tester.turn_to("Runs", "5 actions")
        await tester.press("enter", "t")
        await tester.sees("Terms of use", "The run did not rank")
        await tester.press("end", "left", "left")
        await tester.sees("Welcome back", "86%", "0:28 · navigator")
        await tester.press("escape")
        await tester.sees_no("Welcome back")


async def test_a_run_shows_its_build_its_phone_and_what_changed(staged, workspace):
    write_week(workspace)
    async with at_desk(staged) as tester:
        await tester.turn_to("Runs", "diary  1.1 (2)", "Build  1.2 (3)", "Pixel 8", "2 new, 1 known, 1 fixed")
        await tester.press("enter")
        await tester.sees("Baseline", "Gone  count-rises", "Still there  saved-entry")


async def test_a_run_is_reported(staged, workspace):
    run = write_run(workspace)
    async with at_desk(staged) as tester:
        await tester.turn_to("Runs", "r Report")
        await tester.press("r")
        await tester.sees("Wrote")
    assert "com.example.diary" in (run.path / "report.html").read_text(encoding="utf-8")


async def test_a_click_on_the_plot_goes_to_that_time(staged, workspace):
    write_run(workspace)
    async with at_desk(staged) as tester:
        await tester.turn_to("Runs", "5 actions")
        await tester.sees("─▲─")
        await tester.click("▲─")
        await tester.sees("At 0:10")


async def test_a_past_screen_is_overridden_and_labelled_without_a_phone(browsing, workspace):
    history = History.read(write_run(workspace))
    screen = history.screen_at(history.steps[-1])
    async with at_desk(browsing) as tester:
        await tester.sees("Workspace")
        await tester.press("w")
        await tester.sees("NO RUN", "5 actions")
        await tester.press("enter", "end", "o")
        await tester.answer("Override the motif", "map")
        await tester.sees("yours")
        assert Recognizer.open(workspace, "light").rank(screen).best.motif == "map"
        await tester.press("u")
        await tester.sees("Took back map")
        assert Recognizer.open(workspace, "light").rank(screen).best.motif != "map"
        await tester.press("s")
        await tester.answer("Label this screen", "form")
        await tester.sees("Saved to dataset/form")


async def test_the_run_under_way_is_stepped_back_through(diary):
    async with at_desk(diary(actions=2)) as tester:
        await tester.sees("FINISHED")
        await tester.press("h")
        await tester.sees("─ At 0:", "esc Runs")
        await tester.press("escape")
        await tester.sees("now · seed 0")


async def test_a_broken_log_and_a_missing_picture_are_told(staged, workspace):
    run = write_run(workspace, day=5)
    run.picture_of("b").unlink()
    write_run(workspace, day=6).log.write_text('{"format": 99}\n', encoding="utf-8")
    async with at_desk(staged, (200, 30)) as tester:
        await tester.turn_to("Runs", "upgrade")
        await tester.press("down")
        await tester.sees("5 actions")
        await tester.press("enter", "end")
        await tester.sees("No picture")

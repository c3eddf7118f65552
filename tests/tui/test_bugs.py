from aurora_tui.check.folder import BUG_FILE, bug_folder
from tests.nights import BUILDS, Nights
from tests.tui.harness import at_desk
from tests.tui.scenes import STARTED, write_bug, write_run


async def test_a_bug_appears_as_it_is_found_and_copies_as_markdown(staged, workspace):
    async with at_desk(staged) as tester:
        await tester.turn_to("Bugs", "No bugs so far")
        tester.tell(STARTED, write_bug(write_run(workspace), title="A [b]wrong count"))
        await tester.sees("A [b]wrong count", "Bugs 1", "1 bug", "The count is 4.")
        await tester.press("c")
        assert staged.clipboard.startswith("# A \\[b\\]wrong count\n")
        assert '1. Tap "Log in"' in staged.clipboard


async def test_each_step_has_its_picture_and_the_log_can_be_read(staged, workspace):
    write_bug(write_run(workspace))
    async with at_desk(staged, (160, 50)) as tester:
        await tester.turn_to("Bugs", "The result", "Terms of use")
        await tester.press("left")
        await tester.sees("─ Step 2", "Welcome back")
        await tester.press("l")
        await tester.sees("[count] was not saved")
        await tester.press("escape")
        await tester.turn_to("Live")
        await tester.sees_no("Step 2")


async def test_a_crash_keeps_its_ruling_and_note_when_it_is_found_again(staged, workspace):
    nights = Nights(workspace)
    nights.run(BUILDS[0], finds=["crash-save"])
    async with at_desk(staged, (80, 24)) as tester:
        await tester.turn_to("Bugs", "1 new")
        await tester.press("r", "n")
        await tester.answer("It stays with this bug", "[b]T-7")
        await tester.sees("real bug", "[b]T-7")
        nights.run(BUILDS[1], finds=["crash-save", "count-rises"])
        await tester.turn_to("Live")
        await tester.turn_to(
            "Bugs", "1 new · 1 known", "real bug", "[b]T-7", "build 1.0 (1)", "build 1.1 (2)"
        )
        await tester.press("/", *"t-7")
        await tester.sees("1/1")


async def test_a_bug_of_several_runs_is_listed_once_and_a_broken_one_is_named(staged, workspace):
    write_bug(write_run(workspace, day=5), title="As first found")
    latest = write_run(workspace, day=6)
    write_bug(latest, title="As last found")
    bug_folder(latest, "torn").mkdir()
    (bug_folder(latest, "torn") / BUG_FILE).write_text("{", encoding="utf-8")
    async with at_desk(staged) as tester:
        await tester.turn_to("Bugs", "As last found", "Left out 1 file")
        assert "As first found" not in tester.shown


async def test_only_the_list_that_has_the_keys_looks_so_after_a_change_of_tab(staged, workspace):
    write_bug(write_run(workspace))
    async with at_desk(staged) as tester:
        await tester.turn_to("Bugs", "The result")
        bugs, steps = (staged.screen.query_one(f"BugsPane #{name}") for name in ("bugs", "steps"))
        lit, unlit = bugs.styles.border, steps.styles.border
        await tester.press("tab", "tab")
        await tester.until(lambda: steps.styles.border == lit != bugs.styles.border)
        await tester.turn_to("Values", "Row 1")
        await tester.turn_to("Bugs", "The result")
        await tester.until(lambda: (bugs.styles.border, steps.styles.border) == (lit, unlit))

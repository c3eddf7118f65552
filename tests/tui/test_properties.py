import asyncio

from aurora_tui.events import PropertiesLoaded, PropertyChecked, RunEnded
from tests.tui.harness import at_desk
from tests.tui.scenes import CHECKS, STARTED, write_properties


async def test_verdicts_are_counted_as_they_come(staged, workspace):
    write_properties(workspace)
    async with at_desk(staged) as tester:
        tester.tell(STARTED, CHECKS[0])
        await tester.turn_to("Properties", "proposed", "1/3")
        await tester.press("down")
        await tester.sees("It has not applied yet")
        tester.tell(*CHECKS[1:])
        await tester.sees("12 ✓  0 ✗  1 ?", "Violated: the count is 3")


async def test_a_property_that_the_run_has_yet_to_read_is_not_called_unchecked(staged, workspace):
    write_properties(workspace)
    async with at_desk(staged) as tester:
        tester.tell(STARTED, PropertiesLoaded({}, []))
        await tester.turn_to("Properties", "1/3")
        await tester.press("down")
        await tester.sees("The run reads it as it goes on")
        tester.tell(RunEnded("budget"))
        await tester.press("down")
        await tester.sees("This run does not check it")


async def test_a_verdict_on_a_text_that_was_edited_meanwhile_says_so(staged, workspace, monkeypatch):
    edited = asyncio.Event()

    async def trial_of(subject, _jobs):
        await edited.wait()
        return True, f"Passed: {subject.title}"

    monkeypatch.setattr("aurora_tui.tui.panes.properties.editor.trial_of", trial_of)
    write_properties(workspace)
    async with at_desk(staged) as tester:
        tester.tell(STARTED)
        await tester.turn_to("Properties", "1/3")
        await tester.press("e")
        await tester.sees("✓ Valid")
        await tester.press("ctrl+t")
        await tester.sees("Trying it")
        await tester.press("enter")
        edited.set()
        await tester.sees("You have edited it since")


async def test_properties_are_found_by_filter_and_by_verdict(staged, workspace):
    write_properties(workspace)
    async with at_desk(staged) as tester:
        tester.tell(STARTED, PropertyChecked("saved-entry", "violated", "it is not listed"))
        await tester.turn_to("Properties", "1/3")
        await tester.press("/", *"accepted count")
        await tester.sees("1/1", "─ Adding an entry")
        await tester.press("escape")
        await tester.sees("2/3")
        await tester.press("x")
        await tester.sees("it is not listed")


async def test_a_broken_file_is_named_and_hides_no_other(staged, workspace):
    write_properties(workspace)
    (workspace.properties / "torn.toml").write_text('title = "a"\n[postcondition', encoding="utf-8")
    async with at_desk(staged) as tester:
        await tester.turn_to("Properties", "! torn.toml, line 2", "A saved entry is listed")

import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from aurora_tui.check.folder import ruling_of
from aurora_tui.cli.desk import desk_setup
from aurora_tui.events import ActionSent
from aurora_tui.launch.target import TargetChoice
from aurora_tui.properties.language.loading import load_properties, load_property
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from tests.tui.harness import at_desk, logged
from tests.tui.proposals import IMPRECISE, write_false_alarm, write_proposal, write_proposals

LARGE = (160, 50)
SHELF = Path(__file__).parents[1] / "refine" / "shelf.py"


async def test_a_proposal_shows_its_words_its_file_and_each_picture_of_its_evidence(staged, workspace):
    write_proposal(workspace)
    async with at_desk(staged, LARGE) as tester:
        await tester.turn_to(
            "Properties", "Accept them.", "'#accept',", "on a fresh run", "Evidence 1/2", "Terms of use"
        )
        await tester.press("right")
        await tester.sees("Evidence 2/2", "Welcome back")
        place = await tester.find("the result")
        await tester.until(lambda: staged.screen.get_style_at(*place).bold)


async def test_each_proposal_takes_one_key(staged, workspace):
    paths = [write_proposal(workspace, name) for name in ("first-one", "second-one")]
    async with at_desk(staged) as tester:
        await tester.turn_to("Properties", "1/2", "Evidence 1/2")
        await tester.press("a", "r")
        await tester.until(lambda: [load_property(path).status for path in paths] == ["accepted", "rejected"])
        await tester.sees("rejected")


async def test_proposals_come_by_page_and_strongest_first(staged, workspace):
    write_proposals(workspace)
    async with at_desk(staged, LARGE) as tester:
        await tester.turn_to("Properties", "1/5")
        lines = ["3 proposed on", "A wrong password", "The email is kept", "Log in leads on", "2 proposed on"]
        places = [tester.shown.index(line) for line in lines]
        assert places == sorted(places)
        await tester.click("Accepting is remembered")
        await tester.sees("4/5")
        await tester.press("/", *"terms held")
        await tester.sees("1/1", "1 proposed on")


async def test_several_proposals_are_decided_at_once_and_that_is_taken_back(staged, workspace):
    paths = write_proposals(workspace)
    originals = [path.read_text() for path in paths]

    def statuses():
        return "".join(load_property(path).status[0] for path in paths)

    async with at_desk(staged, (80, 24)) as tester:
        await tester.turn_to("Properties", "1/5")
        await tester.press("M", "m")
        await tester.sees("2 marked")
        await tester.press("r")
        await tester.sees("Rejected 2 properties", "4/5")
        assert statuses() == "prrpp"
        await tester.press("ctrl+a", "a")
        await tester.until(lambda: statuses() == "aaaaa")
        await tester.press("z")
        await tester.until(lambda: statuses() == "prrpp")
        await tester.press("z")
        await tester.until(lambda: [path.read_text() for path in paths] == originals)


async def test_the_editor_saves_only_what_is_valid(staged, workspace):
    path = write_proposal(workspace)
    original = path.read_text()
    async with at_desk(staged) as tester:
        await tester.turn_to("Properties", "Evidence 1/2")
        await tester.press("e")
        await tester.sees("✓ Valid")
        await tester.press("x", "ctrl+s")
        await tester.sees("line 1: 'xformat' is no key")
        await tester.press("escape")
        await tester.sees("Discard your changes?")
        await tester.press("n")
        await tester.sees_no("Discard your changes?")
        assert path.read_text() == original
        await tester.press("backspace", "#", "ctrl+s")
        await tester.sees_no("^s saves")
        assert path.read_text() == f"#{original}"


async def test_a_broken_file_can_be_edited_and_a_change_made_elsewhere_is_kept(staged, workspace):
    path = write_proposal(workspace)
    original = path.read_text()
    path.write_text(f"x{original}")
    async with at_desk(staged) as tester:
        await tester.turn_to("Properties", "This file cannot be read")
        await tester.press("e")
        await tester.sees("^s saves")
        path.write_text(f"# theirs\n{original}")
        await tester.press("delete", "ctrl+s")
        await tester.sees("changed elsewhere")
        assert path.read_text().startswith("# theirs")


@pytest.mark.parametrize(("new", "is_saved"), [("title = ", True), ("titel = ", False)])
async def test_an_outside_editor_s_text_is_saved_or_comes_back_to_be_mended(
    staged, workspace, tmp_path, monkeypatch, new, is_saved
):
    path, script = write_proposal(workspace), tmp_path / "edit.py"
    script.write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        f"file.write_text('# mine\\n' + file.read_text().replace('title = ', {new!r}))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
    monkeypatch.setattr(staged, "suspend", nullcontext)
    async with at_desk(staged, LARGE) as tester:
        await tester.turn_to("Properties", "Evidence 1/2")
        await tester.press("E")
        await tester.sees("# mine", *([] if is_saved else ["'titel' is no key"]))
        assert path.read_text().startswith("# mine") == is_saved


async def test_a_false_alarm_is_refined_and_the_change_taken_back(staged, workspace):
    path, folder = write_false_alarm(workspace)
    async with at_desk(staged, LARGE) as tester:
        await tester.turn_to("Bugs", "There is no #log_in")
        await tester.press("r")
        await tester.sees("real bug")
        await tester.press("f")
        await tester.sees("change 1 of 3", "+holds = ['#title', '#email']  # any page")
        assert (ruling_of(folder), path.read_text()) == ("false alarm", IMPRECISE)
        await tester.press("right", "enter")
        await tester.sees_no("enter applies")
        await tester.turn_to("Properties", "Only where #password is there.", "'#password'")
        await tester.press("u")
        await tester.sees_no("'#password'")
        assert path.read_text() == IMPRECISE


@pytest.fixture
def on_shelf(workspace):
    """A desk whose run is paused before the explorer's first move."""
    app = AuroraApp(desk_setup(TargetChoice(demo=str(SHELF), bugs="none"), workspace, RunOptions(), "light"))
    new_desk = app._new_desk

    def held(*details):
        desk = new_desk(*details)
        desk.session.controls.pause()
        return desk

    app._new_desk = held
    return app


def write_rule(workspace, name, steps, holds):
    workspace.properties.mkdir(parents=True, exist_ok=True)
    text = f"title = '{name}'\nstatus = 'proposed'\nprecondition.holds = '#new'\n"
    (workspace.properties / f"{name}.toml").write_text(
        f"{text}interaction.steps = {steps}\npostcondition.holds = {holds}"
    )


async def test_trying_a_proposal_gives_its_verdict_and_obeys_the_safety_list(on_shelf, workspace):
    write_rule(workspace, "a-refused", ["tap #give_back"], ["no #lent"])
    write_rule(workspace, "b-opens", ["tap #new"], ["#save"])
    workspace.heuristics.write_text('[meanings]\nbuy = ["return"]\n')
    async with at_desk(on_shelf, LARGE) as tester:
        await tester.sees("Emma")
        await tester.turn_to("Properties", "t Try", "a-refused.toml")
        await tester.press("t")
        await tester.sees("Inconclusive", "means", "PAUSED")
        await tester.press("down", "t")
        await tester.sees("Passed every time", "New book")
        await tester.press("t")
        await tester.sees("It does not apply here")
    assert [each.why for each in logged(workspace, ActionSent) if each.by == "tester"] == ['tap "Add book"']


async def test_a_new_property_is_written_with_the_phone_s_selectors_and_tried(on_shelf, workspace):
    async with at_desk(on_shelf, LARGE) as tester:
        await tester.sees("Emma")
        await tester.turn_to("Properties", "No properties")
        await tester.press("w")
        await tester.sees("New property", "needs a title")
        await tester.press(*"Add opens", *["down"] * 7, "end", "left", "ctrl+l")
        await tester.answer("Selectors of", "add book")
        await tester.sees("steps = ['tap #new', ]")
        await tester.press(*["down"] * 3, "end", "left", "ctrl+o")
        await tester.sees("You have the phone")
        assert load_properties(workspace.properties) == []
        await tester.click("Add book")
        await tester.sees("tap    Save")
        await tester.press("down", "end")
        await tester.sees("#save")
        await tester.press("b", "p")
        await tester.sees("holds = ['#save', ]", "✓ Valid")
        await tester.press("ctrl+t")
        await tester.sees("Passed: Add opens")
        await tester.press("ctrl+s")
        await tester.sees("add-opens.toml")
    (written,) = workspace.properties.glob("*.toml")
    assert list(map(str, load_property(written).interaction.lines)) == ["tap #new"]


async def test_a_demonstration_becomes_a_proposal(on_shelf, workspace):
    async with at_desk(on_shelf, LARGE) as tester:
        await tester.sees("Emma")
        await tester.turn_to("Properties", "d Demonstrate")
        await tester.press("d")
        await tester.sees("Demonstrating")
        await tester.click("Add book")
        await tester.click("Title")
        await tester.answer("Type on the phone", "kim")
        await tester.sees("kim", "Save")
        await tester.click("Save")
        await tester.sees("Emma", "kim")
        await tester.press("d")
        await tester.answer("What did you show?", "add")
        await tester.sees("Evidence 1/4")
    assert {each.status for each in load_properties(workspace.properties)} == {"proposed"}


async def test_plain_words_become_a_proposal(on_shelf, workspace):
    async with at_desk(on_shelf, LARGE) as tester:
        await tester.sees("Emma")
        await tester.turn_to("Properties", "n New")
        await tester.press("n")
        await tester.answer("plain words", "add a new book")
        await tester.sees("Evidence 1/")
    assert any(
        "tap #save" in map(str, each.interaction.lines) for each in load_properties(workspace.properties)
    )

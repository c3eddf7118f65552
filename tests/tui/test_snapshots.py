"""How the desk looks. After a wanted change, run these with --snapshot-update and look at the pictures."""

from datetime import datetime

import pytest
from textual.widgets import Input, TextArea

from aurora_tui.events import ActionSent, BugReplayed
from aurora_tui.report.outline import outlines_in
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from aurora_tui.tui.panes.progress import Progressed
from aurora_tui.tui.setup import Setup
from aurora_tui.workspace.run_log import RunFolder
from tests.nights import write_week
from tests.tui.harness import Tester, fixed_models
from tests.tui.proposals import write_false_alarm, write_proposal, write_proposals
from tests.tui.scenes import (
    CHECKS,
    LANDSCAPE,
    LOGIN,
    STORY,
    SURE,
    UNSURE,
    write_bug,
    write_properties,
    write_run,
)

SMALL, LARGE = (80, 24), (160, 50)
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "160x50"])


@pytest.fixture
def looks_right(snap_compare):
    def compare(app, size, play):
        async def run_before(pilot):
            tester = Tester(pilot)
            await play(tester)
            await tester.settle()
            await tester.until(lambda: tester.is_steady)
            for field in app.screen.query(Input):
                field.cursor_blink = False
            await pilot.wait_for_scheduled_animations()

        return snap_compare(app, terminal_size=size, run_before=run_before)

    return compare


async def reach_login(tester):
    tester.tell(*STORY)
    tester.show(LOGIN, SURE)
    await tester.sees("86%", "no link", "n Step")


@both_sizes
def test_live(looks_right, staged, size):
    assert looks_right(staged, size, reach_login)


@both_sizes
def test_landscape_silhouette_and_download(looks_right, staged, size):
    async def play(tester):
        await reach_login(tester)
        tester.show(LANDSCAPE, UNSURE)
        staged.post_message(Progressed("Downloading the image encoder", 2, 5))
        await tester.press("v", "space")
        await tester.sees("unsure", "40%", "Resume", "silhouette")

    assert looks_right(staged, size, play)


@both_sizes
def test_taking_over(looks_right, staged, size):
    async def play(tester):
        await reach_login(tester)
        await tester.press("space", *["down"] * 4)
        await tester.sees("#password", "Resume")

    assert looks_right(staged, size, play)


@both_sizes
def test_properties(looks_right, staged, workspace, size):
    write_properties(workspace)

    async def play(tester):
        await reach_login(tester)
        tester.tell(*CHECKS)
        await tester.turn_to("Properties", "12 ✓")
        await tester.press("down")
        await tester.sees("not 4", "e Edit", *(["count-rises.toml"] if size == LARGE else []))

    assert looks_right(staged, size, play)


@both_sizes
def test_reviewing(looks_right, staged, workspace, size):
    write_proposal(workspace)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Properties", "Evidence 1/2", "the result", "←→ Evidence")

    assert looks_right(staged, size, play)


def test_editing(looks_right, staged, workspace):
    write_proposal(workspace)

    async def play(tester):
        await tester.turn_to("Properties", "Evidence 1/2")
        await tester.press("e")
        await tester.sees("Valid")
        staged.screen.query_one(TextArea).cursor_blink = False
        await tester.press("x")
        await tester.sees("is no key")

    assert looks_right(staged, SMALL, play)


def test_marking_proposals(looks_right, staged, workspace):
    write_proposals(workspace)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Properties", "1/5")
        await tester.press("a", "m", "m")
        await tester.sees("2 marked", "accepted", "Terms of", "z Undo")

    assert looks_right(staged, SMALL, play)


async def write_property(tester):
    await reach_login(tester)
    await tester.press(*["down"] * 4)
    await tester.sees("#password")
    await tester.press("p")
    await tester.sees("New property", "needs a title")
    tester.app.screen.query_one(TextArea).cursor_blink = False


def test_writing_a_property(looks_right, staged):
    assert looks_right(staged, SMALL, write_property)


def test_choosing_a_selector(looks_right, staged):
    async def play(tester):
        await write_property(tester)
        await tester.press("ctrl+l")
        await tester.sees("#log_in")

    assert looks_right(staged, SMALL, play)


def test_editing_a_heuristic(looks_right, staged, workspace):
    workspace.create()
    workspace.heuristics.write_text('[motifs.login]\nattempts = [\n  { do = ["tap log_in", "jump"] },\n]\n')

    async def play(tester):
        await reach_login(tester)
        await tester.press("E")
        await tester.answer("Edit the heuristic of")
        await tester.sees("✗ line 3")
        staged.screen.query_one(TextArea).cursor_blink = False

    assert looks_right(staged, SMALL, play)


@pytest.mark.parametrize(
    ("keys", "row"),
    [((), "build 1.2"), (("right",), "Goal"), (("right", "right"), "Saving a photo")],
    ids=["check", "generate", "replay"],
)
def test_starting(looks_right, staged, workspace, keys, row):
    write_week(workspace)

    async def play(tester):
        await reach_login(tester)
        await tester.press("ctrl+s")
        await tester.sees("build 1.2")
        await tester.press(*keys)
        await tester.sees(row)

    assert looks_right(staged, SMALL, play)


def test_replaying_known_bugs(looks_right, staged, workspace):
    write_week(workspace)
    last = outlines_in(workspace)[-1]

    async def play(tester):
        tester.tell(last.started, last.baseline, ActionSent("replay", {"action": "back"}, "step 1"))
        tester.tell(BugReplayed("count-rises", "gone"))
        tester.show(LOGIN, SURE)
        await tester.sees("86%", "2 of 2")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("aurora_tui.text.SECONDS_TO_TELL", float("inf"))
        assert looks_right(staged, SMALL, play)


@both_sizes
def test_bugs_across_runs(looks_right, staged, workspace, size):
    write_week(workspace)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Bugs", "1 back")
        await tester.press("down", "n")
        await tester.answer("It stays with this bug", "T-7")
        await tester.sees("✎", "No picture")

    assert looks_right(staged, size, play)


def test_refining(looks_right, staged, workspace):
    write_false_alarm(workspace)

    async def play(tester):
        await tester.turn_to("Bugs", "The result")
        await tester.press("f")
        await tester.sees("change 1 of 3")

    assert looks_right(staged, SMALL, play)


@both_sizes
def test_bugs(looks_right, staged, workspace, size):
    saved = write_bug(write_run(workspace))

    async def play(tester):
        await reach_login(tester)
        tester.tell(saved)
        await tester.turn_to("Bugs", "The result")
        await tester.press("left", "left")
        await tester.sees("─ Step 1", "False alarm")

    assert looks_right(staged, size, play)


@pytest.mark.parametrize(
    ("key", "words"),
    [("n", "It stays with this bug"), ("p", "Replay this bug?"), ("l", "Logcat")],
    ids=["prompt", "confirm", "reader"],
)
def test_dialog_over_a_bug(looks_right, staged, workspace, key, words):
    write_bug(write_run(workspace))

    async def play(tester):
        await tester.turn_to("Bugs", "The result")
        await tester.press(key)
        await tester.sees(words)

    assert looks_right(staged, SMALL, play)


@both_sizes
def test_runs(looks_right, staged, workspace, size):
    write_run(workspace, day=5)
    write_run(workspace, day=6)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Runs", "2 activities", "Step through")

    assert looks_right(staged, size, play)


@both_sizes
def test_stepping_back(looks_right, staged, workspace, size):
    write_run(workspace)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Runs", "2 activities")
        await tester.press("enter", "t", "t", "t", "right", "right")
        await tester.sees("At 0:28", "Trouble")

    assert looks_right(staged, size, play)


@pytest.mark.parametrize(
    ("tab", "advice"), [("Properties", "No properties"), ("Bugs", "No bugs"), ("Runs", "No runs")]
)
def test_empty(looks_right, staged, tab, advice):
    assert looks_right(staged, SMALL, lambda tester: tester.turn_to(tab, advice, "q Quit"))


def test_light_theme(looks_right, staged):
    staged.theme = "aurora-light"
    assert looks_right(staged, SMALL, reach_login)


def test_no_color(looks_right, staged, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def play(tester):
        await reach_login(tester)
        await tester.press("down")
        await tester.sees("selector")

    assert looks_right(AuroraApp(staged.setup), SMALL, play)


@both_sizes
def test_values(looks_right, staged, size):
    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Values", "Row 1", "f Add field")

    assert looks_right(staged, size, play)


@both_sizes
def test_dataset(looks_right, staged, workspace, size):
    RunFolder.create(workspace, datetime(2025, 1, 6)).store("login", LOGIN)

    async def play(tester):
        await reach_login(tester)
        await tester.turn_to("Dataset", "1/1", "Accept")
        await tester.until(lambda: tester.shown.count("Log in") == 2)
        await tester.sees_no("Ranking")

    assert looks_right(staged, size, play)


@both_sizes
def test_picker(looks_right, workspace, serve_phones, fixed_demos, size):
    server, _ = serve_phones(R58M123="unauthorized", emulator_5554="device")
    app = AuroraApp(Setup(workspace, fixed_models(SURE), RunOptions(), server, fixed_demos))

    async def play(tester):
        await tester.sees("org.example.diary", "q Quit")

    assert looks_right(app, size, play)


def test_web_page(looks_right, workspace, serve_phones, fixed_demos):
    server, _ = serve_phones()
    app = AuroraApp(Setup(workspace, fixed_models(SURE), RunOptions(), server, fixed_demos))

    async def play(tester):
        await tester.sees("shop")
        await tester.press("left", "down")
        await tester.sees("type the page's address")
        await tester.press("right", *"shop")
        await tester.sees("A page needs a web address")

    assert looks_right(app, SMALL, play)


@pytest.mark.parametrize(
    ("key", "title"), [("o", "Override the motif"), ("?", "Help")], ids=["override", "help"]
)
def test_dialog(looks_right, staged, key, title):
    async def play(tester):
        await reach_login(tester)
        await tester.press(key)
        await tester.sees(f"─ {title}")

    assert looks_right(staged, SMALL, play)

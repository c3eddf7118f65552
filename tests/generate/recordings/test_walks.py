import json

from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.generate.recordings.walks import walks_in, without_detours
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.screen.trace import read_trace
from tests.traces import BACK, BOTTOM, LAUNCH, MIDDLE, TOP, touch, write_trace

THERE, BACK_AGAIN = ("list", touch(MIDDLE), "tip"), ("tip", BACK, "list")


def walks(folder, steps):
    return list(walks_in(read_trace(write_trace(folder, steps))))


def generate(workspace, folder, *flags):
    words = ["generate", "--workspace", workspace.root, "--replay", folder, *flags]
    result = CliRunner().invoke(aurora, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_idle_steps_are_passed_over_and_a_lost_screen_ends_a_walk(tmp_path):
    idle, lost = ("tip", touch(TOP), "tip"), [("list", touch(MIDDLE), "lost"), ("lost", LAUNCH, "list")]
    found = walks(tmp_path, [THERE, idle, BACK_AGAIN, *lost, THERE])
    assert [(walk.numbers, walk.is_cut_short) for walk in found] == [((1, 3), True), ((6,), False)]


def test_a_detour_is_left_out(tmp_path):
    [walk] = walks(tmp_path, [("welcome", touch(BOTTOM), "list"), THERE, BACK_AGAIN, THERE])
    assert [step.words for step in without_detours(walk.steps)] == [
        'tap "Get started"',
        'tap "Tip of the day"',
    ]


def test_the_command_says_why_a_recording_gives_no_rule(tmp_path, workspace):
    folder = write_trace(tmp_path / "trace", [("welcome", touch(BOTTOM), "list"), THERE])
    assert "No rule for steps 1 to 2:\n  the steps only move between pages" in generate(workspace, folder)
    printed = json.loads(generate(workspace, folder, "--json"))
    [task] = printed["tasks"]
    assert (task["steps"], task["properties"]) == ([1, 2], [])
    assert task["reason"].startswith("the steps only move between pages")


def test_a_real_task_gives_its_rule(shared, workspace):
    printed = json.loads(generate(workspace, shared / "tasks" / "abc-919", "--json"))
    assert printed["tasks"] == [{"steps": [2, 3], "properties": printed["properties"], "reason": None}]
    [subject] = load_properties(workspace.properties)
    assert list(map(str, subject.postcondition.lines)) == ["look of #menu_save_button == $look"]

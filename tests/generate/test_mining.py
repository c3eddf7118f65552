import json

from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.generate.mining import attempts_in
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.screen.trace import read_trace
from tests.traces import APP, BACK, BOTTOM, LAUNCH, MIDDLE, TOP, touch, view, write_trace

TYPING = {"event_type": "set_text", "text": "Hello World", "view": view(TOP)}
STATES = {
    "list": (f"{APP}/.MainActivity", "white", {"Search": TOP, "Tip of the day": MIDDLE, "Go": BOTTOM}),
    "typed": (f"{APP}/.MainActivity", "ivory", {"Search": TOP, "Tip of the day": MIDDLE, "Go now": BOTTOM}),
    "tip": (f"{APP}/.TipActivity", "orange", {"Write daily": MIDDLE}),
    "more": (f"{APP}/.MoreActivity", "crimson", {"Read on": MIDDLE}),
}
VISIT = [('tap "Tip of the day"', "complete"), ("press back", "success")]


def mined(folder, steps):
    attempts = attempts_in(read_trace(write_trace(folder, steps, STATES)))
    return [[(step.words, step.outcome) for step in attempt.steps] for attempt in attempts]


def test_a_visit_is_found_once_and_without_idle_steps_or_detours(tmp_path):
    there, back = ("list", touch(MIDDLE), "tip"), ("tip", BACK, "list")
    detour = [("tip", touch(MIDDLE), "more"), ("more", BACK, "tip")]
    found = mined(tmp_path, [there, ("tip", touch(TOP), "tip"), *detour, back, there, back])
    assert found == [VISIT, [('tap "Write daily"', "complete"), ("press back", "success")]]


def test_an_attempt_goes_on_once_a_lost_screen_is_back(tmp_path):
    gap = [("tip", touch(MIDDLE), "lost"), ("lost", LAUNCH, "tip")]
    assert mined(tmp_path, [("list", touch(MIDDLE), "tip"), *gap, ("tip", BACK, "list")]) == [VISIT]


def test_typing_is_followed_to_the_tap_that_ends_it(tmp_path):
    found = mined(tmp_path, [("list", TYPING, "typed"), ("typed", touch(BOTTOM), "list")])
    assert [outcome for _, outcome in found[0]] == ["success", "complete"]


def test_a_real_recording_gives_properties_that_type(shared, workspace):
    flags = ["--replay", shared / "traces" / "onelist", "--actions", 5, "--classifier", "light", "--json"]
    result = CliRunner().invoke(aurora, list(map(str, ["generate", "--workspace", workspace.root, *flags])))
    assert json.loads(result.stdout)["suspects"] == []
    titles = {each.title for each in load_properties(workspace.properties)}
    assert "What is written with Add List on 1List is kept" in titles

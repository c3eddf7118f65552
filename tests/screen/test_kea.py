import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.navigate.policies.mining import mine, stays_of_trace
from aurora_tui.screen.actions import Key, Rotate
from aurora_tui.screen.kea2 import read_kea2
from aurora_tui.screen.trace import kea2_log, read_trace
from aurora_tui.virtual.replay import Replay
from tests.traces import APP, DISPLAY, MIDDLE, STATES, STEPS, view, write_trace

RUN = "res_2024030110_1/output_2024030110_1"


@pytest.fixture
def kea(tmp_path):
    """Kea's output, whose states are numbered from 8, so that their names do not sort."""
    states = (write_trace(tmp_path) / "states").rename(tmp_path / "all_states")
    for kind in ("state", "screen"):
        for number, path in enumerate(sorted(states.glob(f"{kind}_*")), start=8):
            path.rename(path.with_stem(f"{kind}_{number}"))
    return tmp_path


def add(folder, name, content):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


def test_keas_states_come_in_order_with_the_times_of_their_events(kea):
    trace = read_trace(kea)
    assert (trace.package, list(trace.states), len(trace.steps)) == (APP, list(STATES), len(STEPS))
    assert (trace.states["list"].screen.time, trace.states["list"].picture.name) == (30, "screen_10.jpg")


def test_a_state_that_was_saved_again_gets_that_picture(kea):
    (kea / "all_states/screen_10.jpg").rename(kea / "all_states/screen_30.jpg")
    add(kea, "all_states/state_30.json", (kea / "all_states/state_10.json").read_text("utf-8"))
    assert read_trace(kea).states["list"].picture.name == "screen_30.jpg"


def test_a_search_is_enter_and_the_cut_file_of_a_reinstall_is_passed_over(kea):
    add(kea, "events/event_2024-03-01_110000.json", {"event": {"event_type": "search"}})
    cut = '{\n "event": {\n  "event_type": "fresh_reinstall_app",\n  "log_lines": null,\n  "app": '
    add(kea, "events/event_2024-03-01_110005.json", cut)
    assert read_trace(kea).steps[-1].action == Key("enter")


@pytest.mark.parametrize("picture", [None, DISPLAY, DISPLAY[::-1]], ids=["none", "too late", "wide"])
def test_a_turn_of_the_phone_leads_to_the_wide_screen(kea, picture):
    root = view((0, 0, *DISPLAY[::-1])) | {"package": APP}
    add(kea, "all_states/state_30.json", {"state_str": "wide", "views": [root]})
    if picture:
        Image.new("RGB", picture, "white").save(kea / "all_states/screen_30.png")
    turn = {"event": {"event_type": None}, "event_str": "RotateDeviceToLandscapeEvent()"}
    add(kea, "events/event_2024-03-01_110000.json", turn | {"start_state": "welcome", "stop_state": "wide"})
    replay = Replay(trace := read_trace(kea))
    replay.rotate(1)
    assert trace.steps[-1].action == Rotate(1)
    assert replay.screenshot().size == replay.widgets()[0].box[2:] == DISPLAY[::-1]


def test_the_upper_half_of_a_split_screen_is_not_taken_for_a_wide_display(kea):
    for path in kea.glob("all_states/*.json"):
        state = json.loads(path.read_text("utf-8"))
        state["views"][0] |= view((0, 0, 360, 320))
        path.write_text(json.dumps(state), encoding="utf-8")
    assert {state.screen.size for state in read_trace(kea).states.values()} == {DISPLAY}


def monkey(second, activity, sid, picture=""):
    details = json.dumps({"act": "CLICK", "pos": MIDDLE, "sid": sid})
    time = f"2024-03-01 10:00:{second:02}.250"
    return {"Type": "Monkey", "Time": time, "Activity": activity, "Info": details, "Screenshot": picture}


def write_log(folder, *records, end=""):
    (folder / RUN / "screenshots").mkdir(parents=True, exist_ok=True)
    add(folder / RUN, "steps.log", "".join(f"{json.dumps(record)}\n" for record in records) + end)
    return folder / RUN / "steps.log"


def test_kea2s_log_tells_the_stays(tmp_path):
    log = write_log(
        tmp_path,
        monkey(0, "a.Main", "g0s1"),
        *(monkey(second, "a.Main", "g0s2", f"screenshot-{second}-1.png") for second in range(2, 14, 2)),
        {"Type": "ScriptInfo", "Info": '{"state": "start"}'},
        {"Type": "Script", "Time": "2024-03-01 10:00:14.250", "Info": '{"method": "click"}'},
        {"Type": "Monkey", "Time": "2024-03-01 10:00:15.000", "Info": "kill_apps"},
        end='{"Type": "Monk',
    )
    (kept := log.with_name("screenshots") / "screenshot-6-1.png").touch()
    [tarpit] = mine(stays_of_trace(trace := read_kea2(log)))
    assert (tarpit.seconds, tarpit.actions, tarpit.stays[0].activity) == (12, 6, "a.Main")
    assert (trace.states[tarpit.stays[0].screen].picture, len(trace.steps)) == (kept, 9)


def test_kea2s_log_is_found_from_above_unless_there_are_several(tmp_path):
    log = write_log(tmp_path)
    assert {kea2_log(folder) for folder in log.parents[:3]} == {log}
    (other := tmp_path / "res_2/output_2").mkdir(parents=True)
    (other / "steps.log").touch()
    with pytest.raises(InputError, match="2 runs of Kea2; name one"):
        kea2_log(tmp_path)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("{\n", "line 2: the JSON is not well"),
        ("{}\n", 'line 2: a step needs a "Time"'),
        ("", "no step names"),
    ],
)
def test_a_broken_log_is_refused(tmp_path, second, cause):
    with pytest.raises(InputError, match=cause):
        read_kea2(write_log(tmp_path, monkey(0, "", ""), end=second))


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("kea2")


@given(
    st.dictionaries(
        st.sampled_from(list(monkey(0, "", ""))), st.none() | st.integers() | st.text() | st.just("{")
    )
)
def test_any_step_of_kea2_is_read_or_refused(scratch, changes):
    with suppress(InputError):
        assert len(read_kea2(write_log(scratch, monkey(0, "a.Main", "g0s1") | changes)).steps) == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("steps.log", "Kea2 saves no hierarchies"),
        ("commands-(a).json", "Maestro saves a hierarchy only where"),
    ],
)
def test_output_that_cannot_be_replayed_says_why(tmp_path, name, cause):
    (tmp_path / name).touch()
    with pytest.raises(InputError, match=cause):
        read_trace(tmp_path)

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.screen import Box
from aurora_tui.screen.actions import BACK, Launch, LongPress, Swipe, Tap, Type
from aurora_tui.screen.trace import Stop, read_trace
from tests import traces
from tests.traces import APP, DISPLAY, MIDDLE, STATES, STEPS, write_trace

VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.sampled_from(["touch", "scroll", "swipe", "key", "UP", ""]),
    lambda inner: st.lists(inner, max_size=4) | st.fixed_dictionaries({"bounds": inner}),
    max_leaves=5,
)
FIELDS = st.sampled_from(["event_type", "view", "x", "y", "direction", "name", "intent", "text", "start_x"])


@pytest.fixture
def folder(tmp_path):
    return write_trace(tmp_path)


def test_states_and_steps_keep_their_order_and_times(folder):
    trace = read_trace(folder)
    assert trace.package == APP
    assert list(trace.states) == list(STATES)
    assert trace.states["list"].screen.time == 6
    assert [(step.start, step.stop) for step in trace.steps] == [(start, stop) for start, _, stop in STEPS]
    assert [step.time for step in trace.steps[:3]] == [0, 3, 6]
    assert trace.steps[2].view == Box(*MIDDLE)


@pytest.mark.parametrize(
    ("event", "action"),
    [
        (traces.touch(MIDDLE), Tap((180, 330))),
        ({"event_type": "long_touch", "x": 3.2, "y": 4, "view": None}, LongPress((3, 4))),
        ({"event_type": "set_text", "text": "a", "view": traces.view(MIDDLE)}, Type((180, 330), "a")),
        (traces.scroll("UP"), Swipe((180, 64), (180, 576))),
        ({"event_type": "scroll", "direction": "RIGHT"}, Swipe((324, 320), (36, 320))),
        ({"event_type": "swipe", "start_x": 1, "start_y": 2, "end_x": 3, "end_y": 4}, Swipe((1, 2), (3, 4))),
        (traces.BACK, BACK),
        (traces.LAUNCH, Launch(APP)),
        (traces.STOP, Stop(APP)),
        ({"event_type": "intent", "intent": f"am force-stop {APP}"}, Stop(APP)),
        ({"event_type": "intent", "intent": "am broadcast -a android.intent.action.BOOT_COMPLETED"}, None),
        ({"event_type": "key", "name": "VOLUME_UP"}, None),
    ],
)
def test_events_become_actions(tmp_path, event, action):
    trace = read_trace(write_trace(tmp_path, [("welcome", event, "list")]))
    assert (trace.steps[0].action, trace.package) == (action, APP)


@pytest.mark.parametrize("shrink", [1, 2])
def test_pictures_lose_their_black_band(folder, shrink):
    for path in folder.glob("states/*.jpg"):
        with Image.open(path) as picture:
            smaller = picture.reduce(shrink)
        smaller.save(path)
    screen = read_trace(folder).states["list"].load()
    assert screen.size == screen.picture.size == DISPLAY
    assert min(screen.picture.image().getpixel((5, DISPLAY[1] - 3))) > 200


def test_a_bar_below_the_apps_window_is_kept(folder):
    for path in folder.glob("states/*.jpg"):
        Image.new("RGB", traces.PANEL, "grey").save(path)
    assert read_trace(folder).states["list"].screen.size == traces.PANEL


def test_what_is_no_trace(tmp_path):
    (tmp_path / "file").touch()
    for name, cause in {"": "not a DroidBot trace", "gone": "no such folder", "file": "not a folder"}.items():
        with pytest.raises(InputError, match=cause):
            read_trace(tmp_path / name)


def test_a_trace_that_never_left_the_launcher(tmp_path):
    with pytest.raises(InputError, match="no saved screen of an app"):
        read_trace(write_trace(tmp_path, states={"home": STATES["home"]}))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("states/state_2024-03-01_100003.json", '{"views": [', "line 1: the JSON is not well formed"),
        ("states/state_2024-03-01_100003.json", "{}", 'needs a "state_str"'),
        ("states/screen_2024-03-01_100003.jpg", "", "not a PNG, JPEG or WebP"),
        ("events/event_2024-03-01_100003.json", '{"event": 1}', 'needs an "event"'),
        ("events/event_2024-03-01_100003.json", '{"event": {"view": {}}}', "needs four numbers"),
        ("events/event_copy.json", '{"event": {}}', "the name needs a time"),
    ],
)
def test_a_broken_file_is_named(folder, name, content, cause):
    (folder / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=f"{name.partition('/')[2]}.*{cause}"):
        read_trace(folder)


@pytest.fixture(scope="module")
def one_step(tmp_path_factory):
    return write_trace(tmp_path_factory.mktemp("trace"), STEPS[:1], {"list": STATES["list"]})


@given(event=st.dictionaries(FIELDS, VALUES))
def test_any_event_is_read_or_refused(one_step, event):
    next(one_step.glob("events/*")).write_text(json.dumps({"event": event}), encoding="utf-8")
    with suppress(InputError):
        assert len(read_trace(one_step).steps) == 1


def test_a_real_trace(shared):
    trace = read_trace(shared / "traces" / "content-blocker")
    assert (trace.package, len(trace.states), len(trace.steps)) == (
        "com.adguard.android.contentblocker",
        10,
        150,
    )
    assert all(step.action for step in trace.steps)
    assert {state.screen.size for state in trace.states.values()} == {(1080, 1920)}

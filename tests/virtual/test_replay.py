from random import Random

import pytest

from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Point
from aurora_tui.screen.actions import Key, Launch, LongPress, Swipe, Tap, Type
from aurora_tui.screen.trace import Stop, read_trace
from aurora_tui.virtual.replay import Replay
from tests.traces import APP, BACK, BOTTOM, DISPLAY, LAUNCH, MIDDLE, TOP, WHOLE, touch, write_trace
from tests.virtual import touching

TRACES = ["activity-launcher", "agram", "content-blocker", "onelist", "thermo"]
top, middle, bottom = (Box(*box).centre for box in (TOP, MIDDLE, BOTTOM))


@pytest.fixture
def replay(tmp_path):
    return Replay(read_trace(write_trace(tmp_path)))


def perform(replay, action):
    touching.perform(replay, action)
    return replay.frame()


def test_it_starts_on_the_apps_first_screen(replay):
    assert replay.focus().activity == f"{APP}/{APP}.WelcomeActivity"
    assert replay.screenshot().size == replay.display().size == DISPLAY


def test_a_tap_anywhere_in_the_recorded_view_counts(replay):
    assert perform(replay, Tap(Point(*BOTTOM[:2]))) == "list"


@pytest.mark.parametrize(
    "action", [Tap(top), LongPress(bottom), Swipe(bottom, top), Key("back"), Type(top, "a"), Launch(APP)]
)
def test_other_actions_change_nothing(replay, action):
    assert perform(replay, action) == "welcome"


def test_several_outcomes_come_in_recorded_order(replay):
    replay.tap(bottom)
    seen = [perform(replay, action) for action in [Tap(middle), Key("back")] * 3]
    assert seen[::2] == ["tip", "advert", "tip"]


def test_the_innermost_view_takes_the_tap(tmp_path):
    steps = [("welcome", touch(WHOLE), "tip"), ("tip", BACK, "welcome"), ("welcome", touch(TOP), "list")]
    replay = Replay(read_trace(write_trace(tmp_path, steps)))
    assert [perform(replay, action) for action in (Tap(bottom), Key("back"), Tap(Point(*TOP[:2])))] == [
        "tip",
        "welcome",
        "list",
    ]


def test_swipes_go_by_direction_and_skip_a_screen_that_was_never_saved(replay):
    replay.tap(bottom)
    assert perform(replay, Swipe(top, bottom)) == "list"
    assert perform(replay, Swipe(bottom, top)) == "scrolled"
    assert perform(replay, Swipe(top, bottom)) == "list"


def test_any_text_stands_for_the_recorded_one(replay):
    replay.tap(bottom)
    assert perform(replay, Type(top, "")) == "list"
    assert perform(replay, Type(top, "tea")) == "found"
    assert perform(replay, LongPress(middle)) == "list"


def test_a_screen_that_gave_way_by_itself_is_no_dead_end(tmp_path):
    steps = [("welcome", touch(BOTTOM), "advert"), ("list", BACK, "welcome")]
    assert perform(Replay(read_trace(write_trace(tmp_path, steps))), Tap(bottom)) == "list"


def test_launching_resumes_a_running_app_and_restarts_a_stopped_one(replay):
    pid = replay.pid(APP)
    assert [perform(replay, action) for action in (Tap(middle), Launch(APP))] == ["browser", "welcome"]
    assert (perform(replay, Stop(APP)), replay.pid(APP)) == ("home", None)
    assert perform(replay, Launch(APP)) == "welcome"
    assert replay.pid(APP) not in (pid, None)


def test_a_launch_that_was_recorded_as_failing_still_works(tmp_path):
    replay = Replay(read_trace(write_trace(tmp_path, [("home", LAUNCH, "home")])))
    assert [perform(replay, action) for action in (Stop(APP), Launch(APP))] == ["home", "welcome"]


def test_a_screen_without_a_picture_is_drawn(tmp_path):
    for picture in write_trace(tmp_path).glob("states/*.jpg"):
        picture.unlink()
    assert Replay(read_trace(tmp_path)).screenshot().getpixel(middle) != (0, 0, 0)


def test_a_damaged_picture_is_reported_at_the_start(tmp_path):
    picture = max(write_trace(tmp_path).glob("states/*.jpg"))
    picture.write_bytes(picture.read_bytes()[:1000])
    with pytest.raises(InputError, match=f"{picture.name}: the picture is damaged"):
        Replay(read_trace(tmp_path))


@pytest.mark.parametrize("name", TRACES)
def test_real_traces_can_be_walked_and_always_reentered(shared, name):
    trace = read_trace(shared / "traces" / name)
    replay, random, seen = Replay(trace), Random(0), set()
    assert replay.screenshot().size == (1080, 1920)
    for _ in range(3000):
        steps = [step for step in trace.steps if step.start == replay.frame()]
        seen.add(perform(replay, random.choice(steps).action if steps else Stop(trace.package)))
        if random.random() < 0.03:
            if random.random() < 0.5:
                replay.stop(trace.package)
            replay.launch(trace.package)
            assert replay.focus().activity.startswith(f"{trace.package}/")
    assert len(seen) >= len(trace.states) / 2

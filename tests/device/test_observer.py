from dataclasses import replace

import pytest
from PIL import Image

from aurora_tui.screen import Box, Picture, Widget
from tests.device.stage import MAIN, SIZE, label, window

NO_SCREENSHOT = b'{"result": null}'


def sliding(now):
    return window(replace(label("Loading"), box=Box(0, int(now * 20), 360, 600)))


def test_gives_the_hierarchy_and_activity_without_a_picture(device, clock):
    screen = device.observe()
    assert [widget.text for widget in screen.top] == ["", "Welcome", "Go"]
    assert (screen.activity, screen.size, screen.picture, screen.time) == (MAIN, SIZE, None, clock.now())


def test_a_screen_seen_before_costs_two_calls(device, proxy):
    device.observe()
    proxy.requests.clear()
    device.observe()
    assert (proxy.count("POST"), proxy.count("shell:")) == (1, 1)


@pytest.mark.parametrize("rotation", [0, 1])
@pytest.mark.parametrize(
    "scene", [(), (Widget(Box(0, 0, 360, 24), package="com.android.systemui", index=0),)]
)
def test_an_empty_dump_is_no_observation(device, stage, scene, rotation):
    stage.scene, stage.rotation = scene, rotation
    assert [device.observe() for _ in range(4)] == [None] * 4


@pytest.mark.parametrize(
    "reply", [b'{"result": "<hierarchy><node"}', b'{"error": {"message": "java.lang.StackOverflowError"}}']
)
def test_a_broken_dump_is_no_observation(device, proxy, reply):
    proxy.spoil("dumpWindowHierarchy", reply)
    assert device.observe() is None


def test_a_transition_is_waited_out(device, stage, clock):
    device.hold()
    end = clock.now() + 0.5
    stage.scene = lambda now: sliding(min(now, end))
    assert device.observe().top[1].box == sliding(end)[1].box


def test_a_screen_that_never_rests_is_observed_in_the_end(device, stage, proxy):
    stage.scene = sliding
    assert device.observe() is None
    assert device.observe().top[1].text == "Loading"
    proxy.requests.clear()
    assert device.observe()
    assert proxy.count("dumpWindowHierarchy") == 1


def test_a_ticking_clock_is_at_rest(device, stage):
    stage.scene = lambda now: window(label(f"{now:.2f}"))
    assert device.observe().fingerprint != device.observe().fingerprint


def test_an_activity_that_is_not_in_the_dump_is_unknown(device, stage):
    stage.scene = window(label("Notifications"), package="com.android.systemui")
    assert device.observe() is None
    screen = device.observe()
    assert (screen.activity, screen.package) == ("", "com.android.systemui")


def test_asks_the_activity_manager_when_the_window_manager_times_out(device, proxy):
    proxy.spoil("dumpsys window", b"\n*** SERVICE 'window' DUMP TIMEOUT (10000ms) EXPIRED ***\n")
    assert device.observe().activity == MAIN


def test_a_warning_before_the_png_is_skipped(device, proxy):
    red = Picture.from_image(Image.new("RGB", SIZE, "red"))
    proxy.spoil("takeScreenshot", NO_SCREENSHOT)
    proxy.spoil("screencap", b"[Warning] Multiple displays were found\n" + red.data)
    assert device.screenshot() == red


def test_a_secure_screen_is_black_and_keeps_its_hierarchy(device, proxy):
    proxy.spoil("takeScreenshot", NO_SCREENSHOT)
    proxy.spoil("screencap", b"")
    assert device.observe().top[1].text == "Welcome"
    picture = device.screenshot()
    assert (picture.size, picture.image().getbbox()) == (SIZE, None)

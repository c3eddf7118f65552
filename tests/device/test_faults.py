"""Each fault of the virtual phone, met by the real device."""

from contextlib import closing, suppress

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.android.recovery import PATIENCE_SECONDS
from aurora_tui.device.android.server import AdbServer
from aurora_tui.device.device import ActionError, InputRefusedError
from aurora_tui.errors import PhoneError
from aurora_tui.screen import Point
from aurora_tui.screen.actions import Rotate, Tap, Type
from aurora_tui.virtual.wire.fault_effects import RIVAL
from aurora_tui.virtual.wire.faults import SURVIVABLE, Fault, Schedule
from aurora_tui.virtual.wire.phone import API_LEVELS, Phone
from aurora_tui.virtual.wire.server import AdbServer as VirtualServer
from tests.device.stage import APP, MAIN, SIZE, Stage, field, label, row, window

HERE = Point(5, 5)
GAPS = {
    Fault.OFFLINE: ("was offline", 5),
    Fault.REBOOT: ("restarted", 30),
    Fault.SERVER_RESTART: ("connection to adb", 5),
    Fault.RIVAL: ("held by Appium", 5),
}


def address(server):
    return AdbServer(server.host, server.port)


@pytest.fixture
def device(adb_server, clock):
    with closing(connect(address(adb_server), None, clock)) as device:
        device.observe()
        yield device


def taps(stage):
    return [done[1] for done in stage.done if done[0] == "tap"]


@pytest.mark.parametrize("fault", GAPS)
def test_a_read_outlasts_a_gap_and_reports_it_once(device, phone, fault):
    phone.faults.inject(fault)
    assert device.observe().activity == MAIN
    (incident,) = device.incidents()
    cause, seconds = GAPS[fault]
    assert cause in incident.text
    assert incident.gap == pytest.approx(seconds, abs=2.5)
    assert device.incidents() == []


@pytest.mark.parametrize("fault", GAPS)
def test_an_action_chosen_before_a_gap_is_not_sent_after_it(device, phone, stage, fault):
    phone.faults.inject(fault)
    with pytest.raises(ActionError):
        device.perform(Tap(HERE))
    device.observe()
    assert taps(stage) == []
    device.perform(Tap(HERE))
    assert taps(stage) == [HERE]


@pytest.mark.parametrize("fault", GAPS)
def test_typing_is_given_up_if_a_gap_follows_its_tap(device, phone, stage, fault):
    stage.scene = window(field("password", 1))
    device.observe()
    phone.faults.inject(fault, after=1)
    with pytest.raises(ActionError):
        device.perform(Type(row(1).centre, "hunter2"))
    assert "hunter2" not in str((stage.done, stage.scene))


def test_a_server_that_stops_listening_is_waited_for(phone, clock):
    servers = [VirtualServer([phone])]

    def restart(seconds):
        if seconds >= 3 and len(servers) == 1:
            servers.append(VirtualServer([phone], servers[0].port))

    device = connect(address(servers[0]), None, clock, waiting=restart)
    device.observe()
    servers[0].close()
    assert device.observe().activity == MAIN
    assert device.incidents()[0].gap >= 3
    device.close()
    servers[1].close()


def test_a_phone_that_stays_away_ends_the_run_and_is_not_waited_for_twice(device, phone, clock):
    phone.state = "offline"
    with pytest.raises(PhoneError, match=r"virtual-1 is offline.*waited 300 s") as raised:
        device.perform(Tap(HERE))
    assert not isinstance(raised.value, ActionError)
    device.close()
    assert clock.now() < PATIENCE_SECONDS + 10


def test_the_caller_can_end_a_wait(adb_server, phone, clock):
    def give_up(seconds):
        raise KeyboardInterrupt

    with closing(connect(address(adb_server), None, clock, waiting=give_up)) as device:
        phone.faults.inject(Fault.OFFLINE)
        with pytest.raises(KeyboardInterrupt):
            device.observe()


def test_a_rival_that_stays_is_named_and_not_killed(device, phone):
    phone.faults.inject(Fault.RIVAL, 3600)
    with pytest.raises(PhoneError, match="held by Appium"):
        device.observe()
    device.close()
    assert [process.name for process in phone.processes.values()] == [RIVAL]


@pytest.mark.parametrize("fault", [Fault.DROPPED_REPLY, Fault.NO_REPLY])
def test_a_lost_reply_repeats_a_read_but_not_an_action(device, phone, stage, fault):
    phone.faults.inject(fault)
    with pytest.raises(ActionError):
        device.perform(Tap(HERE))
    assert taps(stage) == [HERE]
    for after in range(3):
        phone.faults.inject(fault, after=after)
        assert device.observe().activity == MAIN


@pytest.mark.parametrize("rotation", range(4))
def test_an_empty_hierarchy_is_no_observation(device, phone, clock, rotation):
    device.perform(Rotate(rotation))
    phone.faults.inject(Fault.EMPTY_HIERARCHY)
    assert device.observe() is None
    clock.sleep(5)
    assert device.observe().widgets


@pytest.mark.parametrize("android", API_LEVELS)
def test_the_activity_is_right_or_unknown_on_every_android(stage, clock, android):
    phone = Phone(stage, clock, android=android)
    with VirtualServer([phone]) as server, closing(connect(address(server), None, clock)) as device:
        assert device.observe().activity == MAIN
        stage.window = "PopupWindow:4f2a1c"
        phone.faults.inject(Fault.STRAY_BRACE, 60)
        assert device.observe().activity == MAIN
        phone.faults.inject(Fault.DUMP_TIMEOUT, 60)
        screen = device.observe()
        assert (screen.activity, screen.package) == ("", APP)


def test_a_warning_before_the_png_is_skipped(device, phone):
    device.release()
    phone.faults.inject(Fault.SCREENCAP_WARNING)
    assert device.screenshot().image().getpixel((5, 5)) == (255, 255, 255)


def test_a_secure_screen_is_reported_once_and_keeps_its_hierarchy(device, phone):
    device.screenshot()
    assert device.incidents() == []
    phone.faults.inject(Fault.SECURE_SCREEN)
    assert device.screenshot().size == device.screenshot().size == SIZE
    (incident,) = device.incidents()
    assert ("Main is protected" in incident.text, incident.gap) == (True, 0)
    assert device.observe().widgets


@pytest.mark.parametrize("password", [False, True])
def test_text_that_does_not_arrive_is_a_failed_action(device, phone, stage, password):
    stage.scene = window(label("Sign in"), field("entry", 1, password=password))
    device.observe()
    phone.faults.inject(Fault.LOST_TEXT)
    with pytest.raises(ActionError, match="does not hold"):
        device.perform(Type(row(1).centre, "hello"))


def test_refused_input_ends_the_run_naming_the_option(device, phone):
    phone.faults.inject(Fault.REFUSED_INPUT)
    with pytest.raises(InputRefusedError, match=r"USB debugging \(Security settings\)"):
        device.perform(Tap(HERE))


def test_a_forced_stop_is_no_crash(device, phone, stage):
    phone.faults.inject(Fault.FORCE_STOP)
    assert device.read_log(APP).failures == ()
    assert ("stop", APP) in stage.done


def test_rotation_and_keyboard_are_restored_even_after_a_gap(device, phone):
    before = {table: dict(settings) for table, settings in phone.settings.items()}
    phone.faults.inject(Fault.CHANGED_SETTINGS)
    device.observe()
    assert phone.settings["secure"] != before["secure"]
    phone.faults.inject(Fault.OFFLINE)
    device.close()
    assert phone.settings == before


def flaky_session(seed):
    stage, clock, sent, failed = Stage(), VirtualClock(), [], []
    phone = Phone(stage, clock, faults=Schedule(every=2, seed=seed))
    with VirtualServer([phone]) as server, closing(connect(address(server), None, clock)) as device:
        for number in range(200):
            failed.append(Point(number, 5))
            with suppress(ActionError):
                device.perform(Tap(failed[-1]))
                sent.append(failed.pop())
            device.observe()
    assert phone.faults.struck.keys() >= set(SURVIVABLE)
    return sent, failed, taps(stage), clock.now()


def test_random_faults_double_no_action_lose_none_silently_and_repeat_with_the_seed():
    sent, failed, taken, _ = first = flaky_session(1)
    assert len(taken) == len(set(taken))
    assert failed
    assert set(sent) <= set(taken)
    assert flaky_session(1) == first

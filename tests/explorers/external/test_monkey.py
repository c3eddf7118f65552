from contextlib import closing
from random import Random

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.android.server import AdbServer
from aurora_tui.device.device import InputRefusedError
from aurora_tui.errors import RunError
from aurora_tui.events import GeneratorRan, Notice
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.explorers.external.monkey import BURST_EVENTS, MonkeyExplorer
from aurora_tui.virtual.wire.faults import Fault
from aurora_tui.virtual.wire.server import serve
from tests.device.stage import APP, Stage
from tests.explorers.external.driving import driver_of


def test_a_burst_fits_the_budget_and_keeps_the_hierarchy(device, clock, phone):
    driver, monkey = driver_of(device, APP, clock), MonkeyExplorer(device, Random(1))
    monkey.turn(driver, Remaining())
    monkey.turn(driver, Remaining(actions=7))
    assert [event.actions for event in driver.events] == [BURST_EVENTS, 7]
    assert driver.screen.widgets
    assert not any("monkey" in process.name for process in phone.processes.values())


def test_a_seed_repeats_exactly():
    def run(seed):
        stage, clock = Stage(), VirtualClock()
        with (
            serve(stage, clock) as at,
            closing(connect(AdbServer(at.host, at.port), at.serial, clock)) as device,
        ):
            driver, monkey = driver_of(device, APP, clock), MonkeyExplorer(device, Random(seed))
            for _ in range(3):
                monkey.turn(driver, Remaining())
            return stage.done, clock.now()

    assert run(1) == run(1) != run(2)


def test_failures_are_reported_until_they_are_too_many(device, clock, proxy):
    driver, monkey = driver_of(device, APP, clock), MonkeyExplorer(device, Random(1))
    proxy.spoil("monkey -p", "drop", times=2)
    for _ in range(3):
        monkey.turn(driver, Remaining())
    assert [type(event) for event in driver.events] == [Notice, Notice, GeneratorRan]
    driver.app = "org.absent"
    monkey.turn(driver, Remaining())
    monkey.turn(driver, Remaining())
    with pytest.raises(RunError, match=r"Monkey failed 3 times in a row \(.*No activities found"):
        monkey.turn(driver, Remaining())


def test_what_it_sent_is_what_the_phone_took(device, stage, clock):
    driver = driver_of(device, APP, clock)
    explorer = MonkeyExplorer(device, Random(1))
    for _ in range(10):
        explorer.turn(driver, Remaining())
    sent = [record for event in driver.events for record in event.sent]
    told = [tuple(record["at"]) for record in sent if "at" in record]
    assert told == [done[1] for done in stage.done if done[0] in ("tap", "swipe")] != []


def test_refused_input_ends_the_run(device, phone, clock):
    driver = driver_of(device, APP, clock)
    phone.faults.inject(Fault.REFUSED_INPUT)
    with pytest.raises(InputRefusedError):
        MonkeyExplorer(device, Random(1)).turn(driver, Remaining())

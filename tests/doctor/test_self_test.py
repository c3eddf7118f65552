import re
from pathlib import Path

import pytest

from aurora_tui.device.device import Device
from aurora_tui.doctor import self_test
from aurora_tui.doctor.self_test import SelfTest
from aurora_tui.virtual.wire.faults import Fault
from tests.apks import make_apk
from tests.device.stage import APP, button, field, label, window


@pytest.fixture
def run(device, clock, stage):
    stage.scene = window(button("Erase everything", 0), label("Private title", 1), field("note", 2))
    return lambda app=APP, apk=None: {each.call: each for each in SelfTest(device, clock, app, apk).steps()}


def test_no_call_of_a_device_is_forgotten():
    calls = {name for name, member in vars(Device).items() if callable(member) and name[0] != "_"}
    made = set(re.findall(r"_device\.(\w+)\(", Path(self_test.__file__).read_text(encoding="utf-8")))
    assert calls - made == {"close"}


def test_no_control_is_pressed_and_nothing_on_the_screen_is_quoted(run, stage):
    trials = run()
    assert {trials[call].status for call in ("tap", "long press", "swipe", "type")} == {"ok"}
    touched = [done[1] for done in stage.done if done[0] in ("tap", "long_press", "swipe")]
    assert touched
    assert not any(map(stage.scene[1].box.contains, touched))
    assert stage.scene[3].text == ""
    assert "Private" not in str(trials)


def test_a_search_box_is_opened_to_have_a_field(run, stage):
    stage.scene = window(button("Search settings", 1, resource_id="search_action_bar"))
    tap = stage.tap

    def open_search(at):
        if not stage.scene[1].editable:
            stage.scene = window(field("query", 2))
        tap(at)

    stage.tap = open_search
    trials = run()
    assert (trials["tap"].status, trials["type"].status) == ("skipped", "ok")


def test_without_the_app_no_input_is_sent(run, phone):
    trials = run(app=None)
    assert "needs --app" in trials["launch"].detail
    assert (trials["tap"].status, trials["shell"].status, phone.faults.inputs) == ("skipped", "ok", 0)


@pytest.mark.parametrize(
    ("fault", "call", "words"),
    [
        (Fault.REFUSED_INPUT, "tap", "refuses injected input"),
        (Fault.LOST_TEXT, "type", "does not hold the text"),
        (Fault.EMPTY_HIERARCHY, "observe", "No hierarchy"),
        (Fault.SECURE_SCREEN, "screenshot", "blank"),
    ],
)
def test_a_fault_fails_its_call_and_the_rest_go_on(run, phone, fault, call, words):
    phone.faults.inject(fault, 10_000)
    trials = run()
    assert (trials[call].status, words in trials[call].detail) == ("failed", True)
    assert trials["stop"].status == "ok"


@pytest.mark.parametrize(("absent", "status"), [({APP}, "ok"), (set(), "skipped")])
def test_only_an_app_that_was_not_there_is_cleared_and_removed(run, phone, stage, tmp_path, absent, status):
    (apk := tmp_path / "app.apk").write_bytes(make_apk(APP))
    phone.uninstalled |= absent
    before = set(phone.packages())
    assert run(apk=apk)["install, clear"].status == status
    assert set(phone.packages()) == before
    assert (("clear", APP) in stage.done) == bool(absent)


def test_an_apk_is_copied_where_there_is_one(run, phone):
    phone.storage.provide(f"/data/app/{APP}/base.apk", make_apk(APP), phone.timestamp)
    assert run()["save apk"].status == "ok"

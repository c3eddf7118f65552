import sys
from random import Random

import pytest

from aurora_tui.errors import InputError, RunError
from aurora_tui.explorers.choice import check_spec, make_explorer
from aurora_tui.explorers.explorer import Remaining
from tests.device.stage import APP
from tests.explorers.external.driving import driver_of, generated


def explorer_for(spec, device):
    return make_explorer(spec, device, APP, Random(1), lambda *_: None)


@pytest.mark.parametrize(
    ("spec", "sentence"),
    [
        ("monky", "There is no explorer 'monky'; use builtin, monkey"),
        ("command: ", "is empty"),
        ("command:tool 'open", r"cannot be read \(no closing quotation\)"),
        ("command:tool {sereal}", "unknown placeholder {sereal}"),
    ],
)
def test_a_bad_name_or_command_is_refused(spec, sentence):
    with pytest.raises(InputError, match=sentence):
        check_spec(spec)


@pytest.mark.parametrize(
    ("spec", "sentence"),
    [
        ("ape", "APE is not on the phone; .* /data/local/tmp/ape.jar"),
        ("fastbot", "Fastbot is not on the phone; .* /sdcard/monkeyq.jar"),
        ("droidbot", "program droidbot was not found"),
        ("command:my-tool {serial}", "program my-tool was not found"),
    ],
)
def test_a_missing_tool_is_named(device, spec, sentence, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RunError, match=sentence):
        explorer_for(spec, device)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for DroidBot is a shell script")
def test_droidbot_gets_the_apps_apk_and_the_budget(device, phone, proxy, clock, monkeypatch, tmp_path):
    told = tmp_path / "told"
    droidbot = tmp_path / "droidbot"
    droidbot.write_text(
        f'#!/bin/sh\necho "$@" | /bin/cat - "$4" > "{told}"\necho "Action: KeyEvent"\n', "utf-8"
    )
    droidbot.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    phone.storage.open("/data/local/tmp/base.apk", 0).extend(b"the app")
    proxy.spoil("pm path", b"package:/data/local/tmp/base.apk\n")
    driver, explorer = driver_of(device, APP, clock), explorer_for("droidbot", device)
    while not generated(driver):
        explorer.turn(driver, Remaining(25, 30))
    explorer.stop(driver)
    arguments, apk = told.read_text(encoding="utf-8").splitlines()
    assert arguments.startswith("-d virtual-1 -a ")
    assert arguments.endswith("-count 25 -timeout 30 -keep_app")
    assert apk == "the app"

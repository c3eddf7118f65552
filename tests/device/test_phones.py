import socket
import sys
from contextlib import closing

import pytest

from aurora_tui.device.android import link
from aurora_tui.device.android.phones import connect, list_phones
from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import PhoneError
from aurora_tui.virtual.wire.phone import Phone
from tests.device.stage import Stage


@pytest.fixture
def nobody():
    """An address of our own where nothing listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield AdbServer(*bound.getsockname())


def test_lists_phones_in_every_state(proxy, adb_server, clock):
    adb_server.phones.append(Phone(Stage(), clock, "locked", "unauthorized"))
    ready, locked = list_phones(proxy.server)
    assert (ready.serial, ready.ready, bool(ready.model)) == ("virtual-1", True, True)
    assert (locked.serial, locked.state, locked.ready) == ("locked", "unauthorized", False)


@pytest.mark.parametrize(
    ("states", "serial", "sentence"),
    [
        ([], None, "No phone is connected"),
        (["device", "device"], None, r"Several phones are connected \(p0, p1\)"),
        (["device"], "other", "No phone has the serial other; adb lists p0"),
        (["unauthorized"], None, "p0 has not authorised this computer"),
        (["device", "offline"], "p1", "p1 is offline"),
    ],
)
def test_says_why_it_cannot_connect(proxy, adb_server, clock, states, serial, sentence):
    adb_server.phones[:] = [Phone(Stage(), clock, f"p{i}", state) for i, state in enumerate(states)]
    with pytest.raises(PhoneError, match=sentence):
        connect(proxy.server, serial, clock)


def test_takes_the_only_phone_that_is_ready(proxy, adb_server, clock):
    adb_server.phones.insert(0, Phone(Stage(), clock, "asleep", "offline"))
    with closing(connect(proxy.server, None, clock)) as device:
        assert device.serial == "virtual-1"


def test_heeds_android_serial(proxy, adb_server, clock, monkeypatch):
    adb_server.phones.append(Phone(Stage(), clock, "second"))
    monkeypatch.setenv("ANDROID_SERIAL", "second")
    with closing(connect(proxy.server, None, clock)) as device:
        assert device.serial == "second"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for adb is a shell script")
@pytest.mark.parametrize("usual", [True, False])
def test_starts_only_the_usual_server(nobody, usual, tmp_path, monkeypatch):
    adb, asked = tmp_path / "adb", tmp_path / "asked"
    adb.write_text(f'#!/bin/sh\necho "$@" > "{asked}"\n', encoding="utf-8")
    adb.chmod(0o755)
    monkeypatch.setenv("ADBUTILS_ADB_PATH", str(adb))
    if usual:
        monkeypatch.setattr(link, "USUAL_SERVER", nobody)
    with pytest.raises(PhoneError, match=f"No adb server answers at {nobody}"):
        list_phones(nobody)
    started = asked.read_text(encoding="utf-8") if asked.exists() else None
    assert started == (f"-P {nobody.port} start-server\n" if usual else None)


def test_a_server_that_is_not_adb(proxy):
    proxy.spoil("host:devices", "drop", times=3)
    with pytest.raises(PhoneError, match="does not answer as an adb server"):
        list_phones(proxy.server)


@pytest.mark.parametrize(
    ("properties", "physical"),
    [
        ("[ro.hardware]: [qcom]\n[ro.kernel.qemu]: [0]", True),
        ("[ro.kernel.qemu]: [1]", False),
        ("[ro.boot.qemu]: [1]", False),
        ("[ro.hardware]: [vbox86]", False),
    ],
)
def test_tells_a_phone_from_an_emulator(proxy, clock, properties, physical):
    proxy.spoil("getprop", f"[ro.build.version.sdk]: [34]\n{properties}\n".encode())
    with closing(connect(proxy.server, None, clock)) as device:
        assert device.physical is physical


def test_refuses_android_6(proxy, clock):
    proxy.spoil("getprop", b"[ro.build.version.sdk]: [23]\r\n")
    with pytest.raises(PhoneError, match="does not run Android 7 or later"):
        connect(proxy.server, None, clock)

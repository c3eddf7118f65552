import socket
from contextlib import closing

import pytest
from adbutils import AdbError

from aurora_tui.errors import RunError
from aurora_tui.virtual import costs
from aurora_tui.virtual.wire.server import AdbServer


def exchange(server, request):
    with socket.create_connection((server.host, server.port), timeout=30) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


def test_phones_are_listed_and_told_apart(server, client, new_phone):
    server.phones += [new_phone("10.0.0.2:5555"), new_phone("locked", "unauthorized")]
    assert [(each.serial, each.state) for each in client.list(extended=True)] == [
        ("virtual-1", "device"),
        ("10.0.0.2:5555", "device"),
        ("locked", "unauthorized"),
    ]
    assert client.device("10.0.0.2:5555").get_state() == "device"
    assert client.device("10.0.0.2:5555").shell("getprop ro.serialno") == "10.0.0.2:5555"
    assert client.device(transport_id=1).shell("getprop ro.serialno") == "virtual-1"


@pytest.mark.parametrize("state", ["unauthorized", "offline"])
def test_a_phone_that_is_not_ready_refuses(phone, device, state):
    phone.state = state
    with pytest.raises(AdbError, match=f"device {state}"):
        device.shell("id")


def test_an_unknown_serial_is_refused(client):
    with pytest.raises(AdbError, match="device 'other' not found"):
        client.device("other").shell("id")


def test_any_phone_means_the_only_one(server, new_phone):
    server.phones.append(new_phone("second"))
    assert exchange(server, b"0012host:transport-any") == b"FAIL001dmore than one device/emulator"
    server.phones.clear()
    assert exchange(server, b"0012host:transport-any") == b"FAIL001ano devices/emulators found"


@pytest.mark.parametrize("request_", [b"zzzz", b"0004what", b"0000", b"0009host:kill"])
def test_a_bad_request_fails_and_leaves_the_server_running(server, device, request_):
    assert exchange(server, request_).startswith(b"FAIL")
    assert device.shell("echo alive") == "alive"


def test_changes_of_state_are_tracked(client, phone):
    with closing(client.track_devices()) as events:
        assert next(events).status == "device"
        phone.state = "offline"
        assert "offline" in (next(events).status, next(events).status)


def test_waiting_ends_when_the_phone_is_ready(client, phone):
    client.wait_for(phone.serial, timeout=30)
    phone.state = "offline"
    with pytest.raises(AdbError, match="timeout"):
        client.wait_for(phone.serial, timeout=0.1)


def test_a_port_in_use_is_one_sentence(server):
    with pytest.raises(RunError, match=f"cannot listen on port {server.port}"):
        AdbServer([], server.port)


def test_closing_ends_programs_that_are_held_open(server, device, phone):
    with closing(device.shell("logcat", stream=True)):
        assert phone.processes
        server.close()
        assert not phone.processes


def test_calls_charge_their_cost(device, phone):
    device.shell("screencap -p", encoding=None)
    assert phone.clock.now() == pytest.approx(costs.CONNECTION + costs.SCREENCAP)


def test_files_survive_a_round_trip(device):
    data = bytes(range(256)) * 1000
    device.sync.push(data, "/sdcard/new, odd/née.bin", check=True)
    assert device.sync.read_bytes("/storage/emulated/0/new, odd/née.bin") == data
    assert [entry.path for entry in device.sync.list("/sdcard/new, odd")] == ["née.bin"]
    assert not device.sync.exists("/sdcard/missing")


def test_file_transfers_fail_as_on_a_phone(device):
    with pytest.raises(AdbError, match="No such file"):
        device.sync.read_bytes("/sdcard/missing")
    with pytest.raises(AdbError, match="FAIL"):
        device.sync.push(b"data", "/system/file")

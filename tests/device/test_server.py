import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import InputError


@pytest.mark.parametrize(
    ("environment", "host", "port"),
    [
        ({}, "127.0.0.1", 5037),
        ({"ANDROID_ADB_SERVER_PORT": "6000"}, "127.0.0.1", 6000),
        ({"ANDROID_ADB_SERVER_HOST": "lab.example"}, "lab.example", 5037),
        ({"ANDROID_ADB_SERVER_ADDRESS": "::1", "ANDROID_ADB_SERVER_PORT": "7"}, "::1", 7),
        ({"ADB_SERVER_SOCKET": "tcp:lab.example:9", "ANDROID_ADB_SERVER_PORT": "7"}, "lab.example", 9),
        ({"ADB_SERVER_SOCKET": "tcp:9"}, "127.0.0.1", 9),
    ],
)
def test_follows_adbs_variables(environment, host, port):
    assert AdbServer.from_environment(environment) == AdbServer(host, port)


@pytest.mark.parametrize("address", ["lab:", "lab:x", "lab:0", "65536", "lab:" + "9" * 5000])
def test_refuses_a_bad_port(address):
    with pytest.raises(InputError, match="should be HOST:PORT"):
        AdbServer.parse(address)


@given(st.sampled_from(["localhost", "192.0.2.1", "::1"]), st.integers(1, 65535))
def test_an_address_survives_printing_and_the_environment(host, port):
    server = AdbServer(host, port)
    assert AdbServer.parse(str(server)) == AdbServer.from_environment(server.environment()) == server

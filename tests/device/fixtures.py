"""A connected device, for the conftest files of the packages that need one."""

from contextlib import closing

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.phones import connect
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.server import AdbServer as VirtualServer
from tests.device.proxy import Proxy
from tests.device.stage import Stage


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def phone(stage, clock):
    return Phone(stage, clock)


@pytest.fixture
def adb_server(phone, monkeypatch):
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)
    with VirtualServer([phone]) as server:
        yield server


@pytest.fixture
def proxy(adb_server):
    with closing(Proxy(adb_server.port)) as proxy:
        yield proxy


@pytest.fixture
def device(proxy, clock):
    with closing(connect(proxy.server, None, clock)) as device:
        yield device

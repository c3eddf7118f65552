from contextlib import closing

import pytest

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.android.server import AdbServer
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from tests.portal import PACKAGE, Server, linked

VIEW = "android.intent.action.VIEW"


@pytest.fixture
def shell():
    clock = VirtualClock()
    with (
        serve(Simulator([linked(Server())]), clock) as phone,
        closing(connect(AdbServer(phone.host, phone.port), phone.serial, clock)) as device,
    ):
        yield lambda line: device.shell(*line.split())


def test_a_link_goes_on_top_of_the_task_unless_the_task_began_with_it(shell):
    start = f"am start -W -a {VIEW} -p {PACKAGE} -d"
    assert f"LaunchState: COLD\nActivity: {PACKAGE}/.OrdersActivity" in shell(f"{start} portal://orders/1")
    assert "LaunchState: WARM" in shell(f"{start} https://corp.example:8443/invoice/2")
    again = shell(f"{start} portal://orders/1")
    assert "Warning: Activity not started" in again
    assert f"Activity: {PACKAGE}/.InvoiceActivity" in again
    assert f"{PACKAGE}/.OrdersActivity" in shell("pm resolve-activity --brief -d portal://orders")


@pytest.mark.parametrize(
    ("link", "package"),
    [
        ("Portal://orders", PACKAGE),
        ("https://corp.example/invoice", PACKAGE),
        ("portal://orders", "org.other"),
    ],
)
def test_a_link_that_no_filter_of_the_package_takes_is_not_resolved(shell, link, package):
    told = f"unable to resolve Intent {{ act={VIEW} dat={link} flg=0x10000000 pkg={package} }}"
    assert told in shell(f"am start -a {VIEW} -d {link} -p {package}")

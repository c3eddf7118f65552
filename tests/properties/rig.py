"""Check a property on the virtual phone, over the wire, without a run around it."""

from contextlib import closing, contextmanager
from random import Random

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.phones import connect
from aurora_tui.device.android.server import AdbServer
from aurora_tui.properties.execution.check import check
from aurora_tui.properties.language.loading import parse_property
from aurora_tui.virtual.wire import server
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import FakeDriver, Wired

LONG_AFTER_SET_UP = 1000


def written(steps=(), holds=(), when=(), name="example"):
    def listed(lines):
        return "[" + ", ".join(f"'''{line}'''" for line in lines) + "]"

    parts = f"precondition.holds = {listed(when)}\ninteraction.steps = {listed(steps)}\n"
    return parse_property(f'title = "An example"\n{parts}postcondition.holds = {listed(holds)}', name)


@contextmanager
def served(user):
    """The user's phone as it is now, behind an adb server of its own."""
    clock = VirtualClock()
    clock.sleep(LONG_AFTER_SET_UP)
    phone = Phone(user.phone, clock)
    with server.AdbServer([phone]) as listening:
        yield phone, listening


@contextmanager
def driver_on(user):
    with (
        served(user) as (phone, listening),
        closing(connect(AdbServer(listening.host, listening.port), None, phone.clock)) as device,
    ):
        wired = Wired(device, phone.clock)
        wired.phone = phone
        yield FakeDriver(wired, user.app.package)


def checked(driver, property, seed=0, values=None, interrupted=lambda screen: False):
    return check(property, driver, Random(seed), values or FormValues(), interrupted)

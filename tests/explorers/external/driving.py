"""Drive an outside generator without a run."""

from aurora_tui.events import GeneratorRan
from tests.fake_driver import FakeDriver, Wired


def driver_of(device, app, clock):
    return FakeDriver(Wired(device, clock, lenient=True), app)


def generated(driver):
    """How many actions the generator says that it has sent."""
    return sum(event.actions for event in driver.events if isinstance(event, GeneratorRan))

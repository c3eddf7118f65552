"""Do some work in a run on the virtual phone, over the wire."""

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.events import GeneratorRan
from aurora_tui.explorers.explorer import Explorer
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.run import Run
from aurora_tui.screen.actions import Tap
from aurora_tui.virtual.awkwardness import Awkwardness, Trait
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from benchmarks.navigators import SharedModels

AWKWARD = Awkwardness(1, traits=set(Trait) - {Trait.SYSTEM_ANR})
"""The phone of most tests. It has no system dialog, which only a run's loop would answer."""


class Till(ui.Page):
    count = 0

    def view(self):
        return ui.scaffold(
            ui.top_bar("Till"),
            ui.Text(f"{self.count} items"),
            ui.button("Add", self.add, id="add"),
            ui.button("Buy now", self.add, id="buy"),
        )

    def add(self):
        self.count += 1


TILL = ui.App("till", "org.test.till", [Till])
"""An app of one page, with a harmless button and one that the guard forbids."""


class OutsideGenerator(Explorer):
    """An explorer that keeps the phone and its hierarchy until it is stopped, as APE does."""

    def __init__(self, context):
        self.running = False
        self._adb = context.device.adb

    def turn(self, driver, remaining):
        if not self.running:
            self._adb.release()
            self.running = True
        driver.wait(1)
        driver.note(GeneratorRan(1))

    def stop(self, driver):
        self._adb.hold()
        self.running = False


def execute(
    work, workspace, app=TILL, bugs="none", actions=400, resume=None, watcher=None, awkward=AWKWARD, **more
):
    clock, options = VirtualClock(), RunOptions(1, actions=actions, navigator="off", resume=resume, **more)
    with serve(Simulator([app], bugs, awkward), clock) as phone:
        target = Target(
            AdbPhone(AdbServer(phone.host, phone.port), phone.serial), app.package, disposable=True
        )
        models = SharedModels(workspace, short=True)
        return Run(target, workspace, options, models, clock, watcher).execute(work)


def events_of(result, kind):
    return [entry.event for entry in result.folder.entries() if isinstance(entry.event, kind)]


def tap_on(screen, label):
    return Tap(next(widget for widget in screen.top if widget.label == label).box.centre)


def tap(driver, label):
    driver.do(tap_on(driver.screen, label), label)

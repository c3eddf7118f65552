"""Do some work in a run on the virtual phone, over the wire."""

from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.run import Run
from aurora_tui.screen.actions import Tap
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from benchmarks.navigators import SharedModels


def execute(work, workspace, app, bugs="none", actions=400):
    clock, options = VirtualClock(), RunOptions(1, actions=actions, navigator="off")
    with serve(Simulator([app], bugs), clock) as phone:
        target = Target(
            AdbPhone(AdbServer(phone.host, phone.port), phone.serial), app.package, disposable=True
        )
        return Run(target, workspace, options, SharedModels(workspace, short=True), clock).execute(work)


def tap(driver, label):
    driver.do(Tap(next(widget for widget in driver.screen.top if widget.label == label).box.centre), label)

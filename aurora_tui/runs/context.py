"""The services that a run gives to the work done in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from aurora_tui.clock import Clock
from aurora_tui.device.device import Device
from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.dispatcher import Dispatcher, RunDriver
from aurora_tui.runs.models import Models
from aurora_tui.runs.monitor import Monitor
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.rules import Rules
from aurora_tui.runs.tracker import ScreenTracker
from aurora_tui.runs.watcher import Watchers
from aurora_tui.screen.actions import OpenLink
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import AppSettings

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class RunContext:
    """The parts of one run. Only the run's own thread may use them."""

    app: str
    target: Target
    options: RunOptions
    workspace: Workspace
    settings: AppSettings
    rules: Rules
    models: Models
    clock: Clock
    device: Device
    tracker: ScreenTracker
    monitor: Monitor
    recorder: Recorder
    dispatcher: Dispatcher
    controls: Controls
    watchers: Watchers

    def driver(self, actor: Actor) -> AppDriver:
        """A driver whose actions are guarded, and logged as this actor's."""
        return RunDriver(self.dispatcher, actor)

    @property
    def start_link(self) -> OpenLink | None:
        """The link that a fresh start opens, if the tester has set one."""
        return self.dispatcher.links.start

    @property
    def may_clear(self) -> bool:
        """Whether the app's data may be deleted."""
        return self.target.may_clear(self.settings.clear_data)


Work = Callable[[RunContext], T]
"""A function that does all that a run is for, once its app has started."""

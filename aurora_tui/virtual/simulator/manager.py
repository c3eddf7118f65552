"""Processes, tasks and their stacks of activities: Android's activity manager."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from aurora_tui.virtual.awkwardness import Chance, Trait
from aurora_tui.virtual.handset import Controller, Delivery, LinkFilter
from aurora_tui.virtual.kit.app import App
from aurora_tui.virtual.kit.bugs import Bug
from aurora_tui.virtual.kit.overlays import Alert
from aurora_tui.virtual.kit.page import Page
from aurora_tui.virtual.log import Log
from aurora_tui.virtual.simulator import outside, prompts
from aurora_tui.virtual.simulator.activity import Activity, Process, Storage
from aurora_tui.virtual.simulator.crashes import report_crash
from aurora_tui.virtual.simulator.launcher import LAUNCHER, Launcher
from aurora_tui.virtual.simulator.system_ui import SystemUi
from aurora_tui.virtual.simulator.timeline import Timeline

Task = list[Activity]

SYSTEM_APPS = (LAUNCHER, prompts.PERMISSION_CONTROLLER, *outside.APPS)
TOAST_SECONDS = 2.0
ANR_SECONDS = 5.0


class Manager:
    """The activity manager, which starts and stops processes and keeps their activities in tasks."""

    def __init__(self, installed: Sequence[App], bugs: frozenset[Bug], chance: Chance) -> None:
        self.log = Log()
        self.timeline = Timeline(self.log)
        self.installed = tuple(installed)
        self.bugs = bugs
        self.chance = chance
        self.apps = {app.package: app for app in (*installed, *SYSTEM_APPS)}
        self.processes: dict[str, Process] = {}
        self.controller: Controller | None = None
        self.toast = ""
        self.not_responding: Alert | None = None
        self.version = 0
        """A number that grows whenever what the display shows may have changed."""
        self._storage: dict[str, Storage] = {}
        self._tasks: list[Task] = []
        """The open tasks. The one in front is last."""
        self._toast_ends = 0.0
        self.system_ui = SystemUi(self)
        self.go_home()

    @property
    def top(self) -> Activity:
        """The activity in front."""
        return self._tasks[-1][-1]

    def changed(self) -> None:
        """Note that what the display shows may have changed."""
        self.version += 1

    def go_home(self) -> None:
        """Bring the launcher to the front."""
        if not self._resume(LAUNCHER):
            self._push(LAUNCHER, Launcher([*self.installed, *outside.LAUNCHABLE], self._launch_by_icon), None)

    def launch(self, app: App) -> None:
        """Bring an app's task to the front, or start the app at its first page."""
        self.go_home()
        if not self._resume(app):
            self._create(app, app.pages[0], Delivery(app.activities[0]), None)

    def deliver(self, app: App, delivery: Delivery) -> bool:
        """Open the page for an intent on top of its app's task, as `Handset.deliver` describes."""
        pages = {link: page for link, page in app.links.items() if app.activity(page) == delivery.activity}
        fitting = (page for link, page in pages.items() if LinkFilter("", link).matches(delivery.link))
        is_first = delivery.activity == app.activities[0]
        kind = next(fitting, app.pages[0] if is_first else None) or next(iter(pages.values()))
        if self.top.task[0].app is not app:
            self.go_home()
        task = self.top.task if self._resume(app) and self.top.task[0].app is app else None
        if task and (type(task[0].page), task[0].page.link) == (kind, delivery.link):
            return False
        self._create(app, kind, delivery, task)
        return True

    def start(self, app: App, page: Page[Any], task: Task | None) -> bool:
        """Open a page on a task, or on a new one, unless the activity controller refuses."""
        if not self._may_start(app, type(page)):
            return False
        if task is None:
            self._drop([activity for old in self._tasks if old[0].app is app for activity in old])
        self._push(app, page, task)
        return True

    def finish(self, activity: Activity) -> None:
        """Close an activity. If it was in front, the one beneath is resumed."""
        in_front = activity is self.top
        self._drop([activity])
        if in_front:
            self.top.run(self.top.page.on_resume)

    def stop(self, package: str) -> None:
        """End an app's process, and close its activities and any others in its tasks."""
        if self.processes.pop(package, None):
            if self.top.app.package == package:
                self.not_responding = None
            self._drop(
                [
                    one
                    for task in self._tasks
                    for one in task
                    if package in (one.app.package, task[0].app.package)
                ]
            )

    def clear(self, package: str) -> None:
        """Stop an app, and forget its data and permissions."""
        self.stop(package)
        self._storage.pop(package, None)

    def crash(self, process: Process, error: Exception) -> None:
        """Stop a process, and log an exception as its crash."""
        self.stop(process.app.package)
        report_crash(self.log, process.app.package, process.pid, error)

    def show_toast(self, text: str) -> None:
        """Show a toast for `TOAST_SECONDS`."""
        self.toast, self._toast_ends = text, self.timeline.now + TOAST_SECONDS
        self.timeline.after(TOAST_SECONDS, self._expire_toast)

    def hang(self, process: Process, seconds: float) -> None:
        """Block a process's main thread for a time."""
        process.hung_until = self.timeline.now + seconds
        self.timeline.after(seconds, self._recover)

    def hung(self, activity: Activity) -> bool:
        """Whether an activity's main thread is blocked."""
        return activity.process.hung_until > self.timeline.now

    def accepts_input(self) -> bool:
        """Whether the app in front takes input.

        If it is hung, the input is lost and starts the wait for an ANR.
        """
        if self.hung(self.top):
            self.timeline.after(ANR_SECONDS, partial(self._time_out, self.top))
        return not self.hung(self.top)

    def _time_out(self, activity: Activity) -> None:
        if activity is self.top and self.hung(activity) and not self.not_responding:
            close = partial(self.stop, activity.app.package)
            self.not_responding = prompts.not_responding(activity.app.label, close, self._wait)
            self.changed()
            self.log.not_responding(activity.process.pid, activity.component)

    def _wait(self) -> None:
        self.not_responding = None

    def _recover(self) -> None:
        if not self.hung(self.top):
            self.not_responding = None
        self.changed()

    def _expire_toast(self) -> None:
        if self.timeline.now >= self._toast_ends:
            self.toast = ""
            self.changed()

    def _launch_by_icon(self, app: App) -> None:
        if self._may_start(app, app.pages[0]):
            self.launch(app)

    def _may_start(self, app: App, page: type[Page[Any]]) -> bool:
        return self.controller is None or self.controller(f"{app.package}/{app.activity(page)}")

    def _resume(self, app: App) -> bool:
        task = next((task for task in self._tasks if task[0].app is app), None)
        if task:
            self._tasks.remove(task)
            self._tasks.append(task)
            self.not_responding = None
            self.top.run(self.top.page.on_resume)
        return task is not None

    def _create(self, app: App, kind: type[Page[Any]], delivery: Delivery, task: Task | None) -> None:
        try:
            page = kind()
            page.link, page.extras = delivery.link, delivery.extras
            self._push(app, page, task)
        except Exception as error:  # noqa: BLE001 - an app that cannot even start has crashed
            self.stop(app.package)
            report_crash(self.log, app.package, self.log.new_pid(), error)

    def _push(self, app: App, page: Page[Any], task: Task | None) -> None:
        process = self._process(app)
        if task is None:
            task = []
            self._tasks.append(task)
        elif task:
            task[-1].keyboard = False
        activity = Activity(self, process, task, page)
        if not task or app.toolkit != "compose":
            self.log.system("ActivityTaskManager", f"START u0 {{cmp={activity.component}}}")
        task.append(activity)
        activity.run(page.on_create)

    def _process(self, app: App) -> Process:
        if app.package not in self._storage:
            self._storage[app.package] = Storage(app.data())
        if app.package not in self.processes:
            process = self.processes[app.package] = Process(
                app, self.log.new_pid(), self._storage[app.package]
            )
            self.log.process_started(app.package, process.pid)
            if app in self.installed and (seconds := self.chance.delay(Trait.SLOW_START)):
                process.starting_until = self.timeline.after(seconds, self.changed)
        return self.processes[app.package]

    def _drop(self, activities: Sequence[Activity]) -> None:
        for activity in activities:
            if activity in activity.task:
                activity.task.remove(activity)
        self._tasks = [task for task in self._tasks if task]
        self.changed()
        if not self._tasks:
            self.go_home()

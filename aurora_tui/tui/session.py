"""A run on its own thread, heard as Textual messages."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import TYPE_CHECKING, Literal

from textual.message import Message

from aurora_tui.clock import RealClock
from aurora_tui.events import Entry
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.report.history import History, Timeline
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings, clearing_warning, record_consent

if TYPE_CHECKING:
    from aurora_tui.runs.context import RunContext
    from aurora_tui.runs.recorder import Recorder

OpenTarget = Callable[[], AbstractContextManager[Target]]
Post = Callable[[Message], object]
Question = Literal["physical phone", "clearing data"]


@dataclass(frozen=True)
class RunRequest:
    open_target: OpenTarget
    options: RunOptions
    confirmed: bool = False
    """The tester has agreed to this app on this physical phone."""


@dataclass
class Asked(Message):
    """The session waits until it has the answer, or is stopped."""

    about: Question
    app: str
    serial: str
    warning: str
    answer: Callable[[bool | None], None]
    url: str = ""


@dataclass
class Began(Message):
    folder: RunFolder
    so_far: Timeline
    """Empty unless the run is resumed."""


class Needed(Message):
    """No heuristic helped, and the run has paused for the tester."""


@dataclass
class Logged(Message):
    entry: Entry


@dataclass
class Saw(Message):
    screen: Screen
    ranking: Ranking | None

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Saw)


@dataclass
class Ended(Message):
    error: Exception | None


class _Relay(Watcher):
    live = True

    def __init__(self, post: Post) -> None:
        self._post = post

    def began(self, folder: RunFolder) -> None:
        self._post(Began(folder, History.read(folder).timeline))

    def needs_tester(self) -> None:
        self._post(Needed())

    def logged(self, entry: Entry) -> None:
        self._post(Logged(entry))

    def saw(self, screen: Screen, ranking: Ranking | None) -> None:
        self._post(Saw(screen, ranking))


class Session:
    def __init__(
        self, launch: RunRequest, workspace: Workspace, models: Models, after: list["Session"]
    ) -> None:
        """It waits for the sessions that it comes `after`, which may still hold the phone."""
        self.launch = launch
        self.controls = Controls()
        self.error: Exception | None = None
        self.result: Recorder | None = None
        self.is_over = False
        self.context: RunContext | None = None
        """Only for jobs that are lent to the run's thread."""
        self._workspace, self._models, self._after = workspace, models, after
        self._answers: SimpleQueue[bool | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def start(self, post: Post) -> None:
        self._thread = threading.Thread(target=self._work, args=(post,), name="run", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.controls.stop()
        self._answers.put(None)

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, post: Post) -> None:
        for earlier in self._after:
            earlier.wait()
        self._after = []
        try:
            with self.launch.open_target() as target:
                if target.disposable or self._has_consent(target, post):
                    self._execute(target, post)
        except Exception as error:  # noqa: BLE001  (the desk shows it, or raises it again)
            self.error = error
        self.is_over = True
        post(Ended(self.error))

    def _has_consent(self, target: Target, post: Post) -> bool:
        from aurora_tui.device.android.phones import connect
        from aurora_tui.device.apk import package_of

        with closing(connect(target.server, target.serial, RealClock())) as device:
            app = package_of(target.apk) if target.apk else device.app(target.app or "").package
            serial, physical = device.serial, device.physical

        def ask(about: Question) -> bool | None:
            if self.controls.stopped:
                return None
            warning = clearing_warning(self._workspace, app) if target.keeps_data else ""
            post(Asked(about, app, serial, warning, self._answers.put, target.url))
            return self._answers.get()

        launch, workspace = self.launch, self._workspace
        if physical and not (launch.confirmed or launch.options.test_phone):
            if (test_phone := ask("physical phone")) is None:
                return False
            self.launch = RunRequest(
                launch.open_target, replace(launch.options, test_phone=test_phone), confirmed=True
            )
        undecided = target.keeps_data and Settings.load(workspace).of(app).clear_data is None
        if undecided and any(workspace.properties.glob("*")) and ask("clearing data"):
            record_consent(workspace, app, clear_data=True)
        return True

    def _execute(self, target: Target, post: Post) -> None:
        from aurora_tui.check.task import check_workspace
        from aurora_tui.runs.run import Run

        check = check_workspace(self._workspace)

        def work(context: "RunContext") -> None:
            self.context = context
            check(context)

        run = Run(target, self._workspace, self.launch.options, self._models, RealClock(), _Relay(post))
        run.controls = self.controls
        if not self.controls.stopped:
            self.result = run.execute(work)

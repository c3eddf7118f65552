"""A run on its own thread, heard as Textual messages."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace

from textual.message import Message

from aurora_tui.clock import RealClock
from aurora_tui.events import Entry
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.workspace.paths import Workspace

OpenTarget = Callable[[], AbstractContextManager[Target]]


@dataclass(frozen=True)
class Launch:
    open_target: OpenTarget
    options: RunOptions
    confirmed: bool = False
    """The tester has agreed to this app on this physical phone."""


@dataclass
class ConsentWanted(Message):
    """The phone may be someone's own. The session waits for `consent` or `stop`."""

    app: str
    serial: str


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

    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post

    def logged(self, entry: Entry) -> None:
        self._post(Logged(entry))

    def saw(self, screen: Screen, ranking: Ranking | None) -> None:
        self._post(Saw(screen, ranking))


class Session:
    def __init__(self, launch: Launch, workspace: Workspace, models: Models, after: "Session | None") -> None:
        """It waits for the session that it comes `after`, which may still hold the phone."""
        self.launch, self.workspace, self.models = launch, workspace, models
        self.controls = Controls()
        self.error: Exception | None = None
        self._after = after
        self._answered = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, post: Callable[[Message], object]) -> None:
        self._thread = threading.Thread(target=self._work, args=(post,), name="run", daemon=True)
        self._thread.start()

    def consent(self, *, test_phone: bool) -> None:
        options = replace(self.launch.options, test_phone=test_phone)
        self.launch = replace(self.launch, options=options, confirmed=True)
        self._answered.set()

    def stop(self) -> None:
        self.controls.stop()
        self._answered.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, post: Callable[[Message], object]) -> None:
        if self._after:
            self._after.wait()
            self._after = None
        try:
            with self.launch.open_target() as target:
                if self._may_start(target, post):
                    self._execute(target, post)
        except Exception as error:  # noqa: BLE001  (the desk shows it, or raises it again)
            self.error = error
        post(Ended(self.error))

    def _may_start(self, target: Target, post: Callable[[Message], object]) -> bool:
        from aurora_tui.device.phones import connect

        if self.launch.confirmed or self.launch.options.test_phone:
            return True
        with closing(connect(target.server, target.serial, RealClock())) as device:
            if not device.physical:
                return True
            post(ConsentWanted(target.app or str(target.apk), device.serial))
        self._answered.wait()
        return self.launch.confirmed

    def _execute(self, target: Target, post: Callable[[Message], object]) -> None:
        from aurora_tui.runs.run import Run

        run = Run(target, self.workspace, self.launch.options, self.models, RealClock(), _Relay(post))
        run.controls = self.controls
        if not self.controls.stopped:
            run.execute()

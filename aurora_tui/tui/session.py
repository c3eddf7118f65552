"""A run on its own thread, heard as Textual messages."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import TYPE_CHECKING

from textual.message import Message

from aurora_tui.clock import RealClock
from aurora_tui.events import Actor, Entry
from aurora_tui.launch.consent import Consent, ConsentQuestion, DeclinedError, TrustQuestion
from aurora_tui.launch.request import RunRequest
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.report.history import History, Timeline
from aurora_tui.runs.controls import Controls
from aurora_tui.runs.models import Models
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Type
from aurora_tui.screen.secrets import Secrets
from aurora_tui.tui.panes.runs.summary import changes_in
from aurora_tui.tui.purposes import Purpose
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.trust import Risk, trust

if TYPE_CHECKING:
    from aurora_tui.runs.run import RunResult

Post = Callable[[Message], object]


@dataclass
class Asked(Message):
    """A question for the tester. The session waits until it has the answer, or is stopped."""

    question: ConsentQuestion | TrustQuestion
    answer: Callable[[Consent], None]


@dataclass
class Began(Message):
    """The run has its folder."""

    folder: RunFolder
    so_far: Timeline
    """What the run has already logged, which is nothing unless it is resumed."""


class Needed(Message):
    """No heuristic helped, and the run has paused for the tester."""


@dataclass
class Logged(Message):
    """The run logged an event."""

    entry: Entry


@dataclass
class Saw(Message):
    """The run saw a screen, or ranked it. A newer message replaces one that still waits."""

    screen: Screen
    ranking: Ranking | None

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Saw)


@dataclass
class Told(Message):
    """Something has come of the run that the tester waits for."""

    text: str


@dataclass
class Ended(Message):
    """The run is over, with the error that ended it if there was one."""

    error: Exception | None


class _Relay(Watcher):
    live = True

    def __init__(self, post: Post, typed: Secrets) -> None:
        self._post = post
        self._typed = typed

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        if isinstance(action, Type) and action.secret:
            self._typed.add(action.text)

    def began(self, folder: RunFolder) -> None:
        self._post(Began(folder, History.read(folder).timeline))

    def needs_tester(self) -> None:
        self._post(Needed())

    def logged(self, entry: Entry) -> None:
        self._post(Logged(entry))

    def saw(self, screen: Screen, ranking: Ranking | None) -> None:
        self._post(Saw(screen, ranking))


class Session:
    """One run at the desk, with the thread that carries it out."""

    def __init__(
        self,
        request: RunRequest,
        purpose: Purpose,
        workspace: Workspace,
        models: Models,
        after: list["Session"],
        typed: Secrets,
    ) -> None:
        """The run will wait for the sessions in `after`, which may still hold the phone.

        The secrets that it types are added to `typed`.
        """
        self.request, self.purpose = request, purpose
        self.options = purpose.adjusted(request.options)
        self.controls = Controls()
        self.error: Exception | None = None
        self.result: RunResult[object] | None = None
        self.is_over = False
        self._typed = typed
        self._workspace, self._models, self._after = workspace, models, after
        self._answers: SimpleQueue[Consent] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def start(self, post: Post) -> None:
        """Start the run, which tells of itself through `post`."""
        self._thread = threading.Thread(target=self._work, args=(post,), name="run", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Ask the run to end, without waiting for it."""
        self.controls.stop()
        self._answers.put("unanswered")

    def wait(self) -> None:
        """Block until the run has ended."""
        if self._thread:
            self._thread.join()

    def _work(self, post: Post) -> None:
        for earlier in self._after:
            earlier.wait()
        self._after = []
        try:
            with suppress(DeclinedError):
                self._execute(post)
        except Exception as error:  # noqa: BLE001  (the desk shows it, or raises it again)
            self.error = error
        self.is_over = True
        post(Ended(self.error))

    def _execute(self, post: Post) -> None:
        from aurora_tui.launch.launcher import Launcher
        from aurora_tui.launch.risks import app_command_risks, lifted_rules

        def ask(question: ConsentQuestion | TrustQuestion) -> Consent:
            if self.controls.stopped:
                return "unanswered"
            post(Asked(question, self._answers.put))
            return self._answers.get()

        def confirm(risks: Iterable[Risk]) -> None:
            if question := TrustQuestion.of(risks):
                if ask(question) != "yes":
                    raise DeclinedError
                trust(question.risks)

        def tell(text: str) -> None:
            post(Told(text))

        workspace, purpose, request = self._workspace, self.purpose, self.request
        # The code may have changed since the desk was opened, and the phone may be another.
        confirm([*purpose.risks(workspace), *app_command_risks(workspace)])
        launcher = Launcher(workspace, self._models, ask, clears=purpose.clears(workspace))
        relay = _Relay(post, self._typed)
        with launcher.prepare(
            replace(request, options=self.options), RealClock(), relay, self.controls
        ) as run:
            if not (run.target.disposable or run.options.test_phone):
                confirm(lifted_rules(workspace))
            agreed = replace(request.options, test_phone=run.options.test_phone)
            self.request = replace(request, options=agreed, confirmed=True)
            if self.controls.stopped:
                return
            with purpose.work(workspace, tell) as work:
                self.result = run.execute(work)
                self.error = self.result.error
        if self.result.stats.baseline:
            changes = changes_in(self.result.folder, self.result.stats)
            tell(f"Since the baseline: {changes}. Press 3 for the bugs.")

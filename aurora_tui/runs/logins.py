"""Keep an account from being locked: by logging in too often, or with a password that was refused."""

import math

from aurora_tui.analysis.messages import refusal_message
from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor, LoggedIn, LoginAnswered, Notice
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, CodeTap, Restart, Type

MAX_LOGINS = 30
MAX_REFUSALS = 2
"""The refusals in a row after which the log-in steps are given up. One may be the network's fault."""
ANSWER_SECONDS = 15

PasswordFields = list[tuple[str, str, str]]
"""The activity, id and hint of each password field on a screen."""


class LoginLimit(Watcher):
    """A watcher that counts a run's log-ins, and those that the app refused."""

    def __init__(self, context: RunContext) -> None:
        self._recorder = context.recorder
        self._limit = context.settings.max_logins or (math.inf if context.target.disposable else MAX_LOGINS)
        self._earlier = context.options.earlier_logins
        self._heuristics = context.rules.heuristics
        self._refusals = 0
        self._asked_on: Screen | None = None
        """The screen where a secret was first given since the app was started afresh."""
        self._unanswered: PasswordFields = []
        """The fields that the log-in steps filled, until the app has taken or refused the password."""
        self._message = ""
        """What the app has said since the log-in steps, perhaps in a dialog that is gone."""
        context.watchers.add(self)

    @property
    def left(self) -> float:
        """How many more log-ins are allowed. None are, once the app has refused too many."""
        return self._limit - self._count if self._refusals < MAX_REFUSALS else 0

    def expect_another(self) -> None:
        """Note a fresh start, after which the next secret counts as another log-in."""
        self._asked_on, self._unanswered, self._message = None, [], ""

    def await_answer(self, driver: AppDriver) -> None:
        """Wait after the tester's log-in steps, and see whether the app still asks for the password."""
        self._unanswered = _password_fields(self._asked_on) if self._asked_on else []
        if not self._unanswered:
            return
        for _ in range(ANSWER_SECONDS):
            if _password_fields(driver.screen) != self._unanswered:
                break
            driver.wait(1)
        self._judge_answer(driver.screen)

    @property
    def _count(self) -> int:
        return self._earlier + self._recorder.stats.logins

    def _judge_answer(self, screen: Screen) -> None:
        """Count a log-in as refused or taken. A dialog or a spinner is no answer yet."""
        if not (self._asked_on and self._unanswered and screen.top):
            return
        analysis, vocabulary = analyse(screen), self._heuristics.current.full_vocabulary
        is_loading = analysis.is_loading(vocabulary)
        if not is_loading:
            said_before = analyse(self._asked_on).texts
            self._message = refusal_message(analysis, vocabulary, said_before) or self._message
        if _password_fields(screen) == self._unanswered:
            self._refusals, self._unanswered = self._refusals + 1, []
            text = "The app still asks for the password after the log-in steps."
            ending = "" if self.left > 0 else " They are not tried again, so no more bugs are replayed."
            self._recorder.record(Notice(text + ending))
            self._recorder.record(LoginAnswered(refused=True, text=self._message))
        elif not (analysis.is_overlay or is_loading):
            if self._recorder.stats.refused_login:
                self._recorder.record(LoginAnswered(refused=False))
            self._refusals, self._unanswered = 0, []

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        self._judge_answer(screen)
        if isinstance(action, Restart) and by in ("checker", "generator") and not self._unanswered:
            # A route logs in again if the app asks.
            self._asked_on = None
        if self._asked_on is None and _gives_secret(action, by, screen):
            self._asked_on = screen
            self._recorder.record(LoggedIn())
            if self._count == self._limit:
                text = f"That was log-in {self._count}, the last allowed, so no more bugs are replayed."
                self._recorder.record(Notice(text))


def _password_fields(screen: Screen) -> PasswordFields:
    return [(screen.activity, widget.resource_id, widget.hint) for widget in screen.top if widget.password]


def _gives_secret(action: Action, by: Actor, screen: Screen) -> bool:
    if not isinstance(action, Type):
        return isinstance(action, CodeTap)
    # The tester's log-in steps may spell a password out.
    is_scripted = by in ("run", "replay")
    return action.secret or (
        is_scripted and any(w.password and w.box.contains(action.at) for w in screen.top)
    )

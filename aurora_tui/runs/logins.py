"""Keep an account from being locked: by logging in too often, or with a password that was refused."""

import math

from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS
from aurora_tui.analysis.messages import objection_message, refusal_message
from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor, LoggedIn, LoginAnswered, Notice
from aurora_tui.navigate.heuristics.login import refusal_of
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, CodeTap, Restart, Type
from aurora_tui.workspace.values.columns import CODE, spoken_secret

MAX_LOGINS = 30
MAX_REFUSALS = 2
"""The refusals in a row after which the log-in steps are given up. One may be the network's fault."""
ANSWER_SECONDS = 15

SecretFields = list[tuple[object, ...]]
"""What tells apart the fields on a screen that ask for a secret."""


class LoginLimit(Watcher):
    """A watcher that counts a run's log-ins, and those that the app refused."""

    def __init__(self, context: RunContext) -> None:
        self._recorder = context.recorder
        self._limit = context.settings.max_logins or (math.inf if context.target.disposable else MAX_LOGINS)
        self._earlier = context.options.earlier_logins
        self._heuristics = context.rules.heuristics
        self._values = context.rules.values
        self._settings_name = context.workspace.settings.name
        self._refusals = 0
        self._asked_on: Screen | None = None
        """The screen where a secret was first given since the app was started afresh, or then a code."""
        self._given: Type | None = None
        """The typing of that secret."""
        self._account: tuple[str, Screen] | None = None
        """The column of the account that was typed since then, and the screen that asked for it."""
        self._unanswered: SecretFields = []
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
        self._account = None

    def await_answer(self, driver: AppDriver) -> None:
        """Wait after the tester's log-in steps, and see whether the app still asks for their secret."""
        self._unanswered = self._fields(self._asked_on) if self._asked_on else []
        if self._account and not self._asked_on:
            self._judge_account(*self._account, driver)
        if not self._unanswered:
            return
        for _ in range(ANSWER_SECONDS):
            if self._fields(driver.screen) != self._unanswered:
                break
            driver.wait(1)
        self._judge_answer(driver.screen)

    @property
    def _count(self) -> int:
        return self._earlier + self._recorder.stats.logins

    @property
    def _column(self) -> str:
        return (self._given and self._given.column) or "password"

    def _fields(self, screen: Screen) -> SecretFields:
        if self._column != CODE:
            return [(screen.activity, each.resource_id, each.hint) for each in screen.top if each.password]
        fields = (widget for widget in screen.top if widget.editable)
        return [(screen.activity, f.resource_id, f.hint, f.box.left, f.box.right) for f in fields]

    def _refusal(self) -> LoginAnswered:
        if self._given and self._given.source:
            return LoginAnswered(
                True, self._column, self._message, f"the log-in steps in {self._settings_name}"
            )
        return refusal_of(self._column, self._message, self._values)

    def _judge_account(self, column: str, asked_on: Screen, driver: AppDriver) -> None:
        """Log the app's objection to an account, after which it never asked for a secret."""
        if message := objection_message(analyse(driver.screen), driver.vocabulary, analyse(asked_on).texts):
            self._recorder.record(refusal_of(column, message, self._values))

    def _judge_answer(self, screen: Screen) -> None:
        """Count a log-in as refused or taken. A dialog or a spinner is no answer yet."""
        if not (self._asked_on and self._unanswered and screen.top):
            return
        analysis, vocabulary = analyse(screen), self._heuristics.current.full_vocabulary
        is_loading = analysis.is_loading(vocabulary)
        if not is_loading:
            said_before = analyse(self._asked_on).texts
            self._message = refusal_message(analysis, vocabulary, said_before) or self._message
        if self._fields(screen) == self._unanswered:
            self._refusals, self._unanswered = self._refusals + 1, []
            text = f"The app still asks for the {spoken_secret(self._column)} after the log-in steps."
            ending = "" if self.left > 0 else " They are not tried again, so no more bugs are replayed."
            self._recorder.record(Notice(text + ending))
            self._recorder.record(self._refusal())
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
            self._asked_on, self._given = screen, None
            self._recorder.record(LoggedIn())
            if self._count == self._limit:
                text = f"That was log-in {self._count}, the last allowed, so no more bugs are replayed."
                self._recorder.record(Notice(text))
        if isinstance(action, Type) and action.column in ACCOUNT_COLUMNS:
            self._account = action.column, screen
        elif self._asked_on and isinstance(action, Type) and not self._unanswered:
            self._note_entry(action, screen)

    def _note_entry(self, entry: Type, screen: Screen) -> None:
        """Keep the secret that the app has to answer: the password, and once that is taken the code."""
        hidden = [widget for widget in screen.top if widget.password]
        is_hidden = any(widget.box.contains(entry.at) for widget in hidden)
        if entry.column == CODE and (is_hidden or not hidden):
            self._asked_on, self._given = screen, entry
        elif is_hidden and self._given is None:
            self._given = entry


def _gives_secret(action: Action, by: Actor, screen: Screen) -> bool:
    if not isinstance(action, Type):
        return isinstance(action, CodeTap)
    # The tester's log-in steps may spell a password out.
    is_scripted = by in ("run", "replay")
    return action.secret or (
        is_scripted and any(w.password and w.box.contains(action.at) for w in screen.top)
    )

"""Bring an app, and its server, back to where a bug's steps begin."""

from random import Random
from typing import Literal

from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor, Notice
from aurora_tui.navigate.territory import close_failure_dialog
from aurora_tui.properties.execution.check import run_steps
from aurora_tui.properties.language.loading import read_steps
from aurora_tui.runs.app_commands import run_app_command
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.logins import LoginLimit
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, OpenLink, Restart, Rotate

RESET_SECONDS = 300


class FreshStart(Watcher):
    """A callable that resets the server, clears or restarts the app, and does the log-in steps."""

    def __init__(self, context: RunContext) -> None:
        self._context = context
        self._login = read_steps(context.settings.login) if context.settings.login else ()
        self._logins = LoginLimit(context)
        self._turned = False
        self.kind: Literal["clear", "restart"] = "restart"
        """Whether the last fresh start cleared the app's data or only restarted it."""
        context.watchers.add(self)

    @property
    def allowed(self) -> bool:
        """Whether the log-in limit permits another fresh start. If not, a call only restarts the app."""
        return self.logins_left > 0

    @property
    def logins_left(self) -> float:
        """How many more log-ins the limit permits, which may be infinitely many."""
        return self._logins.left

    def __call__(self, driver: AppDriver) -> None:
        self.start_by(self._context.start_link, driver)

    def start_by(self, link: OpenLink | None, driver: AppDriver) -> None:
        """Make a fresh start by some link, such as a saved bug's, or else by the launcher."""
        allowed = self.allowed
        if allowed:
            self._reset_server()
        if self._turned:
            driver.do(Rotate(0), "start upright")
        self._logins.expect_another()
        self.kind = "clear" if allowed and self._context.may_clear else "restart"
        driver.do((Clear if self.kind == "clear" else Restart)(driver.app, link), "start afresh")
        close_failure_dialog(driver)
        if allowed and self._login:
            self._log_in(driver)

    def _log_in(self, driver: AppDriver) -> None:
        result = run_steps(self._login, driver, Random(0), self._context.rules.values)
        # After a mere restart the app may still be logged in, and then the steps are expected to fail.
        if result.verdict != "passed" and self.kind == "clear":
            driver.note(Notice(f"The log-in steps stopped short: {result.detail}"))
        self._logins.await_answer(driver)

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        if isinstance(action, Rotate):
            self._turned = action.rotation != 0

    def _reset_server(self) -> None:
        if self._context.settings.reset:
            run_app_command(self._context, "reset", RESET_SECONDS)

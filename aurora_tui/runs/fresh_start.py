"""Bring an app, and its server, back to where a bug's steps begin."""

import os
import subprocess
from random import Random
from typing import Literal

from aurora_tui.device.hands import Hands
from aurora_tui.errors import RunError
from aurora_tui.events import Actor, Notice
from aurora_tui.properties.language.loading import read_steps
from aurora_tui.properties.running.check import run_steps
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.logins import Logins
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, Restart, Rotate

RESET_SECONDS = 300


class FreshStart:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._login = read_steps(bench.settings.login) if bench.settings.login else ()
        self._logins = Logins(bench)
        self._turned = False
        self.kind: Literal["clear", "restart"] = "restart"
        """Of the latest."""
        bench.driver.witnesses.append(self._note)

    @property
    def allowed(self) -> bool:
        """If not, a call only restarts the app, which stays logged in."""
        return self.logins_left > 0

    @property
    def logins_left(self) -> float:
        return self._logins.left

    def __call__(self, hands: Hands) -> None:
        allowed = self.allowed
        if allowed:
            self._reset_server()
        if self._turned:
            hands.do(Rotate(0), "start upright")
        self._logins.expect_another()
        self.kind = "clear" if allowed and self._bench.may_clear else "restart"
        hands.do(Clear(hands.app) if self.kind == "clear" else Restart(hands.app), "start afresh")
        if allowed and self._login:
            self._log_in(hands)

    def _log_in(self, hands: Hands) -> None:
        result = run_steps(self._login, hands, Random(0), self._bench.rules.values)
        # An app that kept its data is still logged in.
        if result.verdict != "passed" and self.kind == "clear":
            hands.note(Notice(f"The log-in steps stopped short: {result.detail}"))
        self._logins.await_answer(hands)

    def _note(self, action: Action, _by: Actor, _screen: Screen) -> None:
        if isinstance(action, Rotate):
            self._turned = action.rotation != 0

    def _reset_server(self) -> None:
        command, driver = self._bench.settings.reset, self._bench.driver
        if not command:
            return
        told = {"APP": driver.app, "SERIAL": driver.device.serial, "PERSONA": driver.options.persona}
        try:
            done = subprocess.run(
                command,
                cwd=self._bench.workspace.root,
                env=os.environ | {f"AURORA_{name}": value for name, value in told.items()},
                stdin=subprocess.DEVNULL,
                # Its output may quote a key, and a server that it starts would hold a pipe open.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=RESET_SECONDS,
                check=False,
            )
        except OSError as error:
            raise RunError(f"The reset command {command[0]} could not start ({error.strerror}).") from None
        except subprocess.TimeoutExpired:
            raise RunError(f"The reset command {command[0]} took more than {RESET_SECONDS} s.") from None
        if done.returncode:
            raise RunError(f"The reset command {command[0]} ended with status {done.returncode}.")

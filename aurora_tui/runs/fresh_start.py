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
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, CodeTap, Restart, Rotate, Type

MAX_LOGINS = 30
"""Servers lock an account that logs in too often."""
RESET_SECONDS = 300


class FreshStart:
    def __init__(self, bench: Bench) -> None:
        settings, disposable = bench.settings, bench.target.disposable
        self._bench = bench
        self._login = read_steps(settings.login) if settings.login else ()
        self._max_logins = settings.max_logins or (None if disposable else MAX_LOGINS)
        self._logins = 0
        self._logged_in = False
        self._turned = False
        self.kind: Literal["clear", "restart"] = "clear" if bench.may_clear else "restart"
        bench.driver.witnesses.append(self._note)

    @property
    def allowed(self) -> bool:
        return self._max_logins is None or self._logins < self._max_logins

    def __call__(self, hands: Hands) -> None:
        self._reset_server()
        if self._turned:
            hands.do(Rotate(0), "start upright")
        self._logged_in = False
        hands.do(Clear(hands.app) if self.kind == "clear" else Restart(hands.app), "start afresh")
        if self._login:
            result = run_steps(self._login, hands, Random(0), self._bench.rules.values)
            # An app that kept its data is still logged in.
            if result.verdict != "passed" and self.kind == "clear":
                hands.note(Notice(f"The log-in steps stopped short: {result.detail}"))

    def _note(self, action: Action, by: Actor, screen: Screen) -> None:
        if isinstance(action, Rotate):
            self._turned = action.rotation != 0
        elif not self._logged_in and _logs_in(action, by, screen):
            self._logged_in = True
            self._logins += 1
            if not self.allowed:
                text = f"That was log-in {self._logins}, the last allowed, so no more bugs are replayed."
                self._bench.driver.recorder.record(Notice(text))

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


def _logs_in(action: Action, by: Actor, screen: Screen) -> bool:
    if not isinstance(action, Type):
        return isinstance(action, CodeTap)
    # The tester's log-in steps may spell a password out.
    is_scripted = by in ("run", "replay")
    return action.secret or (
        is_scripted and any(w.password and w.box.contains(action.at) for w in screen.top)
    )

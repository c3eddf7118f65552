"""Get a one-time code at the moment when it is typed: from the TOTP secret, or from the tester's command."""

import math
import re
import threading
import time
from tempfile import TemporaryFile

from aurora_tui.device.device import ActionError
from aurora_tui.errors import RunError
from aurora_tui.events import Notice, ValueMissing
from aurora_tui.runs.app_commands import run_app_command
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.dispatcher import RunOver
from aurora_tui.workspace.values.columns import CODE
from aurora_tui.workspace.values.totp import Totp

LEAST_LIFE = 8
"""The seconds for which a code must still hold, so that it can be typed and submitted."""
COMMAND_SECONDS = 60
"""How long the command may take, and for how long it is run again while it prints nothing."""
STALE_SECONDS = 10
"""For how long it is run again while it prints the last code, which a test server may never change."""
POLL_SECONDS = 2
NAP_SECONDS = 0.2
MAX_OUTPUT = 100_000
BARE_CODE = re.compile(r"(?=.*\d)(?:[A-Za-z\d]{4,12}|[A-Z\d]{2,6}(?:-[A-Z\d]{2,6})+)", re.ASCII)
CODE_IN_TEXT = re.compile(r"(?<![\w+])(?<!\d[ .,:/-])(\d{3}[ -]\d{3}|\d{4,8})(?!\w|[ .,:/-]\d)", re.ASCII)
"""Digits that are no part of a date, a time or a phone number."""
USUAL_LENGTH = 6

_spent: dict[Totp, int] = {}
"""The last period in which each secret's code was used, by any run or phone. A server takes a code once."""
_spending = threading.Lock()


class OneTimeCodes:
    """A run's source of codes. It goes by the wall clock, as the app's server does."""

    def __init__(self, context: RunContext) -> None:
        self._context = context
        self._last = ""

    def __call__(self) -> str:
        """A new code, which is secret from now on. Raises `ActionError` if none comes."""
        values = self._context.rules.values
        self._last = self._make(values.totp) if values.totp else self._fetch()
        values.secrets.add(self._last)
        return self._last

    def _make(self, totp: Totp) -> str:
        with _spending:
            now = time.time()
            period = int(now + min(LEAST_LIFE, totp.period / 2)) // totp.period
            period = _spent[totp] = max(period, _spent.get(totp, -1) + 1)
        if (wait := period * totp.period - now) > 0:
            self._context.recorder.record(Notice(f"Waiting {math.ceil(wait)} s for the next one-time code."))
            self._sleep(wait)
        return totp.code_at(period * totp.period)

    def _fetch(self) -> str:
        began = time.monotonic()
        self._context.recorder.record(Notice("Waiting for the code command."))
        while True:
            code, waited = self._ask(), time.monotonic() - began
            if code and (code != self._last or waited >= STALE_SECONDS):
                return code
            if waited >= COMMAND_SECONDS:
                text = f"the code command printed no code within {COMMAND_SECONDS} s"
                self._context.recorder.record(ValueMissing(CODE, text))
                raise ActionError(f"Nothing was typed, because {text}.")
            self._sleep(POLL_SECONDS)

    def _ask(self) -> str:
        with TemporaryFile() as output:
            run_app_command(self._context, "code_command", COMMAND_SECONDS, output)
            output.seek(0)
            printed = output.read(MAX_OUTPUT).decode("utf-8-sig", "replace")
        try:
            return code_in(printed)
        except ValueError as error:
            program = self._context.settings.code_command[0]
            raise RunError(f"The code command {program} printed {error}; let it print only that.") from None

    def _sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self._context.controls.stopped:
                raise RunOver("stopped")
            time.sleep(min(left, NAP_SECONDS))


def code_in(printed: str) -> str:
    """The code that a command printed, alone or in a message, or "" if it printed nothing.

    Raises `ValueError`, which never quotes the text.
    """
    text = printed.strip()
    if not text or (BARE_CODE.fullmatch(text) and not CODE_IN_TEXT.fullmatch(text)):
        return text
    found = {re.sub(r"\D", "", each) for each in CODE_IN_TEXT.findall(text)}
    likeliest = {code for code in found if len(code) == USUAL_LENGTH} or found
    if len(likeliest) != 1:
        raise ValueError("several numbers that may be the code" if found else "a text without the code")
    return likeliest.pop()

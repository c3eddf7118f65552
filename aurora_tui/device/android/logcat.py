"""An app's crashes, ANRs, web errors and covered methods, from logcat, which is read and never cleared."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aurora_tui.device.android.adb import Adb
from aurora_tui.device.coverage import ANDROLOG_TAG, logged_methods
from aurora_tui.device.device import AppLog
from aurora_tui.events import AppFailed
from aurora_tui.screen.masking import MASK

DUMP = ("logcat", "-d", "-b", "main,system,crash", "-v", "threadtime", "-v", "epoch")
FILTERS = (
    *("AndroidRuntime:E", "ActivityManager:E", "DEBUG:F", "chromium:I", "WebViewClient:E"),
    *(f"{ANDROLOG_TAG}:V", "*:S"),
)
OVERLAP_SECONDS = 1
"""How far each read looks back, since lines reach the log a little after their time stamp."""
REPORT_SECONDS = 2
"""The time within which all lines of one crash or ANR report are written."""
LINE = re.compile(r" *(\d{1,12}\.\d+) +(\d+) +(\d+) ([VDIWEF]) (.*?) *:(?: (.*))?")
CLOCK = re.compile(r"^\d{1,12}$", re.MULTILINE)
OPENINGS = {
    "AndroidRuntime": re.compile(r"FATAL EXCEPTION"),
    "ActivityManager": re.compile(r"ANR in "),
    "DEBUG": re.compile(r"pid: \d+, .*>>> "),
}
WEB_ERRORS = {
    "chromium": re.compile(r'\[\w+:CONSOLE\W\d+\)?\] "(?P<error>Uncaught .*?)(?:", source: .*)?'),
    "WebViewClient": re.compile(r"onReceivedHttpError: (?P<error>5\d\d .*)"),
}
FROZEN_PAGE = ("WebViewClient", "onRenderProcessUnresponsive")
"""The tag and text for a frozen web page.

A WebView logs only uncaught errors itself; this and HTTP errors appear if its app logs them.
"""
PROCESS = re.compile(r"(?:^Process: |^ANR in |>>> )([\w.]+)", re.MULTILINE)
"""The package in a report. It stops at a colon, so that `com.app:sync` counts as `com.app`."""
PROCESS_TABLE = "\nCPU usage from "
"""The start of the table that ends an ANR's report. It is cut off, since it names the phone's other apps."""
RECENT_LINES = 5000
"""How many of the whole phone's latest lines are searched for the app's own."""
OWN_LINES = 200
STARTED = re.compile(r"Start proc (?P<pid>\d+):(?P<package>[\w.]+)")
CRASHED = re.compile(r"Process: (?P<package>[\w.]+)\S*, PID: (?P<pid>\d+)")
OWNER_SIGNS = {"ActivityManager": STARTED, "AndroidRuntime": CRASHED}

SECRET_NAME = r"(?:token|secret|passw(?:or)?d|pwd|api[_-]?key|access[_-]?key|session(?:[_-]?id)?|signature)"
TOKENS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"""((?:authorization|cookie)\\?["']? ?[:=] ?).+""",
        r"(\bbearer +)[\w.~+/=-]{8,}",
        rf"""({SECRET_NAME}\\?["']? ?[:=] ?\\?")[^"\n]+""",
        rf"""({SECRET_NAME}\\?["']? ?[:=] ?'?)(?!\\?"|android\.os\.Binder)[^\s&,;'")}}]+""",
        r"(://[^/\s:@]{1,200}:)[^/\s@]+(?=@)",
        r"()(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*",
        r"()\b(?:AIza|AKIA|ya29\.|gh[pousr]_|xox[a-z]-|sk[-_])[\w.-]{16,}",
    )
)
"""Patterns for credentials. In each, the first group is kept and the rest is masked."""


class Line(NamedTuple):
    """One line of logcat."""

    time: float
    pid: str
    thread: str
    priority: str
    tag: str
    text: str


class Logcat:
    """A reader of one phone's log, which remembers how far it has read."""

    def __init__(self, adb: Adb) -> None:
        self._adb = adb
        self._since = _phone_time(adb.ask("date", "+%s")) or 1
        self._seen: Counter[Line] = Counter()
        self._new_lines()

    def read(self, package: str) -> AppLog:
        """The app's failures, and the methods that AndroLog reported, since the last read."""
        lines = self._new_lines()
        methods = logged_methods(line.text for line in lines if line.tag == ANDROLOG_TAG)
        return AppLog((*failures(lines, package), *self._web_errors(lines, package)), methods)

    def recent(self, package: str) -> list[str]:
        """The app's latest lines, with tokens masked."""
        running = self._adb.ask("pidof", package).split()
        return own_lines(parse_lines(self._adb.ask(*DUMP, "-t", str(RECENT_LINES))), package, running)

    def _web_errors(self, lines: list[Line], package: str) -> list[AppFailed]:
        """The web errors of the app.

        Their lines name no app, so its process ids are looked up when there are any.
        """
        errors = [(line.pid, error) for line in lines if (error := web_error(line))]
        if not errors:
            return []
        starts = parse_lines(self._adb.ask(*DUMP, "ActivityManager:I", "*:S"))
        pids = _own_pids(starts, package, self._adb.ask("pidof", package).split())
        return [error for pid, error in errors if pid in pids]

    def _new_lines(self) -> list[Line]:
        command = shlex.join([*DUMP, "-T", f"{self._since}.000", *FILTERS])
        output = self._adb.ask_line(f"date +%s; {command}").decode("utf-8", "replace").replace("\r", "")
        lines = parse_lines(output)
        new = []
        for line in lines:
            if self._seen[line]:
                self._seen[line] -= 1
            elif line.time >= self._since:
                new.append(line)
        self._seen = Counter(lines)
        if now := _phone_time(output):
            # Looking back past the previous start would find lines that `_seen` does not hold.
            self._since = min(now, max(self._since, now - OVERLAP_SECONDS))
        return new


def parse_lines(output: str) -> list[Line]:
    """The lines of logcat's output in the `threadtime` and `epoch` format. Any others are skipped."""
    found = filter(None, map(LINE.fullmatch, output.split("\n")))
    return [Line(float(line[1]), line[2], line[3], line[4], line[5], line[6] or "") for line in found]


def own_lines(lines: list[Line], package: str, running: Iterable[str]) -> list[str]:
    """The app's latest lines, from its `running` processes and from earlier ones that the log names."""
    pids = _own_pids(lines, package, running)
    own = [line for line in lines if line.pid in pids and line.tag != ANDROLOG_TAG][-OWN_LINES:]
    return [
        f"{line.time:.3f} {line.pid} {line.priority} {line.tag}: {mask_tokens(line.text)}" for line in own
    ]


def failures(lines: Iterable[Line], package: str) -> Iterator[AppFailed]:
    """The app's crashes and ANRs among these lines."""
    for report in _reports(lines):
        texts = [mask_tokens(line.text) for line in report]
        trace = "\n".join(texts).partition(PROCESS_TABLE)[0].rstrip()
        process = PROCESS.search(trace)
        if process and process[1] == package:
            tag = report[0].tag
            yield AppFailed("anr" if tag == "ActivityManager" else "crash", _summary(tag, texts), trace)


def web_error(line: Line) -> AppFailed | None:
    """The uncaught JavaScript error, server's error or frozen page that a line reports, if it does."""
    if line.tag not in WEB_ERRORS:
        return None
    text = mask_tokens(line.text)
    if (line.tag, text) == FROZEN_PAGE:
        return AppFailed("anr", "The page's script does not end", text)
    found = WEB_ERRORS[line.tag].fullmatch(text)
    if found is None:
        return None
    return AppFailed("error", found["error"] if line.tag == "chromium" else f"HTTP {found['error']}", text)


def _own_pids(lines: list[Line], package: str, running: Iterable[str]) -> set[str]:
    pids = set(running)
    for line in lines:
        found = line.tag in OWNER_SIGNS and OWNER_SIGNS[line.tag].match(line.text)
        if found and found["package"] == package:
            pids.add(found["pid"])
    return pids


def _reports(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines of each crash or ANR report, which may be mixed with those of other threads."""
    reports: list[list[Line]] = []
    latest: dict[tuple[str, str, str], list[Line]] = {}
    for line in lines:
        writer = (line.pid, line.thread, line.tag)
        if line.tag in OPENINGS and OPENINGS[line.tag].match(line.text):
            latest[writer] = [line]
            reports.append(latest[writer])
        elif writer in latest and line.time - latest[writer][0].time <= REPORT_SECONDS:
            latest[writer].append(line)
    return reports


def _summary(tag: str, texts: list[str]) -> str:
    """The line that says what went wrong."""
    if tag == "AndroidRuntime":
        causes = [text for text in texts[1:] if not text.startswith("Process: ")]
    elif tag == "ActivityManager":
        causes = [text.removeprefix("Reason: ") for text in texts if text.startswith("Reason: ")]
    else:
        # The address differs from one crash to the next.
        causes = [text.partition(", fault addr")[0] for text in texts if text.startswith("signal ")]
    return (causes or texts)[0].strip()


def _phone_time(output: str) -> int | None:
    found = CLOCK.search(output)
    return int(found[0]) if found else None


def mask_tokens(text: str) -> str:
    """The text with whatever looks like a credential masked."""
    for token in TOKENS:
        text = token.sub(rf"\g<1>{MASK}", text)
    return text

"""`logcat`, and `log`, which writes to it."""

import math
import re
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from aurora_tui.virtual.log import Line
from aurora_tui.virtual.wire.jobs import UNTIL_WOKEN, Program
from aurora_tui.virtual.wire.phone import BOOT
from aurora_tui.virtual.wire.shell.call import Call, CommandError

PRIORITIES = "VDIWEFS"
DEFAULT_BUFFERS = ("main", "system", "crash")
BUFFERS = (*DEFAULT_BUFFERS, "radio", "events", "kernel")
FORMATS = {
    "brief": "{priority}/{tag:8}({pid:5}): {text}",
    "raw": "{text}",
    "tag": "{priority}/{tag:8}: {text}",
    "threadtime": "{time} {pid:5} {pid:5} {priority} {tag:8}: {text}",
    "time": "{time} {priority}/{tag:8}({pid:5}): {text}",
}
MODIFIERS = ("epoch", "year", "UTC", "printable")
FILTER = re.compile(rf"([^:]+)(?::([{PRIORITIES}]))?", re.IGNORECASE)


class Printer:
    """Selects and formats lines as one run of logcat was asked to."""

    def __init__(self, call: Call, options: Sequence[tuple[str, str]], filters: Sequence[str]) -> None:
        def values(wanted: str) -> list[str]:
            return [value for option, joined in options if option == wanted for value in joined.split(",")]

        self._call = call
        self._formats = values("-v")
        if unknown := [name for name in self._formats if name not in (*FORMATS, *MODIFIERS)]:
            raise CommandError(f"logcat: Invalid parameter '{unknown[0]}' to -v.")
        self._layout = FORMATS[[name for name in ["threadtime", *self._formats] if name in FORMATS][-1]]
        self.buffers = _buffers(values("-b"))
        self._pids = [call.integer(pid) for pid in values("--pid")]
        self._levels = _levels(["*:S"] * len(values("-s")) + " ".join(filters).replace(",", " ").split())
        self._begun: set[str] = set()

    def reads(self, line: Line) -> bool:
        """Whether a line is from the buffers and the process that were asked for."""
        return line.buffer in self.buffers and (not self._pids or line.pid in self._pids)

    def print(self, lines: Iterable[Line]) -> None:
        """Print the lines that pass the filters, in the chosen format."""
        for line in filter(self.reads, lines):
            if line.buffer not in self._begun and len(self.buffers) > 1:
                self._begun.add(line.buffer)
                self._call.print(f"--------- beginning of {line.buffer}")
            if PRIORITIES.index(line.priority) >= self._levels.get(line.tag, self._levels["*"]):
                fields = {"pid": line.pid, "priority": line.priority, "tag": line.tag, "text": line.text}
                self._call.print(self._layout.format(time=self._time(line), **fields))

    def _time(self, line: Line) -> str:
        seconds, milliseconds = divmod(_milliseconds(line.time), 1000)
        date = BOOT + timedelta(seconds=seconds)
        if "epoch" in self._formats:
            return f"{int(date.timestamp()):19}.{milliseconds:03}"
        year = "%Y-" if "year" in self._formats else ""
        return f"{date:{year}%m-%d %H:%M:%S}.{milliseconds:03}"


def logcat(call: Call) -> Program:
    """Run `logcat`, which prints, follows or clears the log."""
    pairs, filters = call.options("b:cdst:T:v:", "pid=")
    options, lines = dict(pairs), call.phone.handset.log.lines
    printer = Printer(call, pairs, filters)
    if "-c" in options:
        kept = [line for line in lines if line.buffer not in printer.buffers]
        lines.clear()
        lines.extend(kept)
        return 0
    printer.print(_recent(lines, printer, options.get("-t") or options.get("-T")))
    if options.keys() & {"-d", "-t"}:
        return 0
    return (yield from _stream(call, printer))


def log(call: Call) -> None:
    """Run `log`, which writes a message to the log."""
    pairs, words = call.options("p:t:")
    options = dict(pairs)
    priority = options.get("-p", "i").upper()
    if priority not in list(PRIORITIES):
        raise CommandError(f"log: bad -p '{options['-p']}'")
    call.phone.handset.log.write(call.process.pid, priority, options.get("-t", "log"), " ".join(words))


def _stream(call: Call, printer: Printer) -> Program:
    unread: deque[Line] = deque()

    def read(line: Line) -> None:
        unread.append(line)
        call.process.job.wake(call.phone.now)

    call.follow_clock()
    call.phone.handset.log.readers.append(read)
    try:
        while True:
            yield UNTIL_WOKEN
            printer.print([unread.popleft() for _ in range(len(unread))])
    finally:
        call.phone.handset.log.readers.remove(read)


def _recent(lines: deque[Line], printer: Printer, since: str | None) -> list[Line]:
    """All lines, the last so many, or those from a time on."""
    if since is None:
        return list(lines)
    if since.isdecimal():
        return list(islice(filter(printer.reads, reversed(lines)), max(min(int(since), len(lines)), 1)))[::-1]
    start = round(_seconds(since) * 1000)
    return list(takewhile(lambda line: _milliseconds(line.time) >= start, reversed(lines)))[::-1]


def _seconds(time: str) -> float:
    if re.fullmatch(r"\d{1,19}\.\d+", time):
        return float(time) - BOOT.timestamp()
    for dated in (time, f"{BOOT.year}-{time}"):
        with suppress(ValueError):
            return (
                datetime.strptime(dated, "%Y-%m-%d %H:%M:%S.%f").replace(tzinfo=UTC) - BOOT
            ).total_seconds()
    raise CommandError(f'logcat: -T "{time}" not in time format.')


def _milliseconds(seconds: float) -> int:
    return math.floor(round(seconds * 1000, 3))


def _buffers(names: Sequence[str]) -> set[str]:
    if not names:
        return set(DEFAULT_BUFFERS)
    groups = {"all": BUFFERS, "default": DEFAULT_BUFFERS} | {name: (name,) for name in BUFFERS}
    if unknown := [name for name in names if name not in groups]:
        raise CommandError(f"logcat: Unknown buffer '{unknown[0]}' listed for -b.")
    return {buffer for name in names for buffer in groups[name]}


def _levels(filters: Sequence[str]) -> dict[str, int]:
    levels = {"*": 0}
    for text in filters:
        if not (match := FILTER.fullmatch(text)):
            raise CommandError(f"logcat: Invalid filter expression '{text}'.")
        levels[match[1]] = PRIORITIES.index((match[2] or "V").upper())
    return levels

"""Programs that list, end and delay processes."""

import math
from typing import NamedTuple

from aurora_tui.virtual.log import SYSTEM_SERVER_PID
from aurora_tui.virtual.wire.jobs import Program, wait
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.shell.call import Call, CommandError

ZYGOTE_PID = 340
ADBD_PID = 420
FIRST_APP_USER = 100
SIGNALS = {"HUP": 1, "INT": 2, "QUIT": 3, "KILL": 9, "TERM": 15, "0": 0}
COLUMNS = {
    "USER": "<10",
    "PID": ">7",
    "PPID": ">5",
    "VSZ": ">10",
    "RSS": ">6",
    "WCHAN": "<16",
    "ADDR": ">4",
    "S": "",
    "NAME": "",
}


class Row(NamedTuple):
    """One process, as `ps` lists it."""

    user: str
    pid: int
    parent: int
    name: str
    command_line: str = ""


DAEMONS = (
    Row("root", 1, 0, "init"),
    Row("root", ZYGOTE_PID, 1, "zygote64"),
    Row("shell", ADBD_PID, 1, "adbd"),
    Row("system", SYSTEM_SERVER_PID, ZYGOTE_PID, "system_server"),
)


def ps(call: Call) -> None:
    """Run `ps`, which lists the processes."""
    pairs, _ = call.options("Aefo:p:")
    options = dict(pairs)
    columns = options["-o"].upper().split(",") if "-o" in options else list(COLUMNS)
    if "-f" in options:
        columns = ["USER", "PID", "PPID", "ARGS"]
    if unknown := [column for column in columns if column not in (*COLUMNS, "ARGS")]:
        raise CommandError(f"ps: bad -o '{unknown[0]}'")
    rows = [
        row for row in _rows(call.phone) if "-p" not in options or str(row.pid) in options["-p"].split(",")
    ]
    for cells in [{column: column for column in columns}, *map(_cells, rows)]:
        call.print(" ".join(format(cells[column], COLUMNS.get(column, "")) for column in columns))


def pidof(call: Call) -> int:
    """Run `pidof`, which prints the ids of the processes with the given names."""
    options, names = call.options("s")
    pids = [str(row.pid) for row in _rows(call.phone) if row.name in names]
    if pids:
        call.print(pids[0] if options else " ".join(pids))
    return 0 if pids else 1


def kill(call: Call) -> int:
    """Run `kill`, which ends the shell's own processes by their ids."""
    signal, pids = _signal(call)
    if not pids:
        raise CommandError("usage: kill [-s signame | -signum | -signame] { job | pid | pgrp } ...")
    return max(_send(call, pid, signal) for pid in pids)


def pkill(call: Call) -> int:
    """Run `pkill`, which ends the shell's own processes by a part of their names or command lines."""
    column = "ARGS" if "-f" in call.args else "NAME"
    call.args[:] = [argument for argument in call.args if argument != "-f"]
    signal, patterns = _signal(call)
    if not patterns:
        raise CommandError("pkill: No PATTERN")
    found = [
        row for row in _rows(call.phone) if row.pid != call.process.pid and patterns[0] in _cells(row)[column]
    ]
    return max((_send(call, str(row.pid), signal) for row in found), default=1)


def sleep(call: Call) -> Program:
    """Run `sleep`, which waits on the phone's clock."""
    try:
        [seconds] = map(float, call.args)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise CommandError(f"sleep: Not a number '{' '.join(call.args)}'")
    yield wait(seconds)
    return 0


def _rows(phone: Phone) -> list[Row]:
    apps = [
        Row(f"u0_a{number}", pid, ZYGOTE_PID, name)
        for number, name in enumerate(phone.packages(), FIRST_APP_USER)
        if (pid := phone.handset.pid(name))
    ]
    own = [
        Row("shell", each.pid, ADBD_PID, each.name, each.command_line) for each in phone.processes.values()
    ]
    return sorted([*DAEMONS, *apps, *own], key=lambda row: row.pid)


def _cells(row: Row) -> dict[str, str]:
    values = (row.user, row.pid, row.parent, 13_842_412, 98_304, 0, 0, "S", row.name)
    return dict(zip(COLUMNS, map(str, values), strict=True)) | {"ARGS": row.command_line or row.name}


def _signal(call: Call) -> tuple[int, list[str]]:
    match call.args:
        case ["-s" | "-l", name, *targets]:
            pass
        case [option, *targets] if option.startswith("-"):
            name = option[1:]
        case targets:
            name = "TERM"
    signal = (SIGNALS | {str(number): number for number in SIGNALS.values()}).get(
        name.upper().removeprefix("SIG")
    )
    if signal is None:
        raise CommandError(f"{call.name}: bad signal '{name}'")
    return signal, targets


def _send(call: Call, pid: str, signal: int) -> int:
    process = call.phone.processes.get(call.integer(pid))
    if process is None:
        known = any(row.pid == int(pid) for row in _rows(call.phone))
        call.warn(f"/system/bin/sh: kill: {pid}: {'Operation not permitted' if known else 'No such process'}")
        return 1
    # A generator cannot be closed from inside, so a command line cannot kill itself.
    if signal and process.job is not call.process.job:
        call.phone.kill(process, signal)
    return 0

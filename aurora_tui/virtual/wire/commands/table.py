"""Every program, and what starting it costs."""

from collections.abc import Callable

from aurora_tui.virtual import costs
from aurora_tui.virtual.wire.commands import (
    activities,
    display,
    dumpsys,
    fault,
    files,
    inputs,
    java,
    logcat,
    packages,
    processes,
    system,
    text,
)
from aurora_tui.virtual.wire.jobs import Program
from aurora_tui.virtual.wire.monkey.run import monkey
from aurora_tui.virtual.wire.shell.call import Call, CommandError, Tool

NO_SUCH_SERVICE = 20
SERVICES: dict[str, Callable[[Call], int | Program | None]] = {
    "activity": activities.am,
    "input": inputs.input_,
    "input_method": inputs.ime,
    "package": packages.pm,
    "settings": system.settings,
    "window": display.wm,
}
NEED_SERVICES = {"am": "activity", "input": "input", "pm": "package", "settings": "settings", "wm": "window"}
"""The programs that fail while Android is still starting."""


def cmd(call: Call) -> int | Program | None:
    """Run `cmd`, which passes its arguments to the system service that it names."""
    service = call.args.pop(0) if call.args else ""
    if service not in SERVICES:
        raise CommandError(f"cmd: Can't find service: {service}", NO_SUCH_SERVICE)
    return SERVICES[service](call)


TOOLS = {
    "am": Tool(activities.am, costs.SERVICE),
    "app_process": Tool(java.app_process, costs.JAVA_START),
    "cat": Tool(text.cat, costs.TOOL),
    "cmd": Tool(cmd, costs.SERVICE),
    "date": Tool(system.date, costs.TOOL),
    "dumpsys": Tool(dumpsys.dumpsys, costs.SERVICE),
    "echo": Tool(text.echo, 0),
    "false": Tool(lambda _: 1, 0),
    "fault": Tool(fault.fault, 0),
    "getprop": Tool(system.getprop, costs.TOOL),
    "grep": Tool(text.grep, costs.TOOL),
    "head": Tool(text.head, costs.TOOL),
    "id": Tool(system.identity, costs.TOOL),
    "ime": Tool(inputs.ime, costs.SERVICE),
    "input": Tool(inputs.input_, costs.SERVICE),
    "kill": Tool(processes.kill, 0),
    "log": Tool(logcat.log, costs.TOOL),
    "logcat": Tool(logcat.logcat, costs.LOGCAT),
    "ls": Tool(files.ls, costs.TOOL),
    "md5sum": Tool(files.checksum, costs.TOOL),
    "mkdir": Tool(files.mkdir, costs.TOOL),
    "monkey": Tool(monkey, costs.JAVA_START),
    "pidof": Tool(processes.pidof, costs.TOOL),
    "pkill": Tool(processes.pkill, costs.TOOL),
    "pm": Tool(packages.pm, costs.SERVICE),
    "ps": Tool(processes.ps, costs.TOOL),
    "rm": Tool(files.rm, costs.TOOL),
    "screencap": Tool(display.screencap, costs.SCREENCAP),
    "settings": Tool(system.settings, costs.SERVICE),
    "sha256sum": Tool(files.checksum, costs.TOOL),
    "sleep": Tool(processes.sleep, 0),
    "tail": Tool(text.tail, costs.TOOL),
    "true": Tool(lambda _: 0, 0),
    "uiautomator": Tool(java.uiautomator, costs.JAVA_START),
    "wc": Tool(text.wc, costs.TOOL),
    "wm": Tool(display.wm, costs.SERVICE),
}

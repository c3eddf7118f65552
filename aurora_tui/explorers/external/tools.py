"""How to start each generator that runs until it is stopped."""

import math
import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from aurora_tui.device.device import AdbShell
from aurora_tui.errors import InputError, RunError
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.explorers.external.host_process import HostProcess
from aurora_tui.explorers.external.monkey import KEEP_GOING, THROTTLE, VERBOSE
from aurora_tui.explorers.external.tool_run import ToolRun
from aurora_tui.workspace.settings import split_command

ENDLESS_ACTIONS = 1_000_000
ENDLESS_SECONDS = 7 * 24 * 3600
MONKEY_CLASS = "com.android.commands.monkey.Monkey"
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
PLACEHOLDERS = ("serial", "package", "seed", "actions", "seconds", "minutes", "host", "port", "apk", "output")
FASTBOT_MUTATIONS = ("Airplane", "Wifi", "MutationAlwaysFinishActivitys")
"""The settings of the phone that Fastbot changes at random. It would not set them back when we end it."""


class Tool(Protocol):
    """An outside generator that `Supervisor` can start."""

    @property
    def name(self) -> str:
        """Its name in messages."""

    @property
    def reports_actions(self) -> bool:
        """Whether it is known to print a line for each action."""

    def start(self, seed: int, remaining: Remaining) -> ToolRun:
        """Start it with a seed, for what is left of the budget."""


@dataclass(frozen=True)
class Jars:
    """The files and options of a generator built on Monkey, which the user has pushed to the phone."""

    name: str
    paths: tuple[str, ...]
    folder: str
    options: tuple[str, ...]
    properties: tuple[str, ...] = ()
    """Java's system properties, each as `NAME=VALUE`."""


APE = Jars("APE", ("/data/local/tmp/ape.jar",), "/data/local/tmp/", ("--ape", "sata"))
FASTBOT = Jars(
    "Fastbot",
    ("/sdcard/monkeyq.jar", "/sdcard/framework.jar", "/sdcard/fastbot-thirdpart.jar"),
    "/system/bin",
    ("--agent", "reuseq"),
    tuple(f"max.doMutation{setting}Fuzzing=0" for setting in FASTBOT_MUTATIONS),
)


class PhoneTool:
    """A generator that runs on the phone, such as APE or Fastbot."""

    reports_actions = True

    def __init__(self, jars: Jars, device: AdbShell, app: str) -> None:
        for path in jars.paths:
            if device.shell("ls", path).strip() != path:
                raise RunError(
                    f"{jars.name} is not on the phone; get it from its makers and push it to {path}."
                )
        self.name = jars.name
        self._jars = jars
        self._device = device
        self._app = app

    def start(self, seed: int, remaining: Remaining) -> ToolRun:
        jars, minutes = self._jars, str(_minutes(remaining))
        java = ("app_process", *(f"-D{each}" for each in jars.properties), jars.folder)
        monkey = (*java, MONKEY_CLASS, "-p", self._app, "-s", str(seed))
        options = (*jars.options, "--running-minutes", minutes, *THROTTLE, *KEEP_GOING, *VERBOSE)
        return ToolRun(self._device.spawn(*monkey, *options, classpath=":".join(jars.paths)))


class HostTool:
    """A generator that is a program on this computer.

    No shell reads its words, so what fills a placeholder stays one word.
    """

    reports_actions = False

    def __init__(self, template: str, device: AdbShell, app: str) -> None:
        self._words = command_words(template)
        self._device = device
        self._app = app
        self.name = Path(self._words[0]).name
        program = shutil.which(self._words[0])
        if program is None:
            raise RunError(
                f"The explorer's program {self._words[0]} was not found; install it, or put it on PATH."
            )
        self._words[0] = program

    def start(self, seed: int, remaining: Remaining) -> ToolRun:
        return ToolRun(self._launch(seed, remaining))

    def _launch(self, seed: int, remaining: Remaining) -> HostProcess:
        values = {
            "serial": self._device.serial,
            "package": self._app,
            "seed": seed,
            "actions": remaining.actions or ENDLESS_ACTIONS,
            "seconds": _seconds(remaining),
            "minutes": _minutes(remaining),
            "host": self._device.server.host,
            "port": self._device.server.port,
        }

        def filled(placeholder: re.Match[str]) -> str:
            match placeholder[1]:
                case "apk":
                    return str(self._device.apk_of(self._app))
                case "output":
                    return str(self._output)
                case name:
                    return str(values[name])

        variables = self._device.server.environment() | {"ANDROID_SERIAL": self._device.serial}
        return HostProcess([PLACEHOLDER.sub(filled, word) for word in self._words], variables)

    @cached_property
    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="aurora-", ignore_cleanup_errors=True)

    @cached_property
    def _output(self) -> Path:
        path = Path(self._scratch.name, "output")
        path.mkdir()
        return path


def command_words(template: str) -> list[str]:
    """The words of an explorer's command.

    Raises `InputError` if it is malformed or has an unknown placeholder.
    """
    try:
        words = split_command(template)
    except ValueError as error:
        raise InputError(f"The explorer's command cannot be read ({str(error).lower()}).") from None
    if not words:
        raise InputError("The explorer's command is empty.")
    for name in PLACEHOLDER.findall(template):
        if name not in PLACEHOLDERS:
            known = ", ".join(f"{{{each}}}" for each in PLACEHOLDERS)
            raise InputError(f"The explorer's command has the unknown placeholder {{{name}}}; use {known}.")
    return words


def _seconds(remaining: Remaining) -> int:
    return math.ceil(remaining.seconds or ENDLESS_SECONDS)


def _minutes(remaining: Remaining) -> int:
    return math.ceil(_seconds(remaining) / 60)

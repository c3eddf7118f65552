"""The explorer that a name or a command stands for."""

from random import Random

from aurora_tui.device.device import Device
from aurora_tui.errors import InputError
from aurora_tui.explorers.builtin.explorer import BuiltInExplorer
from aurora_tui.explorers.explorer import DeclaredLinks, Explorer, Veto, Wanted
from aurora_tui.explorers.external.droidbot import DroidBot
from aurora_tui.explorers.external.monkey import MonkeyExplorer
from aurora_tui.explorers.external.supervisor import Supervisor
from aurora_tui.explorers.external.tools import APE, FASTBOT, HostTool, PhoneTool, command_words

BUILT_IN = "builtin"
NAMES = (BUILT_IN, "monkey", "ape", "fastbot", "droidbot")
COMMAND = "command:"


def check_spec(spec: str) -> None:
    """Raise `InputError` unless `spec` names an explorer or is a command. No phone is needed."""
    if spec.startswith(COMMAND):
        command_words(spec.removeprefix(COMMAND))
    elif spec not in NAMES:
        raise InputError(f"There is no explorer {spec!r}; use {', '.join(NAMES)} or '{COMMAND}PROGRAM ...'.")


def clears_data(spec: str) -> bool:
    """Whether an explorer deletes the app's data by itself, as APE does at some of its restarts."""
    return spec == "ape"


def make_explorer(
    spec: str,
    device: Device,
    app: str,
    random: Random,
    veto: Veto,
    wanted: Wanted = frozenset,
    links: DeclaredLinks = tuple,
) -> Explorer:
    """The explorer that `spec` stands for. Only the built-in one can heed `veto`, `wanted` and `links`."""
    check_spec(spec)
    if spec == BUILT_IN:
        return BuiltInExplorer(app, random, veto, wanted, links)
    if not (adb := device.adb):
        raise InputError(f"Outside generators need adb, which does not reach {device.serial}.")
    match spec:
        case "monkey":
            return MonkeyExplorer(adb, random)
        case "ape" | "fastbot":
            return Supervisor(PhoneTool(APE if spec == "ape" else FASTBOT, adb, app), adb, random)
        case "droidbot":
            return Supervisor(DroidBot(adb, app, physical=device.physical), adb, random)
        case _:
            return Supervisor(HostTool(spec.removeprefix(COMMAND), adb, app), adb, random)

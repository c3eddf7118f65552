"""Run the commands that `aurora.toml` has for an app, on this computer."""

import os
import subprocess
from typing import IO

from aurora_tui.errors import RunError
from aurora_tui.runs.context import RunContext
from aurora_tui.workspace.trust import app_command_risk, untrusted


def run_app_command(context: RunContext, key: str, seconds: float, output: IO[bytes] | None = None) -> None:
    """Run the command under a key, with no shell, or raise `RunError`.

    `output` must be a file, since a server that the command starts would hold a pipe open.
    """
    command, name = context.settings.commands[key], f"The {key.removesuffix('_command')} command"
    if untrusted([app_command_risk(context.workspace, context.app, key, command)]):
        raise RunError(f"{name} was not run, since you have not trusted it as it now stands.")
    variables = {"APP": context.app, "SERIAL": context.device.serial, "PERSONA": context.options.persona}
    try:
        done = subprocess.run(
            command,
            cwd=context.workspace.root,
            env=os.environ | {f"AURORA_{name}": value for name, value in variables.items()},
            stdin=subprocess.DEVNULL,
            # What it prints may quote a key, so none of that is shown.
            stdout=output or subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=seconds,
            check=False,
        )
    except OSError as error:
        raise RunError(f"{name} {command[0]} could not start ({error.strerror}).") from None
    except subprocess.TimeoutExpired:
        raise RunError(f"{name} {command[0]} took more than {seconds:g} s.") from None
    if done.returncode:
        raise RunError(f"{name} {command[0]} ended with status {done.returncode}.")

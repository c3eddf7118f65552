"""`python -m live_apps`."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import click

from live_apps.app import NAMES, load_app
from live_apps.installation import LiveAppError
from live_apps.proxy import RESET, choose_faults, serve


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@click.argument("command", nargs=-1)
@click.option("--faults", default="all", show_default=True, metavar="all|none|ID,...")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the one in the app's workspace]")
def main(name: str, command: tuple[str, ...], faults: str, port: int | None) -> None:
    """Install an app and serve it on loopback, until Ctrl-C or for as long as COMMAND runs.

    Put -- before COMMAND.
    """
    app = load_app(name)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with serve(app, choose_faults(app, faults), app.port if port is None else port) as proxy:
            if command:
                sys.exit(_run(command))
            click.echo(f"{app.title} is at {proxy.url}\nReset it with: curl -X POST {proxy.origin}{RESET}")
            with suppress(KeyboardInterrupt):
                while True:
                    time.sleep(60)
    except LiveAppError as error:
        raise click.ClickException(str(error)) from None


def _run(command: tuple[str, ...]) -> int:
    """Run a command, and return its exit status.

    It gets Ctrl-C too, and may need the app while it winds up.
    """
    try:
        process = subprocess.Popen(command)
    except OSError as error:
        raise LiveAppError(f"{command[0]} could not start ({error.strerror}).") from None
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process.wait()


main()

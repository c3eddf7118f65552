"""`aurora-tui phone`."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli import completion
from aurora_tui.cli.output import print_notice
from aurora_tui.clock import RealClock

if TYPE_CHECKING:
    from aurora_tui.virtual.awkwardness import Awkwardness
    from aurora_tui.virtual.handset import Handset

IDLE_SECONDS = 60

EXAMPLES = """\b
Examples:
  aurora-tui phone --demo shop --port 5599
  aurora-tui phone --demo notes --bugs none --fault-every 200
  aurora-tui phone --demo trips --awkward --seed 3
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--demo",
    "demos",
    shell_complete=completion.demos,
    metavar="APP",
    multiple=True,
    help="A bundled app, or a Python file written with the widget kit. Repeatable.  [default: all bundled]",
)
@click.option("--bugs", metavar="all|none|ID,...", help="The seeded bugs that are on.  [default: all]")
@click.option("--awkward", is_flag=True, help="Be as slow and untidy as a real phone.")
@click.option("--replay", metavar="DIR", type=click.Path(path_type=Path), help="A trace of DroidBot or Kea.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="[default: any free port]"
)
@click.option(
    "--android",
    metavar="N",
    type=click.IntRange(7, 16),
    default=14,
    show_default=True,
    help="The version that it reports.",
)
@click.option(
    "--fault-every",
    metavar="N",
    type=click.IntRange(1),
    help="A random fault every N touches and key presses.",
)
@click.option(
    "--seed", metavar="N", type=int, default=0, help="Chooses those faults, and what --awkward does."
)
def phone(
    demos: tuple[str, ...],
    bugs: str | None,
    awkward: bool,
    replay: Path | None,
    port: int,
    android: int,
    fault_every: int | None,
    seed: int,
) -> None:
    """Serve the virtual phone as an adb server."""
    if demos and replay:
        raise click.UsageError("Give --demo or --replay, not both.")
    if bugs is not None and replay:
        raise click.UsageError("A recorded trace has no seeded bugs, so --bugs cannot go with --replay.")
    if awkward and replay:
        raise click.UsageError("A recorded trace is shown as it was, so --awkward cannot go with --replay.")
    from aurora_tui.virtual.awkwardness import INSTANT, Awkwardness
    from aurora_tui.virtual.wire.faults import Schedule
    from aurora_tui.virtual.wire.server import serve

    awkwardness = Awkwardness(seed) if awkward else INSTANT
    handset = (
        _recording(replay) if replay else _simulator(demos, "all" if bugs is None else bugs, awkwardness)
    )
    apps = ", ".join(package.name for package in handset.packages() if not package.system)
    faults = Schedule(fault_every, seed) if fault_every else None
    with (
        suppress(KeyboardInterrupt),
        serve(handset, RealClock(), port, android=android, faults=faults) as address,
    ):
        click.echo(
            f"Serving {address.serial} at {address.host}:{address.port}, with {apps}.\n\n"
            f"  adb -P {address.port} shell\n\n"
            f"For adb, adbutils, uiautomator2 and aurora-tui, set ANDROID_ADB_SERVER_PORT={address.port}.\n"
            "Press Ctrl-C to stop."
        )
        # On Windows, Ctrl-C ends a sleep but not a wait on a lock.
        while True:
            time.sleep(IDLE_SECONDS)
    print_notice("\nStopped.")


def _recording(folder: Path) -> "Handset":
    from aurora_tui.screen.trace import read_trace
    from aurora_tui.virtual.replay import Replay

    return Replay(read_trace(folder))


def _simulator(demos: Sequence[str], bugs: str, awkward: "Awkwardness") -> "Handset":
    from aurora_tui.virtual.apps.loader import BUNDLED, load_app
    from aurora_tui.virtual.simulator.simulator import Simulator

    names = dict.fromkeys(demos or BUNDLED)
    return Simulator([load_app(name) for name in names], bugs, awkward)

"""`apps`: what there is to test."""

from contextlib import closing

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_table
from aurora_tui.cli.target import target_options
from aurora_tui.clock import RealClock
from aurora_tui.launch.target import TargetChoice

EXAMPLES = """\b
Examples:
  aurora-tui apps --serial emulator-5554
  aurora-tui apps --demo
"""


@target_options
@click.command(epilog=EXAMPLES)
@json_option
def apps(choice: TargetChoice, as_json: bool) -> None:
    """List a phone's apps, or with --demo the bundled ones."""
    found = _demo_apps(choice.demo) if choice.demo else _phone_apps(choice)
    if as_json:
        print_json({"apps": [{"name": name, "package": package} for name, package in found]})
    else:
        print_table(("name", "package"), found)


def _demo_apps(demo: str) -> list[tuple[str, str]]:
    from aurora_tui.virtual.apps.loader import BUNDLED, load_app

    if demo in BUNDLED:
        return [(name, load_app(name).package) for name in BUNDLED]
    app = load_app(demo)
    return [(app.name, app.package)]


def _phone_apps(choice: TargetChoice) -> list[tuple[str, str]]:
    from aurora_tui.device.android.phones import connect

    clock = RealClock()
    with (
        choice.open(clock) as target,
        closing(connect(target.adb_phone.server, target.adb_phone.serial, clock)) as device,
    ):
        # adb does not tell an app's label, so the end of its package stands in.
        return [(app.package.rpartition(".")[2], app.package) for app in device.apps()]

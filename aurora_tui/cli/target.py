"""The flags that say what to run on: a phone, a demo app, a web page or a recorded trace."""

from pathlib import Path
from typing import Any

import click

from aurora_tui.cli import completion
from aurora_tui.cli.defaults import outranked
from aurora_tui.cli.options import bundle
from aurora_tui.launch.target import APP_FLAGS, FIRST_DEMO, TargetChoice
from aurora_tui.reading import well_formed


def _chosen(**flags: Any) -> TargetChoice:
    flags = outranked(flags, APP_FLAGS)
    if flags.get("demo") or flags.get("replay") or flags.get("web"):
        flags = outranked(flags, ("demo", "replay", "web", "serial", "adb_server"))
    serial, *more = dict.fromkeys(flags.pop("serial", None) or [None])
    return TargetChoice(serial, more_serials=tuple(more), **flags)


target_options = bundle(
    "choice",
    _chosen,
    click.Option(
        ["--serial"],
        metavar="S",
        multiple=True,
        help="The phone, if adb lists several. Repeat it to use several.",
    ),
    click.Option(["--app"], metavar="PACKAGE", help="The installed app to test."),
    click.Option(
        ["--apk"], type=click.Path(path_type=Path), metavar="FILE", help="Install this app and test it."
    ),
    click.Option(["--adb-server"], metavar="HOST:PORT", help="Another machine's adb server."),
    click.Option(
        ["--demo"],
        is_flag=False,
        flag_value=FIRST_DEMO,
        metavar="[APP]",
        shell_complete=completion.demos,
        help="An app on the virtual phone: shop, notes, trips, tunes, or a Python file.",
    ),
    click.Option(["--bugs"], metavar="all|none|ID,...", help="The demo app's seeded bugs.  [default: all]"),
    click.Option(
        ["--awkward"],
        is_flag=True,
        help="Make the phone of --demo or --web as slow and untidy as a real one.",
    ),
    click.Option(
        ["--web"],
        type=well_formed,
        metavar="URL",
        help="A web page, as a hybrid app on the browser-backed phone.",
    ),
    click.Option(
        ["--allow-origin"],
        metavar="URL",
        multiple=True,
        help="Another origin that the page may reach. Repeatable.",
    ),
    click.Option(
        ["--replay"], type=click.Path(path_type=Path), metavar="DIR", help="A trace of DroidBot or Kea."
    ),
)

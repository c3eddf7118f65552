"""`tarpits`: where a finished run lost its time."""

from pathlib import Path

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_table


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@json_option
def tarpits(folder: Path, as_json: bool) -> None:
    """Find the tarpits in one of our runs or a DroidBot trace.

    A tarpit is a stay of 10 s and five actions on one screen, or one of the three longest stays.
    """
    from aurora_tui.navigate.tarpits.mining import first_picture, mine, stays_of_run, stays_of_trace
    from aurora_tui.screen.trace import read_trace
    from aurora_tui.workspace.run_log import RunFolder

    source = RunFolder(folder) if RunFolder(folder).log.exists() else read_trace(folder)
    stays = stays_of_run(source) if isinstance(source, RunFolder) else stays_of_trace(source)
    found = [
        {
            "seconds": round(tarpit.seconds, 1),
            "actions": tarpit.actions,
            "stays": len(tarpit.stays),
            "activity": tarpit.stays[0].activity or None,
            "picture": (picture := first_picture(tarpit, source)) and str(picture),
        }
        for tarpit in mine(stays)
    ]
    total = stays[-1].end - stays[0].start if stays else 0
    if as_json:
        print_json({"tarpits": found, "seconds": round(total, 1)})
    elif found:
        print_table(tuple(found[0]), [tuple(row.values()) for row in found])
        click.echo(
            f"{sum(tarpit.seconds for tarpit in mine(stays)):.0f} s of {total:.0f} s were spent in tarpits."
        )
    else:
        click.echo("No tarpits.")

"""`tarpits`: where a finished run lost its time."""

from pathlib import Path

import click

from aurora_tui.cli.options import json_option
from aurora_tui.cli.output import print_json, print_table
from aurora_tui.errors import InputError

EXAMPLES = """\b
Examples:
  aurora-tui tarpits aurora/runs/RUN
  aurora-tui tarpits droidbot-output/ --json
"""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@json_option
def tarpits(folder: Path, as_json: bool) -> None:
    """Find the tarpits in one of our runs or a DroidBot trace.

    A tarpit is a stay of 10 s and five actions on one screen, or one of the three longest stays.
    """
    from aurora_tui.navigate.policies.mining import first_picture, mine, stays_of_run, stays_of_trace
    from aurora_tui.screen.trace import read_trace
    from aurora_tui.workspace.run_log import RunFolder

    is_run = RunFolder(folder).log.exists()
    if folder.is_dir() and not (is_run or (folder / "states").is_dir()):
        raise InputError.at(folder, "this is neither a run, which has events.jsonl, nor a DroidBot trace")
    source = RunFolder(folder) if is_run else read_trace(folder)
    stays = stays_of_run(source) if isinstance(source, RunFolder) else stays_of_trace(source)
    mined = mine(stays)
    found = [
        {
            "seconds": round(tarpit.seconds, 1),
            "actions": tarpit.actions,
            "stays": len(tarpit.stays),
            "activity": tarpit.stays[0].activity or None,
            "picture": (picture := first_picture(tarpit, source)) and str(picture),
        }
        for tarpit in mined
    ]
    total = stays[-1].end - stays[0].start if stays else 0
    if as_json:
        print_json({"tarpits": found, "seconds": round(total, 1)})
    elif found:
        print_table(tuple(found[0]), [tuple(row.values()) for row in found])
        click.echo(f"{sum(tarpit.seconds for tarpit in mined):.0f} s of {total:.0f} s were spent in tarpits.")
    else:
        click.echo("No tarpits.")

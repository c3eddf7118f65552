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
    """Find the tarpits in one of our runs, or a run of DroidBot, Kea or Kea2.

    A tarpit is a stay of 10 s and five actions on one screen, or one of the three longest stays.
    """
    from aurora_tui.navigate.policies.mining import first_picture, mine, stays_of_run, stays_of_trace
    from aurora_tui.screen.kea2 import read_kea2
    from aurora_tui.screen.pairing import states_folder
    from aurora_tui.screen.trace import Trace, is_maestro_output, kea2_log, read_trace
    from aurora_tui.workspace.run_log import RunFolder

    source: RunFolder | Trace
    if RunFolder(folder).log.exists():
        source = RunFolder(folder)
    elif log := kea2_log(folder):
        source = read_kea2(log)
    elif folder.is_dir() and not (states_folder(folder) or is_maestro_output(folder)):
        cause = (
            "this is neither a run, which has events.jsonl, nor a DroidBot trace or Kea's or Kea2's output"
        )
        raise InputError.at(folder, cause)
    else:
        source = read_trace(folder)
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

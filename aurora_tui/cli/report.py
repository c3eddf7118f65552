"""`report`: one HTML file about finished runs."""

from pathlib import Path

import click

from aurora_tui.cli.options import baseline_option, json_option
from aurora_tui.cli.output import print_json, print_lines, print_notice
from aurora_tui.errors import InputError

EXAMPLES = """\b
Examples:
  aurora-tui report aurora/runs/RUN
  aurora-tui report aurora/runs/AFTER --baseline aurora/runs/BEFORE
  aurora-tui report aurora/runs/BEFORE aurora/runs/AFTER --output compared.html
"""


@click.command(epilog=EXAMPLES)
@click.argument("folders", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: report.html in the first RUN]",
)
@baseline_option
@json_option
def report(folders: tuple[Path, ...], output: Path | None, baseline: tuple[Path, ...], as_json: bool) -> None:
    """Write a report as one HTML file.

    It has the bugs, tarpits, coverage, screens and properties of a run. Several runs of one app are merged
    and compared. With a baseline, it opens with what has changed.
    """
    from aurora_tui.cli.changes import change_data, change_lines
    from aurora_tui.cli.summary import findings_data
    from aurora_tui.report.page import Report
    from aurora_tui.workspace.run_log import RunFolder

    # The file is replaced without asking, so a slip must not name a log or a spreadsheet.
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise InputError.at(output, "a report's name must end in .html")
    page = Report([RunFolder.at(folder) for folder in folders], baseline)
    path, changes = page.write(output), page.changes
    if as_json:
        compared = findings_data(page.findings) | change_data(changes) if changes else {}
        print_json({"report": str(path), **compared})
    else:
        for line in change_lines(changes) if changes else ():
            print_notice(line)
        print_lines([str(path)])

"""Options that several commands share."""

from pathlib import Path

import click

from aurora_tui.workspace.paths import Workspace

workspace_option = click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    default="aurora",
    show_default=True,
    callback=lambda _context, _option, root: Workspace(root),
    help="The folder of your settings, form values, dataset and runs.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on standard output."
)
classifier_option = click.option(
    "--classifier",
    type=click.Choice(["clip", "light"]),
    default="clip",
    show_default=True,
    help="light needs no download, and is less often right.",
)
screens_argument = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)

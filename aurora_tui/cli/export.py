"""`export`: the workspace's properties as Python for Kea or Kea2, or a bug as a Maestro flow."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from aurora_tui.cli.defaults import was_typed
from aurora_tui.cli.options import json_option, trust_option, workspace_option
from aurora_tui.cli.output import print_json, print_notice
from aurora_tui.errors import InputError
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.check.maestro.flow import Flow
    from aurora_tui.properties.export.kea import Export, ExportTarget
    from aurora_tui.properties.language.model import Property

EXAMPLES = """\b
Examples:
  aurora-tui export --workspace examples/shop -o test_shop.py
  aurora-tui export search-finds-product --workspace examples/shop --to kea
  aurora-tui export aurora/runs/RUN/bugs/NAME --to maestro -o bug.yaml
"""


@click.command(epilog=EXAMPLES)
@click.argument("names", metavar="[PROPERTY... | BUG]", nargs=-1)
@click.option(
    "--to",
    "tool",
    type=click.Choice(["kea", "kea2", "maestro"]),
    default="kea2",
    show_default=True,
    help="The tool that will run the file.",
)
@click.option("--app", metavar="PACKAGE", help="The app, unless the properties name just one.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file instead of printing.",
)
@click.option("--force", is_flag=True, help="Replace the file if it is there.")
@click.option("--include-proposed", is_flag=True, help="Also those that you have not yet accepted.")
@workspace_option
@trust_option
@json_option
def export(
    names: tuple[str, ...],
    tool: 'ExportTarget | Literal["maestro"]',
    app: str | None,
    output: Path | None,
    force: bool,
    include_proposed: bool,
    workspace: Workspace,
    as_json: bool,
) -> None:
    """Write properties as Python for Kea or Kea2, or a bug as a Maestro flow.

    Takes the properties that are named, or all that are accepted. For Maestro, BUG is a bug's folder.
    """
    facts: Export | Flow
    if tool != "maestro":
        facts = _export_properties(names, tool, app, include_proposed, workspace, output, force)
    elif len(names) != 1 or include_proposed or was_typed("app"):
        raise click.UsageError(
            "--to maestro takes one bug's folder, and neither --app nor --include-proposed."
        )
    else:
        facts = _export_bug(Path(names[0]), workspace, output, force)
    if as_json:
        print_json({**vars(facts), "path": output and str(output)})
    elif not output:
        click.echo(facts.source.encode(), nl=False)


def _export_bug(path: Path, workspace: Workspace, output: Path | None, force: bool) -> "Flow":
    from aurora_tui.check.folder import workspace_around
    from aurora_tui.check.maestro.flow import export_bug

    folder = path.parent if path.is_file() else path
    flow = export_bug(folder, workspace if was_typed("workspace") else workspace_around(folder) or workspace)
    for caution in flow.cautions:
        print_notice(f"Mind: {caution}.")
    if flow.variables:
        print_notice(f"The flow needs {', '.join(flow.variables)}, from the environment or Maestro's -e.")
    if output:
        _write(output, flow.source, force)
        print_notice(f"Wrote the flow to {output}.")
    return flow


def _export_properties(
    names: tuple[str, ...],
    tool: "ExportTarget",
    app: str | None,
    include_proposed: bool,
    workspace: Workspace,
    output: Path | None,
    force: bool,
) -> "Export":
    from aurora_tui.properties.export.kea import export_properties
    from aurora_tui.properties.language.loading import read_steps
    from aurora_tui.workspace.settings import Settings
    from aurora_tui.workspace.values.form_values import sheet_secrets

    chosen = _chosen(workspace, names, include_proposed)
    app = _app_of(chosen, app)
    chosen = [each for each in chosen if each.app in (None, app)]
    login = Settings.load(workspace).of(app).login
    result = export_properties(
        chosen, tool, app, read_steps(login) if login else (), sheet_secrets(workspace)
    )
    for name, why in result.left_out.items():
        print_notice(f"Left out {name}: {why}.")
    for name, caution in result.cautions.items():
        print_notice(f"Mind {name}: {caution}.")
    if not result.exported:
        raise InputError.at(workspace.properties, f"no property of {app} can be exported")
    if output:
        _write(output, result.source, force)
        print_notice(f"Wrote {len(result.exported)} of {len(chosen)} properties to {output}.")
    return result


def _write(output: Path, source: str, force: bool) -> None:
    if output.exists() and not force:
        raise InputError.at(output, "the file is there already and may hold your edits; --force replaces it")
    write_atomically(output, source)


def _chosen(workspace: Workspace, names: tuple[str, ...], include_proposed: bool) -> list["Property"]:
    from difflib import get_close_matches

    from aurora_tui.cli.trust import confirm_trust
    from aurora_tui.properties.folder import statuses_checked
    from aurora_tui.properties.language.loading import load_properties
    from aurora_tui.workspace.trust import python_risks

    confirm_trust(python_risks(workspace.properties))
    known = {each.name: each for each in load_properties(workspace.properties)}
    for name in names:
        if name not in known:
            if Path(name).exists() and Path(name).name != name:
                raise InputError.at(name, "Kea takes the names of properties; for a bug, add --to maestro")
            advice = "".join(f"; the nearest is {close}" for close in get_close_matches(name, known, n=1))
            raise InputError.at(workspace.properties, f"there is no property named {name}{advice}")
    statuses = statuses_checked(include_proposed=include_proposed)
    chosen = [each for each in known.values() if (each.name in names if names else each.status in statuses)]
    if not chosen:
        raise InputError.at(workspace.properties, f"there is no {' or '.join(statuses)} property to export")
    return chosen


def _app_of(properties: list["Property"], given: str | None) -> str:
    from aurora_tui.properties.language.loading import PACKAGE

    apps = [given] if given else sorted({each.app for each in properties if each.app})
    if len(apps) != 1:
        named = f"are about {' and '.join(apps)}" if apps else "name no app"
        raise InputError(f"The properties {named}; choose one with --app PACKAGE.")
    if not PACKAGE.fullmatch(apps[0]):
        raise InputError(f"--app takes a package name such as com.example.notes, not {apps[0]!r}.")
    return apps[0]

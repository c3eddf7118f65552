"""`dataset`: labelled screens."""

from __future__ import annotations

import re
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aurora_tui.cli import completion
from aurora_tui.cli.options import json_option, screens_argument, workspace_option
from aurora_tui.cli.output import print_json, print_notice, print_table, progress_bars
from aurora_tui.errors import ExitStatus, InputError
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.recognize.dataset.store import Dataset
    from aurora_tui.recognize.dataset.transfer import ImportCounts

EXAMPLES = """\b
Examples:
  aurora-tui dataset import screens/
  aurora-tui dataset discover
"""
IMPORT_EXAMPLES = """\b
Examples:
  aurora-tui dataset import screens/
  aurora-tui dataset import paywalls/ --motif ad
"""
EXPORT_EXAMPLES = """\b
Examples:
  aurora-tui dataset export shared-screens/
"""
STATS_EXAMPLES = """\b
Examples:
  aurora-tui dataset stats --json
"""
DISCOVER_EXAMPLES = """\b
Examples:
  aurora-tui dataset discover
  aurora-tui dataset discover screens/ --clusters 12
"""
LABEL_EXAMPLES = """\b
Examples:
  aurora-tui dataset label 3 login --except 2,7
"""
ADD_MOTIF_EXAMPLES = """\b
Examples:
  aurora-tui dataset add-motif captcha
"""


@click.group(epilog=EXAMPLES)
def dataset() -> None:
    """Keep, share and discover labelled screens."""


@dataset.command("import", epilog=IMPORT_EXAMPLES)
@screens_argument
@click.option(
    "--motif",
    shell_complete=completion.motifs,
    help="Give this motif to every screen, whatever its label was.",
)
@workspace_option
@json_option
def import_(paths: tuple[Path, ...], motif: str | None, workspace: Workspace, as_json: bool) -> None:
    """Add screens from elsewhere.

    Each PATH is a folder with a labels.csv (columns id and motif) or with a subfolder for each motif.
    With --motif, it is any picture or folder of pictures.
    """
    from aurora_tui.recognize.dataset.transfer import import_labelled, label_all
    from aurora_tui.screen.files import unpaired_notice

    store = _open(workspace)
    with progress_bars() as progress:
        if motif is None:
            stats = import_labelled(store, paths, progress)
        else:
            stats = label_all(store, paths, motif, progress)
    if unpaired := unpaired_notice(paths, stats.bare):
        print_notice(unpaired)
    _report(stats, store, as_json)


@dataset.command(epilog=EXPORT_EXAMPLES)
@click.argument("folder", type=click.Path(path_type=Path))
@workspace_option
@json_option
def export(folder: Path, workspace: Workspace, as_json: bool) -> None:
    """Copy the dataset to a new FOLDER with a labels.csv."""
    from aurora_tui.recognize.dataset.transfer import export_dataset

    with progress_bars() as progress:
        screens = export_dataset(_open(workspace), folder, progress)
    if as_json:
        print_json({"screens": screens, "path": str(folder)})
    else:
        click.echo(f"Exported {counted(screens, 'screen')} to {folder}.")


@dataset.command(epilog=STATS_EXAMPLES)
@workspace_option
@json_option
def stats(workspace: Workspace, as_json: bool) -> None:
    """Count the screens of each motif."""
    from aurora_tui.recognize.dataset.store import dataset_stats

    rows = dataset_stats(_open(workspace))
    total = sum(row.screens for row in rows)
    if as_json:
        print_json({"screens": total, "motifs": [asdict(row) for row in rows]})
        return
    if not total:
        click.echo(
            f"{workspace.dataset} holds no screens yet. Save some at the desk, or use `dataset import`."
        )
        return
    print_table(("motif", "screens", "with hierarchy", "known apps"), (astuple(r) for r in rows if r.screens))
    click.echo(f"\n{counted(total, 'screen')} in {workspace.dataset}.")
    if missing := [row.motif for row in rows if not row.screens]:
        click.echo(f"None yet of: {', '.join(missing)}.")


@dataset.command(epilog=DISCOVER_EXAMPLES)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--clusters", "k", type=click.IntRange(min=1), help="How many; by default the elbow decides.")
@workspace_option
@json_option
def discover(paths: tuple[Path, ...], k: int | None, workspace: Workspace, as_json: bool) -> None:
    """Group like screens on contact sheets.

    Takes the unlabelled screens in each PATH, or in the workspace's runs. If all have a label, it groups
    the labelled ones.
    """
    from aurora_tui.recognize.discovery.clusters import find_clusters
    from aurora_tui.recognize.discovery.sheets import DiscoveryFolder

    store = _open(workspace)
    paths = paths or _own_screens(workspace, store)
    with progress_bars() as progress:
        found = find_clusters(paths, store, progress, k=k)
        if not found.clusters:
            found = find_clusters(paths, store, progress, k=k, labelled_too=True)
            if not found.clusters:
                raise InputError(found.problems[0] if found.problems else "There is no screen to group.")
            print_notice("Every screen has a label already, so these clusters are of labelled screens.")
        sheets = DiscoveryFolder(workspace).write(found.clusters, progress)
    for problem in found.problems:
        print_notice(f"Skipped {problem}")
    clusters = list(enumerate(zip(found.clusters, sheets, strict=True), start=1))
    if as_json:
        listed = [
            {"number": number, "sheets": list(map(str, pages)), "screens": list(map(str, members))}
            for number, (members, pages) in clusters
        ]
        print_json({"k": len(clusters), "clusters": listed})
        return
    rows = [
        (number, len(members), f"{first} and {len(more)} more" if more else first)
        for number, (members, (first, *more)) in clusters
    ]
    print_table(("cluster", "screens", "contact sheet"), rows)
    click.echo("\nLabel one with `aurora-tui dataset label CLUSTER MOTIF`; --except 4,7 leaves out strays.")


@dataset.command(epilog=LABEL_EXAMPLES)
@click.argument("cluster", type=int)
@click.argument("motif")
@click.option(
    "--except", "strays", metavar="N,N...", default="", help="Leave out these screens of its sheet."
)
@workspace_option
@json_option
def label(cluster: int, motif: str, strays: str, workspace: Workspace, as_json: bool) -> None:
    """Give MOTIF to a whole CLUSTER that `discover` found."""
    from aurora_tui.recognize.dataset.transfer import label_all
    from aurora_tui.recognize.discovery.sheets import DiscoveryFolder

    numbers = strays.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,9}", number) for number in numbers):
        raise InputError(f"--except takes numbers from the contact sheet, such as 4,7, not {strays!r}.")
    members = DiscoveryFolder(workspace).members(cluster, set(map(int, numbers)))
    store = _open(workspace)
    with progress_bars() as progress:
        stats = label_all(store, members, motif, progress)
    _report(stats, store, as_json)


@dataset.command("add-motif", epilog=ADD_MOTIF_EXAMPLES)
@click.argument("name")
@workspace_option
def add_motif(name: str, workspace: Workspace) -> None:
    """Add a motif of your own."""
    store = _open(workspace)
    known = store.motifs()
    motif = store.add_motif(name)
    click.echo(f"The motif {motif} exists already." if motif in known else f"Added the motif {motif}.")


def _open(workspace: Workspace) -> Dataset:
    from aurora_tui.recognize.dataset.store import Dataset
    from aurora_tui.recognize.ocr import ScreenReader

    return Dataset(workspace, ScreenReader(on_disk=True).read)


def _own_screens(workspace: Workspace, store: Dataset) -> tuple[Path, ...]:
    from aurora_tui.recognize.dataset.entries import is_screenshot
    from aurora_tui.workspace.run_log import RunFolder

    folders = [
        run.screens for run in RunFolder.all_in(workspace) if any(map(is_screenshot, run.screens.glob("*")))
    ]
    if store.entries():
        folders.insert(0, store.root)
    if not folders:
        raise InputError.at(
            workspace.root, "there is no run or labelled screen yet; name a folder of screens"
        )
    return tuple(folders)


def _report(stats: ImportCounts, store: Dataset, as_json: bool) -> None:
    from aurora_tui.recognize.dataset.store import SaveOutcome

    for sentence in (*stats.conflicts, *(f"Skipped {problem}" for problem in stats.problems)):
        print_notice(sentence)
    if as_json:
        counts = {outcome.value: stats.outcomes[outcome] for outcome in SaveOutcome}
        print_json(counts | {"unreadable": len(stats.problems), "new_motifs": stats.new_motifs})
    else:
        others = {
            "relabelled": stats.outcomes[SaveOutcome.RELABELLED],
            "already there": stats.outcomes[SaveOutcome.DUPLICATE],
            "already there under another motif": stats.outcomes[SaveOutcome.CONFLICT],
            "unreadable": len(stats.problems),
        }
        rest = "".join(f"; {count} {what}" for what, count in others.items() if count)
        click.echo(f"Added {counted(stats.outcomes[SaveOutcome.ADDED], 'screen')} to {store.root}{rest}.")
        if stats.new_motifs:
            click.echo(f"New motifs: {', '.join(stats.new_motifs)}.")
    if stats.problems:
        click.get_current_context().exit(ExitStatus.BAD_INPUT)

"""Brings labelled screens into the dataset, and takes them out as a flat folder with a `labels.csv`."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.identity import Identity
from aurora_tui.recognize.dataset.store import Dataset, SaveOutcome
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.motifs import motif_slug
from aurora_tui.recognize.training.examples import LABELS, Example, find_labelled
from aurora_tui.screen.files import find_pictures, load_screen
from aurora_tui.screen.masking import masked
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.workspace.files import write_atomically

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass
class ImportCounts:
    """What came of importing or labelling many screens."""

    outcomes: Counter[SaveOutcome] = field(default_factory=Counter)
    new_motifs: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """A sentence for each file that could not be read. The others are still taken."""
    bare: list[Path] = field(default_factory=list)
    """The pictures whose screens had no widgets."""


def import_labelled(dataset: Dataset, folders: Iterable[Path], progress: Progress = silent) -> ImportCounts:
    """Import folders with a `labels.csv` or a subfolder for each motif. Labels already given are kept."""
    examples = [example for folder in folders for example in _labelled(folder)]
    motifs = {_checked_motif(example) for example in examples}
    new_motifs = [dataset.add_motif(motif) for motif in sorted(motifs - set(dataset.motifs()))]
    return _save_all(dataset, examples, ImportCounts(new_motifs=new_motifs), progress, relabel=False)


def label_all(
    dataset: Dataset, paths: Iterable[Path], motif: str, progress: Progress = silent
) -> ImportCounts:
    """Give one motif to every screen in these files and folders, such as the members of a cluster."""
    motif = dataset.known_motif(motif)
    examples = [Example(path, motif) for path in find_pictures(paths)]
    return _save_all(dataset, examples, ImportCounts(), progress, relabel=True)


def export_dataset(dataset: Dataset, folder: Path, progress: Progress = silent) -> int:
    """Write the dataset to a new folder, and return how many screens it has.

    `labels.csv` comes last, so a folder that has it is whole.
    """
    entries = dataset.entries()
    if not entries:
        raise InputError.at(dataset.root, "the dataset is empty, so there is nothing to export")
    if folder.resolve().is_relative_to(dataset.root.resolve()):
        raise InputError.at(folder, "this lies inside the dataset; export to a folder outside it")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError.at(folder, "this already exists; name a new or empty folder")
    rows, secrets = {}, dataset.secrets()
    for done, entry in enumerate(entries, start=1):
        screen, notes = load_screen(entry.path), entry.notes()
        name = (Identity.parse(entry.path.stem) or Identity.of(screen)).name
        screen = masked(screen, secrets)  # One that was dropped in by hand has not been masked.
        assert screen.picture
        write_atomically(folder / f"{name}{screen.picture.suffix}", screen.picture.data)
        if screen.widgets:
            write_atomically(folder / f"{name}.xml", write_uiautomator(screen))
        second, app = (_as_text(str(notes.get(key, ""))) for key in ("second", "app"))
        rows[name] = (name, entry.motif, "" if second == entry.motif else second, app)
        progress("Exporting screens", done, len(entries))
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([("id", "motif", "second", "app"), *rows.values()])
    write_atomically(folder / LABELS, table.getvalue())
    return len(rows)


def _labelled(folder: Path) -> list[Example]:
    examples = [] if folder.is_file() else find_labelled(folder)
    if not examples:
        cause = f"no label was found; give --motif, or a folder with a {LABELS} or a subfolder for each motif"
        raise InputError.at(folder, cause)
    return examples


def _checked_motif(example: Example) -> str:
    try:
        return motif_slug(example.motif)
    except InputError as error:
        raise InputError.at(example.path, str(error)) from None


def _save_all(
    dataset: Dataset, examples: Sequence[Example], counts: ImportCounts, progress: Progress, *, relabel: bool
) -> ImportCounts:
    secrets = dataset.secrets()
    for done, example in enumerate(examples, start=1):
        try:
            screen = load_screen(example.path)
            outcome, entry = dataset.save(
                screen, example.motif, secrets, relabel=relabel, second=example.second, app=example.app
            )
        except InputError as error:
            counts.problems.append(str(error))
        else:
            counts.outcomes[outcome] += 1
            if not screen.widgets:
                counts.bare.append(example.path)
            if outcome is SaveOutcome.CONFLICT:
                counts.conflicts.append(f"{example.path}: kept as {entry.motif}, not {example.motif}.")
        progress("Reading and saving screens", done, len(examples))
    return counts


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell

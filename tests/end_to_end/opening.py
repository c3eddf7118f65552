"""Open each file of a workspace with the product's own reader of its kind."""

from aurora_tui.check.bug import as_markdown
from aurora_tui.check.folder import load_bug, logcat_of, ruling_of
from aurora_tui.generate.store import Store
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.properties.language.loading import load_property
from aurora_tui.recognize.corrections.file import CorrectionFile
from aurora_tui.recognize.dataset.entries import DatasetEntry
from aurora_tui.refine.history import revisions_of
from aurora_tui.report.history import History
from aurora_tui.screen.files import load_hierarchy, load_screen
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.form_values import FormValues


def _proposal(workspace, note):
    # The note is written first, so a run that was killed may have left it alone.
    proposal = note.with_suffix("").with_suffix(".toml")
    return proposal.exists() and Store(workspace).proposal_at(proposal)


READERS = {
    "aurora.toml": lambda workspace, _: Settings.load(workspace),
    "heuristics.toml": lambda _, path: HeuristicsSource(path),
    "values.csv": lambda workspace, _: FormValues.load(workspace),
    "memory.json": lambda _, path: HeuristicMemory(path, "any.app", 0, repeatable=False),
    "corrections/corrections.json": lambda workspace, _: CorrectionFile(workspace).read(),
    "dataset/*/*.notes.json": lambda _, path: DatasetEntry(path.with_suffix(""), path.parent.name).notes(),
    "properties/*.toml": lambda _, path: load_property(path),
    "properties/*.history.json": lambda _, path: revisions_of(path.with_suffix("")),
    "properties/*.evidence.json": _proposal,
    "evidence/*/*.json": lambda workspace, path: Store(workspace).evidence_of(path.parent.name),
    "runs/*/events.jsonl": lambda _, path: History.read(RunFolder(path.parent)),
    "bugs/*/bug.json": lambda _, path: as_markdown(load_bug(path.parent)),
    "bugs/*/ruling.json": lambda _, path: ruling_of(path.parent),
    "bugs/*/property/*.toml": lambda _, path: load_property(path),
    "bugs/*/logcat.txt": lambda _, path: logcat_of(path.parent),
    "bugs/*/README.md": lambda _, path: path.read_text("utf-8"),
    "*.xml": lambda _, path: load_hierarchy(path),
    "*.png": lambda _, path: load_screen(path).picture.image(),
    "*.jpg": lambda _, path: load_screen(path).picture.image(at_least=(1, 1)),
}


def open_whole(workspace):
    """Returns the kinds of file that it met. A file of no known kind fails."""
    met = set()
    for path in workspace.root.rglob("[!.]*"):
        if path.is_file():
            (kind,) = filter(path.match, READERS)
            READERS[kind](workspace, path)
            met.add(kind)
    return met

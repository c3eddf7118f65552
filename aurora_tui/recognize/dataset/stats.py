"""How much the dataset holds of each motif."""

from dataclasses import dataclass

from aurora_tui.recognize.dataset.store import Dataset


@dataclass(frozen=True)
class MotifStats:
    motif: str
    screens: int
    hierarchies: int
    apps: int


def dataset_stats(dataset: Dataset) -> list[MotifStats]:
    """A row for every motif, the empty ones too."""
    entries = dataset.entries()
    rows = []
    for motif in dataset.motifs():
        own = [entry for entry in entries if entry.motif == motif]
        apps = {str(entry.notes().get("app", "")) for entry in own} - {""}
        rows.append(MotifStats(motif, len(own), sum(entry.hierarchy is not None for entry in own), len(apps)))
    return rows

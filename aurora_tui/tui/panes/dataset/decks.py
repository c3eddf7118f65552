"""What the Dataset tab works through: screens without a label, clusters of them, or the labelled ones."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from aurora_tui.recognize.dataset.queue import build_queue
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.store.progress import Progress
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.tui.labeller import Labeller


class View(Enum):
    """Each with what it says when it is empty."""

    UNLABELLED = "Nothing here needs a label. Press ^r to look again, or / to open a run or a folder."
    CLUSTERS = "No unlabelled screens to group. Press ^r to look again, or / to open a run or a folder."
    LABELLED = "The dataset is empty. Label screens under Unlabelled, or press s in the Live tab."


@dataclass(eq=False)
class Card:
    pictures: tuple[Path, ...]
    ranking: Ranking | None = None
    motif: str | None = None


@dataclass
class Deck:
    cards: list[Card]
    problems: list[str] = field(default_factory=list)
    place: int = 0
    """One past the last card once all have been seen."""

    @property
    def card(self) -> Card | None:
        return self.cards[self.place] if self.place < len(self.cards) else None

    def move(self, by: int) -> None:
        self.place = min(max(self.place + by, 0), len(self.cards))


def deal_unlabelled(view: View, folder: Path, labeller: Labeller, progress: Progress) -> Deck:
    """Blocks."""
    if view is View.CLUSTERS:
        from aurora_tui.recognize.discovery import discover

        found = discover([folder], labeller.dataset, progress)
        return Deck([Card(cluster) for cluster in found.clusters], found.problems)
    queue = build_queue([folder], labeller.dataset, labeller.rank, progress)
    return Deck([Card((each.path,), each.ranking) for each in queue.candidates], queue.problems)


def face_of(pictures: tuple[Path, ...], first: int, most: int) -> Screen:
    """A lone screen, or one page of a contact sheet. Blocks."""
    if len(pictures) == 1:
        return load_screen(pictures[0])
    from aurora_tui.recognize.discovery_sheets import contact_sheet

    sheet = Picture.from_image(contact_sheet(pictures[first : first + most], first + 1))
    return Screen(sheet.size, sheet)

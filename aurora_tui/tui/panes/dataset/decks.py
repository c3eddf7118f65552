"""What the Dataset tab works through: screens without a label, clusters of them, or the labelled ones."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path

from aurora_tui.recognize.dataset.identity import distinct_screens
from aurora_tui.recognize.models.manifest import Progress
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.tui.labeller import Labeller


class DatasetView(Enum):
    """The three views of the Dataset tab. Each value is what that view says when it is empty."""

    UNLABELLED = "Nothing here needs a label. Press ^r to look again, or / to open a run or a folder."
    CLUSTERS = "No unlabelled screens to group. Press ^r to look again, or / to open a run or a folder."
    LABELLED = "The dataset is empty. Label screens under Unlabelled, or press s in the Live tab."


@dataclass(eq=False)
class Card:
    """A screen or a cluster of screens, which takes one label."""

    pictures: tuple[Path, ...]
    ranking: Ranking | None = None
    motif: str | None = None


@dataclass
class Deck:
    """The cards of one view, and the tester's place among them."""

    cards: list[Card]
    growing: bool = False
    place: int = 0
    """The index of the card in view, or one past the last once all have been seen."""

    @property
    def card(self) -> Card | None:
        """The card in view, or None after the last."""
        return self.cards[self.place] if self.place < len(self.cards) else None

    def add(self, card: Card, *, keep_place: bool) -> None:
        """Insert a card, least certain first, since those teach most.

        It never goes among the cards already passed, nor with `keep_place` before the one in view.
        """
        first = min(self.place + keep_place, len(self.cards))
        insort(self.cards, card, lo=first, key=lambda each: each.ranking.best.score if each.ranking else 0)

    def move(self, by: int) -> None:
        """Go on or back by so many cards."""
        self.place = min(max(self.place + by, 0), len(self.cards))


def unlabelled_cards(
    folder: Path, labeller: Labeller, problems: list[str], progress: Progress
) -> Iterator[Card]:
    """A ranked card for each distinct unlabelled screen of a folder. Blocks for each."""
    screens = distinct_screens(
        [folder], labeller.dataset.index(), problems, partial(progress, "Ranking screens")
    )
    for path, screen in screens:
        yield Card((path,), labeller.labelling.rank(screen))


def cluster_cards(
    folder: Path, labeller: Labeller, problems: list[str], progress: Progress
) -> Iterator[Card]:
    """A card for each cluster of a folder's unlabelled screens. Blocks for the first."""
    from aurora_tui.recognize.discovery.clusters import find_clusters

    found = find_clusters([folder], labeller.dataset, progress)
    problems += found.problems
    yield from map(Card, found.clusters)


def picture_of_card(pictures: tuple[Path, ...], first: int, most: int) -> Screen:
    """A lone screen, or one page of a contact sheet. Blocks."""
    if len(pictures) == 1:
        return load_screen(pictures[0])
    from aurora_tui.recognize.discovery.sheets import contact_sheet

    sheet = Picture.from_image(contact_sheet(pictures[first : first + most], first + 1))
    return Screen(sheet.size, sheet)

"""The notes, and what else the app remembers."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from aurora_tui.virtual.kit import ui

Folder = Literal["notes", "archive", "trash", "private"]

COLORS = {"White": "surface", "Sand": "#fff3c4", "Mint": "#dcf3dc", "Sky": "#d9eaf7", "Rose": "#fbdcd8"}
ORDERS = ("Newest first", "Oldest first", "By title")


@dataclass(eq=False)
class Note:
    """One note, in one of the folders."""

    title: str = ""
    body: str = ""
    color: str = "White"
    photos: tuple[ui.Art, ...] = ()
    folder: Folder = "notes"
    pinned: bool = False
    reminder: date | None = None

    @property
    def empty(self) -> bool:
        """Whether it has no title, text or photo."""
        return not (self.title or self.body or self.photos)


def _samples() -> list[Note]:
    return [
        Note("Tax return", "Sent in March. The receipts are in the green folder.", folder="archive"),
        Note("Gift ideas", "A pasta machine for Sam, concert tickets for Robin.", folder="private"),
        Note("Books to read", "Middlemarch, The Left Hand of Darkness, something about bees.", "Sky"),
        Note("Weekend hike", "Meet at the lake at nine.", photos=(ui.Art("landscape", "hike"),)),
        Note("Team meeting", "Agree on the budget, then plan the spring release.", "Mint"),
        Note("Groceries", "Oat milk, lemons, rye bread, blue cheese, coffee.", "Sand"),
    ]


@dataclass
class Session:
    """The state that is lost when the process ends."""

    unlocked: bool = False
    searched: bool = False
    archived: set[Note] = field(default_factory=set)


@dataclass
class Data:
    """The notes and settings that the app stores."""

    notes: list[Note] = field(default_factory=_samples)
    """The notes of all folders, oldest first."""
    seen_tour: bool = False
    grid: bool = False
    previews: bool = True
    order: str = ORDERS[0]
    written: int = 0
    asked_for_rating: bool = False
    session: Session = field(default_factory=Session)

    def within(self, *folders: Folder) -> list[Note]:
        """The notes of some folders, in the order they are shown in: pinned ones first."""
        notes = [note for note in self.notes if note.folder in folders]
        if self.order == "Newest first":
            notes.reverse()
        elif self.order == "By title":
            notes.sort(key=lambda note: note.title.casefold())
        return sorted(notes, key=lambda note: not note.pinned)

    def move(self, note: Note, folder: Folder) -> None:
        """Move a note to a folder, and unpin it."""
        note.folder, note.pinned = folder, False
        if folder == "archive":
            self.session.archived.add(note)
        else:
            self.session.archived.discard(note)

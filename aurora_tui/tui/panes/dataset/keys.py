"""A key for each motif. They never move, so that the fingers can learn them."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from textual.content import Content
from textual.events import Click
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from aurora_tui.tui.text import plain

SHIPPED_KEYS = {
    "ad": "a",
    "calendar": "d",
    "catalog": "c",
    "feed": "e",
    "form": "f",
    "home": "h",
    "list": "i",
    "login": "l",
    "map": "m",
    "onboarding": "o",
    "player": "y",
    "popup": "p",
    "product": "u",
    "search": "s",
    "settings": "n",
    "splash": "b",
    "terms": "t",
    "travel": "r",
    "message": "g",
    "viewer": "v",
    "web": "w",
    "other": "x",
}
ENTRY_WIDTH = 13


def assign_keys(motifs: Sequence[str]) -> dict[str, str]:
    """The key of each motif.

    The tester's own motifs get capitals, from their names where possible, until those run out.
    """
    keys: dict[str, str] = {}
    for motif in motifs:
        free = (
            key
            for key in motif.upper() + ascii_uppercase
            if key in ascii_uppercase and key not in keys.values()
        )
        keys[motif] = SHIPPED_KEYS.get(motif) or next(free, "")
    return keys


class MotifKeys(Widget):
    """The table of motifs and their keys."""

    @dataclass
    class Clicked(Message):
        """The tester clicked on a motif."""

        motif: str

    def __init__(self, motifs: Sequence[str]) -> None:
        super().__init__(classes="box")
        self.border_title = "Label with one key"
        self._keys = assign_keys(motifs)

    def show(self, motifs: Sequence[str]) -> None:
        """List these motifs."""
        self._keys = assign_keys(motifs)
        self.refresh(layout=True)

    def motif_of(self, character: str | None) -> str | None:
        """The motif whose key is this character, or None."""
        return next((motif for motif, key in self._keys.items() if key and key == character), None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return Content("\n").join(
            Content().join(map(self._entry, row)) for row in self._rows(self.size.width)
        )

    def on_click(self, event: Click) -> None:
        rows, at = self._rows(self.size.width), event.get_content_offset(self)
        if at is not None and at.y < len(rows) and at.x // ENTRY_WIDTH < len(rows[at.y]):
            self.post_message(self.Clicked(rows[at.y][at.x // ENTRY_WIDTH]))

    def _rows(self, width: int) -> list[list[str]]:
        """The motifs of each row, arranged to be read down the columns."""
        motifs = list(self._keys)
        height = -(-len(motifs) // max(width // ENTRY_WIDTH, 1))
        return [motifs[row::height] for row in range(height)]

    def _entry(self, motif: str) -> Content:
        name = plain(motif).truncate(ENTRY_WIDTH - len("k  "), ellipsis=True, pad=True)
        return Content.assemble((f"{self._keys[motif]:1} ", "bold $text-primary"), name, " ")

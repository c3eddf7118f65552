"""The screen or contact sheet that waits for a label."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Label

from aurora_tui.errors import InputError
from aurora_tui.text import counted
from aurora_tui.tui.panes.dataset.decks import Card, Deck, picture_of_card
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.picture.view import PictureView
from aurora_tui.tui.text import plain

ONE_ROW, TWO_ROWS = 5, 12
"""How many screens a contact sheet shows, by the room that it has."""
TALL_SCREEN = 36


class CardView(Container):
    """The box that shows a card's screen or contact sheet, or else a message."""

    def __init__(self, graphics: Graphics) -> None:
        super().__init__(classes="box")
        self._picture = PictureView(graphics)
        self._words = Label(classes="note")
        self._card: Card | None = None
        self._first = 0

    def compose(self) -> ComposeResult:
        yield self._picture
        yield self._words

    def say(self, words: str) -> None:
        """Show a message in place of a card."""
        self.workers.cancel_group(self, "face")
        self._card = None
        self.border_title = self.border_subtitle = ""
        self._put_words(words)

    def show(self, deck: Deck, card: Card) -> None:
        """Show a card, with its place in the deck and any label."""
        label = plain(f"✓ {card.motif}", "bold $text-success").pad_left(1) if card.motif else Content()
        self.border_title = Content.assemble(f"{deck.place + 1}/{len(deck.cards)}", label)
        if card is not self._card:
            self._card, self._first = card, 0
            self._load(card)

    def turn_page(self, by: int) -> None:
        """Go on or back through the pages of a large cluster's contact sheet."""
        first = self._first + by * self._per_page
        if self._card and 0 <= first < len(self._card.pictures):
            self._first = first
            self._load(self._card)

    @property
    def _per_page(self) -> int:
        return TWO_ROWS if self.screen.size.height >= TALL_SCREEN else ONE_ROW

    @work(exclusive=True, group="face")
    async def _load(self, card: Card) -> None:
        self.border_subtitle = plain(self._caption(card))
        try:
            screen = await asyncio.to_thread(picture_of_card, card.pictures, self._first, self._per_page)
        except InputError as error:
            self._put_words(str(error))
        else:
            self._words.display, self._picture.display = False, True
            self._picture.show(Frame(screen))

    def _caption(self, card: Card) -> str:
        count = len(card.pictures)
        if count <= self._per_page:
            return card.pictures[0].name if count == 1 else counted(count, "screen")
        return (
            f"screens {self._first + 1}–{min(self._first + self._per_page, count)} of {count} · pgdn for more"
        )

    def _put_words(self, words: str) -> None:
        self._picture.show(None)
        self._words.update(plain(words))
        self._words.display, self._picture.display = True, False

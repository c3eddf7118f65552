"""Label screens, one keystroke each."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.events import Key
from textual.widgets import Label
from textual.worker import get_current_worker

from aurora_tui.errors import AuroraError
from aurora_tui.recognize.dataset.entries import DatasetEntry
from aurora_tui.text import counted
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.basic import Confirm, Prompt, PromptField
from aurora_tui.tui.dialogs.choose import Chooser, ChooserItem
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.dataset.card_view import CardView
from aurora_tui.tui.panes.dataset.decks import Card, DatasetView, Deck, cluster_cards, unlabelled_cards
from aurora_tui.tui.panes.dataset.keys import MotifKeys
from aurora_tui.tui.panes.motif_bars import MotifBars
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.progress import ProgressBars
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.text import plain
from aurora_tui.workspace.run_log import RunFolder

THE_END = "That was the last. Press ← to go back, or ^r to look again."
FIRST_CARD_SECONDS = 1.5


class DatasetPane(Pane, can_focus=True):
    """The Dataset tab."""

    TITLE = "Dataset"
    ABOUT = (
        "Press a motif's letter to label what is shown. Unlabelled has a run's or a folder's screens, least "
        "certain first. Clusters groups them by silhouette, and one key labels a whole group. "
        "Under Labelled the same keys relabel."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Accept", tooltip="Accept the best guess"),
        Binding("right", "move(1)", "Skip", key_display="←→", tooltip="Go back, or on without labelling"),
        Binding("left", "move(-1)", show=False),
        Binding(
            "down",
            "turn(1)",
            "View",
            key_display="↑↓",
            tooltip="Go between Unlabelled, Clusters and Labelled",
        ),
        Binding("up", "turn(-1)", show=False),
        Binding("delete,backspace", "delete", "Delete", tooltip="Delete a labelled screen"),
        Binding(
            "ctrl+l", "app.train", "Train", tooltip="Learn from the labels, and use the new weights if better"
        ),
        Binding("slash", "open", "Open", tooltip="Open another run, or a folder of screenshots"),
        Binding("plus", "add_motif", "Motif", tooltip="Add a motif of your own"),
        Binding("pagedown", "page(1)", show=False, tooltip="See more of a large cluster; pgup goes back"),
        Binding("pageup", "page(-1)", show=False),
        Binding("ctrl+r", "reload", show=False, tooltip="Look again, for the screens seen since"),
    ]

    def __init__(self, labeller: Labeller, graphics: Graphics) -> None:
        super().__init__()
        self._labeller = labeller
        self._folder: Path | None = None
        """The folder of screens to label, or None for the latest run's."""
        self._view = DatasetView.UNLABELLED
        self._deck: Deck | None = None
        self._views = Label(id="views")
        self._card_view = CardView(graphics)
        self._bars = MotifBars()
        self._keys = MotifKeys(labeller.motifs)
        self._progress = ProgressBars()
        self._in_view = asyncio.Event()

    def parts(self) -> ComposeResult:
        yield self._views
        yield Container(self._card_view, Vertical(self._bars, self._keys, id="side"), id="table")
        yield self._progress

    def enter(self) -> None:
        self.put_focus(self)
        self._in_view.set()
        self._keys.show(self._labeller.motifs)
        if self._card is None or self._view is DatasetView.LABELLED:
            self.action_reload()

    def leave(self) -> None:
        self._in_view.clear()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "accept":
            return bool(self._card and self._card.ranking)
        return bool(self._card and self._view is DatasetView.LABELLED) if action == "delete" else True

    def on_key(self, event: Key) -> None:
        if motif := self._keys.motif_of(event.character):
            event.stop()
            self._label(motif)

    @on(MotifKeys.Clicked)
    def _label_clicked(self, message: MotifKeys.Clicked) -> None:
        self._label(message.motif)

    def action_accept(self) -> None:
        if self._card and self._card.ranking:
            self._label(self._card.ranking.best.motif)

    def action_move(self, by: int) -> None:
        if self._deck:
            self._deck.move(by)
            self._show()

    def action_page(self, by: int) -> None:
        self._card_view.turn_page(by)

    def action_turn(self, by: int) -> None:
        self.action_view((list(DatasetView).index(self._view) + by) % len(DatasetView))

    def action_view(self, place: int) -> None:
        self._view = list(DatasetView)[place]
        self.action_reload()

    def action_reload(self) -> None:
        self._deck = None
        self._show()
        self._load_deck(self._view)

    @work
    async def action_open(self) -> None:
        runs = {
            run.path.name: run for run in await asyncio.to_thread(RunFolder.all_in, self._labeller.workspace)
        }
        items = [ChooserItem(name) for name in reversed(runs)]
        chooser = Chooser("Open a run or a folder", items, hint="A run, or a folder's path", new="a folder")
        if name := await self.app.push_screen_wait(chooser):
            self._folder = runs[name].screens if name in runs else _typed_path(name)
            self._view = DatasetView.UNLABELLED if self._view is DatasetView.LABELLED else self._view
            self.action_reload()

    @work
    async def action_add_motif(self) -> None:
        prompt = Prompt("Add a motif", PromptField("Name"), note="It gets a capital letter as its key.")
        if answers := await self.app.push_screen_wait(prompt):
            with telling_errors(self):
                await self._labeller.add_motif(answers[0])
                self._keys.show(self._labeller.motifs)

    @work
    async def action_delete(self) -> None:
        deck, card = self._deck, self._card
        if not (deck and card and card.motif):
            return
        question = Confirm("Delete this screen?", f"Its files leave dataset/{card.motif} for good.", "Delete")
        if await self.app.push_screen_wait(question):
            with telling_errors(self):
                await self._labeller.delete(DatasetEntry(card.pictures[0], card.motif))
                deck.cards.remove(card)
                self._show()

    @property
    def _card(self) -> Card | None:
        return self._deck.card if self._deck else None

    def _label(self, motif: str) -> None:
        """Label the card in view. The next card comes at once, and the writing follows."""
        if card := self._card:
            earlier, card.motif = card.motif, motif
            self._write(card, motif, earlier, in_dataset=self._view is DatasetView.LABELLED)
            self.action_move(1)

    @work
    async def _write(self, card: Card, motif: str, earlier: str | None, *, in_dataset: bool) -> None:
        try:
            if in_dataset and earlier:
                card.pictures = (
                    (await self._labeller.relabel(DatasetEntry(card.pictures[0], earlier), motif)).path,
                )
            else:
                await self._labeller.label(card.pictures, motif)
        except AuroraError as error:
            card.motif = earlier
            tell(self, str(error), "error")

    @work(exclusive=True, group="deck")
    async def _load_deck(self, view: DatasetView) -> None:
        worker = get_current_worker()
        problems: list[str] = []

        def progress(label: str, done: int, total: int) -> None:
            if worker.is_cancelled:
                raise AuroraError("No longer wanted.")
            self._progress.report(label, done, total)

        try:
            # This waits for every label given so far, so that those screens stay out of the next deck.
            entries = await self._labeller.entries()
            if view is DatasetView.LABELLED:
                self._deck = Deck([Card((entry.path,), motif=entry.motif) for entry in entries])
            elif folder := self._folder or await asyncio.to_thread(self._latest_screens):
                cards_of = cluster_cards if view is DatasetView.CLUSTERS else unlabelled_cards
                await self._grow_deck(cards_of(folder, self._labeller, problems, progress))
            else:
                self._deck = Deck([])
        except AuroraError as error:
            self._card_view.say(f"{error} Press / to open a run or a folder.")
            return
        finally:
            self._progress.finish()
        if problems:
            tell(self, f"Left out {counted(len(problems), 'file')}. {problems[0]}", "warning")
        self._show()

    async def _grow_deck(self, cards: Iterator[Card]) -> None:
        """Add cards as they are ranked, so that labelling can start early.

        It pauses while the tab is closed.
        """
        deck, due = Deck([], growing=True), time.monotonic() + FIRST_CARD_SECONDS
        while await self._in_view.wait() and (card := await abandonable(lambda: next(cards, None))):
            deck.add(card, keep_place=self._deck is deck)
            if time.monotonic() >= due:
                self._deck = deck
                self._show()
        self._deck, deck.growing = deck, False

    def _latest_screens(self) -> Path | None:
        folders = (run.screens for run in reversed(RunFolder.all_in(self._labeller.workspace)))
        return next(filter(Path.is_dir, folders), None)

    def _show(self) -> None:
        deck, card = self._deck, self._card
        self._views.update(self._view_names())
        self.set_class(card is None or self._view is DatasetView.CLUSTERS, "-stacked")
        self._bars.display = bool(card and card.ranking)
        if deck and card:
            self._card_view.show(deck, card)
            self._bars.show(card.ranking)
        else:
            done = deck is not None and not deck.growing
            self._card_view.say(
                "Looking…" if not done else THE_END if deck and deck.cards else self._view.value
            )
        self.refresh_bindings()

    def _view_names(self) -> Content:
        names = (
            Content.from_markup(f"[@click=focused.view({place})] {view.name.title()} [/]").stylize(
                "bold $text-primary on $primary 20%" if view is self._view else "dim"
            )
            for place, view in enumerate(DatasetView)
        )
        source = "dataset" if self._view is DatasetView.LABELLED else _name_of(self._folder)
        return Content(" ").join([*names, plain(f"from {source}", "dim").pad_left(1)])


def _name_of(folder: Path | None) -> str:
    if folder is None:
        return "the latest run"
    return folder.parent.name if folder.name == "screens" else folder.name


def _typed_path(text: str) -> Path:
    """The path that a text names, without the quotes that a terminal adds to a folder dropped on it."""
    path = Path(text.strip("'\""))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path

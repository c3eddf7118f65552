"""Choose one of a list by typing a few letters of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList

from aurora_tui.tui.dialogs.basic import Dialog
from aurora_tui.tui.text import one_line, plain


@dataclass(frozen=True)
class ChooserItem:
    """One choice in a `Chooser`."""

    name: str
    detail: str = ""


class Chooser(Dialog[str]):
    """A dialog that answers with an item's name, or with a new name that was typed.

    `new` is the note shown beside such a name.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
    ]

    def __init__(self, title: str, items: Sequence[ChooserItem], *, hint: str, new: str) -> None:
        super().__init__()
        self._heading, self._items, self._hint, self._new = title, items, hint, new
        self._offered: list[ChooserItem] = []
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "enter chooses · esc cancels"):
            yield Input(placeholder=self._hint, compact=True)
            yield self._list

    def on_mount(self) -> None:
        self._offer("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value.strip())

    def action_move(self, by: int) -> None:
        if self._offered:
            self._list.highlighted = ((self._list.highlighted or 0) + by) % len(self._offered)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if self._list.highlighted is not None:
            self.answer(self._offered[self._list.highlighted].name)

    def _offer(self, typed: str) -> None:
        wanted = typed.casefold()
        offered = [item for item in self._items if wanted in f"{item.name} {item.detail}".casefold()]
        offered.sort(
            key=lambda item: (item.name.casefold() != wanted, not item.name.casefold().startswith(wanted))
        )
        if typed and all(item.name.casefold() != wanted for item in offered):
            offered.append(ChooserItem(typed, self._new))
        self._offered = offered
        width = max((len(item.name) for item in self._items), default=0)
        self._list.set_options(
            Content.assemble(f"{one_line(item.name):<{width}}  ", plain(item.detail, "dim"))
            for item in offered
        )
        self._list.highlighted = 0 if offered else None

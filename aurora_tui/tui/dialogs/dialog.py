"""A box over the desk that Escape closes."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from aurora_tui.tui.text import plain

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """A box over the desk. Escape closes it, with None for its answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer_nothing", "Cancel")]

    def frame(self, title: str, keys: str) -> Vertical:
        """The dialog's box, with a title above and a reminder of its keys below."""
        box = Vertical(classes="dialog")
        box.border_title = plain(title)
        box.border_subtitle = keys
        return box

    def answer(self, answer: Answer | None) -> None:
        """Close the dialog with an answer."""
        # A second key press may already be on its way when the first closes the dialog.
        if self.is_active:
            self.dismiss(answer)

    def action_answer_nothing(self) -> None:
        self.answer(None)

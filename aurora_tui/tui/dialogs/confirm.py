"""Ask before doing what cannot be taken back."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Button, Label

from aurora_tui.tui.dialogs.dialog import Dialog
from aurora_tui.tui.text import plain


class Confirm(Dialog[bool]):
    """A dialog that asks before something that cannot be taken back, and answers True for a yes."""

    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree", show=False),
        Binding("n", "answer_nothing", show=False),
        Binding("right,down", "app.focus_next", show=False),
        Binding("left,up", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, consequence: str, verb: str, *extras: Widget) -> None:
        super().__init__()
        self._heading, self._consequence, self._verb, self._extras = title, consequence, verb, extras

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, f"y {self._verb.lower()}s · esc cancels"):
            yield Label(plain(self._consequence))
            yield from self._extras
            with Horizontal(classes="buttons"):
                yield Button("Cancel", id="no", compact=True)
                yield Button(self._verb, id="yes", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.id == "yes")

    def action_agree(self) -> None:
        self.answer(True)

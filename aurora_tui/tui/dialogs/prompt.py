"""Ask for a line of text, or a few."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label

from aurora_tui.tui.dialogs.dialog import Dialog
from aurora_tui.tui.text import UNSAFE, plain


@dataclass(frozen=True)
class PromptField:
    """One line to fill in, in a `Prompt`."""

    label: str
    value: str = ""
    secret: bool = False


class Prompt(Dialog[list[str]]):
    """A dialog that answers with the text of each of its fields."""

    def __init__(self, title: str, *fields: PromptField, note: str = "", listing: Sequence[str] = ()) -> None:
        super().__init__()
        self._heading, self._fields, self._note, self._listing = title, fields, note, listing

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "enter accepts · esc cancels"):
            for field in self._fields:
                yield Label(plain(field.label))
                yield Input(_editable(field), password=field.secret, compact=True)
            if self._listing:
                with VerticalScroll(classes="listing", can_focus=False):
                    yield Label(Content("\n").join(map(plain, self._listing)))
            if self._note:
                yield Label(plain(self._note), classes="note")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        inputs = list(self.query(Input))
        if event.input is not inputs[-1]:
            self.focus_next()
            return
        pairs = zip(self._fields, inputs, strict=True)
        self.answer([field.value if box.value == _editable(field) else box.value for field, box in pairs])


def _editable(field: PromptField) -> str:
    """A field's value on one line. The value keeps its line breaks unless the tester changes it."""
    return UNSAFE.sub(" ", field.value)

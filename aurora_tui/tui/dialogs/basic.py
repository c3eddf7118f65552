"""The base of every dialog, and the general ones: a confirmation, a prompt and a long text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Log

from aurora_tui.tui.text import UNSAFE, harmless, plain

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


class Confirm(Dialog[bool]):
    """A dialog that asks before something that cannot be taken back, and answers yes, no or None."""

    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree", show=False),
        Binding("n", "refuse", show=False),
        Binding("right,down", "app.focus_next", show=False),
        Binding("left,up", "app.focus_previous", show=False),
    ]

    def __init__(
        self, title: str, consequence: str, verb: str, *extras: Widget, refusal: str = "Cancel"
    ) -> None:
        super().__init__()
        self._heading, self._consequence, self._verb, self._extras = title, consequence, verb, extras
        self._refusal = refusal

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, f"y {self._verb.lower()}s · esc cancels"):
            yield Label(plain(self._consequence))
            yield from self._extras
            with Horizontal(classes="buttons"):
                yield Button(self._refusal, id="no", compact=True)
                yield Button(self._verb, id="yes", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.id == "yes")

    def action_agree(self) -> None:
        self.answer(True)

    def action_refuse(self) -> None:
        self.answer(False)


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


class Reader(Dialog[None]):
    """A dialog that shows a long text, such as a log."""

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "arrows scroll · esc closes"):
            yield Log()

    def on_mount(self) -> None:
        self.query_one(Log).write_lines(map(harmless, self._text.splitlines()))

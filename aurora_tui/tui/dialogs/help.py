"""Help, made from the keys themselves so that it cannot go stale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Label

from aurora_tui.tui.dialogs.basic import Dialog

KEY_WIDTH = 8


@dataclass(frozen=True)
class Topic:
    """One section of the help."""

    title: str
    about: str
    keys: Sequence[BindingType]
    """Its bindings. Only those with a tooltip are listed."""


class Help(Dialog[None]):
    """The dialog that explains the tabs and their keys."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "answer_nothing", show=False)]

    def __init__(self, topics: Sequence[Topic]) -> None:
        super().__init__()
        self._topics = topics

    def compose(self) -> ComposeResult:
        with self.frame("Help", "↑↓ scroll · esc closes"), VerticalScroll():
            for topic in self._topics:
                yield Label(topic.title, classes="topic")
                if topic.about:
                    yield Label(topic.about, classes="about", markup=False)
                keys = (key for key in topic.keys if isinstance(key, Binding) and key.tooltip)
                yield Label(Content("\n").join(map(self._explain, keys)), classes="keys")

    def _explain(self, key: Binding) -> Content:
        return Content.assemble(
            (f"{self.app.get_key_display(key):<{KEY_WIDTH}}", "bold $text-primary"), key.tooltip
        )

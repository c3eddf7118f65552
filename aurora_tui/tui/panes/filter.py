"""The line above a list in which the tester filters it."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input


class Filter(Input):
    """A field that takes no room until it is opened. Enter hands the keys back to its list."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "submit", show=False)]

    def __init__(self, hint: str, rows: Widget) -> None:
        super().__init__(placeholder=hint, compact=True)
        self.display = False
        self._rows = rows

    def admits(self, text: str) -> bool:
        """Whether a text has every word that was typed."""
        return all(word in text.casefold() for word in self.value.casefold().split())

    def open(self) -> None:
        """Show the field, and give it the keys."""
        self.display = True
        self.screen.set_focus(self, scroll_visible=False)

    def close(self) -> None:
        """Empty the field, and put it away."""
        self.value, self.display = "", False
        self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self.screen.set_focus(self._rows, scroll_visible=False)

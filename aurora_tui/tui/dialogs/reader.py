"""Show a long text, such as a log."""

from textual.app import ComposeResult
from textual.widgets import Log

from aurora_tui.tui.dialogs.dialog import Dialog
from aurora_tui.tui.text import harmless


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

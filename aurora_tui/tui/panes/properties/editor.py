"""Edit a property's file, with what is wrong shown at every key."""

import asyncio
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label, TextArea

from aurora_tui.errors import AuroraError
from aurora_tui.properties.language.loading import problem_in, save_edit
from aurora_tui.tui.dialogs.basic import Confirm, Dialog
from aurora_tui.tui.highlighting import coloured_spans
from aurora_tui.tui.text import UNSAFE, plain


class _Source(TextArea):
    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.plain = UNSAFE.sub(lambda found: found[0] if found[0] == "\t" else "?", line.plain)
        for start, end, colour in coloured_spans(line.plain):
            # Rich takes no alpha, and a theme may name the terminal's own colours in Textual's way.
            if (value := self.app.theme_variables[colour]).startswith("#"):
                line.stylize(value[:7], start, end)
        return line


class Editor(Dialog[bool]):
    """The dialog that edits a property's file, and answers True once it has saved."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("escape", "leave", "Cancel", priority=True),
    ]

    def __init__(self, path: Path, original: str, text: str) -> None:
        """`original` is what the file holds, and `text` what to begin with."""
        super().__init__()
        self._path, self._original = path, original
        self._source = _Source(text, show_line_numbers=True, compact=True, tab_behavior="indent")
        self._verdict = Label()

    def compose(self) -> ComposeResult:
        with self.frame(self._path.name, "ctrl+s saves · esc cancels"):
            yield self._source
            yield self._verdict

    def on_mount(self) -> None:
        self._validate()

    @on(TextArea.Changed)
    def _validate(self) -> bool:
        problem = problem_in(self._source.text, self._path)
        self._verdict.update(
            plain(f"✗ {problem}", "$text-error") if problem else plain("✓ Valid", "$text-success")
        )
        return not problem

    @work(exclusive=True)
    async def action_save(self) -> None:
        if not self._validate():
            self.app.bell()
            return
        try:
            await asyncio.to_thread(save_edit, self._path, self._original, self._source.text)
        except AuroraError as error:
            self._verdict.update(plain(f"✗ {error}", "$text-error"))
        else:
            self.answer(True)

    @work
    async def action_leave(self) -> None:
        question = Confirm("Discard your changes?", f"{self._path.name} stays as it is.", "Discard")
        is_changed = self._source.text.splitlines() != self._original.splitlines()
        may_leave = await self.app.push_screen_wait(question) if is_changed else True
        if may_leave:
            self.answer(None)

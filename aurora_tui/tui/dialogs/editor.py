"""Edit a TOML file, with what is wrong shown at every key."""

import asyncio
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Label, TextArea
from textual.widgets.text_area import Location

from aurora_tui.errors import AuroraError
from aurora_tui.tui.dialogs.basic import Confirm, Dialog
from aurora_tui.tui.highlighting import coloured_spans
from aurora_tui.tui.text import UNSAFE, plain

SETTLE_SECONDS = 0.05
"""How long the keys must rest before the text is checked."""


class _Source(TextArea):
    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.plain = UNSAFE.sub(lambda found: found[0] if found[0] == "\t" else "?", line.plain)
        for start, end, colour in coloured_spans(line.plain):
            # Rich takes no alpha, and a theme may name the terminal's own colours in Textual's way.
            if (value := self.app.theme_variables[colour]).startswith("#"):
                line.stylize(value[:7], start, end)
        return line


class Editor(Dialog[Path]):
    """The dialog that edits a file, and answers with its path once it has saved."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "saves", priority=True),
        Binding("escape", "leave", "cancels", priority=True),
    ]
    HINT: ClassVar[str] = ""
    """A reminder of what can be written."""

    def __init__(self, path: Path, original: str, text: str, cursor: Location) -> None:
        """`text` is what to begin with. Leaving with anything but the `original` has to be confirmed."""
        super().__init__()
        self.path, self.original = path, original
        self.heading, self.discarding = path.name, f"{path.name} stays as it is."
        self.source = _Source(text, show_line_numbers=True, compact=True, tab_behavior="indent")
        self.source.cursor_location = cursor
        self._verdict = Label(id="verdict")
        self._saving = asyncio.Lock()

    def problem_in(self, text: str) -> str:
        """What is wrong with a text, or "". It may block."""
        raise NotImplementedError

    def save(self, text: str) -> Path:
        """Write a valid text, and return its path. It blocks."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        keys = (
            key
            for kind in type(self).mro()
            if issubclass(kind, Editor)
            for key in vars(kind).get("BINDINGS", ())
        )
        offered = [key for key in keys if self.check_action(key.action, ())]
        reminder = " · ".join(f"{self.app.get_key_display(key)} {key.description}" for key in offered)
        with self.frame(self.heading, reminder):
            yield self.source
            if self.HINT:
                yield Label(Content(self.HINT), classes="note")
            yield self._verdict

    def on_mount(self) -> None:
        self._validate()
        self.call_after_refresh(self._show_cursor)

    def say(self, verdict: Content) -> None:
        """Show a verdict under the text, until that is changed."""
        self.workers.cancel_group(self, "validate")
        self._verdict.update(verdict)

    async def is_valid(self, text: str) -> bool:
        """Whether a text is valid. If it is not, this rings and says why."""
        if problem := await asyncio.to_thread(self.problem_in, text):
            self.say(plain(f"✗ {problem}", "$text-error"))
            self.app.bell()
        return not problem

    @on(TextArea.Changed)
    @work(exclusive=True, group="validate")
    async def _validate(self) -> None:
        await asyncio.sleep(SETTLE_SECONDS)
        problem = await asyncio.to_thread(self.problem_in, self.source.text)
        self._verdict.update(
            plain(f"✗ {problem}", "$text-error") if problem else plain("✓ Valid", "$text-success")
        )

    def _show_cursor(self) -> None:
        """Scroll what follows the cursor into view."""
        row = self.source.wrapped_document.location_to_offset(self.source.cursor_location).y
        self.source.scroll_to(y=row - 1, animate=False)

    @work(group="save")
    async def action_save(self) -> None:
        text = self.source.text
        # A second key must not save a new file twice.
        async with self._saving:
            if self.is_active and await self.is_valid(text):
                try:
                    self.answer(await asyncio.to_thread(self.save, text))
                except AuroraError as error:
                    self.say(plain(f"✗ {error}", "$text-error"))

    @work
    async def action_leave(self) -> None:
        question = Confirm("Discard your changes?", self.discarding, "Discard")
        is_changed = self.source.text.splitlines() != self.original.splitlines()
        may_leave = await self.app.push_screen_wait(question) if is_changed else True
        if may_leave:
            self.answer(None)

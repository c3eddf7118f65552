"""What every tab of the desk has in common."""

import asyncio
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from aurora_tui.events import Entry
from aurora_tui.tui.picture.frame import Frame


class Pane(Container):
    """One tab of the desk."""

    BLANK = True
    TITLE: ClassVar[str]
    ABOUT: ClassVar[str]
    """Its paragraph in the help. Keys with a tooltip are listed there, and in the command palette."""

    @dataclass
    class Badged(Message):
        """A tab has something new to show after its title."""

        pane: "Pane"
        badge: Content

    @dataclass
    class Recalled(Message):
        """A tab wants an earlier screen shown while it is open. An empty title puts that screen away."""

        pane: "Pane"
        title: str = ""
        frame: Frame | None = None

    def __init__(self) -> None:
        super().__init__()
        self._mounting = asyncio.Lock()

    def parts(self) -> ComposeResult:
        """The tab's widgets.

        They are mounted after the desk's first paint, so that it waits for one tab only.
        """
        return ()

    async def prepare(self) -> None:
        """Mount the tab's parts, unless that has been done."""
        async with self._mounting:
            if not self.children:
                await self.mount_compose(self.parts())

    async def open(self) -> None:
        """Show the tab."""
        self.display = True
        await self.prepare()
        self.enter()

    def close(self) -> None:
        """Hide the tab."""
        self.display = False
        self.leave()

    def enter(self) -> None:
        """Respond to the tester's turning to this tab. It must take the focus, or its keys would not work."""
        raise NotImplementedError

    def leave(self) -> None:
        """Respond to the tester's turning to another tab."""

    def hear(self, entry: Entry) -> None:
        """Respond to an event of the run under way."""

    def put_focus(self, widget: Widget) -> None:
        """Focus a widget at once. `Widget.focus` is queued, so the tab would be drawn twice."""
        self.screen.set_focus(widget, scroll_visible=False)

    def badge(self, count: int, style: str) -> None:
        """Show a count after the tab's title, or nothing for 0."""
        self.post_message(self.Badged(self, Content.styled(f" {count}", style) if count else Content()))

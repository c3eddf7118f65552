"""What every tab of the desk has in common."""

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
    BLANK = True
    TITLE: ClassVar[str]
    ABOUT: ClassVar[str]
    """Its paragraph in the help. Keys with a tooltip are listed there, and in the command palette."""

    @dataclass
    class Badged(Message):
        """Something to show after the tab's title."""

        pane: "Pane"
        badge: Content

    @dataclass
    class Recalled(Message):
        """A screen of the past, to show while this tab is open. No title puts it away."""

        pane: "Pane"
        title: str = ""
        frame: Frame | None = None

    def parts(self) -> ComposeResult:
        """Mounted when the tab is first opened, so that the desk's first paint waits for one tab only."""
        return ()

    async def open(self) -> None:
        self.display = True
        if not self.children:
            await self.mount_compose(self.parts())
        self.enter()

    def close(self) -> None:
        self.display = False
        self.leave()

    def enter(self) -> None:
        """The tester turned to this tab. Focus goes inside it, or its keys would not work."""
        raise NotImplementedError

    def leave(self) -> None:
        """The tester turned to another tab."""

    def hear(self, entry: Entry) -> None:
        """The run under way logged an event."""

    def put_focus(self, widget: Widget) -> None:
        """At once. `Widget.focus` waits its turn, so the tab would be drawn twice."""
        self.screen.set_focus(widget, scroll_visible=False)

    def badge(self, count: int, style: str) -> None:
        self.post_message(self.Badged(self, Content.styled(f" {count}", style) if count else Content()))

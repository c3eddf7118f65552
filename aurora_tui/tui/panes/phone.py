"""The phone's picture, now or earlier, and the row that it shares with the tabs."""

from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.events import Resize
from textual.message import Message

from aurora_tui.screen import Box, Screen, Size
from aurora_tui.tui.picture.frame import Frame, fit
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.picture.view import PictureView
from aurora_tui.tui.text import plain, set_titles

NO_SCREEN = Screen(Size(1080, 2400))
WIDEST_SHARE = 0.42
"""The most of the width that a picture may take, so that a tablet leaves room for the tabs."""

LEAST_FOR_TABS = 64


class PhonePane(Container):
    """The box that shows one screen's picture."""

    class Reshaped(Message):
        """The picture has another size, as after a turn."""

    def __init__(self, graphics: Graphics, id: str) -> None:
        super().__init__(id=id, classes="box")
        self.border_title = "Phone"
        self.view = PictureView(graphics)
        self._frame = Frame(NO_SCREEN)

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def is_blank(self) -> bool:
        """Whether there is no screen to show."""
        return self.view.frame is None

    def show(self, screen: Screen | None) -> None:
        """Show a screen, or nothing. The outline stays only if its fingerprint is the same."""
        screen = screen or NO_SCREEN
        same = screen.fingerprint == self._frame.screen.fingerprint
        resized = screen.size != self._frame.screen.size
        # The time is left out, so that an unchanged picture is not drawn again.
        self._change(
            Frame(replace(screen, time=0), self._frame.silhouette, self._frame.outline if same else None)
        )
        if resized:
            self.post_message(PhonePane.Reshaped())

    def outline(self, box: Box | None) -> None:
        """Draw an outline round a box of the screen, or remove it."""
        self._change(replace(self._frame, outline=box))

    def toggle_silhouette(self) -> None:
        """Show or hide the silhouette over the picture."""
        self._change(replace(self._frame, silhouette=not self._frame.silhouette))

    def fit_into(self, room: Size) -> int:
        """Take the width that the picture needs at this height, and return it."""
        border = 2
        cells = Size(int(room.width * WIDEST_SHARE), room.height - border)
        self.styles.width = width = (
            fit(self._frame.screen.size, cells, self.view.graphics.cell).width + border
        )
        return width

    def _change(self, frame: Frame) -> None:
        self._frame = frame
        activity = frame.screen.activity.rpartition(".")[2]
        set_titles(self, subtitle=plain("silhouette" if frame.silhouette else activity))
        self.view.show(frame if frame.screen.picture or frame.screen.widgets else None)


class Tabs(Vertical):
    """The column that holds the tab bar and the open tab."""

    BLANK = True


class MainRow(Horizontal):
    """The row of the phone, the tabs and any earlier screen.

    The earlier screen stands beside the tabs where there is room, and otherwise in the phone's place.
    """

    BLANK = True

    def __init__(self, phone: PhonePane, graphics: Graphics) -> None:
        super().__init__()
        self.phone = phone
        self.past = PhonePane(graphics, "past")
        self.past.display = False

    def recall(self, title: str, frame: Frame | None) -> None:
        """Show an earlier screen under a title, or put it away if the title is empty."""
        self.past.border_title = plain(title)
        self.past.display = bool(title)
        self.past.show(frame.screen if frame else None)
        self.past.outline(frame.outline if frame else None)
        self._arrange()

    def toggle_silhouette(self) -> None:
        """Show or hide the silhouette of the earlier screen if there is one, or else of the phone's."""
        (self.past if self.past.display else self.phone).toggle_silhouette()

    @on(Resize)
    @on(PhonePane.Reshaped)
    def _arrange(self) -> None:
        room = Size(*self.size)
        spare = room.width - self.phone.fit_into(room) - self.past.fit_into(room)
        self.set_class(self.past.display and spare < LEAST_FOR_TABS, "-past-only")

"""The row that holds the phone, the tabs and, when one is recalled, a screen of the past."""

from textual import on
from textual.containers import Horizontal, Vertical
from textual.events import Resize

from aurora_tui.screen import Size
from aurora_tui.tui.panes.phone import PhonePane
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.text import plain

LEAST_FOR_TABS = 64


class Tabs(Vertical):
    """The column that holds the tab bar and the open tab."""

    BLANK = True


class Stage(Horizontal):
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

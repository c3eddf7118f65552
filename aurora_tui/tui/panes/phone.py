"""The phone, always in view."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container

from aurora_tui.screen import Box, Screen, Size
from aurora_tui.tui.picture.frame import Frame, fit
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.picture.view import PictureView
from aurora_tui.tui.text import plain

USUAL_PHONE = Size(1080, 2400)
WIDEST_SHARE = 0.42
"""A landscape phone or a tablet leaves the rest of the width to the tabs."""


class PhonePane(Container):
    def __init__(self, graphics: Graphics) -> None:
        super().__init__(classes="box")
        self.border_title = "Phone"
        self._view = PictureView(graphics)
        self._frame = Frame(Screen(USUAL_PHONE))

    def compose(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _screen: self._fit_width())

    def name_phone(self, serial: str) -> None:
        self.border_title = plain(serial)

    def show(self, screen: Screen) -> None:
        same = screen.fingerprint == self._frame.screen.fingerprint
        # The time is left out, so that an unchanged picture is not drawn again.
        self._change(
            Frame(replace(screen, time=0), self._frame.silhouette, self._frame.outline if same else None)
        )
        self._fit_width()

    def outline(self, box: Box | None) -> None:
        self._change(replace(self._frame, outline=box))

    def toggle_silhouette(self) -> None:
        self._change(replace(self._frame, silhouette=not self._frame.silhouette))

    def _change(self, frame: Frame) -> None:
        self._frame = frame
        activity = frame.screen.activity.rpartition(".")[2]
        self.border_subtitle = plain("silhouette" if frame.silhouette else activity)
        if frame.screen.picture or frame.screen.widgets:
            self._view.show(frame)

    def _fit_width(self) -> None:
        room = Size(int(self.screen.size.width * WIDEST_SHARE), self.size.height)
        cells = fit(self._frame.screen.size, room, self._view.graphics.cell)
        self.styles.width = cells.width + self.gutter.width

"""The widget that shows a screen, as large as its room allows."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image
from rich.console import Console
from rich.segment import Segment
from textual import on, work
from textual.app import ComposeResult
from textual.events import MouseDown, MouseEvent, MouseMove, MouseScrollDown, MouseScrollUp, MouseUp
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Size
from aurora_tui.tui.picture.frame import Frame, draw_outline, fit, paint
from aurora_tui.tui.picture.graphics import Graphics

OUTLINE_PIXELS = 3
RIGHT_BUTTON = 3
WHEEL_SECONDS = 0.7
"""The time in which turns of the wheel count as one swipe, since one flick sends many events."""
HEAD_START_SECONDS = 0.02
"""The time in which the rest of the desk answers a key, before drawing takes its share of the interpreter."""
REST_SECONDS = 0.1
"""The least time between two frames, which leaves the desk free to answer keys."""


class PictureView(Widget):
    """The widget that shows a frame.

    Frames are drawn off the UI thread, and one that a newer frame overtakes is never drawn.
    """

    ALLOW_SELECT = False

    @dataclass
    class Hovered(Message):
        """The mouse moved over the picture."""

        view: "PictureView"
        cell: Box
        """What the character under the mouse covers, in the screen's pixels."""

    @dataclass
    class Gesture(Message):
        """A click, or a drag if it ends in another cell."""

        view: "PictureView"
        start: Box
        end: Box
        held: bool

    @dataclass
    class Wheeled(Message):
        """The mouse's wheel turned over the picture."""

        view: "PictureView"
        down: bool

    def __init__(self, graphics: Graphics) -> None:
        super().__init__()
        self.graphics = graphics
        self.frame: Frame | None = None
        self._image = graphics.widget() if graphics.widget else None
        self._rows: list[Strip] = []
        self._drawn: tuple[Frame | None, Size, bool] | None = None
        self._drawing = False
        self._pressed: Box | None = None
        self._wheeled_at = -WHEEL_SECONDS

    def compose(self) -> ComposeResult:
        if self._image is not None:
            self._image.display = False
            yield self._image

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _screen: self._redraw())

    def on_resize(self) -> None:
        self._redraw()

    def on_mouse_move(self, event: MouseMove) -> None:
        if self._pressed is None and (cell := self._cell_under(event)):
            self.post_message(self.Hovered(self, cell))

    def on_mouse_down(self, event: MouseDown) -> None:
        self._pressed = self._cell_under(event)
        self.capture_mouse()

    def on_mouse_up(self, event: MouseUp) -> None:
        self.release_mouse()
        start, self._pressed = self._pressed, None
        if start and (end := self._cell_under(event, nearest=True)):
            self.post_message(self.Gesture(self, start, end, held=event.button == RIGHT_BUTTON))

    @on(MouseScrollDown)
    @on(MouseScrollUp)
    def _wheel(self, event: MouseEvent) -> None:
        if event.time - self._wheeled_at >= WHEEL_SECONDS:
            self._wheeled_at = event.time
            self.post_message(self.Wheeled(self, isinstance(event, MouseScrollDown)))

    def show(self, frame: Frame | None) -> None:
        """Show a frame, or nothing."""
        self.frame = frame
        self._redraw()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's filters, less the one for true colour.

        The picture's thousands of colours are true already.
        """
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        paper = self.visual_style.rich_style
        row = y - (height - len(self._rows)) // 2
        if not 0 <= row < len(self._rows):
            return Strip.blank(width, paper)
        strip = self._rows[row]
        if margin := max(width - strip.cell_length, 0) // 2:
            strip = Strip.join([Strip.blank(margin, paper), strip])
        return strip.adjust_cell_length(width, paper)

    def _cell_under(self, event: MouseEvent, *, nearest: bool = False) -> Box | None:
        if self.frame is None:
            return None
        size, room = self.frame.screen.size, self.content_region
        columns, rows = fit(size, Size(*room.size), self.graphics.cell)
        x = event.screen_x - room.x - (room.width - columns) // 2
        y = event.screen_y - room.y - (room.height - rows) // 2
        column, row = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
        if (column, row) != (x, y) and not nearest:
            return None
        return Box(column, row, column + 1, row + 1).scaled(size.width / columns, size.height / rows)

    @property
    def _wanted(self) -> tuple[Frame | None, Size, bool]:
        # Nothing can be drawn over real pictures, so half-blocks stand in while a dialog is open.
        return self.frame, Size(*self.size), self._image is not None and self.screen.is_active

    def _redraw(self) -> None:
        if self.is_attached and not self._drawing:
            self._drawing = True
            self._catch_up()

    @work
    async def _catch_up(self) -> None:
        try:
            await asyncio.sleep(HEAD_START_SECONDS)
            while self.is_attached and (wanted := self._wanted) != self._drawn:
                frame, room, real = self._drawn = wanted
                self._put(await asyncio.to_thread(self._draw, frame, room, real, self.app.console))
                if frame and all(room):
                    await asyncio.sleep(REST_SECONDS)
        finally:
            self._drawing = False

    def _draw(
        self, frame: Frame | None, room: Size, real: bool, console: Console
    ) -> Image.Image | list[Strip]:
        if frame is None or not all(room):
            return []
        from aurora_tui.tui.picture.blocks import draw_blocks  # NumPy would delay the first paint.

        cell = self.graphics.cell
        cells = fit(frame.screen.size, room, cell)
        try:
            if not real:
                return _with_escape_codes(draw_blocks(frame, cells), console)
            image = paint(frame, Size(cells.width * cell.width, cells.height * cell.height))
        except InputError:
            return [Strip([Segment("Damaged picture")])]
        draw_outline(image, frame, OUTLINE_PIXELS)
        return image

    def _put(self, drawing: Image.Image | list[Strip]) -> None:
        before, self._rows = self._rows, drawing if isinstance(drawing, list) else []
        if self._image is not None:
            self._image.display = isinstance(drawing, Image.Image)
            if isinstance(drawing, Image.Image):
                self._image.styles.width = drawing.width // self.graphics.cell.width
                self._image.styles.height = drawing.height // self.graphics.cell.height
                self._image.image = drawing
        width, height = self.size
        if not before or len(before) != len(self._rows):
            self.refresh()
            return
        # Most actions change only a few rows.
        pairs = enumerate(zip(before, self._rows, strict=True), (height - len(before)) // 2)
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)


def _with_escape_codes(rows: list[Strip], console: Console) -> list[Strip]:
    """The rows, with each colour's escape code worked out, so that the UI thread need not do it."""
    for row in rows:
        row.render(console)
    return rows

"""A list with a cursor. Only the rows in view are ever described, so its length costs nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from aurora_tui.tui.panes.focus import KeepsLook
from aurora_tui.tui.panes.lines import strip_of
from aurora_tui.tui.text import plain, set_titles

Item = TypeVar("Item")

WIDEST_ADVICE = 64
ROWS_AROUND = 3
"""The rows kept in view on each side of the cursor, where there is room."""


@dataclass
class _RowsMessage(Message):
    rows: ScrollView

    @property
    def control(self) -> ScrollView:
        return self.rows


class Rows(KeepsLook, ScrollView, Generic[Item], can_focus=True):
    """A scrolling list of items, one to a row, with a cursor."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "leap(-1)", show=False),
        Binding("end", "leap(1)", show=False),
    ]

    class Moved(_RowsMessage):
        """The cursor may be on another item."""

    class Opened(_RowsMessage):
        """A row was double-clicked."""

    def __init__(self, name: str, describe: Callable[[Item, int], Content]) -> None:
        """`name` is its id and its title. `describe` gets an item, and the width of a row."""
        super().__init__(id=name.lower(), classes="box")
        self.border_title = name
        self.auto_links = False
        self.items: Sequence[Item] = ()
        self.place = 0
        self._describe = describe
        self._advice = "Looking…"
        self._blank, self._advice_lines = Strip.blank(0), dict[int, Content]()
        self._headed: list[int] = []
        """The places of the items that have a heading above them."""
        self._headings: dict[int, Content] = {}
        """The headings, by their lines."""

    @property
    def item(self) -> Item | None:
        """The item under the cursor, or None if there are none."""
        return self.items[self.place] if self.items else None

    def show(
        self,
        items: Sequence[Item],
        place: int = 0,
        *,
        empty: str = "",
        headings: Mapping[int, Content] | None = None,
    ) -> None:
        """List these items, with the cursor at `place`. `empty` is the advice to show if there are none.

        Each of the `headings` stands above the item at its place, and the cursor passes over it.
        """
        # Advice stands in the middle of the box. Below the items, blank lines stay as they are.
        self.refresh(*([self._filled] if items and self.items else []))
        self.items, self._advice, headings = items, empty, headings or {}
        self._headed = sorted(headings)
        self._headings = {at + above: headings[at] for above, at in enumerate(self._headed)}
        self.virtual_size = Size(0, len(items) + len(headings))
        self._put_cursor(place)
        # How far it can scroll is known only once it is laid out.
        self.call_after_refresh(self._reveal)

    def move_to(self, place: int) -> None:
        """Move the cursor to a row, or to the nearest that there is."""
        self._put_cursor(place)

    def action_move(self, by: int) -> None:
        self.move_to(self.place + by)

    def action_page(self, by: int) -> None:
        self.action_move(by * self.size.height)

    def action_leap(self, by: int) -> None:
        self.action_move(by * len(self.items))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Whether an action is enabled.

        The list never scrolls sideways, so those keys are left to the tab.
        """
        return action not in ("scroll_left", "scroll_right")

    def on_resize(self) -> None:
        self._reveal()

    def on_click(self, event: Click) -> None:
        at = event.get_content_offset(self)
        if at is None or (place := self._place_at(at.y + self.scroll_offset.y)) >= len(self.items):
            return
        # The first click may have scrolled another row under the mouse.
        if event.chain > 1:
            self.post_message(Rows.Opened(self))
        else:
            self.move_to(place)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out afresh whenever it is asked, so it is not asked for each line.
        width = self.scrollable_content_region.width
        self._blank = Strip.blank(width, self.visual_style.rich_style)
        self._advice_lines = {} if self.items else self._centred_advice(width)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, row = self._blank.cell_length, y + self.scroll_offset.y
        place, line = self._place_at(row), self._advice_lines.get(y) or self._headings.get(row)
        is_cursor = line is None and place == self.place
        if line is None and place < len(self.items):
            line = self._describe(self.items[place], width)
        if line is None or not width:
            return self._blank
        style = self.get_visual_style("rows--cursor") if is_cursor else self.visual_style
        return strip_of(self, line.truncate(width, ellipsis=True, pad=True), width, style)

    @property
    def _filled(self) -> Region:
        """The lines of the box that hold an item or a heading."""
        width, height = self.size
        return Region(0, 0, width, min(len(self.items) + len(self._headings), height))

    def _place_at(self, line: int) -> int:
        """The place of the item on a line, or of the one below a heading."""
        return line - bisect_left(list(self._headings), line)

    def _centred_advice(self, width: int) -> dict[int, Content]:
        lines = plain(self._advice, "dim").wrap(max(min(width, WIDEST_ADVICE), 1))
        top = max(self.size.height - len(lines), 0) // 2
        return {y: line.rstrip().center(width).rstrip() for y, line in enumerate(lines, top)}

    def _put_cursor(self, place: int) -> None:
        self.place = max(min(place, len(self.items) - 1), 0)
        set_titles(self, subtitle=self._position() if self.items else "")
        self._reveal()
        self.refresh(self._filled)
        self.post_message(Rows.Moved(self))

    def _position(self) -> str:
        return f"{self.place + 1:,}/{len(self.items):,}"

    def _reveal(self) -> None:
        around = min(ROWS_AROUND, self.size.height // 4)
        line = self.place + bisect_right(self._headed, self.place)
        wanted = Region(0, line - around, 1, 2 * around + 1)
        self.scroll_to_region(wanted, animate=False, immediate=True, x_axis=False)

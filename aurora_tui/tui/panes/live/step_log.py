"""What the run does, and why, as it happens."""

from collections import deque
from dataclasses import dataclass, field
from itertools import zip_longest

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from aurora_tui.events import ActionSent, Entry, GeneratorRan, PropertyChecked
from aurora_tui.text import counted
from aurora_tui.tui.narration import NarrationLine, narrate
from aurora_tui.tui.panes.lines import strip_of
from aurora_tui.tui.text import plain

STEPS_KEPT = 500
NARROWEST_TEXT = 10
ROUTINES = {"explorer": "Explored", "checker": "Explored", "replay": "Replayed"}
"""The actors whose actions share one line, so that they do not push the heuristics out of view."""


@dataclass
class _LogItem:
    time: float
    line: NarrationLine
    routine: str = ""
    actions: int = 0
    _wrapped: dict[int, list[Content]] = field(default_factory=dict)

    def rows(self, width: int) -> list[Content]:
        if width not in self._wrapped:
            head = self.line.head(self.time)
            first, *rest = self.line.text.wrap(max(width - head.cell_length, NARROWEST_TEXT))
            self._wrapped = {width: [head + first, *(row.pad_left(head.cell_length) for row in rest)]}
        return self._wrapped[width]


class StepLog(ScrollView, can_focus=True):
    """The scrolling log of the run's latest steps."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.border_title, self.border_subtitle = "Steps", "h steps back"
        self._steps: deque[_LogItem] = deque(maxlen=STEPS_KEPT)
        self._rows: list[Content] = []
        self._width = 0
        self._following = True

    def on_resize(self) -> None:
        self._lay_out()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = new_value >= self.max_scroll_y

    def add(self, entry: Entry) -> None:
        """Add the line for an event, if it has one."""
        match entry.event:
            case ActionSent(by, why=why) if by in ROUTINES:
                self._add_routine(entry.time, ROUTINES[by], 1, why)
            case GeneratorRan(actions):
                self._add_routine(entry.time, ROUTINES["explorer"], actions, "")
            case PropertyChecked(verdict="passed"):
                return
            case event if line := narrate(event):
                self._steps.append(_LogItem(entry.time, line))
            case _:
                return
        self._lay_out()

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        if not 0 <= row < len(self._rows):
            return Strip.blank(self._width, self.visual_style.rich_style)
        return strip_of(self, self._rows[row], self._width, self.visual_style)

    def _add_routine(self, time: float, routine: str, actions: int, why: str) -> None:
        if self._steps and self._steps[-1].routine == routine:
            actions += self._steps.pop().actions
        text = Content.assemble(f"{routine} {counted(actions, 'action')}  ", plain(why, "dim"))
        self._steps.append(_LogItem(time, NarrationLine("⋯", "dim", text), routine, actions))

    def _lay_out(self) -> None:
        if not (width := self.scrollable_content_region.width):
            return
        before, following, self._width = self._rows, self._following, width
        self._rows = [row for step in self._steps for row in step.rows(width)]
        self.virtual_size = Size(0, len(self._rows))
        # Mostly only the last row is new.
        changed = (y for y, (old, new) in enumerate(zip_longest(before, self._rows)) if old is not new)
        if (first := next(changed, None)) is not None:
            self.refresh_lines(max(first, self.scroll_offset.y), self.size.height)
        if following:
            self.scroll_end(animate=False, immediate=True, x_axis=False)

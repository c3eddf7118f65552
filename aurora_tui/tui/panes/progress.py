"""Bars for slow work, which take no room when there is none."""

import time

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from aurora_tui.text import time_left
from aurora_tui.tui.text import plain

SHARE_WIDTH = len(" 100%")


class Progressed(Message, bubble=False):
    """A piece of slow work has got this far. A `total` of 0 means that its size is unknown."""

    def __init__(self, label: str, done: int, total: int) -> None:
        super().__init__()
        self.label, self.done, self.total = label, done, total

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Progressed) and message.label == self.label


class ProgressBars(Widget):
    """A bar for each piece of slow work under way."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._shares: dict[str, float | None] = {}
        self._began: dict[str, tuple[float, float]] = {}
        """When each bar was first shown, and its share then."""

    def report(self, label: str, done: int, total: int) -> None:
        """Update a piece of work's bar. May be called from any thread."""
        self.post_message(Progressed(label, done, total))

    def finish(self) -> None:
        """Remove every bar."""
        # It queues behind the reports, so that a late one cannot bring a bar back.
        self.call_later(self._show, {})

    def on_progressed(self, progress: Progressed) -> None:
        # Work of unknown size never reports its end, so the next piece of work replaces it.
        shares = {label: share for label, share in self._shares.items() if share is not None}
        latest = {progress.label: progress.done / progress.total if progress.total else None}
        self._show({label: share for label, share in (shares | latest).items() if (share or 0) < 1})

    def render(self) -> Content:
        return Content("\n").join(self._bar(label, share) for label, share in self._shares.items())

    def _show(self, shares: dict[str, float | None]) -> None:
        self._shares, now = shares, time.monotonic()
        self._began = {label: self._began.get(label, (now, share or 0)) for label, share in shares.items()}
        self.display = bool(shares)
        self.styles.height = len(shares)
        self.refresh()

    def _bar(self, label: str, share: float | None) -> Content:
        if share is None:
            return plain(f"{label}…")
        name = plain(label).truncate(self.size.width * 2 // 3, ellipsis=True)
        since, first = self._began[label]
        left = f"  {time_left(time.monotonic() - since, share - first, 1 - share)}".rstrip()
        width = max(self.size.width - name.cell_length - SHARE_WIDTH - len(left) - 1, 0)
        filled = round(share * width)
        bar = ("━" * filled, "$accent"), ("─" * (width - filled), "$foreground 15%")
        return Content.assemble(name, " ", *bar, f"{share:{SHARE_WIDTH}.0%}", left)

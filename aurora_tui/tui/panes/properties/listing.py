"""The list of properties: grouped, filtered and marked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from textual.content import Content

from aurora_tui.errors import InputError
from aurora_tui.events import Verdict
from aurora_tui.report.history import Timeline
from aurora_tui.tui.narration import VERDICTS
from aurora_tui.tui.panes.properties.order import Footing, in_order
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.text import plain, spread
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import Property

    Item = Property | InputError

EMPTY = (
    "No properties yet. Write one with w, describe one with n, or demonstrate it with d. "
    "To have some proposed, press ^s and choose Generate."
)
STANDING_COLOURS = {"suspect": "$text-warning", "held": "$text-success", "untried": "dim"}


class PropertyList(Rows["Item"]):
    """The properties, and the files that cannot be read. A proposal keeps its row once it is decided."""

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__("Properties", self._describe_item)
        self._workspace, self._timeline = workspace, timeline
        self._all: list[Item] = []
        self._footings: dict[str, Footing] = {}
        self._marked: set[str] = set()
        self._is_read = False

    @property
    def subject(self) -> Property | None:
        """The property under the cursor, if that is on one."""
        return None if isinstance(self.item, InputError) else self.item

    @property
    def marked(self) -> list[Property]:
        """The marked properties that the filter lets through."""
        return [each for each in _properties(self.items) if each.name in self._marked] if self._marked else []

    def take(self, items: Sequence[Item], footings: Mapping[str, Footing], *, regroup: bool) -> bool:
        """Take in the folder as it now stands, and return whether the rows differ.

        With `regroup`, decided proposals leave their pages.
        """
        grouped = dict(footings) if regroup else self._footings | dict(footings)
        errors = (item for item in items if isinstance(item, InputError))
        before, is_first, self._is_read = (self._all, self._footings), not self._is_read, True
        self._all, self._footings = [*errors, *in_order(_properties(items), grouped)], grouped
        return is_first or before != (self._all, self._footings)

    def list_those(self, admits: Callable[[str], bool]) -> None:
        """List the items whose words a filter admits, and keep the cursor on its own."""
        current, items = self.item, [item for item in self._all if admits(self._words(item))]
        place = next((at for at, item in enumerate(items) if current and _is_same(item, current)), 0)
        empty = "None fits. Esc shows them all." if self._all else EMPTY
        self.show(items, place, empty=empty, headings=self._headings_of(items))

    def mark(self, items: Sequence[Item]) -> None:
        """Mark some items, or unmark them if all are marked."""
        names = {each.name for each in _properties(items)}
        self._marked = self._marked - names if names <= self._marked else self._marked | names
        self.move_to(self.place)

    def unmark_all(self) -> None:
        """Take away every mark."""
        self._marked = set()
        self.move_to(self.place)

    def group_at_cursor(self) -> list[Item]:
        """The items under the same heading as the cursor."""
        return [item for item in self.items if self.item and self._group(item) == self._group(self.item)]

    def move_to_next(self, is_wanted: Callable[[Property], bool]) -> None:
        """Move the cursor to the next property that is wanted, going round the end, if there is one."""
        for place in (*range(self.place + 1, len(self.items)), *range(self.place)):
            if not isinstance(item := self.items[place], InputError) and is_wanted(item):
                self.move_to(place)
                return

    def count(self, item: Property, verdict: Verdict) -> int:
        """How often a property has had a verdict in this run."""
        counts = self._timeline.stats.verdicts.get(item.name)
        return counts[verdict] if counts else 0

    def _position(self) -> str:
        marked = len(self.marked)
        return f"{marked:,} marked · {super()._position()}" if marked else super()._position()

    def _group(self, item: Item) -> tuple[bool, str]:
        """Whether an item is under review, and its page if it is, or else its status."""
        if isinstance(item, InputError):
            return False, ""
        footing = self._footings.get(item.name)
        return (True, footing.page) if footing else (False, item.status)

    def _headings_of(self, items: Sequence[Item]) -> dict[int, Content]:
        headings, place = {}, 0
        for (is_under_review, name), group in groupby(items, self._group):
            members = list(group)
            if is_under_review:
                waiting = sum(each.status == "proposed" for each in _properties(members))
                words = f"{waiting} proposed" + (f" on {name}" if name else "")
                headings[place] = plain(words, "bold $text-accent")
            elif name and headings:
                headings[place] = plain(f"{len(members):,} {name}", "bold $text-secondary")
            place += len(members)
        return headings

    def _words(self, item: Item) -> str:
        if isinstance(item, InputError):
            return str(item)
        footing = self._footings.get(item.name)
        origin = f"{footing.standing} {footing.page}" if footing else ""
        return f"{item.title} {item.name} {item.status} {origin}"

    def _describe_item(self, item: Item, width: int) -> Content:
        if isinstance(item, InputError):
            return plain(f"! {str(item).removeprefix(str(self._workspace.properties))[1:]}", "$text-error")
        mark = (
            ("● ", "$text-primary")
            if item.name in self._marked
            else "  " * bool(self._footings or self._marked)
        )
        style = "dim" if item.status == "rejected" else "$text-error" if self.count(item, "violated") else ""
        return spread(Content.assemble(mark, plain(item.title, style)), self._standing(item), width)

    def _standing(self, item: Property) -> Content:
        footing = self._footings.get(item.name)
        if item.status == "proposed" and footing and footing.standing:
            return plain(footing.standing, STANDING_COLOURS[footing.standing])
        if item.status != "accepted" or footing:
            return plain(item.status, "dim" if item.status == "rejected" else "$text-accent")
        counts = [(self.count(item, verdict), *look) for verdict, look in VERDICTS.items()]
        return Content.assemble(
            *(
                (f"{count:>3} {symbol}", colour if count else "$foreground 25%")
                for count, symbol, colour in counts
            )
        )


def _properties(items: Sequence[Item]) -> list[Property]:
    return [item for item in items if not isinstance(item, InputError)]


def _is_same(one: Item, other: Item) -> bool:
    """Whether two rows are for the same property.

    A broken file is known by its path, so it stays under the cursor as it breaks and is mended. Others go by
    name, since a file in Python may hold several.
    """
    if isinstance(one, InputError) or isinstance(other, InputError):
        return one.path == other.path
    return one.name == other.name

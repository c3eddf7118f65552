"""Which controls of a screen are built alike, so that trying a few of them tells of the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice

from aurora_tui.analysis.cards import steady_name
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.screen import Widget
from aurora_tui.text import steady

GROUP_SIZE, GROUP_DEPTH = 4, 3
"""So many like controls, within so many levels of one holder, are a group such as the days of a month."""
TEMPLATE_WORDS = 3
"""Labels that begin with so many words in common, such as "Open the menu of …", come from one template."""
COLUMNS = 6
"""A row's nameless controls are told apart by where they stand, to this fraction of the screen's width."""


class Families:
    """Names the family of each widget on one screen. `name_of` gives what a widget is called."""

    def __init__(self, structure: Structure, name_of: Callable[[Widget], str]) -> None:
        self._structure, self._name_of = structure, name_of
        names = (name_of(control).split() for control in structure.controls)
        self._templates = Counter(
            tuple(name[:TEMPLATE_WORDS]) for name in names if len(name) > TEMPLATE_WORDS
        )
        self._groups = self._find_groups()

    def of(self, widget: Widget) -> str:
        """A widget's family: by its label's template, its place in a row, its group, or else its own name."""
        name = self._name_of(widget)
        if template := self._template_of(name):
            return template
        if row := self._structure.row_of(widget):
            return self._place_in(row, widget)
        return self._groups.get(widget, f"{widget.kind} {steady(name)}")

    def _template_of(self, name: str) -> str | None:
        """The words that a name begins with, if several controls' names begin so."""
        opening = tuple(name.split()[:TEMPLATE_WORDS])
        return " ".join(opening) if self._templates[opening] >= GROUP_SIZE else None

    def _place_in(self, row: Row, widget: Widget) -> str:
        """A name for a widget that its like in the list's other rows has too."""
        column = widget.box.centre.x * COLUMNS // self._structure.screen.size.width
        has_tick = any(part.checkable for part in (row.widget, *row.parts))
        return f"{widget.kind} {steady_name(widget) or column} in {row.family} {has_tick}"

    def _find_groups(self) -> dict[Widget, str]:
        """The family of each control that has several like it close by, or in one column with it."""
        alike: defaultdict[tuple[str, int, str, int], list[Widget]] = defaultdict(list)
        for control in self._structure.controls:
            kind, box = control.kind, control.box
            for holder in islice(self._structure.screen.ancestors(control), GROUP_DEPTH):
                alike["near", holder.index, kind, box.height].append(control)
            alike["left", box.left, kind, box.height].append(control)
            alike["right", box.right, kind, box.height].append(control)
        families: dict[Widget, str] = {}
        # A control that is in several groups goes with the largest.
        for key, members in sorted(alike.items(), key=lambda group: len(group[1])):
            if len(members) >= GROUP_SIZE:
                # A holder's index changes from visit to visit, so its first member names the group.
                name = f"beside {steady(self._name_of(members[0]))}" if key[0] == "near" else str(key)
                families |= dict.fromkeys(members, name)
        return families

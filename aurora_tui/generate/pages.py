"""One page of the app's model: its screens, where its controls lead, and which of its rows are items."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.screen import PROSE_WORDS
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import length
from aurora_tui.generate.evidence import Gesture
from aurora_tui.generate.texts import SEPARATOR, AppTexts
from aurora_tui.screen import Widget

ITEM = "any item"
"""The signature that all the items of a page share."""
SEVERAL_ROWS = 3


@dataclass(frozen=True)
class Transition:
    """A gesture on a control, in terms that hold on any screen of its page."""

    gesture: Gesture
    signature: str = ""
    label: str = field(default="", compare=False)
    is_tab: bool = field(default=False, compare=False)

    @property
    def opens_item(self) -> bool:
        """Whether it is a tap on an item of a list."""
        return self.gesture == "tap" and self.signature == ITEM


@dataclass(eq=False)
class Page:
    """What has been learnt of one page. Pages are numbered in the order in which they were first seen."""

    number: int
    screens: list[Structure] = field(default_factory=list)
    """Its distinct screens, in the order seen."""
    transitions: dict[Transition, int] = field(default_factory=dict)
    """The page that each transition led to last time."""
    row_targets: defaultdict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    """The page that a tap on a row led to, by the row's family and then by its name."""
    lists: set[str] = field(default_factory=set)
    """The families of the rows that are items, and not the entries of a menu."""
    collected_by: set[str] = field(default_factory=set)
    """The labels of the controls elsewhere that were seen to put an item here, and of their opposites."""
    anchors: list[str] | None = None
    """The conditions that tell it from other pages, once they have been worked out."""

    @property
    def is_overlay(self) -> bool:
        """Whether it is a dialog, a menu, a sheet or a drawer."""
        return self.screens[0].is_overlay

    @property
    def name(self) -> str:
        """What a property's title calls it: by its title, or else by its activity or its one field."""
        first = self.screens[0]
        titles = set(filter(None, map(_title, self.screens)))
        if _title(first) and len(titles) == 1:
            return _title(first)
        activity = first.screen.activity.rpartition(".")[2].removesuffix("Activity")
        if activity not in ("", "Main") and not first.document_title:
            return spelled_out(activity).capitalize() or activity
        lone_field = first.label(first.fields[0]) if len(first.fields) == 1 else ""
        return lone_field or ("the opened item" if len(titles) > 1 else "the page")

    def add_list(self, family: str, texts: AppTexts) -> None:
        """Take the rows of a family as items, and their names as data."""
        names = {row.name for each in self.screens for row in each.rows if row.family == family}
        texts.add_names(names)
        if family not in self.lists:
            self.lists.add(family)
            self.transitions = {
                replace(transition, signature=ITEM) if transition.label in names else transition: reached
                for transition, reached in self.transitions.items()
            }


def look_like_items(rows: list[Row], structure: Structure, texts: AppTexts) -> bool:
    """Whether the rows of one family are items by their look: data or prose, or each with the same button."""
    is_listed = structure.is_listed(rows[-1].widget)
    sentences = sum(length(row.name) > PROSE_WORDS for row in rows)
    if is_listed and 2 * sentences > len(rows) > SEVERAL_ROWS:
        return True
    # A lone row that names an item may be a field that shows what was chosen.
    is_alone = len(structure.rows) == 1 and not structure.fields
    is_no_field = len(rows) > 1 or is_listed or is_alone or any(part.clickable for part in rows[-1].parts)
    if is_no_field and not any(texts.is_own(row.name) for row in rows):
        return True
    buttons = [{structure.label(w) for w in row.parts if w.clickable and not w.checkable} for row in rows]
    return len(rows) > 1 and bool(set.intersection(*buttons))


def stands_for_row(widget: Widget, structure: Structure) -> bool:
    """Whether a widget is a row, or is the link that bears the title of a card that takes no tap itself."""
    if (row := structure.row_of(widget)) is None:
        return False
    is_link = widget == structure.control_of(row.title) and structure.control_of(row.widget) is None
    return widget == row.widget or (is_link and not widget.checkable)


def general_id(widget: Widget, structure: Structure) -> str:
    """A widget's id without its package, or "" if a framework made it up or it differs from row to row."""
    name, row = widget.name if widget.lasting_id else "", structure.row_of(widget)
    # Android's own ids are compiled in, so no item has one to itself.
    if not (name and row) or ":id/" in widget.resource_id:
        return name
    others = [other for other in structure.rows if other.family == row.family and other is not row]
    if not others:
        return "" if any(map(str.isdigit, name)) else name
    return name if any(w.name == name for other in others for w in (other.widget, *other.parts)) else ""


def _title(structure: Structure) -> str:
    if structure.document_title:
        return SEPARATOR.split(structure.document_title)[0]
    return structure.title.text if structure.title else ""

"""The rows of one screen as a single recording shows them, with no other visit to learn from."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import WORDS, outline
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, is_row, row_of
from aurora_tui.screen.selector import Match, Relation, Selector, Template, Variable

CACHED_SCREENS = 64


@lru_cache(CACHED_SCREENS)
def rows_on(structure: Structure) -> list[Row]:
    """The rows of a screen, the longest list's first. A web page has them in its lists and tables."""
    screen = structure.screen
    native = [row for row in structure.rows if not is_in_web_view(row.widget, screen)]
    listed = (w for w in structure.front if is_row(w, screen) and is_in_web_view(w, screen))
    rows = [
        *(_named(row, native, structure) for row in native),
        *filter(None, (_web_row(w, screen) for w in listed)),
    ]
    lengths = Counter(row.family for row in rows)
    return sorted(rows, key=lambda row: -lengths[row.family])


def row_with(widget: Widget, structure: Structure) -> Row | None:
    """The innermost row that a widget is, or is part of."""
    rows = (row for row in rows_on(structure) if widget == row.widget or widget in row.parts)
    return min(rows, key=lambda row: len(row.parts), default=None)


def kin_of(row: Row, structure: Structure) -> list[Row]:
    """The rows that a screen has of a row's list."""
    return [other for other in rows_on(structure) if other.family == row.family]


def texts_in(row: Row) -> list[str]:
    """The texts of a row."""
    return [part.text for part in (row.widget, *row.parts) if part.text]


def like(widget: Widget, structure: Structure) -> list[Widget]:
    """The widgets of a screen that have the same class and id as one of another screen."""
    return [
        w for w in structure.front if (w.class_name, w.lasting_id) == (widget.class_name, widget.lasting_id)
    ]


def column(widget: Widget, structure: Structure) -> Selector:
    """The selector for a text and its like in other rows: its id, or else its class within its list."""
    plain, row = outline(widget, structure), row_of(widget, structure.screen)
    holder = row and structure.screen.parent(row)
    if plain.id or holder is None:
        return plain
    inside = replace(plain, relations=(Relation("inside", outline(holder, structure)),))
    if any(structure.screen.children(each) for each in inside.find(structure.screen)):
        return replace(inside, relations=(*inside.relations, Relation("without", Selector())))
    return inside


def showing(selector: Selector, variable: str, *, partly: bool = False) -> Selector:
    """A column's selector, narrowed to the text in a variable. It keeps to its list, unlike a notice."""
    match = Match("text", Template((Variable(variable),)), partly)
    inside = tuple(each for each in selector.relations if each.link == "inside" and not selector.id)
    return Selector(selector.id, selector.class_name, (match,), relations=inside)


def _named(row: Row, rows: list[Row], structure: Structure) -> Row:
    """A row under the text that tells it from the others of its list, if they all share its title."""
    kin = [other for other in rows if other.family == row.family and other is not row]
    if not kin or any(other.name != row.name for other in kin):
        return row
    shared = {part.text for part in row.parts if all(part.text in texts_in(other) for other in kin)}
    own = (part for part in row.parts if WORDS.search(part.text) and part.text not in shared)
    return replace(row, title=next((part for part in own if general_id(part, structure)), row.title))


def _web_row(widget: Widget, screen: Screen) -> Row | None:
    """A row of a web page, named by its first words. A cell repeats what it holds, so only leaves count."""
    parts = tuple(screen.descendants(widget))
    leaves = (
        w
        for w in parts
        if WORDS.search(w.text) and not (screen.children(w) or w.editable or w.kind == "Button")
    )
    holder, title = screen.parent(widget), next(leaves, None)
    if holder is None or title is None:
        return None
    # A table's head has a tick box or a link of its own, with an id that no other row has.
    ids = sorted(part.name for part in parts if part.lasting_id and not any(map(str.isdigit, part.name)))
    return Row(widget, f"{holder.name or holder.box.left} {title.kind} {ids}", title, parts)

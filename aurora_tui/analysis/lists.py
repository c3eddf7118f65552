"""The lists of a screen: their rows, and what scrolls.

tests/analysis/test_real_screens.py names the real screens that the rules for cards, bare and cut rows help.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from aurora_tui.analysis.cards import family_of, repeated_cards
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_row, is_web_view, label_of
from aurora_tui.text import NUMBER

ROW_WIDTH = 0.4
"""The least width of a row, as a share of the screen's. Anything narrower is a chip, unless it is a tile."""
ICON_WIDTH = 0.2
"""The greatest width of an icon and the least of a tile, as a share of the screen's."""
TILE_SHAPE = 0.7
"""The least height of a tile, for its width."""
GROUP_CONTROL_WIDTH = 1 / 3
"""A list's child only groups controls, if one of them takes more than this share of its width."""
WHOLE_OF_SHORTEST, WHOLE_OF_TALLEST = 0.8, 0.5
"""A row at the edge of its list is cut if it is lower than either share of the other rows' heights."""
SIDEWAYS = ("HorizontalScrollView", "ViewPager", "Gallery")
"""The classes that always scroll to the left and right."""
NO_LISTS = ("Spinner", "NumberPicker", "SeekBar")
"""The classes that say that they scroll, but only choose a value."""


@dataclass(frozen=True)
class Row:
    """An item of a list, a card, or an entry of a menu."""

    widget: Widget
    family: str
    """A name that it shares with the other rows of its list."""
    title: Widget
    """The text that names it."""
    parts: tuple[Widget, ...]
    """Everything inside it."""
    is_cut: bool = False
    """Whether it is partly scrolled out of view, so that its title may be missing."""

    @property
    def name(self) -> str:
        """The text of its title."""
        return self.title.text or self.title.description

    @property
    def is_bare(self) -> bool:
        """Whether the row has no widget of its own, so that its title stands for it."""
        return self.widget in self.parts


def find_rows(front: Sequence[Widget], controls: Set[Widget], screen: Screen) -> list[Row]:
    """The rows among the widgets in front: wide controls, the children of lists, and repeated cards."""
    cards = repeated_cards(front, screen)
    rows = []
    for widget in front:
        is_item = widget in cards or (widget in controls and not widget.editable)
        if not ((is_item or is_row(widget, screen)) and _has_row_shape(widget, screen)):
            continue
        parts = tuple(part for part in screen.descendants(widget) if part.box.area)
        texts = _texts_of(widget, parts, screen)
        if texts and not _is_button(widget, parts) and (is_item or not _is_group(widget, parts, controls)):
            rows.append(
                Row(widget, cards.get(widget) or family_of(widget, screen), _title_among(texts), parts)
            )
    return _with_cuts_marked(_without_headers(rows, controls, screen), screen)


def find_bare_rows(texts: Sequence[Widget], controls: Sequence[Widget], screen: Screen) -> Iterator[Row]:
    """The rows for which Compose reports no widget: only texts, and a column of like icons beside them."""
    icons = _icons_in_columns(controls, screen)
    all_icons = frozenset(icons)
    unplaced = sorted([*texts, *icons], key=_middle)
    for icon in icons:
        first = bisect_right(unplaced, icon.box.top, key=_middle)
        end = bisect_left(unplaced, icon.box.bottom, key=_middle)
        line = sorted(unplaced[first:end], key=_index)
        if words := [widget for widget in line if widget not in all_icons]:
            del unplaced[first:end]
            buttons = [widget for widget in line if widget in all_icons]
            inner = (part for button in buttons for part in screen.descendants(button))
            title = _title_among(words)
            yield Row(title, f"beside {family_of(icon, screen)}", title, (*words, *buttons, *inner))


def scrolls_sideways(widget: Widget, screen: Screen) -> bool:
    """Whether a widget scrolls, and does so to the left and right."""
    if not widget.scrollable:
        return False
    return widget.class_name.endswith(SIDEWAYS) or _stand_side_by_side(screen.children(widget))


def main_scroller(widgets: Sequence[Widget], screen: Screen) -> Widget | None:
    """The largest widget that scrolls up and down; of equals, the innermost."""
    scrollers = [
        widget
        for widget in reversed(widgets)
        if widget.scrollable
        and screen.children(widget)
        and not (widget.class_name.endswith(NO_LISTS) or scrolls_sideways(widget, screen))
    ]
    return max(scrollers, key=lambda widget: widget.box.area, default=None)


def _stand_side_by_side(widgets: Sequence[Widget]) -> bool:
    if len(widgets) < 2:
        return False
    lefts, tops, rights, bottoms = zip(*(widget.box for widget in widgets), strict=True)
    return bool(max(tops) < min(bottoms) and max(lefts) >= min(rights))


def _has_row_shape(widget: Widget, screen: Screen) -> bool:
    box, width = widget.box, screen.size.width
    is_tile = box.width > ICON_WIDTH * width and box.height > TILE_SHAPE * box.width
    return (is_tile or box.width >= ROW_WIDTH * width) and not is_web_view(widget)


def _texts_of(row: Widget, parts: Sequence[Widget], screen: Screen) -> list[Widget]:
    """The widgets that hold a row's words."""
    if texts := [part for part in (row, *parts) if part.text and not part.editable]:
        return texts
    # Flutter merges a row's texts into its description, a line for each. A picture has only one.
    is_picture = "Image" in row.kind and "\n" not in row.description
    return [row] if row.description and not is_picture and is_row(row, screen) else []


def _is_button(widget: Widget, parts: Sequence[Widget]) -> bool:
    """Whether a widget is a button, or holds one of its own size."""
    return any(part.kind == "Button" and part.box == widget.box for part in (widget, *parts))


def _is_group(widget: Widget, parts: Sequence[Widget], controls: Set[Widget]) -> bool:
    """Whether a list's child holds wide controls, which are then the rows."""
    return any(part in controls and part.box.width > GROUP_CONTROL_WIDTH * widget.box.width for part in parts)


def _title_among(texts: list[Widget]) -> Widget:
    """The text whose id says "title", or else the first with words that is not a date in small print."""
    worded = [widget for widget in texts if any(map(str.isalpha, widget.label[1:]))] or texts
    first, *rest = worded
    is_small_print = rest and NUMBER.search(first.text) and first.box.height < rest[0].box.height
    return next((w for w in worded if "title" in w.name), rest[0] if is_small_print else first)


def _without_headers(rows: list[Row], controls: Set[Widget], screen: Screen) -> list[Row]:
    """The rows, less a page's own heading or buttons in its list, which are built like no other row."""

    def controls_in(widget: Widget) -> frozenset[str]:
        parts = (widget, *screen.descendants(widget))
        return frozenset(family_of(part, screen) for part in parts if part in controls)

    lists = filter(None, {screen.parent(row.widget) for row in rows if row.widget not in controls})
    builds = {each: Counter(map(controls_in, screen.children(each))) for each in lists}

    def is_header(widget: Widget) -> bool:
        if widget in controls or (parent := screen.parent(widget)) is None:
            return False
        own, siblings = controls_in(widget), builds[parent]
        is_toolbar, is_heading = len(own) > 1, not own and siblings.total() > 1
        return siblings[own] == 1 and (is_toolbar or is_heading)

    return [row for row in rows if not is_header(row.widget)]


def _with_cuts_marked(rows: list[Row], screen: Screen) -> list[Row]:
    heights: defaultdict[str, list[int]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.widget.box.height):
        heights[row.family].append(row.widget.box.height)
    return [
        replace(row, is_cut=_is_short(row.widget, heights[row.family]) and _is_at_edge(row.widget, screen))
        for row in rows
    ]


def _is_short(row: Widget, heights: list[int]) -> bool:
    """Whether a row is much lower than the others. `heights` are its family's, the lowest first."""
    if len(heights) < 2:
        return False
    shortest_other = heights[1] if heights[0] == row.box.height else heights[0]
    return row.box.height < max(WHOLE_OF_SHORTEST * shortest_other, WHOLE_OF_TALLEST * heights[-1])


def _is_at_edge(row: Widget, screen: Screen) -> bool:
    """Whether a row touches the top or the bottom of what scrolls it."""
    scroller = next((each for each in screen.ancestors(row) if each.scrollable), None)
    return scroller is not None and (row.box.top <= scroller.box.top or row.box.bottom >= scroller.box.bottom)


def _icons_in_columns(controls: Sequence[Widget], screen: Screen) -> list[Widget]:
    """The narrow controls that have a twin right above or below them, in the hierarchy's order."""
    columns: defaultdict[tuple[int, str, str], list[Widget]] = defaultdict(list)
    for control in controls:
        if control.box.width < ICON_WIDTH * screen.size.width:
            columns[control.box.left, family_of(control, screen), label_of(control, screen)].append(control)
    return sorted((icon for column in columns.values() if len(column) > 1 for icon in column), key=_index)


def _index(widget: Widget) -> int:
    return widget.index


def _middle(widget: Widget) -> int:
    return widget.box.centre.y

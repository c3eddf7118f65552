"""The lists of a screen: their rows, and what scrolls."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_row, is_web_view, label_of, takes_touches
from aurora_tui.text import NUMBER, steady

ROW_WIDTH = 0.4
"""The least width of a row, as a share of the screen's. Anything narrower is a chip, unless it is a tile."""
ICON_WIDTH = 0.2
TILE_SHAPE = 0.7
"""The least height of a tile, for its width."""
WHOLE = 0.8
"""A row at the edge of its list is cut if it has less than this share of the other rows' height."""
WIDTH_STEPS = 24
SIDEWAYS = ("HorizontalScrollView", "ViewPager", "Gallery")
NO_LISTS = ("Spinner", "NumberPicker", "SeekBar")
"""These say that they scroll, but only choose a value."""


@dataclass(frozen=True)
class Row:
    """An item of a list, a card, or an entry of a menu."""

    widget: Widget
    family: str
    """A name that it shares with the other rows of its list."""
    title: Widget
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


def family_of(widget: Widget, screen: Screen) -> str:
    """A name shared by widgets that are built alike, on this visit and the next."""
    if widget.lasting_id:
        return f"{widget.kind}#{steady(widget.name)}"
    # Compose, Flutter and web pages build everything of nameless views, so there the width must tell.
    width = round(widget.box.width / screen.size.width * WIDTH_STEPS)
    return f"{widget.kind}/{width}/checkable" if widget.checkable else f"{widget.kind}/{width}"


def find_rows(front: Sequence[Widget], controls: Sequence[Widget], screen: Screen) -> list[Row]:
    """The rows among the widgets in front: wide controls, the children of lists, and repeated cards."""
    is_control, cards = frozenset(controls), _repeated_cards(front, screen)
    found = []
    for widget in front:
        is_tapped = widget in is_control and not widget.editable
        if not ((is_tapped or widget in cards or is_row(widget, screen)) and _has_row_shape(widget, screen)):
            continue
        parts = tuple(part for part in screen.descendants(widget) if part.box.area)
        texts = [part for part in (widget, *parts) if part.text and not part.editable]
        # Flutter merges a row's texts into its description, a line for each. A picture has only one.
        is_picture = "Image" in widget.kind and "\n" not in widget.description
        if not (texts or is_picture) and widget.description and is_row(widget, screen):
            texts = [widget]
        is_button = any(part.kind == "Button" and part.box == widget.box for part in (widget, *parts))
        is_group = not (is_tapped or widget in cards) and any(
            part in is_control and part.box.width > widget.box.width / 3 for part in parts
        )
        if texts and not (is_button or is_group):
            found.append(
                Row(widget, cards.get(widget) or family_of(widget, screen), _title_among(texts), parts)
            )
    return _with_cuts_marked(_without_headers(found, is_control, screen), screen)


def find_bare_rows(texts: Sequence[Widget], controls: Sequence[Widget], screen: Screen) -> Iterator[Row]:
    """The rows for which Compose reports no widget: only texts, and a column of like icons beside them."""
    columns: defaultdict[tuple[int, str, str], list[Widget]] = defaultdict(list)
    for control in controls:
        if control.box.width < ICON_WIDTH * screen.size.width:
            columns[control.box.left, family_of(control, screen), label_of(control, screen)].append(control)
    icons = sorted((icon for column in columns.values() if len(column) > 1 for icon in column), key=_index)
    waiting = sorted([*texts, *icons], key=_middle)
    is_icon = frozenset(icons)
    for icon in icons:
        first, end = (
            bisect_right(waiting, icon.box.top, key=_middle),
            bisect_left(waiting, icon.box.bottom, key=_middle),
        )
        line = sorted(waiting[first:end], key=_index)
        if words := [widget for widget in line if widget not in is_icon]:
            del waiting[first:end]
            buttons = [widget for widget in line if widget in is_icon]
            inner = (part for button in buttons for part in screen.descendants(button))
            title = _title_among(words)
            yield Row(title, f"beside {family_of(icon, screen)}", title, (*words, *buttons, *inner))


def scrolls_sideways(widget: Widget, screen: Screen) -> bool:
    """Whether a widget scrolls, and does so to the left and right."""
    boxes = [child.box for child in screen.children(widget)]
    in_one_row = len(boxes) > 1 and max(box.top for box in boxes) < min(box.bottom for box in boxes)
    in_one_row = in_one_row and max(box.left for box in boxes) >= min(box.right for box in boxes)
    return widget.scrollable and (widget.class_name.endswith(SIDEWAYS) or in_one_row)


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


def _repeated_cards(front: Sequence[Widget], screen: Screen) -> dict[Widget, str]:
    """The family of each widget that has siblings built like it, whatever their own ids say."""
    builds: dict[Widget, frozenset[str]] = {}
    alike: defaultdict[tuple[int | None, str, frozenset[str]], list[Widget]] = defaultdict(list)
    for widget in reversed(front):
        children = [child for child in screen.children(widget) if child in builds]
        own = (f"{child.kind}#{steady(child.name) if child.lasting_id else ''}" for child in children)
        builds[widget] = frozenset(own).union(*(builds[child] for child in children))
        is_card = len(children) > 1 or len(builds[widget]) > 1
        if (
            is_card
            and not widget.scrollable
            and not any(part.startswith("EditText") for part in builds[widget])
        ):
            alike[widget.parent, widget.kind, builds[widget]].append(widget)
    cards: dict[Widget, str] = {}
    for siblings in alike.values():
        is_repeated = len(siblings) >= (2 if all(takes_touches(each, screen) for each in siblings) else 3)
        if is_repeated and len({each.box.width // 2 for each in siblings}) <= 2:
            families = {family_of(each, screen) for each in siblings}
            cards |= dict.fromkeys(
                siblings, families.pop() if len(families) == 1 else f"{siblings[0].kind}/card"
            )
    return cards


def _index(widget: Widget) -> int:
    return widget.index


def _middle(widget: Widget) -> int:
    return widget.box.centre.y


def _has_row_shape(widget: Widget, screen: Screen) -> bool:
    box, width = widget.box, screen.size.width
    is_tile = box.width > ICON_WIDTH * width and box.height > TILE_SHAPE * box.width
    return (is_tile or box.width >= ROW_WIDTH * width) and not is_web_view(widget)


def _without_headers(rows: list[Row], controls: frozenset[Widget], screen: Screen) -> list[Row]:
    """A list may begin with the page's own heading or buttons, which are built like none of its rows."""

    def build(widget: Widget) -> frozenset[str]:
        parts = (widget, *screen.descendants(widget))
        return frozenset(family_of(part, screen) for part in parts if part in controls)

    lists = {screen.parent(row.widget) for row in rows if row.widget not in controls}
    builds = {each: Counter(map(build, screen.children(each))) for each in lists if each}

    def is_header(widget: Widget) -> bool:
        if widget in controls or (parent := screen.parent(widget)) is None:
            return False
        own, all_builds = build(widget), builds[parent]
        return all_builds[own] == 1 and (len(own) > 1 or (not own and all_builds.total() > 1))

    return [row for row in rows if not is_header(row.widget)]


def _with_cuts_marked(rows: list[Row], screen: Screen) -> list[Row]:
    def is_at_edge(row: Row) -> bool:
        box = row.widget.box
        holder = next((each for each in screen.ancestors(row.widget) if each.scrollable), None)
        return holder is not None and (box.top <= holder.box.top or box.bottom >= holder.box.bottom)

    at_edge = [is_at_edge(row) for row in rows]
    heights: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows:
        heights[row.family].append(row.widget.box.height)
    for family in heights.values():
        family.sort()

    def is_short(row: Row) -> bool:
        height, (*others, tallest) = row.widget.box.height, heights[row.family][:2] + heights[row.family][-1:]
        shortest_other = others[-1] if others[0] == height else others[0]
        return height < max(WHOLE * shortest_other, tallest / 2)

    return [replace(row, is_cut=edge and is_short(row)) for row, edge in zip(rows, at_edge, strict=True)]


def _title_among(texts: list[Widget]) -> Widget:
    """The first text with words, unless it is a date or the like in small print."""
    worded = [widget for widget in texts if any(map(str.isalpha, widget.label[1:]))] or texts
    first, *rest = worded
    is_small_print = rest and NUMBER.search(first.text) and first.box.height < rest[0].box.height
    return next((w for w in worded if "title" in w.name), rest[0] if is_small_print else first)

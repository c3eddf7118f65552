"""Join the viewports of a scrolled list into one tall screen, on which selectors work as on any."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aurora_tui.screen import Box, Screen, Widget

AGREEING = 2
"""So many labels that have moved alike show that their list has, however many others stand still."""


@dataclass(frozen=True)
class Viewport:
    """The part of a list that one screen shows."""

    screen: Screen
    scroller: Widget
    offset: int = 0
    """How far the list has been scrolled down, in pixels."""


@dataclass
class Branch:
    """A widget with its children, while a tree is being joined."""

    widget: Widget
    children: list["Branch"] = field(default_factory=list)


def shift(before: Viewport, after: Viewport, heading: int = 0) -> int | None:
    """How far a scroll moved the list, or None if the viewports share no landmark.

    The `heading` is 1 for down and -1 for up, if known. A label that went the other way is another row's.
    """
    if _content(before) == _content(after):
        return 0
    here, there = _landmarks(before), _landmarks(after)
    distances = (top - there[key] for key, top in here.items() if key in there)
    votes = Counter(distance for distance in distances if distance * heading >= 0)
    # Bars and buttons that are fixed on a web page stay where they are, and may outnumber what moves.
    fixed = votes.pop(0, 0)
    moved = max(votes, key=lambda distance: (votes[distance], abs(distance)), default=None)
    if moved is not None and votes[moved] >= min(fixed, AGREEING):
        return moved
    return 0 if 2 * fixed >= len(here) > 0 else moved


def stitched(viewports: Sequence[Viewport]) -> Screen:
    """The first viewport's screen, with the rows of all. Later viewports lie further down."""
    first = viewports[0]
    root = _tree_of(first.screen.top[0], first.screen, 0)
    scroller = _branch_of(root, first.scroller.index)
    for viewport in viewports[1:]:
        _merge(scroller, _tree_of(viewport.scroller, viewport.screen, viewport.offset - first.offset))
    widgets: list[Widget] = []
    _flatten(root, None, widgets)
    return replace(first.screen, widgets=tuple(widgets))


def _content(viewport: Viewport) -> list[tuple[str, Box]]:
    return [(widget.label, widget.box) for widget in viewport.screen.descendants(viewport.scroller)]


def _landmarks(viewport: Viewport) -> dict[tuple[str, str, str, int], int]:
    """The tops of the labels that occur once and are not cut off above."""
    labelled = [widget for widget in viewport.screen.descendants(viewport.scroller) if widget.label]
    keys = [(each.class_name, each.resource_id, each.label, each.box.left) for each in labelled]
    counts = Counter(keys)
    return {
        key: widget.box.top
        for key, widget in zip(keys, labelled, strict=True)
        if counts[key] == 1 and widget.box.top > viewport.scroller.box.top
    }


def _tree_of(widget: Widget, screen: Screen, down: int) -> Branch:
    """A widget and all inside it, moved down by some pixels."""
    box = widget.box._replace(top=widget.box.top + down, bottom=widget.box.bottom + down)
    return Branch(
        replace(widget, box=box), [_tree_of(child, screen, down) for child in screen.children(widget)]
    )


def _branch_of(branch: Branch, index: int) -> Branch:
    """The branch with an index. Indexes run in document order, so it is under the last child not past it."""
    while branch.widget.index != index:
        branch = next(child for child in reversed(branch.children) if child.widget.index <= index)
    return branch


def _merge(known: Branch, seen: Branch) -> None:
    box = known.widget.box
    known.widget = replace(known.widget, box=box._replace(bottom=max(box.bottom, seen.widget.box.bottom)))
    unmatched = list(known.children)
    for child in seen.children:
        same = next(
            (place for place, old in enumerate(unmatched) if _is_same(old.widget, child.widget)), None
        )
        if same is None:
            known.children.append(child)
        else:
            _merge(unmatched.pop(same), child)


def _is_same(old: Widget, new: Widget) -> bool:
    """Whether two widgets are one. Either may be cut off at the list's edge, so an overlap is enough."""
    alike = (old.class_name, old.resource_id, old.box.left) == (new.class_name, new.resource_id, new.box.left)
    return alike and old.box.intersection(new.box).area > 0


def _flatten(branch: Branch, parent: int | None, widgets: list[Widget]) -> None:
    index = len(widgets)
    widgets.append(replace(branch.widget, index=index, parent=parent))
    for child in branch.children:
        _flatten(child, index, widgets)

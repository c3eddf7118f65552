"""Tell when what is out of view could change an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from aurora_tui.analysis.lists import NO_LISTS, scrolls_sideways
from aurora_tui.analysis.screen import analyse
from aurora_tui.properties.language import expressions as e
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, row_of
from aurora_tui.screen.selector import Selector

LARGE_SHARE = 0.3


class Use(NamedTuple):
    """A selector that a condition or a value depends on."""

    selector: Selector
    of_all: bool
    """Whether every match counts, and not only the first."""


def uses(node: e.Condition | e.Value) -> Iterator[Use]:
    """The selectors that a condition or a value depends on."""
    match node:
        case e.Exists(selector):
            yield Use(selector, of_all=False)
        case e.Read(aspect, selector):
            yield Use(selector, aspect in e.OF_ALL_MATCHES and selector.position is None)
        case e.Every(selector, _):
            yield Use(selector, of_all=True)
        case e.Not(inner) | e.Ordered(inner):
            yield from uses(inner)
        case e.Compare(left, _, right) | e.Arithmetic(left, _, right) | e.Otherwise(left, right):
            yield from uses(left)
            yield from uses(right)
        case e.AllOf(parts) | e.AnyOf(parts):
            for part in parts:
                yield from uses(part)


def may_be_listed(selector: Selector, screen: Screen) -> bool:
    """Whether matches may lie in the list that scrolls: its like widgets are there, or nowhere in view."""
    scroller = analyse(screen).structure.scroller
    if scroller is None:
        return False
    like_widgets = _like_widgets(selector, screen)
    return not like_widgets or any(scroller in screen.ancestors(widget) for widget in like_widgets)


def is_listed(selector: Selector, screen: Screen) -> bool:
    """Whether widgets with its id are rows of the list that scrolls."""
    return bool(selector.id and _like_widgets(selector, screen)) and may_be_listed(selector, screen)


def is_beyond_reach(selector: Selector, screen: Screen) -> bool:
    """Whether matches may lie in a list that is not read: one that scrolls sideways, or a second one."""
    main = analyse(screen).structure.scroller
    unread = {
        widget
        for widget in screen.top
        if widget.scrollable
        and "Pager" not in widget.kind
        and not widget.class_name.endswith(NO_LISTS)
        and (scrolls_sideways(widget, screen) or not (main is None or _are_nested(widget, main, screen)))
    }
    like_widgets = _like_widgets(selector, screen)
    if selector.id:
        return bool(like_widgets) and not any(
            unread.isdisjoint(screen.ancestors(widget)) for widget in like_widgets
        )
    # Without an id any list might hold it, so only one that dominates the screen raises a doubt.
    large = {widget for widget in unread if widget.box.area > LARGE_SHARE * screen.box.area}
    return any(not large.isdisjoint(screen.ancestors(widget)) for widget in like_widgets)


def is_under_bar(widget: Widget, screen: Screen) -> bool:
    """Whether a widget of a list has been scrolled to where a bar's control lies over it."""
    analysis = analyse(screen)
    scroller, at = analysis.structure.scroller, analysis.layers.touch_point(widget)
    if scroller is None or scroller not in screen.ancestors(widget):
        return False
    there = [control for control in analysis.structure.controls if control.box.contains(at)]
    if any(each.index > widget.index and scroller not in screen.ancestors(each) for each in there):
        return True
    # A web page's fixed header comes first in the hierarchy, and is drawn over the rows that pass under it.
    row = row_of(widget, screen) if is_in_web_view(widget, screen) else None
    if row is None or not analysis.structure.is_in_title_bar(widget):
        return False
    return any(row_of(each, screen) is None and each not in screen.ancestors(row) for each in there)


def is_cut_field(widget: Widget, screen: Screen) -> bool:
    """Whether a web page's field is partly scrolled out at the top, where a tap may not give it the focus."""
    scroller = analyse(screen).structure.scroller
    is_at_edge = scroller is not None and widget.box.top == scroller.box.top
    return widget.editable and is_at_edge and is_in_web_view(widget, screen)


def _are_nested(one: Widget, other: Widget, screen: Screen) -> bool:
    return one == other or one in screen.ancestors(other) or other in screen.ancestors(one)


def _like_widgets(selector: Selector, screen: Screen) -> list[Widget]:
    """The widgets with a selector's id, class and holder, whatever their words and states."""
    within = tuple(
        relation
        for relation in selector.relations
        if relation.link in ("inside", "child of") and not any(relation.other.variables())
    )
    layers = analyse(screen).layers
    alike = Selector(selector.id, selector.class_name, relations=within).find(screen)
    return [widget for widget in alike if not layers.is_covered(widget)]

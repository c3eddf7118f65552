"""Patterns about numbers: a count follows its list, and a stepper its buttons."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import COUNTER, Structure
from aurora_tui.generate.patterns import outcomes
from aurora_tui.generate.patterns.naming import outline, side_of
from aurora_tui.generate.patterns.segment import Claim, TraceSegment
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

MOSTLY = 0.6


@dataclass(frozen=True)
class Count:
    widget: Widget
    selector: Selector
    change: Decimal


def counted(segment: TraceSegment) -> Iterator[Claim]:
    """A number follows what is added, removed or ticked, be it on this page or on one that it opens."""
    if outcomes.is_called_off(segment) or outcomes.has_stepper(segment):
        return
    loses_item = outcomes.is_gone(segment) or outcomes.should_be_gone(segment)
    is_less = loses_item or (segment.is_nested and "delete" in segment.meanings)
    is_more = bool(segment.texts) or "copy" in segment.meanings
    ticks = segment.flip if len(segment.steps) == 1 and not is_less else None
    if is_less and (_has_quantities(segment, segment.before) or _has_ticks(segment, segment.before)):
        return
    for count in _counts(segment) if is_less or is_more or ticks else ():
        expected = -1 if is_less or (ticks and count.change < 0) else 1
        is_of_list = (loses_item or outcomes.should_list_more(segment)) and _counts_rows(segment, count)
        if count.change == expected or (not count.change and (is_of_list or _is_on_door(segment, count))):
            yield Claim(
                f"{segment.label} {'lowers' if expected < 0 else 'raises'} the count on {segment.place}",
                f"The count is one {'less' if expected < 0 else 'more'} than before.",
                [f"number in {count.selector} otherwise 0 == $before {'-' if expected < 0 else '+'} 1"],
                [str(count.selector), *map(str, ticks[:1] if ticks else ())],
                [f"let before = number in {count.selector}"],
                "" if count.change else "the count stayed as it was",
            )
            return


def tallied(segment: TraceSegment) -> Iterator[Claim]:
    """An invariant: a count that has kept step with its list always should."""
    screen, rows = segment.before.screen, segment.app_model.items(segment.before.screen)
    screens = segment.app_model.page(screen).screens
    if not rows or any(_has_quantities(segment, each) or _has_ticks(segment, each) for each in screens):
        return
    titles = segment.naming.titles(rows[0], screen)
    for count in _counts(segment) if titles and len(titles.find(screen)) == len(rows) > 1 else ():
        readings = _readings(segment, count)
        agreed = [number for number, listed in readings if number == listed]
        if len(set(agreed)) > 1 and len(agreed) >= MOSTLY * len(readings):
            yield Claim(
                f"The count on {segment.place} is that of its list",
                "The count is the number of items listed.",
                [f"number in {count.selector} == count {titles}"],
                # Reading a long list on each of its screens would cost more than it is worth.
                [str(count.selector), str(titles), "no scrollable"],
            )


def stepped(segment: TraceSegment) -> Iterator[Claim]:
    """A button beside a number changes it by one, and so the page's count of all."""
    button, before, after = segment.start.target, segment.before, segment.after
    if len(segment.steps) != 1 or not button or not (number := outcomes.number_beside(button, before)):
        return
    later = outcomes.number_beside(button, after)
    change = int(later.text) - int(number.text) if later else 0
    if abs(change) != 1:
        return
    target, sign = segment.selector(button, before.screen), "+" if change > 0 else "-"
    own = f"number in {outline(number)} {side_of(number, button)} ({target})"
    floor = [] if change > 0 else ["stop unless $before > 1"]
    words = f"one {'more' if change > 0 else 'less'} than before"
    title = f"{segment.label} on {segment.place} changes"
    yield Claim(
        f"{title} its number by one",
        f"The number is {words}.",
        [f"{own} == $before {sign} 1"],
        remember=[f"let before = {own}", *floor],
    )
    for count in _counts(segment) if segment.item and change > 0 else ():
        if count.change == change or (not count.change and _counts_rows(segment, count)):
            yield Claim(
                f"{title} the count of all",
                f"The count is {words}.",
                [f"number in {count.selector} == $before + 1"],
                [str(count.selector)],
                [f"let before = number in {count.selector}"],
                "" if count.change else "the count stayed as it was",
            )


def _counts(segment: TraceSegment) -> Iterator[Count]:
    """The page's own, and those in the row of an item that was opened and is still listed."""
    before, item = segment.before, segment.item
    selectors = {widget: segment.naming.counter(widget, before.screen) for widget in before.counters}
    if item and segment.after.showing(item.name) and segment.middle == segment.first:
        parts = (w for w in item.parts if w.resource_id and w != item.title and COUNTER.fullmatch(w.text))
        selectors |= {widget: segment.selector(widget, before.screen) for widget in parts}
    names = {each.variable: name for name, each in segment.items.items()}
    for widget, selector in selectors.items():
        if selector:
            later = [
                number_in(w.text) or Decimal(0) for w in selector.filled(names).find(segment.after.screen)
            ]
            yield Count(widget, selector, sum(later[:1], Decimal(0)) - (number_in(widget.text) or 0))


def _readings(segment: TraceSegment, count: Count) -> list[tuple[Decimal | None, int]]:
    """What it said and how many items there were, whenever the whole list was in view."""
    screens = (each.screen for each in segment.app_model.page(segment.before.screen).screens)
    return [
        (number_in(widget.text), len(rows))
        for screen in screens
        if (rows := segment.app_model.items(screen)) and not analyse(screen).structure.scroller
        for widget in count.selector.find(screen)
    ]


def _counts_rows(segment: TraceSegment, count: Count) -> bool:
    """Whether it has agreed with the number of items, or could have, had they all been in view."""
    before = segment.before
    if count.widget not in before.counters or _has_ticks(segment, before):
        return False
    is_enough = (number_in(count.widget.text) or 0) >= len(segment.app_model.items(before.screen))
    if analyse(before.screen).structure.scroller and len(before.counters) == 1 and is_enough:
        return True
    return any(number == listed for number, listed in _readings(segment, count))


def _is_on_door(segment: TraceSegment, count: Count) -> bool:
    """Whether it is the label of the control that led to where something was written."""
    door, screen = segment.steps[0].target, segment.before.screen
    is_its_label = door is not None and count.widget in (door, *screen.descendants(door))
    return is_its_label and bool(segment.texts and segment.meanings & {"add", "send"})


def _has_quantities(segment: TraceSegment, structure: Structure) -> bool:
    """Then a count may be of pieces, not of rows."""
    buttons = (w for row in segment.app_model.items(structure.screen) for w in row.parts if w.clickable)
    return any(outcomes.number_beside(button, structure) for button in buttons)


def _has_ticks(segment: TraceSegment, structure: Structure) -> bool:
    """Then a count may be of what is left to do, unless it has been seen to count a ticked row too."""
    screens = segment.app_model.page(structure.screen).screens
    for each in screens:
        rows = segment.app_model.items(each.screen)
        is_ticked = any(w.checked for row in rows for w in (row.widget, *row.parts))
        if is_ticked and any(number_in(w.text) == len(rows) for w in each.counters):
            return False
    return any(
        w.checkable for row in segment.app_model.items(structure.screen) for w in (row.widget, *row.parts)
    )

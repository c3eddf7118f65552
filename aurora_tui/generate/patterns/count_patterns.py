"""The patterns about numbers: a count follows its list, and a stepper its buttons."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from aurora_tui.analysis.structure import COUNTER
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import outline, side_of
from aurora_tui.generate.patterns.pattern import Claim, Pattern, Rule
from aurora_tui.generate.patterns.segment import TraceSegment, number_beside
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

MOSTLY = 0.6
"""The share of its readings in which a count must have equalled the length of its list."""
STAYED = "the count stayed as it was"


@dataclass(frozen=True)
class _Count:
    """A counter on the screen before the effect, and how much it changed."""

    widget: Widget
    selector: Selector
    change: Decimal


def count_changes(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a count follows what is added, removed or ticked, on its page or on one that it opens."""
    if segment.is_called_off or segment.is_on_stepper:
        return
    loses_item = segment.loses_item or segment.should_lose_item
    is_less = loses_item or (segment.is_nested and "delete" in segment.meanings)
    is_more = bool(segment.texts) or "copy" in segment.meanings
    flip = segment.flip if len(segment.steps) == 1 and not is_less else None
    if not (is_less or is_more or flip):
        return
    for count in _counts(segment):
        if is_less and _follows_state_of_items(segment, count):
            continue
        falls = is_less or (flip is not None and count.change < 0)
        is_of_list = (loses_item or segment.should_gain_item) and _counts_items(segment, count)
        is_missed = not count.change and (is_of_list or _labels_entrance(segment, count))
        if is_missed or count.change == (-1 if falls else 1):
            yield Claim(
                f"{segment.label} {'lowers' if falls else 'raises'} the count on {segment.page.name}",
                f"The count is one {'less' if falls else 'more'} than before.",
                [f"number in {count.selector} otherwise 0 == $before {'-' if falls else '+'} 1"],
                [str(count.selector), str(flip[0])] if flip else [str(count.selector)],
                [f"let before = number in {count.selector}"],
                STAYED if is_missed else "",
            )
            return


def count_equals_list(segment: TraceSegment) -> Iterator[Claim]:
    """Claim, as an invariant, that a count which has kept step with its list always equals its length."""
    screen, rows = segment.before.screen, segment.app_model.items(segment.before.screen)
    titles = segment.naming.titles(rows[0], screen) if len(rows) > 1 else None
    if not titles or len(titles.find(screen)) != len(rows):
        return
    for count in _counts(segment):
        readings = _readings(segment, count)
        agreed = [number for number, listed in readings if number == listed]
        has_kept_step = len(set(agreed)) > 1 and len(agreed) >= MOSTLY * len(readings)
        if has_kept_step and not _follows_state_of_items(segment, count):
            yield Claim(
                f"The count on {segment.page.name} is that of its list",
                "The count is the number of items listed.",
                [f"number in {count.selector} == count {titles}"],
                # Reading a long list on each of its screens would cost more than it is worth.
                [str(count.selector), str(titles), "no scrollable"],
            )


COUNT = Pattern("count", rules=(Rule(count_changes), Rule(count_equals_list, ("start",))))


def stepper_steps(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a button beside a number changes it by one and, in an item, raises the page's total too."""
    button, before, after = segment.start.target, segment.before, segment.after
    if len(segment.steps) != 1 or not button or not (number := number_beside(button, before)):
        return
    later = number_beside(button, after)
    change = int(later.text) - int(number.text) if later else 0
    if abs(change) != 1:
        return
    target, sign = segment.selector(button, before.screen), "+" if change > 0 else "-"
    own = f"number in {outline(number, before)} {side_of(number, button)} ({target})"
    floor = [] if change > 0 else ["stop unless $before > 1"]
    words = f"one {'more' if change > 0 else 'less'} than before"
    title = f"{segment.label} on {segment.page.name} changes"
    yield Claim(
        f"{title} its number by one",
        f"The number is {words}.",
        [f"{own} == $before {sign} 1"],
        remember=[f"let before = {own}", *floor],
    )
    if not segment.item or change < 0:
        return
    for count in _counts(segment):
        if count.change == change or (not count.change and _counts_items(segment, count)):
            yield Claim(
                f"{title} the count of all",
                f"The count is {words}.",
                [f"number in {count.selector} == $before + 1"],
                [str(count.selector)],
                [f"let before = number in {count.selector}"],
                "" if count.change else STAYED,
            )


INCREASE = Pattern("increase", meanings=("increase",), priority=0.7, rules=(Rule(stepper_steps),))
DECREASE = Pattern("decrease", meanings=("decrease",), priority=0.2, rules=INCREASE.rules)


def _counts(segment: TraceSegment) -> Iterator[_Count]:
    """The page's own counters, and those in the row of an item that was opened and is still listed."""
    before, item = segment.before, segment.item
    selectors = {widget: segment.naming.counter(widget, before.screen) for widget in before.counters}
    if item and segment.after.showing(item.name) and segment.middle == segment.first:
        parts = (w for w in item.parts if w != item.title and COUNTER.fullmatch(w.text))
        selectors |= {w: segment.selector(w, before.screen) for w in parts if general_id(w, before)}
    names = {each.variable: name for name, each in segment.items.items()}
    for widget, selector in selectors.items():
        if selector:
            later = selector.filled(names).find(segment.after.screen)
            number = number_in(later[0].text) if later else None
            yield _Count(widget, selector, (number or Decimal(0)) - (number_in(widget.text) or 0))


def _readings(segment: TraceSegment, count: _Count) -> list[tuple[Decimal | None, int]]:
    """A count's number and the number of items, on each screen of its page that showed the whole list."""
    if count.widget not in segment.before.counters:
        return []
    return [
        (number_in(widget.text), len(rows))
        for each in segment.page.screens
        if (rows := segment.app_model.items(each.screen)) and not each.scroller
        for widget in count.selector.find(each.screen)
    ]


def _counts_items(segment: TraceSegment, count: _Count) -> bool:
    """Whether a count has equalled the number of items, or could have, had they all been in view."""
    before = segment.before
    if count.widget not in before.counters or _follows_state_of_items(segment, count):
        return False
    is_enough = (number_in(count.widget.text) or 0) >= len(segment.app_model.items(before.screen))
    if before.scroller and len(before.counters) == 1 and is_enough:
        return True
    return any(number == listed for number, listed in _readings(segment, count))


def _follows_state_of_items(segment: TraceSegment, count: _Count) -> bool:
    """Whether a count has changed with the ticks or quantities of the same items, as "2 left" does."""
    if count.widget not in segment.before.counters:
        return False
    seen = []
    for each in segment.page.screens:
        rows = segment.app_model.items(each.screen)
        states = {row.name: [(w.checked, w.text) for w in (row.widget, *row.parts)] for row in rows}
        seen += [(states, widget.text) for widget in count.selector.find(each.screen)[:1]]
    return any(
        states.keys() == others.keys() and states != others and text != other_text
        for (states, text), (others, other_text) in combinations(seen, 2)
    )


def _labels_entrance(segment: TraceSegment, count: _Count) -> bool:
    """Whether a count is the label of the control that led to where something was added or sent."""
    entrance, screen = segment.steps[0].target, segment.before.screen
    is_its_label = entrance is not None and count.widget in (entrance, *screen.descendants(entrance))
    return is_its_label and bool(segment.texts and segment.meanings & {"add", "send"})

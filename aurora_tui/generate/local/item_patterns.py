"""Patterns about the items of a list: open, search, create, edit, delete, move, count, sort, cancel."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from aurora_tui.generate.anatomy import Anatomy
from aurora_tui.generate.kinship import collects
from aurora_tui.generate.local.naming import outline, saying
from aurora_tui.generate.local.script import NAME, Claim, Stretch
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

SORTED_ROWS = 3
CALLING_OFF = frozenset({"cancel", "undo"})


def opened(stretch: Stretch) -> Iterator[Claim]:
    chart, after = stretch.chart, stretch.after
    if not (stretch.item and stretch.did("tap")) or after.is_overlay or after.screen.package != chart.app:
        return
    row = stretch.item[0]
    if stretch.steps[0].target != row.widget or chart.page(after.screen) is chart.page(stretch.before.screen):
        return
    shown = _showing(after, row.name)
    others = (_showing(after, other.name) for other in chart.items(stretch.before.screen))
    widget = shown or next((w for w in others if w and not after.row_of(w)), None)
    if widget:
        yield Claim(
            f"An item of {stretch.place} opens under its own name",
            "The page that opens shows that item's name.",
            [str(saying(outline(widget), NAME))],
            doubt="" if shown else "another item opened",
            proves_page=True,
        )


def found(stretch: Stretch) -> Iterator[Claim]:
    if not (stretch.item and "search" in stretch.meanings and stretch.did("type")):
        return
    result = _showing(stretch.after, stretch.item[0].name, fields=False)
    title, says = f"Search finds an item of {stretch.place} by its name", "The results have that item."
    holds = [str(saying(outline(result) if result else Selector(class_name="TextView"), NAME))]
    doubt = "" if result else "the item was not found"
    if (field := stretch.steps[0].target) and field.editable:
        count, box = f"count {stretch.titles}", stretch.naming.control(field, stretch.before.screen)
        given = [f'text of {box} == ""', f"{count} > 1"]
        yield Claim(title, says, [*holds, f"{count} < $before"], given, [f"let before = {count}"], doubt)
    else:
        yield Claim(title, says, holds, doubt=doubt)


def written(stretch: Stretch) -> Iterator[Claim]:
    """Create and edit: what was typed is on show afterwards."""
    if not stretch.texts or _is_called_off(stretch) or "search" in stretch.meanings:
        return
    after, chart = stretch.after, stretch.chart
    lasting = " after a restart" * stretch.did("restart")
    title = f"What is written with {stretch.label} on {stretch.place} is kept{lasting}"
    has_left = any(chart.page(step.after) is not chart.page(after.screen) for step in stretch.steps)
    holds = []
    for text, variable in stretch.texts.items():
        widget = _showing(after, text, fields=has_left)
        # A row's second line is a preview, which an app may shorten or hide.
        if widget and ((item := chart.item_of(widget, after.screen)) is None or item.title == widget):
            holds.append(str(saying(outline(widget), variable)))
    if holds:
        yield Claim(title, "The text is shown.", holds)
    elif (
        (_should_list_more(stretch) or _renames(stretch))
        and not lasting
        and not any(_showing(after, text) for text in stretch.texts)
    ):
        holds = [str(saying(Selector(class_name="TextView"), next(iter(stretch.texts.values()))))]
        yield Claim(title, "The text is shown.", holds, doubt="the text was not there afterwards")


def removed(stretch: Stretch) -> Iterator[Claim]:
    """Delete, move, and unmarking an item in the list that collects the marked."""
    if not stretch.item or not (_is_gone(stretch) or _should_be_gone(stretch)):
        return
    name = saying(stretch.titles, NAME)
    yield Claim(
        f"{stretch.label} takes an item off {stretch.place}",
        "The list no longer has that item.",
        [f"no {name}"],
        [f"count {name} == 1"],
        [],
        "" if _is_gone(stretch) else "the item was still listed",
    )


def counted(stretch: Stretch) -> Iterator[Claim]:
    """A number on the page follows what is added and removed."""
    if _is_called_off(stretch) or _has_stepper(stretch):
        return
    is_less = stretch.item and (_is_gone(stretch) or _should_be_gone(stretch))
    adds = stretch.texts or "copy" in stretch.meanings
    expected = -1 if is_less else 1 if adds else 0
    for counter, selector, change in _counters(stretch) if expected else ():
        counts_rows = counter == _row_counter(stretch)
        is_due = counts_rows and (is_less or _should_list_more(stretch))
        if (change == expected and (counts_rows or not is_less)) or (is_due and not change):
            yield Claim(
                f"{stretch.label} {'lowers' if is_less else 'raises'} the count on {stretch.place}",
                f"The count is one {'less' if is_less else 'more'} than before.",
                [f"number in {selector} otherwise 0 == $before {'-' if is_less else '+'} 1"],
                [str(selector)],
                [f"let before = number in {selector}"],
                "" if change else "the count stayed as it was",
            )
            return


def called_off(stretch: Stretch) -> Iterator[Claim]:
    """Cancel and undo leave things as they were."""
    if not _is_called_off(stretch):
        return
    holds = [f"no {saying(Selector(class_name='TextView'), variable)}" for variable in stretch.texts.values()]
    if stretch.item and not holds and _showing(stretch.after, stretch.item[0].name):
        holds = [str(saying(stretch.titles, NAME))]
    if holds:
        yield Claim(
            f"Calling off {stretch.label} on {stretch.place} changes nothing",
            "All is as it was.",
            holds,
            proves_page=True,
        )


def stepped(stretch: Stretch) -> Iterator[Claim]:
    """A button beside a number changes it by one, and so the page's count of all."""
    button, before, after = stretch.start.target, stretch.before, stretch.after
    if len(stretch.steps) != 1 or not button or not (number := _number_beside(button, before)):
        return
    later = _number_beside(button, after)
    change = int(later.text) - int(number.text) if later else 0
    if abs(change) != 1:
        return
    target, sign = stretch.selector(button, before.screen), "+" if change > 0 else "-"
    side = "left of" if number.box.left < button.box.left else "right of"
    own = f"number in {outline(number)} {side} ({target})"
    floor = [] if change > 0 else ["stop unless $before > 1"]
    words = f"one {'more' if change > 0 else 'less'} than before"
    title = f"{stretch.label} on {stretch.place} changes"
    yield Claim(
        f"{title} its number by one",
        f"The number is {words}.",
        [f"{own} == $before {sign} 1"],
        [],
        [f"let before = {own}", *floor],
    )
    for counter, selector, followed in _counters(stretch) if stretch.item and change > 0 else ():
        if followed == change or (not followed and counter == _row_counter(stretch)):
            yield Claim(
                f"{title} the count of all",
                f"The count is {words}.",
                [f"number in {selector} == $before + 1"],
                [str(selector)],
                [f"let before = number in {selector}"],
                "" if followed else "the count stayed as it was",
            )


def ordered(stretch: Stretch) -> Iterator[Claim]:
    rows = stretch.chart.items(stretch.after.screen)
    sorts = any(
        "sort" in stretch.intents.of(s.target, stretch.label_of(s)) for s in stretch.steps if s.target
    )
    earlier = [row.name for row in stretch.chart.items(stretch.before.screen)]
    if not sorts or len(rows) < SORTED_ROWS or stretch.item or earlier == [row.name for row in rows]:
        return
    for part in (each for each in rows[0].parts if each.text):
        selector = stretch.naming.column(part, rows, stretch.after.screen)
        texts = [widget.text for widget in selector.find(stretch.after.screen)] if selector else []
        numbers = [number for text in texts if (number := number_in(text)) is not None]
        is_numeric = len(numbers) == len(texts) and part != rows[0].title
        if order := _order_of(numbers) if is_numeric else _order_of([text.lower() for text in texts]):
            holds = [f"{'numbers in' if is_numeric else 'texts of'} {selector} is {order}"]
            yield Claim(
                f"{stretch.label} puts {stretch.place} in order", f"The list is in {order} order.", holds
            )
            return


def collected(stretch: Stretch) -> Iterator[Claim]:
    """What is added to, or moved to, a collection is listed there."""
    if stretch.item and (widget := _showing(stretch.after, stretch.item[0].name)):
        page = stretch.chart.page(stretch.after.screen)
        if collects(stretch.chart, page, stretch.label):
            title = f"{stretch.label} lists an item of {stretch.place} in {page.name}"
            yield Claim(title, f"{page.name} has that item.", [str(saying(outline(widget), NAME))])


def _showing(anatomy: Anatomy, text: str, *, fields: bool = True) -> Widget | None:
    return next((w for w in anatomy.front if w.text == text and (fields or not w.editable)), None)


def _is_called_off(stretch: Stretch) -> bool:
    labels = (stretch.label_of(step) for step in stretch.steps[1:] if step.target)
    return any(
        stretch.intents.is_bare(label) and stretch.intents.of_label(label) & CALLING_OFF for label in labels
    )


def _is_gone(stretch: Stretch) -> bool:
    """Renaming takes a name off the list too, and so may a new order on a list that scrolls."""
    if stretch.item is None:
        return False
    before, after = (stretch.chart.items(each.screen) for each in (stretch.before, stretch.after))
    names, name = [row.name for row in after], stretch.item[0].name
    others = [row.name for row in before if row.name != name]
    is_alone = name not in names and all(other in names for other in others)
    may_have_sunk = not stretch.meanings and len(after) >= len(before)
    return is_alone and not (may_have_sunk or stretch.texts or _has_stepper(stretch))


def _should_be_gone(stretch: Stretch) -> bool:
    if stretch.texts or _is_called_off(stretch) or _has_stepper(stretch):
        return False
    if stretch.meanings & {"delete", "move"}:
        # "Remove picture" is about a part of the item, and "Remove from folder" about this list.
        names_list = collects(stretch.chart, stretch.chart.page(stretch.before.screen), stretch.label)
        has_closed = (
            len(stretch.steps) > 1
            and not stretch.did("back")
            and stretch.chart.way_of(stretch.steps[0]).opens_item
        )
        has_closed = has_closed and not stretch.chart.anatomy(stretch.steps[0].after).is_overlay
        return stretch.intents.is_bare(stretch.label) or (
            "delete" in stretch.meanings and (names_list or has_closed)
        )
    return "mark" in stretch.meanings and _unmarks_in_collection(stretch)


def _unmarks_in_collection(stretch: Stretch) -> bool:
    """In the list that collects marked items, they all start out marked."""
    chart, start = stretch.chart, stretch.start
    page, toggle = chart.page(stretch.before.screen), start.target
    if (
        toggle is None
        or (toggle.checkable and not toggle.checked)
        or not collects(chart, page, stretch.label)
    ):
        return False
    if chart.page(start.before) is page:
        first = next(each for each in page.screens if chart.items(each.screen))
        return any(widget.label == stretch.label for widget in first.front)
    # The list that first led to the item's page holds every item.
    return all(source is not page for source, _ in chart.entrances(chart.page_of(start.before))[:1])


def _should_list_more(stretch: Stretch) -> bool:
    is_list = bool(stretch.chart.page(stretch.before.screen).lists) and not stretch.item
    return is_list and "add" in stretch.meanings and bool(stretch.texts)


def _renames(stretch: Stretch) -> bool:
    """Whether it wrote over the item's name, and ended on the list."""
    fields = (step.target for step in stretch.steps if step.move.gesture == "type" and step.target)
    is_on_list = stretch.item is not None and stretch.middle == stretch.first
    return is_on_list and any(stretch.item and field.text == stretch.item[0].name for field in fields)


def _has_stepper(stretch: Stretch) -> bool:
    button = stretch.start.target
    return (
        button is not None and _number_beside(button, stretch.chart.anatomy(stretch.start.before)) is not None
    )


def _number_beside(button: Widget, anatomy: Anatomy) -> Widget | None:
    box = button.box
    numbers = (w for w in anatomy.front if w.text.isdecimal() and box.top < w.box.centre.y < box.bottom)
    gaps = {w: max(w.box.left - box.right, box.left - w.box.right) for w in numbers}
    return next((widget for widget, gap in gaps.items() if 0 <= gap < box.height), None)


def _counters(stretch: Stretch) -> Iterator[tuple[Widget, Selector, Decimal]]:
    """Each with how much it changed."""
    for counter in stretch.before.counters:
        if selector := stretch.naming.counter(counter, stretch.before.screen):
            later = [number_in(widget.text) or Decimal(0) for widget in selector.find(stretch.after.screen)]
            yield counter, selector, sum(later[:1], Decimal(0)) - (number_in(counter.text) or 0)


def _row_counter(stretch: Stretch) -> Widget | None:
    """The counter that has most often agreed with the number of items."""
    screens = stretch.chart.page(stretch.before.screen).screens
    agreements = {
        counter: sum(
            number_in(widget.text) == len(stretch.chart.items(each.screen)) > 0
            for each in screens
            for widget in selector.find(each.screen)
        )
        for counter, selector, _ in _counters(stretch)
    }
    return max((each for each in agreements if agreements[each]), key=agreements.__getitem__, default=None)


def _order_of(keys: Sequence[Any]) -> str:
    if len(set(keys)) < SORTED_ROWS:
        return ""
    rising = {one < other for one, other in pairwise(keys) if one != other}
    return "" if len(rising) > 1 else "ascending" if True in rising else "descending"

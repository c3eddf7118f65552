"""Patterns about the items of a list: open, search, create, edit, delete, clear, collect, sort, cancel."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from aurora_tui.generate.collections import collects
from aurora_tui.generate.patterns import outcomes
from aurora_tui.generate.patterns.naming import outline, saying
from aurora_tui.generate.patterns.segment import NAME, Claim, TraceSegment
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

SORTED_ROWS = 3
ANY_TEXT = Selector(class_name="TextView")

Key = TypeVar("Key", str, Decimal)


def opened(segment: TraceSegment) -> Iterator[Claim]:
    app_model, after, row = segment.app_model, segment.after, segment.item
    if not (row and segment.did("tap")) or after.is_overlay or after.screen.package != app_model.app:
        return
    if segment.steps[0].target != row.widget or app_model.page(after.screen) is app_model.page(
        segment.before.screen
    ):
        return
    shown = after.showing(row.name)
    others = (after.showing(other.name) for other in app_model.items(segment.before.screen))
    if widget := shown or next((w for w in others if w and not after.row_of(w)), None):
        yield Claim(
            f"An item of {segment.place} opens under its own name",
            "The page that opens shows that item's name.",
            [str(saying(outline(widget), NAME))],
            doubt="" if shown else "another item opened",
            proves_page=True,
        )


def found(segment: TraceSegment) -> Iterator[Claim]:
    item, typing = segment.item, segment.evidence.steps[segment.middle]
    if not (item and typing.target and typing.move.text == item.name):
        return
    result = segment.after.showing(item.name, fields=False)
    # A search that lies further off may be for another list.
    if not (result or segment.evidence.start == segment.first):
        return
    title, says = f"Search finds an item of {segment.origin} by its name", "The results have that item."
    holds = [str(saying(outline(result) if result else ANY_TEXT, NAME))]
    doubt = "" if result else "the item was not found"
    # Where the item is on show already, only the others' going proves that there was a search.
    if segment.before.showing(item.name) and len(segment.titles.find(typing.before)) > 1:
        count, box = f"count {segment.titles}", segment.naming.control(typing.target, typing.before)
        given = [f'text of {box} == ""', f"{count} > 1"]
        yield Claim(title, says, [*holds, f"{count} < $before"], given, [f"let before = {count}"], doubt)
    else:
        yield Claim(title, says, holds, doubt=doubt)


def written(segment: TraceSegment) -> Iterator[Claim]:
    """Create and edit: what was typed is on show afterwards."""
    if not segment.texts or outcomes.is_called_off(segment) or "search" in segment.meanings:
        return
    after, app_model = segment.after, segment.app_model
    lasting = " after a restart" * segment.did("restart")
    title = f"What is written with {segment.label} on {segment.place} is kept{lasting}"
    has_left = any(app_model.page(step.after) is not app_model.page(after.screen) for step in segment.steps)
    holds, is_anywhere = [], False
    for text, variable in segment.texts.items():
        widget = next((w for w in after.front if text in w.text and (has_left or not w.editable)), None)
        is_anywhere |= widget is not None
        # A row's second line is a preview, which an app may shorten or hide.
        if widget and ((item := app_model.item_of(widget, after.screen)) is None or item.title == widget):
            holds.append(str(saying(outline(widget), variable, partly=widget.text != text)))
    is_back = app_model.page(after.screen) is app_model.page(segment.before.screen)
    is_due = is_back and (outcomes.should_list_more(segment) or _renames(segment))
    is_refused = any(text_of(field) in segment.texts for field in after.fields)
    if holds:
        yield Claim(title, "The text is shown.", holds)
    elif is_due and not (lasting or is_anywhere or is_refused):
        holds = [str(saying(ANY_TEXT, next(iter(segment.texts.values())), partly=True))]
        yield Claim(title, "The text is shown.", holds, doubt="the text was not there afterwards")


def removed(segment: TraceSegment) -> Iterator[Claim]:
    """Delete, move, and unmarking an item in the list that collects the marked."""
    is_gone = outcomes.is_gone(segment)
    if is_gone or outcomes.should_be_gone(segment):
        name = saying(segment.titles, NAME)
        yield Claim(
            f"{segment.label} takes an item off {segment.place}",
            "The list no longer has that item.",
            [f"no {name}"],
            [f"count {name} == 1"],
            doubt="" if is_gone else "the item was still listed",
        )


def cleared(segment: TraceSegment) -> Iterator[Claim]:
    screen, label = segment.before.screen, segment.label
    rows = segment.app_model.items(screen)
    if not rows or "delete_all" not in segment.meanings or segment.item or outcomes.is_called_off(segment):
        return
    # "Clear completed" may happen to leave nothing, too.
    is_of_all = segment.intents.is_bare(label) or collects(
        segment.app_model, segment.app_model.page(screen), label
    )
    if is_of_all and (titles := segment.naming.titles(rows[0], screen)):
        yield Claim(f"{label} empties {segment.place}", "No item is left.", [f"no {titles}"], [str(titles)])


def called_off(segment: TraceSegment) -> Iterator[Claim]:
    """Cancel and undo leave things as they were."""
    if not outcomes.is_called_off(segment):
        return
    holds = [f"no {saying(ANY_TEXT, variable)}" for variable in segment.texts.values()]
    if segment.item and not holds and segment.after.showing(segment.item.name):
        holds = [str(saying(segment.titles, NAME))]
    if holds:
        title = f"Calling off {segment.label} on {segment.place} changes nothing"
        yield Claim(title, "All is as it was.", holds, proves_page=True)


def ordered(segment: TraceSegment) -> Iterator[Claim]:
    """A control that says so, or that only shuffles the items, puts them in order by one of their parts."""
    rows = segment.app_model.items(segment.after.screen)
    earlier, names = (
        [row.name for row in segment.app_model.items(segment.before.screen)],
        [r.name for r in rows],
    )
    says_so = any("sort" in segment.meanings_of(step) for step in segment.steps)
    shuffles = len(rows) > SORTED_ROWS and sorted(earlier) == sorted(names)
    if not (says_so or shuffles) or len(rows) < SORTED_ROWS or segment.item or earlier == names:
        return
    for part in (each for each in rows[0].parts if each.text):
        if (order := _order_by(part, segment)) is not None:
            given = [str(segment.flip[0])] if len(segment.steps) == 1 and segment.flip else []
            yield Claim(
                f"{segment.label} puts {segment.place} in order", "The list is in order.", [order], given
            )
            return


def collected(segment: TraceSegment) -> Iterator[Claim]:
    """What is marked, added or moved is listed on the page that collects it."""
    app_model, item = segment.app_model, segment.item
    page = app_model.page(segment.after.screen)
    choice, last = segment.evidence.steps[segment.evidence.done - 1], segment.evidence.steps[-1]
    was_chosen = (
        app_model.way_of(last).opens_item and app_model.way_of(last).label == app_model.way_of(choice).label
    )
    if not item or segment.is_nested or not (was_chosen or collects(app_model, page, segment.label)):
        return
    widget = segment.after.showing(item.name)
    is_due = segment.meanings & {"add_to_cart", "mark"} and not app_model.way_of(last).opens_item
    # Without a sign of its state, a mark may as well be taken off.
    puts_on = segment.flip and "checked" not in segment.flip[0].states
    if (widget or is_due) and (puts_on or "mark" not in segment.meanings):
        yield Claim(
            f"{segment.label} lists an item of {segment.origin} in {page.name}",
            f"{page.name} has that item.",
            [str(saying(outline(widget) if widget else ANY_TEXT, NAME))],
            [str(segment.flip[0])] if segment.flip else [],
            doubt="" if widget else "the item was not listed there",
            proves_page=segment.steps[-1].target is not None,
        )


def _renames(segment: TraceSegment) -> bool:
    """Whether it wrote over the item's name, and ended on the list."""
    if segment.item is None or segment.middle != segment.first:
        return False
    fields = (step.target for step in segment.steps if step.move.text in segment.texts and step.target)
    return any(field.text == segment.item.name for field in fields)


def _order_by(part: Widget, segment: TraceSegment) -> str | None:
    """The condition that the list is in the order of this part of its rows, if it is."""
    screen = segment.after.screen
    rows = segment.app_model.items(screen)
    selector = segment.naming.column(part, rows, screen)
    texts = [widget.text for widget in selector.find(screen)] if selector else []
    numbers = [number for text in texts if (number := number_in(text)) is not None]
    is_numeric = len(numbers) == len(texts) and part != rows[0].title
    order = _order_of(numbers) if is_numeric else _order_of([text.lower() for text in texts])
    return f"{'numbers in' if is_numeric else 'texts of'} {selector} is {order}" if order else None


def _order_of(keys: Sequence[Key]) -> str:
    if len(set(keys)) < SORTED_ROWS:
        return ""
    rising = {one < other for one, other in pairwise(keys) if one != other}
    return "" if len(rising) > 1 else "ascending" if True in rising else "descending"

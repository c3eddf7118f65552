"""Patterns about the items of a list: open, search, create, edit, delete, clear, collect, sort, cancel."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from aurora_tui.generate.kinship import collects
from aurora_tui.generate.local import outcomes
from aurora_tui.generate.local.naming import outline, saying
from aurora_tui.generate.local.script import NAME, Claim, Stretch
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

SORTED_ROWS = 3
ANY_TEXT = Selector(class_name="TextView")

Key = TypeVar("Key", str, Decimal)


def opened(stretch: Stretch) -> Iterator[Claim]:
    chart, after, row = stretch.chart, stretch.after, stretch.item
    if not (row and stretch.did("tap")) or after.is_overlay or after.screen.package != chart.app:
        return
    if stretch.steps[0].target != row.widget or chart.page(after.screen) is chart.page(stretch.before.screen):
        return
    shown = after.showing(row.name)
    others = (after.showing(other.name) for other in chart.items(stretch.before.screen))
    if widget := shown or next((w for w in others if w and not after.row_of(w)), None):
        yield Claim(
            f"An item of {stretch.place} opens under its own name",
            "The page that opens shows that item's name.",
            [str(saying(outline(widget), NAME))],
            doubt="" if shown else "another item opened",
            proves_page=True,
        )


def found(stretch: Stretch) -> Iterator[Claim]:
    item, typing = stretch.item, stretch.evidence.steps[stretch.middle]
    if not (item and typing.target and typing.move.text == item.name):
        return
    result = stretch.after.showing(item.name, fields=False)
    # A search that lies further off may be for another list.
    if not (result or stretch.evidence.start == stretch.first):
        return
    title, says = f"Search finds an item of {stretch.origin} by its name", "The results have that item."
    holds = [str(saying(outline(result) if result else ANY_TEXT, NAME))]
    doubt = "" if result else "the item was not found"
    # Where the item is on show already, only the others' going proves that there was a search.
    if stretch.before.showing(item.name) and len(stretch.titles.find(typing.before)) > 1:
        count, box = f"count {stretch.titles}", stretch.naming.control(typing.target, typing.before)
        given = [f'text of {box} == ""', f"{count} > 1"]
        yield Claim(title, says, [*holds, f"{count} < $before"], given, [f"let before = {count}"], doubt)
    else:
        yield Claim(title, says, holds, doubt=doubt)


def written(stretch: Stretch) -> Iterator[Claim]:
    """Create and edit: what was typed is on show afterwards."""
    if not stretch.texts or outcomes.is_called_off(stretch) or "search" in stretch.meanings:
        return
    after, chart = stretch.after, stretch.chart
    lasting = " after a restart" * stretch.did("restart")
    title = f"What is written with {stretch.label} on {stretch.place} is kept{lasting}"
    has_left = any(chart.page(step.after) is not chart.page(after.screen) for step in stretch.steps)
    holds, is_anywhere = [], False
    for text, variable in stretch.texts.items():
        widget = next((w for w in after.front if text in w.text and (has_left or not w.editable)), None)
        is_anywhere |= widget is not None
        # A row's second line is a preview, which an app may shorten or hide.
        if widget and ((item := chart.item_of(widget, after.screen)) is None or item.title == widget):
            holds.append(str(saying(outline(widget), variable, partly=widget.text != text)))
    is_back = chart.page(after.screen) is chart.page(stretch.before.screen)
    is_due = is_back and (outcomes.should_list_more(stretch) or _renames(stretch))
    is_refused = any(text_of(field) in stretch.texts for field in after.fields)
    if holds:
        yield Claim(title, "The text is shown.", holds)
    elif is_due and not (lasting or is_anywhere or is_refused):
        holds = [str(saying(ANY_TEXT, next(iter(stretch.texts.values())), partly=True))]
        yield Claim(title, "The text is shown.", holds, doubt="the text was not there afterwards")


def removed(stretch: Stretch) -> Iterator[Claim]:
    """Delete, move, and unmarking an item in the list that collects the marked."""
    is_gone = outcomes.is_gone(stretch)
    if is_gone or outcomes.should_be_gone(stretch):
        name = saying(stretch.titles, NAME)
        yield Claim(
            f"{stretch.label} takes an item off {stretch.place}",
            "The list no longer has that item.",
            [f"no {name}"],
            [f"count {name} == 1"],
            doubt="" if is_gone else "the item was still listed",
        )


def cleared(stretch: Stretch) -> Iterator[Claim]:
    screen, label = stretch.before.screen, stretch.label
    rows = stretch.chart.items(screen)
    if not rows or "delete_all" not in stretch.meanings or stretch.item or outcomes.is_called_off(stretch):
        return
    # "Clear completed" may happen to leave nothing, too.
    is_of_all = stretch.intents.is_bare(label) or collects(stretch.chart, stretch.chart.page(screen), label)
    if is_of_all and (titles := stretch.naming.titles(rows[0], screen)):
        yield Claim(f"{label} empties {stretch.place}", "No item is left.", [f"no {titles}"], [str(titles)])


def called_off(stretch: Stretch) -> Iterator[Claim]:
    """Cancel and undo leave things as they were."""
    if not outcomes.is_called_off(stretch):
        return
    holds = [f"no {saying(ANY_TEXT, variable)}" for variable in stretch.texts.values()]
    if stretch.item and not holds and stretch.after.showing(stretch.item.name):
        holds = [str(saying(stretch.titles, NAME))]
    if holds:
        title = f"Calling off {stretch.label} on {stretch.place} changes nothing"
        yield Claim(title, "All is as it was.", holds, proves_page=True)


def ordered(stretch: Stretch) -> Iterator[Claim]:
    """A control that says so, or that only shuffles the items, puts them in order by one of their parts."""
    rows = stretch.chart.items(stretch.after.screen)
    earlier, names = [row.name for row in stretch.chart.items(stretch.before.screen)], [r.name for r in rows]
    says_so = any("sort" in stretch.meanings_of(step) for step in stretch.steps)
    shuffles = len(rows) > SORTED_ROWS and sorted(earlier) == sorted(names)
    if not (says_so or shuffles) or len(rows) < SORTED_ROWS or stretch.item or earlier == names:
        return
    for part in (each for each in rows[0].parts if each.text):
        if (order := _order_by(part, stretch)) is not None:
            given = [str(stretch.flip[0])] if len(stretch.steps) == 1 and stretch.flip else []
            yield Claim(
                f"{stretch.label} puts {stretch.place} in order", "The list is in order.", [order], given
            )
            return


def collected(stretch: Stretch) -> Iterator[Claim]:
    """What is marked, added or moved is listed on the page that collects it."""
    chart, item = stretch.chart, stretch.item
    page = chart.page(stretch.after.screen)
    choice, last = stretch.evidence.steps[stretch.evidence.done - 1], stretch.evidence.steps[-1]
    was_chosen = chart.way_of(last).opens_item and chart.way_of(last).label == chart.way_of(choice).label
    if not item or stretch.is_nested or not (was_chosen or collects(chart, page, stretch.label)):
        return
    widget = stretch.after.showing(item.name)
    is_due = stretch.meanings & {"add_to_cart", "mark"} and not chart.way_of(last).opens_item
    # Without a sign of its state, a mark may as well be taken off.
    puts_on = stretch.flip and "checked" not in stretch.flip[0].states
    if (widget or is_due) and (puts_on or "mark" not in stretch.meanings):
        yield Claim(
            f"{stretch.label} lists an item of {stretch.origin} in {page.name}",
            f"{page.name} has that item.",
            [str(saying(outline(widget) if widget else ANY_TEXT, NAME))],
            [str(stretch.flip[0])] if stretch.flip else [],
            doubt="" if widget else "the item was not listed there",
            proves_page=stretch.steps[-1].target is not None,
        )


def _renames(stretch: Stretch) -> bool:
    """Whether it wrote over the item's name, and ended on the list."""
    if stretch.item is None or stretch.middle != stretch.first:
        return False
    fields = (step.target for step in stretch.steps if step.move.text in stretch.texts and step.target)
    return any(field.text == stretch.item.name for field in fields)


def _order_by(part: Widget, stretch: Stretch) -> str | None:
    """The condition that the list is in the order of this part of its rows, if it is."""
    screen = stretch.after.screen
    rows = stretch.chart.items(screen)
    selector = stretch.naming.column(part, rows, screen)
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

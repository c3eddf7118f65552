"""The patterns about the items of a list. Where a label fits several, the first defined counts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from aurora_tui.generate.collections import collects
from aurora_tui.generate.patterns.naming import saying
from aurora_tui.generate.patterns.pattern import Claim, Pattern, Rule
from aurora_tui.generate.patterns.segment import NAME, TraceSegment
from aurora_tui.properties.language.evaluation import number_in, text_of
from aurora_tui.screen import Widget

SORTED_ROWS = 3
"""Fewer rows than this are in some order by chance."""

Key = TypeVar("Key", str, Decimal)


def item_opens(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that the page which an item opens shows that item's name."""
    app_model, after, row = segment.app_model, segment.after, segment.item
    if not (row and segment.did("tap")) or after.is_overlay or after.screen.package != app_model.app:
        return
    if not segment.is_on_item(segment.steps[0]) or app_model.page(after.screen) is segment.page:
        return
    shown = after.showing(row.name)
    others = (after.showing(other.name) for other in app_model.items(segment.before.screen))
    if widget := shown or next((w for w in others if w and not after.row_of(w)), None):
        yield Claim(
            f"An item of {segment.page.name} opens under its own name",
            "The page that opens shows that item's name.",
            [segment.showing(widget, NAME)],
            doubt="" if shown else "another item opened",
            proves_page=True,
        )


OPEN = Pattern("open", priority=1.0, opened_fields="leave", rules=(Rule(item_opens, ("first step",)),))


def list_is_emptied(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a control which clears the whole list leaves no item."""
    screen, label, page = segment.before.screen, segment.label, segment.page
    rows = segment.app_model.items(screen)
    if not rows or "delete_all" not in segment.meanings or segment.item or segment.is_called_off:
        return
    # "Clear completed" may happen to leave nothing, too.
    is_of_all = segment.intents.is_bare(label) or collects(segment.app_model, page, label)
    if is_of_all and (titles := segment.naming.titles(rows[0], screen)):
        yield Claim(f"{label} empties {page.name}", "No item is left.", [f"no {titles}"], [str(titles)])


CLEAR = Pattern(
    "clear", meanings=("delete_all",), priority=0.05, is_silent=True, rules=(Rule(list_is_emptied),)
)


def item_is_removed(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that an item leaves its list when it is deleted, moved, or unmarked in a list of the marked."""
    if segment.loses_item or segment.should_lose_item:
        name = saying(segment.titles, NAME)
        yield Claim(
            f"{segment.label} takes an item off {segment.page.name}",
            "The list no longer has that item.",
            [f"no {name}"],
            [f"count {name} == 1"],
            doubt="" if segment.loses_item else "the item was still listed",
        )


DELETE = Pattern(
    "delete",
    meanings=("delete",),
    priority=0.15,
    is_command=True,
    is_silent=True,
    variations=("cancel", "undo"),
    rules=(Rule(item_is_removed),),
)


def item_is_collected(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that an item which is marked, added or moved is listed on the page that collects it."""
    app_model, item, evidence = segment.app_model, segment.item, segment.evidence
    page = app_model.page(segment.after.screen)
    choice, last = (app_model.transition_of(evidence.steps[n]) for n in (evidence.done - 1, -1))
    was_chosen = last.opens_item and last.label == choice.label
    if not item or segment.is_nested or not (was_chosen or collects(app_model, page, segment.label)):
        return
    widget = segment.after.showing(item.name)
    is_due = segment.meanings & {"add_to_cart", "mark"} and not last.opens_item
    # Without a sign of its state, a mark may as well have been taken off.
    puts_on = segment.flip and "checked" not in segment.flip[0].states
    if (widget or is_due) and (puts_on or "mark" not in segment.meanings):
        yield Claim(
            f"{segment.label} lists an item of {segment.origin.name} in {page.name}",
            f"{page.name} has that item.",
            [segment.showing(widget, NAME)],
            [str(segment.flip[0])] if segment.flip else [],
            doubt="" if widget else "the item was not listed there",
            proves_page=segment.steps[-1].target is not None,
        )


COLLECT = Pattern(
    "collect",
    meanings=("add_to_cart",),
    priority=0.7,
    is_silent=True,
    marks_items=True,
    variations=("watch",),
    rules=(Rule(item_is_collected, ("elsewhere",)),),
)
MOVE = Pattern(
    "move",
    meanings=("move",),
    priority=0.22,
    is_command=True,
    is_silent=True,
    look_at="collection",
    variations=("undo",),
    rules=(*DELETE.rules, *COLLECT.rules),
)
COPY = Pattern("copy", meanings=("copy",), is_command=True, is_silent=True)


def text_is_kept(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that what was typed is shown afterwards."""
    if not segment.texts or segment.is_called_off or "search" in segment.meanings:
        return
    after, app_model = segment.after, segment.app_model
    # A page of results quotes whatever was searched for.
    taps = (
        (step.target, app_model.structure(step.before))
        for step in segment.steps
        if step.move.gesture == "tap"
    )
    if any(target and "search" in segment.intents.of(target, structure) for target, structure in taps):
        return
    lasting = " after a restart" if segment.did("restart") else ""
    title = f"What is written with {segment.label} on {segment.page.name} is kept{lasting}"
    has_left = any(app_model.page(step.after) is not app_model.page(after.screen) for step in segment.steps)
    holds, is_anywhere = [], False
    for text, variable in segment.texts.items():
        widget = next((w for w in after.front if text in w.text and (has_left or not w.editable)), None)
        is_anywhere |= widget is not None
        # A row's second line is a preview, which an app may shorten or hide.
        if widget and ((item := app_model.item_of(widget, after.screen)) is None or item.title == widget):
            holds.append(segment.showing(widget, variable, partly=widget.text != text))
    is_due = app_model.page(after.screen) is segment.page and (segment.should_gain_item or _renames(segment))
    is_refused = any(text_of(field) in segment.texts for field in after.fields)
    if holds:
        yield Claim(title, "The text is shown.", holds)
    elif is_due and not (lasting or is_anywhere or is_refused):
        holds = [segment.showing(None, next(iter(segment.texts.values())), partly=True)]
        yield Claim(title, "The text is shown.", holds, doubt="the text was not there afterwards")


def text_survives_rotation(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a field keeps what was typed when the phone is turned."""
    for text, variable in segment.texts.items():
        if field := next((w for w in segment.after.fields if w.text == text), None):
            title = f"What is typed for {segment.label} on {segment.page.name} survives rotation"
            yield Claim(title, "The field still has the text.", [segment.showing(field, variable)])


WRITING = Rule(text_is_kept, ("result", "second look")), Rule(text_survives_rotation, ("rotation",))
CREATE = Pattern(
    "create",
    meanings=("add",),
    priority=0.9,
    opened_fields="fill",
    fills_own_page=True,
    presses_enter=True,
    variations=("cancel", "restart", "watch", "after attaching"),
    rules=WRITING,
)
EDIT = Pattern(
    "edit",
    meanings=("edit",),
    priority=0.45,
    is_command=True,
    opened_fields="fill",
    keeps_choices=True,
    look_at="item",
    variations=("after attaching",),
    rules=WRITING,
)
SUBMIT = Pattern("submit", fills_own_page=True, rules=WRITING)


def item_is_found(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a search for any item's name finds it."""
    item, typing = segment.item, segment.evidence.steps[segment.middle]
    if not (item and typing.target and typing.move.text == item.name):
        return
    result = segment.after.showing(item.name, fields=False)
    # A search that lies further off may be for another list.
    if not (result or segment.evidence.start == segment.first):
        return
    title, says = f"Search finds an item of {segment.origin.name} by its name", "The results have that item."
    # What is listed under an open search field may be suggestions, which are only parts of names.
    may_be_suggested = segment.middle == segment.first
    holds = [segment.showing(result, NAME, partly=may_be_suggested)]
    doubt = "" if result else "the item was not found"
    # Where the item is on show already, only the others' going proves that there was a search.
    if segment.before.showing(item.name) and len(segment.titles.find(typing.before)) > 1:
        count, box = f"count {segment.titles}", segment.naming.control(typing.target, typing.before)
        requires = [f'text of {box} == ""', f"{count} > 1"]
        yield Claim(title, says, [*holds, f"{count} < $before"], requires, [f"let before = {count}"], doubt)
    else:
        yield Claim(title, says, holds, doubt=doubt)


SEARCH = Pattern(
    "search", meanings=("search",), priority=0.8, is_query=True, rules=(Rule(item_is_found, ("query",)),)
)


def list_is_sorted(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a control which says so, or only reorders the items, sorts them by one of their parts."""
    rows = segment.app_model.items(segment.after.screen)
    earlier = [row.name for row in segment.app_model.items(segment.before.screen)]
    names = [row.name for row in rows]
    says_so = any("sort" in segment.meanings_of(step) for step in segment.steps)
    reorders = len(rows) > SORTED_ROWS and sorted(earlier) == sorted(names)
    if not (says_so or reorders) or len(rows) < SORTED_ROWS or segment.item or earlier == names:
        return
    orders = (_order_by(part, segment) for part in rows[0].parts if part.text)
    if order := next(filter(None, orders), None):
        requires = [str(segment.flip[0])] if len(segment.steps) == 1 and segment.flip else []
        title = f"{segment.label} puts {segment.page.name} in order"
        yield Claim(title, "The list is in order.", [order], requires)


SORT = Pattern("sort", meanings=("sort",), priority=0.4, rules=(Rule(list_is_sorted),))


def nothing_changes(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that Cancel and Undo leave things as they were."""
    if not segment.is_called_off:
        return
    holds = [f"no {segment.showing(None, variable)}" for variable in segment.texts.values()]
    if segment.item and not holds and segment.after.showing(segment.item.name):
        holds = [str(saying(segment.titles, NAME))]
    if holds:
        title = f"Calling off {segment.label} on {segment.page.name} changes nothing"
        yield Claim(title, "All is as it was.", holds, proves_page=True)


CANCEL = Pattern("cancel", rules=(Rule(nothing_changes),))


def _renames(segment: TraceSegment) -> bool:
    """Whether a segment began on a list, and wrote over the name of its item."""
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

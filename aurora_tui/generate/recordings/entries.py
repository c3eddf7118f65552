"""The effects of typing: what was typed is shown, a search gives results, or a form is accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from aurora_tui.analysis.lists import Row
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import outline
from aurora_tui.generate.recordings.figures import counts_follow, list_length, totals_follow
from aurora_tui.generate.recordings.listing import column, kin_of, like, row_with, rows_on, showing, texts_in
from aurora_tui.generate.recordings.task import SUBMITTING, Chosen, Effect, Entry, RecordedTask
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import is_web_view
from aurora_tui.screen.selector import Selector, by_id, quoted

SEARCHING = frozenset({"search", "submit"})
LOOKS = 3
"""The most taps between leaving a form and the page that shows what was entered."""


def entries_are_shown(task: RecordedTask) -> Effect | None:
    """The effect that what was typed is shown afterwards, and that counts and totals follow."""
    if not _has_submitted(task):
        return None
    shown = {entry: widget for entry in task.typed if (widget := _showing(entry, task))}
    totals = totals_follow(task)
    if not (shown or totals.holds):
        return None
    row = next(filter(None, (row_with(w, task.after) for w in shown.values())), None)
    if shown and (item := _edited_item(task)):
        return _item_is_changed(item, row, shown, task)
    figures = list_length(task, row, 1) + totals + counts_follow(task, 1)
    command, place = task.command("add", "edit"), task.place("on")
    if not shown:
        title = f"The total{place} follows what is entered"
    elif row and (row.title in shown.values() or not task.before.showing(row.name) or figures.holds):
        title = f"{command} lists the new item{place}" if command else f"A new item is listed{place}"
    else:
        subject = f" under {quoted(row.name)}" if row else f" with {command}" if command else ""
        title = f"What is entered{subject} is shown{place}"
    says = " ".join(["What was typed is shown."] * bool(shown) + figures.says)
    holds = [*_lines_for(shown, task), *_options_shown(task), *figures.holds]
    return Effect(title, says, holds, _not_yet(shown, task), figures.remember)


def search_finds(task: RecordedTask) -> Effect | None:
    """The effect that a search lists results, which have the query in them where the recording's do."""
    (typing, *rest), after, rows = task.doing, task.after, rows_on(task.after)
    if not (task.searches(typing) and task.typed and rows) or after.is_overlay:
        return None
    if any(step.target and (step.target.editable or not task.meanings_of(step) & SEARCHING) for step in rest):
        return None
    query = task.typed[0]
    parts = (part for row in rows for part in (row.title, *row.parts) if not part.editable)
    hit = next((part for part in parts if _mentions(part, query)), None)
    if hit and (filtered := _list_is_filtered(task, hit, query)):
        return filtered
    named = next((w for w in (rows[0].widget, *rows[0].parts) if general_id(w, after)), None)
    if hit:
        result = showing(column(hit, after), query.variable, partly=True)
    elif named and not like(named, task.structure(task.cause)):
        result = by_id(named)
    else:
        return None
    headings = (w for w in after.front if w.text == query.text and not (w.editable or row_with(w, after)))
    holds = [*(str(showing(column(w, after), query.variable)) for w in headings), str(result)]
    says = "Results are listed" + (", and one has the query in it." if hit else ".")
    says += " The page is headed by the query." if holds[1:] else ""
    return Effect(f"A search for {quoted(query.text)} gives results", says, holds)


def form_is_accepted(task: RecordedTask) -> Effect | None:
    """The effect that a form closes when it is submitted. It is all that is known if nothing shows it."""
    last = task.steps[-1]
    is_final_tap = task.is_last and last.target is not None and not task.meanings_of(last) & {"up", "close"}
    submits = last.move.gesture == "enter" or task.meanings_of(last) & SUBMITTING or is_final_tap
    if not (submits and _has_submitted(task)) or task.after.is_overlay:
        return None
    entry = task.typed[-1]
    form = task.page(entry.place)
    if form is task.page(-1) or form is not task.app_model.page(last.before):
        return None
    item = _edited_item(task)
    length = list_length(task, row_with(item.title, task.structure(item.place)) if item else None, 0)
    holds = [*task.naming.anchors(task.screens[-1])[:1], *length.holds]
    field = task.naming.control(entry.field, task.screens[entry.place])
    if field.position is None and not field.exists(task.screens[-1]):
        holds.insert(0, f"no {field}")
    title = f"{task.label_of(last) or 'Enter'} accepts what is entered{task.place('on', entry.place)}"
    says = " ".join(
        [f"The form closes, and the app is{task.place('on') or ' on the next page'}.", *length.says]
    )
    return Effect(title, says, holds, remember=length.remember, chosen=item)


def entries_are_shown_again(task: RecordedTask) -> Effect | None:
    """The effect that one more page shows what an earlier task typed."""
    if task.page(-1) is task.page(task.since) or task.page(-1) is task.page(0):
        return None
    texts = [entry for entry in task.entries if entry.role != "number"]
    showing = ((entry, w) for entry in texts for w in reversed(task.after.front) if _mentions(w, entry))
    shown = {entry: widget for entry, widget in showing if not widget.editable}
    if task.typed or not shown:
        return None
    return Effect("and on the page after", "The next page shows it too.", list(_lines_for(shown, task)))


def _item_is_changed(item: Chosen, row: Row | None, shown: dict[Entry, Widget], task: RecordedTask) -> Effect:
    """The effect that an item shows what was typed over its texts, and that no item came or went."""
    name, length = showing(item.titles, item.variable), list_length(task, row, 0)
    is_kept = row is not None and item.title.text in texts_in(row)
    near = f" near {_operand(name)}" if is_kept else ""
    holds = [*_lines_for(shown, task, near), *(line + near for line in _options_shown(task))]
    says = ["The item shows what was typed."]
    if any(entry.field.text == item.title.text for entry in shown):
        holds.append(f"no {name}")
        says.append("Its old name is gone.")
    return Effect(
        f"A change to an item is shown{task.place('on')}",
        " ".join(says + length.says),
        holds + length.holds,
        remember=[f"stop unless count {name} == 1", *length.remember],
        chosen=item,
    )


def _operand(selector: Selector) -> str:
    return f"({selector})" if selector.relations else str(selector)


def _has_submitted(task: RecordedTask) -> bool:
    """Whether the task begins by typing, may have sent that off, and has only looked around since."""
    last = task.steps[-1]
    if task.doing[0].move.gesture != "type" or not task.typed or task.is_called_off:
        return False
    is_editing = last.target.editable if last.target else last.move.gesture == "back" and _is_pending(task)
    # An editor may save as one types, but only the end of a recording tells that nothing is left to do.
    if is_editing and not task.is_last:
        return False
    entry = task.typed[-1]
    sent = max(n for n in range(entry.place, len(task.steps)) if like(entry.field, task.structure(n)))
    looks = [n for n in range(sent + 1, len(task.steps)) if task.steps[n].target]
    return len(looks) <= LOOKS and all(task.moves_on(n) for n in looks)


def _is_pending(task: RecordedTask) -> bool:
    """Whether a field still holds what was typed into it."""
    return any(w.text == entry.text for entry in task.typed for w in like(entry.field, task.after))


def _showing(entry: Entry, task: RecordedTask) -> Widget | None:
    """The widget that best shows an entry on the last screen, of those that did not show it before."""
    after = task.after
    earlier = [task.before, *([task.structure(-2)] if _is_pending(task) and not task.is_last else [])]
    was_left = any(task.page(n) is task.page(task.since) for n in range(entry.place, len(task.steps)))
    is_reopened = was_left and task.page(-1) is task.page(entry.place) is not task.page(task.since)

    def is_new(widget: Widget) -> bool:
        now = sum(_mentions(w, entry) for w in like(widget, after))
        return all(now > sum(_mentions(w, entry) for w in like(widget, each)) for each in earlier)

    def rank(widget: Widget) -> tuple[int, ...]:
        row = row_with(widget, after)
        is_with_others = row is not None and any(each.text in texts_in(row) for each in task.typed)
        is_added = len(like(widget, after)) > len(like(widget, task.before))
        length = len(kin_of(row, after)) if row else 0
        is_title = row is not None and row.title == widget
        return is_with_others, is_added, widget.text == entry.text, length, is_title, bool(widget.lasting_id)

    # Reading back the field that was typed into proves nothing, unless its page was opened anew.
    found = [w for w in after.front if _mentions(w, entry) and (is_reopened or not w.editable) and is_new(w)]
    if entry.role == "number":
        # A number that was there before is a total, and one without an id might be any other.
        found = [w for w in found if rank(w)[0] or (w.lasting_id and (rank(w)[1] or row_with(w, after)))]
    return max(found, key=rank, default=None)


def _mentions(widget: Widget, entry: Entry) -> bool:
    """Whether a widget's text has an entry in it: as its number, or at the start of a word."""
    if is_web_view(widget):
        return False
    if entry.role == "number":
        return (number := number_in(widget.text)) is not None and abs(number) == Decimal(entry.text)
    ending = "" if entry.role == "query" else r"(?!\w)"
    return bool(re.search(rf"(?<!\w){re.escape(entry.text)}{ending}", widget.text, re.IGNORECASE))


def _lines_for(shown: dict[Entry, Widget], task: RecordedTask, near: str = "") -> Iterator[str]:
    """The conditions that widgets show entries, `near` an item. A number goes by the text in its row."""
    after = task.after
    texts = {
        widget: showing(column(widget, after), entry.variable, partly=widget.text != entry.text)
        for entry, widget in shown.items()
        if entry.role != "number"
    }
    yield from (f"{each}{near}" for each in texts.values())
    for entry, widget in shown.items():
        if entry.role != "number":
            continue
        plain, row = outline(widget, after), row_with(widget, after)
        value = (
            f"${entry.variable}"
            if number_in(widget.text) == Decimal(entry.text)
            else f"0 - ${entry.variable}"
        )
        if where := near or next(
            (f" near {each}" for w, each in texts.items() if row and w in row.parts), ""
        ):
            yield f"number in {plain}{where} == {value}"
        elif row or len(like(widget, after)) > 1:
            yield f"numbers in {plain} contains {value}"
        else:
            yield f"number in {plain} == {value}"


def _options_shown(task: RecordedTask) -> Iterator[str]:
    """The conditions that the last screen shows the options that were picked in the form."""
    for place, step in enumerate(task.steps[:-1]):
        structure = task.structure(place)
        if place < task.cause or not (step.target and structure.is_overlay) or structure.fields:
            continue
        label = structure.label(step.target)
        widget = task.after.showing(label, fields=False) if label else None
        if widget and row_with(widget, task.after) and not task.before.showing(label):
            yield f"{outline(widget, task.after)} {quoted(label)}"


def _not_yet(shown: dict[Entry, Widget], task: RecordedTask) -> list[str]:
    """The conditions that texts which are typed as recorded are not there from an earlier check."""
    fixed = {entry: widget for entry, widget in shown.items() if entry.role != "number" and not entry.is_free}
    return [f"no {line}" for line in _lines_for(fixed, task)] if task.returns else []


def _edited_item(task: RecordedTask) -> Chosen | None:
    """The item that the task opened, if the form came filled with what that item's row shows."""
    filled = {field.text for field in task.structure(task.cause).fields}
    for place, row in task.rows_touched():
        is_listed = task.structure(place).is_listed(row.widget) and not task.structure(place).is_overlay
        if place < task.cause and is_listed and not filled.isdisjoint(texts_in(row)):
            return task.item(row, place)
    return None


def _list_is_filtered(task: RecordedTask, hit: Widget, query: Entry) -> Effect | None:
    """The effect that a search finds an item that was listed before, and leaves out those that do not fit."""
    before, after, titles = task.before, task.after, column(hit, task.after)
    listed = [w for w in titles.find(before.screen) if row_with(w, before)]
    known, row = next((w for w in listed if w.text == hit.text), None), row_with(hit, after)
    if not (known and row) or len(titles.find(after.screen)) >= len(listed):
        return None
    own_row = row_with(known, before)
    if own_row and own_row.title == known:
        item = replace(task.item(own_row, task.base), variable=query.variable)
    elif titles.id:
        item = Chosen(known, titles, task.base, query.variable)
    else:
        return None
    title = f"Search{task.place('on', task.base)} finds an item, and leaves out others"
    found, holder = str(showing(titles, query.variable, partly=True)), outline(row.widget, after)
    if holder.id and all(_has(each, query) for each in kin_of(row, after)):
        holds = [found, f"every {holder} is anything has ~${query.variable}"]
        return Effect(title, "That item is listed, and every row has the query in it.", holds, chosen=item)
    # The item was listed before too, so only the others' going tells that there was a search.
    count = f"count {titles}"
    says, enough = "That item is listed, and the list is shorter.", f"{count} > {len(item.headings) + 1}"
    return Effect(title, says, [found, f"{count} < $items"], [enough], [f"let items = {count}"], item)


def _has(row: Row, entry: Entry) -> bool:
    return any(_mentions(part, entry) for part in row.parts)

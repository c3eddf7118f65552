"""The effects of a search: it gives results, or it narrows the page's own list."""

from dataclasses import replace

from aurora_tui.analysis.lists import Row
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import outline
from aurora_tui.generate.recordings.listing import column, kin_of, like, row_with, rows_on, showing
from aurora_tui.generate.recordings.task import Chosen, Effect, Entry, RecordedTask
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import by_id, quoted

SEARCHING = frozenset({"search", "submit"})
"""The meanings of a button that starts a search."""


def search_finds(task: RecordedTask) -> Effect | None:
    """The effect that a search lists results, which have the query in them where the recording's do."""
    (typing, *rest), after, rows = task.doing, task.after, rows_on(task.after)
    if not (task.searches(typing) and task.typed and rows) or after.is_overlay:
        return None
    if any(step.target and (step.target.editable or not task.meanings_of(step) & SEARCHING) for step in rest):
        return None
    query = task.typed[0]
    parts = (part for row in rows for part in (row.title, *row.parts) if not part.editable)
    hit = next((part for part in parts if query.is_in(part)), None)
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
    title = f"Search{task.where('on', task.base)} finds an item, and leaves out others"
    found, holder = str(showing(titles, query.variable, partly=True)), outline(row.widget, after)
    if holder.id and all(_has(each, query) for each in kin_of(row, after)):
        holds = [found, f"every {holder} is anything has ~${query.variable}"]
        return Effect(title, "That item is listed, and every row has the query in it.", holds, chosen=item)
    # The item was listed before too, so only the others' going tells that there was a search.
    count = f"count {titles}"
    says, enough = "That item is listed, and the list is shorter.", f"{count} > {len(item.headings) + 1}"
    return Effect(title, says, [found, f"{count} < $items"], [enough], [f"let items = {count}"], item)


def _has(row: Row, entry: Entry) -> bool:
    return any(entry.is_in(part) for part in row.parts)

"""The effects of typing: what was typed is shown, or at least its form is accepted."""

from collections.abc import Iterator
from decimal import Decimal

from aurora_tui.analysis.lists import Row
from aurora_tui.generate.patterns.naming import outline
from aurora_tui.generate.recordings.figures import counts_follow, list_length, totals_follow
from aurora_tui.generate.recordings.listing import column, kin_of, like, row_with, showing, texts_in
from aurora_tui.generate.recordings.task import SUBMITTING, Chosen, Effect, Entry, RecordedTask
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector, quoted

LOOKS = 3
"""The most taps between leaving a form and the page that shows what was entered."""


def entries_are_shown(task: RecordedTask) -> Effect | None:
    """The effect that what was typed is shown afterwards, and that counts and totals follow."""
    if not _has_submitted(task):
        return None
    shown = {entry: widget for entry in task.typed if (widget := _showing(entry, task))}
    row = next(filter(None, (row_with(w, task.after) for w in shown.values())), None)
    totals = totals_follow(task)
    # On a page that was not seen before, a number by itself may as well be a total.
    is_sure = task.returns or row or any(entry.role != "number" for entry in shown)
    if not ((shown and is_sure) or totals.holds):
        return None
    if shown and (item := _edited_item(task)):
        return _item_is_changed(item, row, shown, task)
    figures = list_length(task, row, 1) + totals + counts_follow(task, 1)
    title = _title(row, task) if shown else f"The total{task.where('on')} follows what is entered"
    says = " ".join(["What was typed is shown."] * bool(shown) + figures.says)
    holds = [*_lines_for(shown, task), *_options_shown(task), *figures.holds]
    return Effect(title, says, holds, _not_yet(shown, task), figures.remember)


def form_is_accepted(task: RecordedTask) -> Effect | None:
    """The effect that a form closes when it is submitted. It is all that is known if nothing shows it."""
    last = task.steps[-1]
    is_final_tap = task.is_last and last.target is not None and not task.meanings_of(last) & {"up", "close"}
    submits = last.move.gesture == "enter" or task.meanings_of(last) & SUBMITTING or is_final_tap
    if not (submits and _has_submitted(task)) or task.after.is_overlay or task.searches(task.doing[0]):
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
    title = f"{task.label_of(last) or 'Enter'} accepts what is entered{task.where('on', entry.place)}"
    says = " ".join(
        [f"The form closes, and the app is{task.where('on') or ' on the next page'}.", *length.says]
    )
    return Effect(title, says, holds, remember=length.remember, chosen=item)


def entries_are_shown_again(task: RecordedTask) -> Effect | None:
    """The effect that one more page shows what an earlier task typed."""
    if task.page(-1) is task.page(task.since) or task.page(-1) is task.page(0):
        return None
    texts = [entry for entry in task.entries if entry.role != "number"]
    found = ((entry, w) for entry in texts for w in reversed(task.after.front) if entry.is_in(w))
    shown = {entry: widget for entry, widget in found if not widget.editable}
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
        f"A change to an item is shown{task.where('on')}",
        " ".join(says + length.says),
        holds + length.holds,
        remember=[f"stop unless count {name} == 1", *length.remember],
        chosen=item,
    )


def _title(row: Row | None, task: RecordedTask) -> str:
    """The title of a rule that entries are shown: as a new item, as a setting's value, or elsewhere."""
    command, where = task.command("add", "edit"), task.where("on")
    is_setting = (
        row is not None
        and len(kin_of(row, task.before)) == len(kin_of(row, task.after))
        and bool(task.before.showing(row.name))
    )
    if row and not (is_setting or task.command("edit")):
        return f"{command} lists the new item{where}" if command else f"A new item is listed{where}"
    subject = f" with {command}" if command else f" under {quoted(row.name)}" if row else ""
    return f"What is entered{subject} is shown{where}"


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
    on_form = (n for n in range(entry.place, len(task.steps)) if like(entry.field, task.structure(n)))
    sent = max(on_form, default=entry.place)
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
        now = sum(entry.is_in(w) for w in like(widget, after))
        return all(now > sum(entry.is_in(w) for w in like(widget, each)) for each in earlier)

    def is_in_item(widget: Widget) -> bool:
        row = row_with(widget, after)
        return row is not None and any(each.text in texts_in(row) for each in task.typed)

    def is_added(widget: Widget) -> bool:
        return len(like(widget, after)) > len(like(widget, task.before))

    def rank(widget: Widget) -> tuple[int, ...]:
        row = row_with(widget, after)
        length, is_title = (len(kin_of(row, after)), row.title == widget) if row else (0, False)
        is_exact, has_id = widget.text == entry.text, bool(widget.lasting_id)
        return is_in_item(widget), is_added(widget), is_exact, length, is_title, has_id

    # Reading back the field that was typed into proves nothing, unless its page was opened anew.
    found = [w for w in after.front if entry.is_in(w) and (is_reopened or not w.editable) and is_new(w)]
    if entry.role == "number":
        # A number that was there before is a total, and one without an id might be any other.
        found = [w for w in found if is_in_item(w) or (w.lasting_id and (is_added(w) or row_with(w, after)))]
    return max(found, key=rank, default=None)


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
        value = f"{'' if number_in(widget.text) == Decimal(entry.text) else '0 - '}${entry.variable}"
        names = (f" near {_operand(each)}" for w, each in texts.items() if row and w in row.parts)
        if where := near or next(names, ""):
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

"""The effects on a list: an item joins it or leaves it, all do, or an item turns up in another."""

import re
from collections import Counter
from collections.abc import Iterator

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.pages import general_id, stands_for_row
from aurora_tui.generate.patterns.naming import WORDS, outline
from aurora_tui.generate.recordings.figures import counts_follow, list_length
from aurora_tui.generate.recordings.listing import column, kin_of, like, row_with, rows_on, showing, texts_in
from aurora_tui.generate.recordings.states import changes_look
from aurora_tui.generate.recordings.task import LABEL_LENGTH, Effect, RecordedTask
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen.selector import by_id, quoted

KEY = re.compile(r"[0-9.,]")
"""The label of a key of an app's own keypad."""
ADDING = frozenset({"add", "add_to_cart", "copy", "submit"})
REMOVING = frozenset({"delete", "delete_all", "move"})
COLLECTING = frozenset({"mark", "add_to_cart", "move"})


def item_is_removed(task: RecordedTask) -> Effect | None:
    """The effect that the item which was touched leaves its list, and no other does."""
    row = _row_of_cause(task)
    if row is None or task.typed or task.page(task.cause) is not task.page(-1):
        return None
    before, after = task.before, task.after
    names = Counter(each.name for each in kin_of(row, before))
    left = Counter(widget.label for widget in column(row.title, before).find(after.screen))
    if names - left != Counter([row.name]) or not (task.meanings & REMOVING or _is_wordless_removal(task)):
        return None
    if _touches_another(row, task):
        return None
    item = task.item(row, task.cause)
    name = showing(item.titles, item.variable)
    figures = list_length(task, row, -1) + counts_follow(task, -1)
    if names[row.name] > 1:
        holds, remember = f"count {name} == $alike - 1", f"let alike = count {name}"
    else:
        holds, remember = f"no {name}", f"stop unless count {name} == 1"
    last = task.steps[-1]
    label = task.label_of(last) if last.move.gesture == "tap" else ""
    command = task.command(*REMOVING) or label or f"A {last.move.gesture}"
    return Effect(
        f"{command} takes an item{task.where('off') or ' off its list'}",
        " ".join(["The item is gone.", *figures.says]),
        [*_back_on_page(task), holds, *figures.holds],
        remember=[remember, *figures.remember],
        chosen=item,
    )


def item_is_added(task: RecordedTask) -> Effect | None:
    """The effect that a list, or else a count, has one more after a command that adds and types nothing."""
    is_round_trip = all(task.page(n) is not task.page(-1) for n in range(task.cause + 1, len(task.steps)))
    if not (task.returns and is_round_trip) or task.typed or task.is_called_off:
        return None
    titles = (task.structure(n).title for n in range(task.cause + 1, len(task.steps)))
    forms = [title.text for title in titles if title and "add" in task.intents.of_label(title.text)]
    if not (forms or task.meanings & ADDING):
        return None
    # One tap beside a field may send off what was typed long before.
    if task.before.fields and len(task.doing) == 1:
        return None
    row = _gained_row(task)
    figures = list_length(task, row, 1) + counts_follow(task, 1)
    if not figures.holds:
        return None
    picked = list(_picks_shown(row, task)) if row else []
    command = next(iter(forms), "") or task.command(*ADDING) or task.label_of(task.doing[0]) or "A tap"
    says = " ".join(["It shows what was picked."] * bool(picked) + figures.says)
    return Effect(
        f"{command} adds an item{task.where('on')}", says, picked + figures.holds, remember=figures.remember
    )


def list_is_emptied(task: RecordedTask) -> Effect | None:
    """The effect that a command which deletes leaves no item at all."""
    deletes = task.meanings_of(task.doing[0]) & {"delete", "delete_all"}
    if not (deletes and task.returns) or task.typed:
        return None
    place, listing, after = task.base, task.before, task.after
    row = _first_of_longest_list(listing)
    if row is None or any(other.family == row.family for other in rows_on(after)):
        return None
    if any(row_with(step.target, listing) for step in task.steps[place:][:1] if step.target):
        return None
    titles = task.item(row, place).titles
    holds = [*_back_on_page(task), f"no {titles}"]
    news = (w for w in after.front if w.text and not (w.editable or listing.showing(w.text)))
    if notice := next((w for w in news if not after.control_of(w) and len(w.text) <= LABEL_LENGTH), None):
        holds.append(f"{outline(notice, after)} {quoted(notice.text)}")
    says = f"No item is left, and the page says {quoted(notice.text)}." if notice else "No item is left."
    return Effect(
        f"{task.label_of(task.doing[0])} empties the list{task.where('on')}", says, holds, [str(titles)]
    )


def item_is_collected(task: RecordedTask) -> Effect | None:
    """The effect that an item which was marked is listed in another place, such as the favourites."""
    marking, last = task.doing[0], task.steps[-1]
    if not (marking.target and task.doing[1:] and last.target) or task.typed or task.after.is_overlay:
        return None
    touched = [(place, row) for place, row in task.rows_touched() if place <= task.cause]
    if not touched or task.app_model.is_item(last.target, last.before):
        return None
    place, row = touched[-1]
    if place == task.cause and stands_for_row(marking.target, task.structure(place)):
        return None
    title = row.title
    listed = (w for w in task.after.front if w.text == title.text and row_with(w, task.after))
    is_elsewhere = task.page(-1) not in (task.page(place), task.page(task.cause))
    # Tabs may be one page, and then only the button's absence tells that this is another list.
    is_other_list = marking.target.lasting_id and not like(marking.target, task.after)
    if not (widget := next(listed, None)) or not (is_elsewhere or (is_other_list and place == task.cause)):
        return None
    if not (task.meanings_of(marking) & COLLECTING or changes_look(marking)):
        return None
    item, destination = task.item(row, place), task.label_of(last) or task.page(-1).name
    there = task.naming.anchors(task.screens[-1])[:1] if is_elsewhere else [f"no {by_id(marking.target)}"]
    return Effect(
        f"{task.label_of(marking) or 'Marking'} lists an item in {destination}",
        f"{destination} has that item.",
        [*there, str(showing(column(widget, task.after), item.variable))],
        chosen=item,
    )


def _gained_row(task: RecordedTask) -> Row | None:
    """The row that a list has gained, if it has kept all its others."""
    before, after = task.before, task.after
    for row in (each for each in rows_on(after) if after.is_listed(each.widget)):
        was, now = (
            Counter(tuple(texts_in(each)) for each in kin_of(row, screen)) for screen in (before, after)
        )
        if now - was == Counter([tuple(texts_in(row))]) and not was - now:
            return row
    return None


def _picks_shown(row: Row, task: RecordedTask) -> Iterator[str]:
    """The conditions that a new row shows the labels that were tapped, and the number keyed on a keypad."""
    labels = [task.structure(n).label(step.target) for n, step in enumerate(task.steps) if step.target]
    keyed = number_in("".join(label for label in labels if KEY.fullmatch(label)))
    for part in row.parts:
        number = number_in(part.text)
        if keyed and number and abs(number) == keyed and part.lasting_id:
            yield f"numbers in {outline(part, task.after)} contains {number}"
        elif part.text in labels and WORDS.search(part.text):
            yield f"{outline(part, task.after)} {quoted(part.text)}"


def _touches_another(row: Row, task: RecordedTask) -> bool:
    """Whether a step after the cause touched another item of a row's list."""
    others = {each.name for each in kin_of(row, task.before)} - {row.name}
    later = ((place, each) for place, each in task.rows_touched() if place > task.cause)
    return any(task.page(place) is task.page(-1) and each.name in others for place, each in later)


def _is_wordless_removal(task: RecordedTask) -> bool:
    """Whether a list got shorter by a swipe, a row's button or a dialog. A tap on a row may just move it."""
    first, before = task.doing[0], task.structure(task.cause)
    is_on_button = first.target is not None and not stands_for_row(first.target, before)
    is_direct = len(task.doing) == 1 and (first.move.gesture != "tap" or is_on_button)
    return len(rows_on(task.after)) < len(rows_on(before)) and (is_direct or task.structure(-2).is_overlay)


def _row_of_cause(task: RecordedTask) -> Row | None:
    return next((row for place, row in task.rows_touched() if place == task.cause), None)


def _first_of_longest_list(structure: Structure) -> Row | None:
    rows = rows_on(structure)
    return next(
        (row for row in rows if structure.is_listed(row.widget) or general_id(row.title, structure)), None
    )


def _back_on_page(task: RecordedTask) -> list[str]:
    """The condition that the list's page is in front again, since any other page lacks the item too."""
    has_left = any(task.page(n) is not task.page(-1) for n in range(task.cause, len(task.steps)))
    return task.naming.anchors(task.screens[-1])[:1] if has_left else []

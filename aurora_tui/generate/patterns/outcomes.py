"""What a stretch did to its item and its list, and what its words led one to expect."""

from aurora_tui.analysis.structure import Structure, is_level
from aurora_tui.generate.collections import collects
from aurora_tui.generate.patterns.forms import refusal
from aurora_tui.generate.patterns.segment import TraceSegment
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Widget

CALLING_OFF = frozenset({"cancel", "undo"})


def is_called_off(segment: TraceSegment) -> bool:
    intents = segment.intents
    for step in (each for each in segment.steps[1:] if each.target):
        label, structure = segment.label_of(step), segment.app_model.structure(step.before)
        refuses = structure.is_overlay and step.target == refusal(structure, intents)
        if refuses or (intents.is_bare(label) and intents.of_label(label) & CALLING_OFF):
            return True
    return False


def is_gone(segment: TraceSegment) -> bool:
    """Renaming takes a name off the list too, and so may a new order on a list that scrolls."""
    if segment.item is None or segment.texts or segment.is_nested or has_stepper(segment):
        return False
    before, after = (segment.app_model.items(each.screen) for each in (segment.before, segment.after))
    missing = [row.name for row in before if not segment.after.showing(row.name)]
    may_have_sunk = segment.start.move.gesture == "tap" and not segment.meanings and len(after) >= len(before)
    return missing == [segment.item.name] and not may_have_sunk


def should_be_gone(segment: TraceSegment) -> bool:
    if (
        not segment.item
        or segment.texts
        or segment.is_nested
        or is_called_off(segment)
        or has_stepper(segment)
    ):
        return False
    app_model, steps = segment.app_model, segment.steps
    if not segment.meanings & {"delete", "move"}:
        return _unmarks_in_collection(segment)
    # "Remove picture" is about a part of the item, and "Remove from folder" about this list.
    names_list = collects(app_model, app_model.page(segment.before.screen), segment.label)
    has_opened = app_model.way_of(steps[0]).opens_item and not app_model.structure(steps[0].after).is_overlay
    has_closed = has_opened and len(steps) > 1 and not any(map(segment.goes_back, steps))
    is_rows_own = len(steps) == 1 and not has_opened
    return segment.intents.is_bare(segment.label) or (
        "delete" in segment.meanings and (names_list or has_closed or is_rows_own)
    )


def should_list_more(segment: TraceSegment) -> bool:
    """Either its control says that it adds, or a blank form was saved."""
    if segment.item or not (segment.texts and segment.app_model.page(segment.before.screen).lists):
        return False
    first = next(step.target for step in segment.steps if step.move.text in segment.texts)
    last = segment.evidence.steps[segment.evidence.done - 1]
    is_blank = first is not None and not text_of(first)
    return "add" in segment.meanings or (is_blank and bool(segment.meanings_of(last) & {"add", "submit"}))


def has_stepper(segment: TraceSegment) -> bool:
    button, structure = segment.start.target, segment.app_model.structure(segment.start.before)
    return button is not None and number_beside(button, structure) is not None


def number_beside(button: Widget, structure: Structure) -> Widget | None:
    box = button.box
    numbers = (w for w in structure.front if w.text.isdecimal() and is_level(button, w))
    gaps = {w: max(w.box.left - box.right, box.left - w.box.right) for w in numbers}
    return next((widget for widget, gap in gaps.items() if 0 <= gap < box.height), None)


def _unmarks_in_collection(segment: TraceSegment) -> bool:
    """In the list that collects marked items, they all start out marked."""
    app_model, start = segment.app_model, segment.start
    page, toggle = app_model.page(segment.before.screen), start.target
    is_mark = "mark" in segment.meanings or (segment.label in page.gathers and segment.flip)
    if not (toggle and is_mark and collects(app_model, page, segment.label)):
        return False
    if toggle.checkable and not toggle.checked:
        return False
    if app_model.page(start.before) is page:
        first = next((each for each in page.screens if app_model.items(each.screen)), segment.before)
        return any(widget.label == segment.label for widget in first.front)
    # The list that first led to the item's page holds every item.
    return all(source is not page for source, _ in app_model.entrances(app_model.page_of(start.before))[:1])

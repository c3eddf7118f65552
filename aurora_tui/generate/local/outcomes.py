"""What a stretch did to its item and its list, and what its words led one to expect."""

from aurora_tui.generate.anatomy import Anatomy, is_level
from aurora_tui.generate.kinship import collects
from aurora_tui.generate.local.forms import refusal
from aurora_tui.generate.local.script import Stretch
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Widget

CALLING_OFF = frozenset({"cancel", "undo"})


def is_called_off(stretch: Stretch) -> bool:
    intents = stretch.intents
    for step in (each for each in stretch.steps[1:] if each.target):
        label, anatomy = stretch.label_of(step), stretch.chart.anatomy(step.before)
        refuses = anatomy.is_overlay and step.target == refusal(anatomy, intents)
        if refuses or (intents.is_bare(label) and intents.of_label(label) & CALLING_OFF):
            return True
    return False


def is_gone(stretch: Stretch) -> bool:
    """Renaming takes a name off the list too, and so may a new order on a list that scrolls."""
    if stretch.item is None or stretch.texts or stretch.is_nested or has_stepper(stretch):
        return False
    before, after = (stretch.chart.items(each.screen) for each in (stretch.before, stretch.after))
    missing = [row.name for row in before if not stretch.after.showing(row.name)]
    may_have_sunk = stretch.start.move.gesture == "tap" and not stretch.meanings and len(after) >= len(before)
    return missing == [stretch.item.name] and not may_have_sunk


def should_be_gone(stretch: Stretch) -> bool:
    if (
        not stretch.item
        or stretch.texts
        or stretch.is_nested
        or is_called_off(stretch)
        or has_stepper(stretch)
    ):
        return False
    chart, steps = stretch.chart, stretch.steps
    if not stretch.meanings & {"delete", "move"}:
        return _unmarks_in_collection(stretch)
    # "Remove picture" is about a part of the item, and "Remove from folder" about this list.
    names_list = collects(chart, chart.page(stretch.before.screen), stretch.label)
    has_opened = chart.way_of(steps[0]).opens_item and not chart.anatomy(steps[0].after).is_overlay
    has_closed = has_opened and len(steps) > 1 and not any(map(stretch.goes_back, steps))
    is_rows_own = len(steps) == 1 and not has_opened
    return stretch.intents.is_bare(stretch.label) or (
        "delete" in stretch.meanings and (names_list or has_closed or is_rows_own)
    )


def should_list_more(stretch: Stretch) -> bool:
    """Either its control says that it adds, or a blank form was saved."""
    if stretch.item or not (stretch.texts and stretch.chart.page(stretch.before.screen).lists):
        return False
    first = next(step.target for step in stretch.steps if step.move.text in stretch.texts)
    last = stretch.evidence.steps[stretch.evidence.done - 1]
    is_blank = first is not None and not text_of(first)
    return "add" in stretch.meanings or (is_blank and bool(stretch.meanings_of(last) & {"add", "submit"}))


def has_stepper(stretch: Stretch) -> bool:
    button, anatomy = stretch.start.target, stretch.chart.anatomy(stretch.start.before)
    return button is not None and number_beside(button, anatomy) is not None


def number_beside(button: Widget, anatomy: Anatomy) -> Widget | None:
    box = button.box
    numbers = (w for w in anatomy.front if w.text.isdecimal() and is_level(button, w))
    gaps = {w: max(w.box.left - box.right, box.left - w.box.right) for w in numbers}
    return next((widget for widget, gap in gaps.items() if 0 <= gap < box.height), None)


def _unmarks_in_collection(stretch: Stretch) -> bool:
    """In the list that collects marked items, they all start out marked."""
    chart, start = stretch.chart, stretch.start
    page, toggle = chart.page(stretch.before.screen), start.target
    is_mark = "mark" in stretch.meanings or (stretch.label in page.gathers and stretch.flip)
    if not (toggle and is_mark and collects(chart, page, stretch.label)):
        return False
    if toggle.checkable and not toggle.checked:
        return False
    if chart.page(start.before) is page:
        first = next((each for each in page.screens if chart.items(each.screen)), stretch.before)
        return any(widget.label == stretch.label for widget in first.front)
    # The list that first led to the item's page holds every item.
    return all(source is not page for source, _ in chart.entrances(chart.page_of(start.before))[:1])

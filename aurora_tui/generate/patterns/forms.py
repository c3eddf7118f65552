"""The buttons that end a form or a dialog."""

from aurora_tui.analysis.structure import Structure, is_level
from aurora_tui.generate.app_model import Page
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.screen import Widget

POSITIVE = "android:id/button1"
MANY_FIELDS = 4
QUESTION_MARKS = frozenset("?\uff1f\u061f")
SUBMITTING = ("submit", "confirm", "send", "log_in", "next", "search", "add", "sign_up")
AGREEING = ("confirm", "submit", "acknowledge", "accept")
REFUSING = ("cancel", "refuse", "decline", "close")


def submit_button(structure: Structure, intents: Intents) -> Widget | None:
    """That of a page with fields. Adding is submitting only right beside a field."""
    for meaning in SUBMITTING:
        for widget in reversed(structure.controls):
            if widget.editable or widget.checkable or widget in structure.tabs:
                continue
            beside = any(is_level(field, widget) for field in structure.fields)
            if meaning in intents.of(widget, structure) and (meaning != "add" or beside):
                return widget
    # Whatever it says, the one button at the end of a lone field is for that field.
    for field in structure.fields if len(structure.fields) == 1 else ():
        ends = [w for w in structure.controls if is_level(field, w) and w.box.left >= field.box.right]
        if len(ends) == 1 and not (intents.of(ends[0], structure) or structure.is_in_title_bar(field)):
            return ends[0]
    return None


def is_form(page: Page, intents: Intents) -> bool:
    """Whether its fields wait for a button, which may be out of view."""
    return any(
        len(each.fields) >= MANY_FIELDS or (each.fields and submit_button(each, intents))
        for each in page.screens[:MANY_FIELDS]
    )


def refusal(structure: Structure, intents: Intents) -> Widget | None:
    return _saying(structure, intents, REFUSING) or _first_of_two_answers(structure)


def agreement(structure: Structure, intents: Intents) -> Widget | None:
    """A dialog's positive button: the one that says so, or the one beside Cancel."""
    no = refusal(structure, intents)
    if found := _saying(structure, intents, AGREEING):
        return found
    if no is None and structure.fields:
        buttons = [w for w in structure.controls if not (w.editable or w.checkable) and structure.label(w)]
        only = buttons[0] if len(buttons) == 1 else None
        return _with_id(structure, POSITIVE) or submit_button(structure, intents) or only
    if no is None:
        return _with_id(structure, POSITIVE) if len(structure.controls) == 1 else None
    beside = [w for w in structure.controls if w != no and w.box.top == no.box.top and not w.editable]
    return beside[-1] if beside else None


def is_menu(structure: Structure, intents: Intents) -> bool:
    """An overlay whose every entry does something at once."""
    entries = [w for w in structure.controls if w != refusal(structure, intents)]
    return structure.is_overlay and bool(entries) and not (structure.fields or agreement(structure, intents))


def _first_of_two_answers(structure: Structure) -> Widget | None:
    """Android puts the negative button first, whatever it says."""
    asks = bool(structure.fields) or any(QUESTION_MARKS & set(w.text) for w in structure.loose_texts)
    buttons = [w for w in structure.controls if not (w.editable or w.checkable) and structure.label(w)]
    is_pair = len(buttons) == 2 and is_level(*buttons)
    return buttons[0] if structure.is_overlay and asks and is_pair else None


def _with_id(structure: Structure, resource_id: str) -> Widget | None:
    return next((widget for widget in structure.controls if widget.resource_id == resource_id), None)


def _saying(structure: Structure, intents: Intents, meanings: tuple[str, ...]) -> Widget | None:
    labelled = ((widget, structure.label(widget)) for widget in structure.controls if not widget.editable)
    found = (
        w
        for w, label in labelled
        if intents.is_bare(label) and intents.of_label(label).intersection(meanings)
    )
    return next(found, None)

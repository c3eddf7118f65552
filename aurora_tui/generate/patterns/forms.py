"""The buttons that end a form or a dialog."""

from aurora_tui.analysis.anatomy import Anatomy, is_level
from aurora_tui.generate.app_model import Page
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.screen import Widget

POSITIVE = "android:id/button1"
MANY_FIELDS = 4
QUESTION_MARKS = frozenset("?\uff1f\u061f")
SUBMITTING = ("submit", "confirm", "send", "log_in", "next", "search", "add", "sign_up")
AGREEING = ("confirm", "submit", "acknowledge", "accept")
REFUSING = ("cancel", "refuse", "decline", "close")


def submit_button(anatomy: Anatomy, intents: Intents) -> Widget | None:
    """That of a page with fields. Adding is submitting only right beside a field."""
    for meaning in SUBMITTING:
        for widget in reversed(anatomy.controls):
            if widget.editable or widget.checkable or widget in anatomy.tabs:
                continue
            beside = any(is_level(field, widget) for field in anatomy.fields)
            if meaning in intents.of(widget, anatomy) and (meaning != "add" or beside):
                return widget
    # Whatever it says, the one button at the end of a lone field is for that field.
    for field in anatomy.fields if len(anatomy.fields) == 1 else ():
        ends = [w for w in anatomy.controls if is_level(field, w) and w.box.left >= field.box.right]
        if len(ends) == 1 and not (intents.of(ends[0], anatomy) or anatomy.is_in_title_bar(field)):
            return ends[0]
    return None


def is_form(page: Page, intents: Intents) -> bool:
    """Whether its fields wait for a button, which may be out of view."""
    return any(
        len(each.fields) >= MANY_FIELDS or (each.fields and submit_button(each, intents))
        for each in page.screens[:MANY_FIELDS]
    )


def refusal(anatomy: Anatomy, intents: Intents) -> Widget | None:
    return _saying(anatomy, intents, REFUSING) or _first_of_two_answers(anatomy)


def agreement(anatomy: Anatomy, intents: Intents) -> Widget | None:
    """A dialog's positive button: the one that says so, or the one beside Cancel."""
    no = refusal(anatomy, intents)
    if found := _saying(anatomy, intents, AGREEING):
        return found
    if no is None and anatomy.fields:
        buttons = [w for w in anatomy.controls if not (w.editable or w.checkable) and anatomy.label(w)]
        only = buttons[0] if len(buttons) == 1 else None
        return _with_id(anatomy, POSITIVE) or submit_button(anatomy, intents) or only
    if no is None:
        return _with_id(anatomy, POSITIVE) if len(anatomy.controls) == 1 else None
    beside = [w for w in anatomy.controls if w != no and w.box.top == no.box.top and not w.editable]
    return beside[-1] if beside else None


def is_menu(anatomy: Anatomy, intents: Intents) -> bool:
    """An overlay whose every entry does something at once."""
    entries = [w for w in anatomy.controls if w != refusal(anatomy, intents)]
    return anatomy.is_overlay and bool(entries) and not (anatomy.fields or agreement(anatomy, intents))


def _first_of_two_answers(anatomy: Anatomy) -> Widget | None:
    """Android puts the negative button first, whatever it says."""
    asks = bool(anatomy.fields) or any(QUESTION_MARKS & set(w.text) for w in anatomy.loose_texts)
    buttons = [w for w in anatomy.controls if not (w.editable or w.checkable) and anatomy.label(w)]
    is_pair = len(buttons) == 2 and is_level(*buttons)
    return buttons[0] if anatomy.is_overlay and asks and is_pair else None


def _with_id(anatomy: Anatomy, resource_id: str) -> Widget | None:
    return next((widget for widget in anatomy.controls if widget.resource_id == resource_id), None)


def _saying(anatomy: Anatomy, intents: Intents, meanings: tuple[str, ...]) -> Widget | None:
    labelled = ((widget, anatomy.label(widget)) for widget in anatomy.controls if not widget.editable)
    found = (
        w
        for w, label in labelled
        if intents.is_bare(label) and intents.of_label(label).intersection(meanings)
    )
    return next(found, None)

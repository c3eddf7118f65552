"""What `when` and `unless` can ask about a screen."""

from collections.abc import Callable, Mapping

from aurora_tui.analysis.controls import Control, same_row
from aurora_tui.analysis.fields.hierarchy import ending
from aurora_tui.analysis.meanings import SURE, saying
from aurora_tui.analysis.screen import BUTTON_WORDS, ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES, items, main_buttons
from aurora_tui.analysis.topics import is_advert
from aurora_tui.analysis.vocabulary import length
from aurora_tui.navigate.heuristics.grammar import is_literal
from aurora_tui.navigate.heuristics.turn import Turn

DIGITS = frozenset("0123456789")
KEYPAD_MISREADS = 2
LOG_IN_COLUMNS = (None, "email", "username", "phone", "password", "pin")
MIN_CHOICES = 2
COMPLAINTS = ("complaint", "taken", "rejection", "choose")
OFFERS = ("subscribe", "install")
ENDS_OF_FORMS = ("log_in", "sign_up", "submit", "next", "confirm")


def shows(turn: Turn, name: str) -> bool:
    if name in TESTS:
        return TESTS[name](turn)
    if name in SHAPES or is_literal(name):
        return any(turn.finder.choices(turn.analysis, [name]))
    return any(choice.score >= SURE for choice in saying(turn.analysis, turn.finder.vocabulary, [name]))


def keypad(analysis: ScreenAnalysis) -> dict[str, Control]:
    """Its keys by digit, or nothing if there is none. A calendar and a keyboard's top row have digits too."""
    keys = {c.label: c for c in analysis.in_front if c.label in DIGITS and c.role != "field"}
    has_days = any(control.label in ("10", "11", "12") for control in analysis.in_front)
    if has_days or len(keys) < len(DIGITS) - KEYPAD_MISREADS:
        return {}
    first, *others = (key.box for key in keys.values())
    return {} if all(same_row(first, other) for other in others) else keys


def complaints(turn: Turn) -> list[Control]:
    """What the app objects to, once a form has been submitted."""
    if turn.form.submitted is None:
        return []
    texts = (control for control in turn.analysis.controls if control.role == "text")
    return [control for control in texts if turn.finder.vocabulary.says(control.label, COMPLAINTS)]


def is_sign_up_form(turn: Turn) -> bool:
    """Whether a password typed here would be a new one, and not a guess at an account's."""
    fields, vocabulary = turn.fields, turn.finder.vocabulary
    columns = [field.column for field in fields]
    if columns.count("password") > 1 or any(vocabulary.says(f.label, ["new_password"]) for f in fields):
        return True
    asks_for_more = not set(columns) <= set(LOG_IN_COLUMNS) or {"email", "username"} <= set(columns)
    if len(fields) > 2 and asks_for_more:
        return True
    buttons = (
        ending(turn.analysis, fields, saying(turn.analysis, vocabulary, ENDS_OF_FORMS)) if fields else []
    )
    return bool(buttons) and buttons[0].meaning == "sign_up"


def _rejected(turn: Turn) -> bool:
    asks_for_pin = bool(keypad(turn.analysis)) or any(field.column == "pin" for field in turn.fields)
    return turn.memory.credentials.is_rejected("pin" if asks_for_pin else "password")


def _rejected_log_in(turn: Turn) -> bool:
    columns = filter(None, (field.column for field in turn.fields))
    return any(map(turn.memory.credentials.is_rejected, columns)) and not is_sign_up_form(turn)


def _selling(turn: Turn) -> bool:
    analysis, vocabulary = turn.analysis, turn.finder.vocabulary
    offers = (vocabulary.says(text, OFFERS) for text in analysis.texts if length(text) <= BUTTON_WORDS)
    return is_advert(analysis, vocabulary) or analysis.has_recurring_price or any(offers)


def _form(turn: Turn) -> bool:
    """Rows of a settings page may be called "Name" or "Phone" too, so a picture must show a form's button."""
    analysis = turn.analysis
    asked = [field for field in turn.fields if field.column not in (None, "search", "message")]
    if not asked:
        return False
    if not analysis.is_drawn and len({field.column for field in asked}) > 1:
        return True
    if any(shows(turn, name) for name in (*ENDS_OF_FORMS, "send_code")):
        return True
    slots = [slot for field in asked if (slot := analysis.slot_at(field.box))] if analysis.is_drawn else []
    return bool(slots) and any(button.at.y > slots[-1].box.bottom for button in main_buttons(analysis))


def _choice(turn: Turn) -> bool:
    analysis = turn.analysis
    options = [item.control for item in items(analysis) if item.control]
    return sum(not option.read or analysis.frame(option.box) is not None for option in options) >= MIN_CHOICES


TESTS: Mapping[str, Callable[[Turn], bool]] = {
    "advert_page": lambda turn: is_advert(turn.analysis, turn.finder.vocabulary),
    "choice": _choice,
    "dialog": lambda turn: turn.analysis.is_dialog,
    "field": lambda turn: bool(turn.fields),
    "form": _form,
    "hierarchy": lambda turn: not turn.analysis.is_drawn,
    "keypad": lambda turn: bool(keypad(turn.analysis)),
    "objection": lambda turn: bool(complaints(turn)),
    "pager": lambda turn: turn.analysis.has_pager,
    "password_field": lambda turn: any(field.column == "password" for field in turn.fields),
    "rejected": _rejected,
    "rejected_log_in": _rejected_log_in,
    "selling": _selling,
    "sign_up_form": is_sign_up_form,
    "text_box": lambda turn: any(control.role == "field" for control in turn.analysis.controls),
    "tick_box": lambda turn: any(control.role == "tick" for control in turn.analysis.controls),
}

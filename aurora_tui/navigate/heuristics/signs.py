"""The signs that `when` and `unless` can ask about a screen. To add one, add an entry to `SIGNS`."""

from collections.abc import Callable, Mapping

from aurora_tui.analysis.controls import Control, Role, same_row
from aurora_tui.analysis.fields.forms import ENDS_OF_FORMS
from aurora_tui.analysis.meanings import SURE, find_by_phrase
from aurora_tui.analysis.screen import BUTTON_WORDS, ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES, items, main_buttons
from aurora_tui.analysis.topics import is_advert
from aurora_tui.analysis.vocabulary import length
from aurora_tui.navigate.heuristics.context import StepContext
from aurora_tui.navigate.heuristics.finder import is_literal
from aurora_tui.navigate.heuristics.ways_out import has_way_on
from aurora_tui.workspace.values.columns import CODE

DIGITS = frozenset("0123456789")
KEYPAD_MISREADS = 2
MIN_CHOICES = 2
COMPLAINTS = ("complaint", "taken", "rejection", "choose")
OFFERS = ("subscribe", "install")


def shows(context: StepContext, name: str) -> bool:
    """Whether the screen shows a sign, a shape, a literal target, or a control that surely has a meaning."""
    if name in SIGNS:
        return SIGNS[name](context)
    if name in SHAPES or is_literal(name):
        return any(context.finder.candidates(context.analysis, [name]))
    return any(
        candidate.score >= SURE
        for candidate in find_by_phrase(context.analysis, context.finder.vocabulary, [name])
    )


def keypad(analysis: ScreenAnalysis) -> dict[str, Control]:
    """The keys of the app's own number pad by digit, or nothing if there is none.

    The digits of a calendar or of a keyboard's top row do not count.
    """
    keys = {c.label: c for c in analysis.in_front if c.label in DIGITS and c.role != "field"}
    has_days = any(control.label in ("10", "11", "12") for control in analysis.in_front)
    if has_days or len(keys) < len(DIGITS) - KEYPAD_MISREADS:
        return {}
    first, *others = (key.box for key in keys.values())
    return {} if all(same_row(first, other) for other in others) else keys


def keypad_column(context: StepContext) -> str:
    """What a keypad asks for: the PIN, unless the screen names a one-time code and no PIN."""
    named = set(map(context.finder.columns.named_in, context.analysis.texts))
    return CODE if CODE in named and "pin" not in named else "pin"


def complaints(context: StepContext) -> list[Control]:
    """The texts on the screen that object to something, once a form has been submitted."""
    if context.progress.submitted is None:
        return []
    texts = (control for control in context.analysis.on_top if control.role == "text")
    return [control for control in texts if context.finder.vocabulary.says(control.label, COMPLAINTS)]


def _is_secret_rejected(context: StepContext) -> bool:
    asked = (field.column for field in context.fields if field.column in ("pin", CODE))
    column = keypad_column(context) if keypad(context.analysis) else next(asked, None)
    return context.state.credentials.is_rejected(column or "password")


def _asks_for_code(context: StepContext) -> bool:
    if not context.finder.columns.has_code:
        return False
    is_keyed = bool(keypad(context.analysis)) and keypad_column(context) == CODE
    return is_keyed or [field.column for field in context.fields] == [CODE]


def _is_selling(context: StepContext) -> bool:
    analysis, vocabulary = context.analysis, context.finder.vocabulary
    offers = (vocabulary.says(text, OFFERS) for text in analysis.texts if length(text) <= BUTTON_WORDS)
    return is_advert(analysis, vocabulary) or analysis.has_recurring_price or any(offers)


def _has_form(context: StepContext) -> bool:
    """Whether there is a form for personal details.

    Rows of a settings page may be called "Name" or "Phone" too, so a picture must also show a button.
    """
    analysis = context.analysis
    asked = [field for field in context.fields if field.column not in (None, "search", "message")]
    if not asked:
        return False
    if not analysis.is_drawn and len({field.column for field in asked}) > 1:
        return True
    if any(shows(context, name) for name in (*ENDS_OF_FORMS, "send_code")):
        return True
    slots = [slot for field in asked if (slot := analysis.slot_at(field.box))] if analysis.is_drawn else []
    return bool(slots) and any(button.at.y > slots[-1].box.bottom for button in main_buttons(analysis))


def _has_choice(context: StepContext) -> bool:
    analysis = context.analysis
    options = [item.control for item in items(analysis) if item.control]
    return sum(not option.read or analysis.frame(option.box) is not None for option in options) >= MIN_CHOICES


def _has_control(context: StepContext, role: Role) -> bool:
    return any(
        control.role == role and context.has_in_form(control.box.centre)
        for control in context.analysis.on_top
    )


SIGNS: Mapping[str, Callable[[StepContext], bool]] = {
    "advert_page": lambda context: is_advert(context.analysis, context.finder.vocabulary),
    "choice": _has_choice,
    "code_prompt": _asks_for_code,
    "dialog": lambda context: context.analysis.is_overlay,
    "field": lambda context: bool(context.fields),
    "form": _has_form,
    "hierarchy": lambda context: not context.analysis.is_drawn,
    "keypad": lambda context: bool(keypad(context.analysis)),
    "objection": lambda context: any(context.has_in_form(c.box.centre) for c in complaints(context)),
    "pager": lambda context: context.analysis.has_pager,
    "password_field": lambda context: any(field.column == "password" for field in context.fields),
    "rejected": _is_secret_rejected,
    "rejected_log_in": lambda context: context.is_rejected_log_in(context.form),
    "selling": _is_selling,
    "sign_up_form": lambda context: context.form is not None and context.form.purpose == "sign_up",
    "text_box": lambda context: _has_control(context, "field"),
    "tick_box": lambda context: _has_control(context, "tick"),
    "way_on": has_way_on,
}
"""Each sign by its name, with the test for it. The parser takes these names and no others."""

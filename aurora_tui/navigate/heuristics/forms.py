"""Fill in a form from top to bottom, and submit it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from aurora_tui.analysis.controls import quoted
from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS, MASK
from aurora_tui.analysis.fields.forms import ENDS_OF_FORMS, LOG_IN_SECRETS, Field, rank_submit_buttons
from aurora_tui.analysis.meanings import SURE, TapCandidate, find_by_phrase
from aurora_tui.analysis.screen import ON_BUTTON, ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.analysis.vocabulary import words
from aurora_tui.events import FieldUnmatched
from aurora_tui.navigate.heuristics import pickers
from aurora_tui.navigate.heuristics.context import EnteredSecret, StepContext
from aurora_tui.navigate.heuristics.finder import is_literal
from aurora_tui.navigate.heuristics.signs import complaints, shows
from aurora_tui.navigate.heuristics.ways_out import submitting_taps
from aurora_tui.navigate.heuristics.wording import corrected_text, first_text
from aurora_tui.screen.actions import Type

MAX_PAGES = 6
MAX_INPUTS = 40
LAST_RESORT = "main_button"
"""The target that lets the ranker choose a form's button, if none has a known phrase."""


class FormFiller:
    """Fills in one form from top to bottom. It looks again after each entry, as the keyboard moves things."""

    def __init__(self, context: StepContext, *, again: bool) -> None:
        self._context = context
        self._again = again
        self._handled: set[tuple[object, ...]] = set()
        self._began_on_search = _is_search(context)

    def run(self) -> bool:
        """Fill in the form, page by page, and return whether anything was done."""
        context, moves = self._context, self._context.moves
        context.progress.refills += self._again
        context.progress.signing_up = False
        if context.is_rejected_log_in(context.form) and not _scroll_to_sign_up(context):
            context.refusal = "the app rejected this log-in before"
            return context.moves > moves
        if reason := _missing_password(context):
            context.refusal = reason
            return context.moves > moves
        for _ in range(MAX_PAGES):
            self._fill_page()
            if not self._may_go_on():
                break
            if context.close_keyboard():
                self._fill_page()
            if not self._may_go_on() or not context.scroll("down", "the form may go on below"):
                break
        return context.moves > moves

    @property
    def _fields(self) -> Sequence[Field]:
        """The form's fields on the screen: none if they have scrolled away, and only a search box is left."""
        return self._context.fields if self._began_on_search or not _is_search(self._context) else ()

    def _fill_page(self) -> None:
        for _ in range(MAX_INPUTS):
            if not (self._type_next() or self._pick_next()):
                break
        pickers.choose_radios(self._context)

    def _may_go_on(self) -> bool:
        """Whether the keyboard or the edge of a scrolling area may hide more of the form."""
        context, analysis = self._context, self._context.analysis
        if not self._fields or not (self._handled or self._again):
            return False
        if _has_controls_under_keyboard(analysis) or analysis.layers.has_pop_up:
            return True
        last = max(field.box.bottom for field in self._fields)
        if any(field.box.top >= last and field.column != "search" for field in context.all_fields):
            return False  # The next form has begun.
        if not (analysis.structure.scroller or analysis.is_drawn):
            return False
        # A button pinned below the scrolling area says nothing of where the form ends.
        area = (analysis.structure.scroller or analysis.screen).box
        ends = find_by_phrase(analysis, context.finder.vocabulary, ENDS_OF_FORMS)
        return not any(end.at.y > last and area.contains(end.at) for end in ends)

    def _type_next(self) -> bool:
        """Deal with the first field not yet dealt with, and return whether there was one."""
        layers = self._context.analysis.layers
        for key, field in _keyed(self._fields):
            if key not in self._handled and layers.clear_point(field.box.centre, field.widget):
                self._handled.add(key)
                self._enter(field)
                return True
        return False

    def _pick_next(self) -> bool:
        """Choose a value in the first picker that needs one, and return whether there was one."""
        context = self._context
        unset = [
            picker for picker in pickers.unset_pickers(context) if picker.box not in context.progress.picked
        ]
        if self._again:
            unset = pickers.faulted_pickers(context) + unset
        for control in unset:
            key = (control.widget.name, control.box.left, control.label)
            if key not in self._handled:
                self._handled.add(key)
                context.progress.picked.add(control.box)
                pickers.pick(context, control)
                return True
        return False

    def _enter(self, field: Field) -> None:
        context, vocabulary = self._context, self._context.finder.heuristics.full_vocabulary
        context.progress.signing_up |= shows(context, "sign_up_form")
        entered_column = _entered_in(context, field)
        if entered_column is not None and not self._again:
            return
        if entered_column and field.column is None:  # It lost its hint when we typed into it.
            return
        if field.column is None:
            _note_unmatched(context, field)
        text = first_text(field, context.values, vocabulary)
        if self._again:
            complaint = self._complaint(field)
            text = corrected_text(field, complaint, context.progress.refills, context.values, vocabulary)
            if entered_column is not None and (not complaint or text in context.progress.entered):
                return
        before = context.analysis
        if enter(
            context, field, text, to_log_in=not context.progress.signing_up, is_filler=field.column is None
        ):
            pickers.answer_if_opened(context, before, field.column)

    def _complaint(self, field: Field) -> str:
        """The error written under the field, or else one elsewhere that names its column."""
        context = self._context
        said = [
            control
            for control in complaints(context)
            if control.label != field.text and context.has_in_form(control.box.centre)
        ]
        under = (c.label for c in said if 0 <= c.box.centre.y - field.box.top < 2 * field.box.height)
        naming = (
            c.label for c in said if field.column and context.finder.columns.named_in(c.label) == field.column
        )
        return next(under, None) or next(naming, "")


def enter(
    context: StepContext, field: Field, text: str, *, to_log_in: bool = True, is_filler: bool = False
) -> bool:
    """Type a text into a field, and return whether that was done.

    If it is typed `to_log_in`, a secret that the app has rejected is not typed, and any other awaits its
    answer.
    """
    column = field.column
    is_log_in_secret = to_log_in and column in LOG_IN_SECRETS
    if column and is_log_in_secret and context.state.credentials.is_rejected(column):
        context.refusal = f"the app rejected this {column} before"
        return False
    secret = column is not None and context.values.is_secret(column)
    place = quoted(field.label) if _is_printable(context, field) else "a field"
    why = f"{column or 'text'} into {place}: {field.evidence}"
    at = context.analysis.layers.clear_point(field.box.centre, field.widget)
    if not at:
        return False
    action = Type(at, text, column, secret, public=is_filler)
    if (typed := context.spelled(text, action)) is None or not context.act(replace(action, text=typed), why):
        return False
    context.progress.entered[typed] = column or ""
    context.progress.entries[column] += 1
    context.progress.changed = True
    if column and is_log_in_secret:
        context.progress.unanswered = EnteredSecret(column, frozenset(context.analysis.texts))
    elif to_log_in and column in ACCOUNT_COLUMNS and context.values.is_own(column):
        context.progress.account = EnteredSecret(column, frozenset(context.analysis.texts))
    return True


def _missing_password(context: StepContext) -> str | None:
    """Why the form cannot be filled in, if it would send the built-in password for the tester's account."""
    values = context.values
    if values.is_own("password") or not any(map(values.is_own, ACCOUNT_COLUMNS)):
        return None
    fields = [field for field in context.fields if field.column == "password"]
    tries = (Type(field.box.centre, values.value("password"), "password", secret=True) for field in fields)
    return next((context.driver.refusal(each, context.motif) for each in tries), None)


def _scroll_to_sign_up(context: StepContext) -> bool:
    """Scroll down to a sign-up on the same page, and return whether there is one. If not, scroll back."""
    pages = 0
    while pages < MAX_PAGES and context.scroll("down", "a sign-up may be further down"):
        if shows(context, "sign_up_form"):
            return True
        pages += 1
    for _ in range(pages):
        context.scroll("up", "back to the log-in")
    return False


def _is_search(context: StepContext) -> bool:
    return context.form is not None and context.form.purpose == "search"


def _has_controls_under_keyboard(analysis: ScreenAnalysis) -> bool:
    keyboard = analysis.screen.keyboard
    return keyboard is not None and any(keyboard.contains(c.box.centre) for c in analysis.on_top)


def _note_unmatched(context: StepContext, field: Field) -> None:
    if _is_printable(context, field) and field.label not in context.state.unmatched:
        context.state.unmatched.add(field.label)
        context.driver.note(FieldUnmatched(field.label))


def _is_printable(context: StepContext, field: Field) -> bool:
    """Whether a field's label may be logged. Without a hint it is what the field holds, maybe a secret."""
    return bool(field.label) and field.label not in context.values.secrets


def _keyed(fields: Sequence[Field]) -> Iterator[tuple[tuple[object, ...], Field]]:
    """Each field, with a key that stays the same when the form scrolls."""
    seen: Counter[tuple[object, ...]] = Counter()
    for field in fields:
        key = (field.name, field.label, field.column)
        seen[key] += 1
        yield (*key, seen[key]), field


def _entered_in(context: StepContext, field: Field) -> str | None:
    """The column of what this heuristic typed into a field: empty for filler, None if it typed nothing."""
    if MASK.fullmatch(field.text):
        earlier = [other.column for other in takewhile(lambda other: other != field, context.fields)]
        return field.column if context.progress.entries[field.column] > earlier.count(field.column) else None
    shown = "".join(words(field.text))
    return next(
        (
            column
            for text, column in context.progress.entered.items()
            if shown and shown == "".join(words(text))
        ),
        None,
    )


def submit(context: StepContext, targets: Sequence[str]) -> bool:
    """Tap the button that ends the form, once for each change to it."""
    is_named = any(map(is_literal, targets))
    if context.is_rejected_log_in(context.form) and not (context.progress.signing_up or is_named):
        context.refusal = "the app rejected this log-in before"
        return False
    if not is_named and (reason := _missing_password(context)):
        context.refusal = reason
        return False
    labels = tuple(field.name or field.column or "" for field in context.fields)
    if labels and labels == context.progress.submitted and not context.progress.changed:
        context.refusal = "nothing has changed since it was submitted"
        return False
    _reveal(context, [target for target in targets if target not in SHAPES])
    buttons = _buttons(context, targets)
    if LAST_RESORT in targets and not any(button.meaning for button in buttons):
        ranked = [each for each in submitting_taps(context) if context.has_in_form(each.at)]
        buttons = ranked + buttons
    # What comes after a button that cannot be pressed is a link to some other page.
    usable = takewhile(
        lambda candidate: candidate.control is None or candidate.control.widget.enabled, buttons
    )
    pressed = context.tap_first(usable, targets)
    if pressed is None:
        context.refusal = context.refusal or ("its button is disabled" if buttons else None)
        return False
    context.progress.submitted, context.progress.changed = labels, False
    if pressed.meaning == "sign_up":
        context.progress.unanswered = None
    return True


def _reveal(context: StepContext, targets: Sequence[str]) -> None:
    """Bring the form's button from under the keyboard, or from further down."""
    analysis = context.analysis
    if _has_controls_under_keyboard(analysis) or not _buttons(context, targets):
        context.close_keyboard()
    for _ in range(MAX_PAGES):
        if _buttons(context, targets) or not context.fields or analysis.is_drawn:
            break
        if not context.scroll("down", "to the form's button"):
            break


def _buttons(context: StepContext, targets: Sequence[str]) -> list[TapCandidate]:
    """The form's buttons that match `targets`, the likeliest to submit it first."""
    analysis, finder = context.analysis, context.finder

    def is_loose(candidate: TapCandidate) -> bool:
        """Whether it is only a word in some text that is on no button."""
        return (
            candidate.score < SURE
            and candidate.control is not None
            and analysis.prominence(candidate.control) < ON_BUTTON
        )

    def in_form(candidates: Iterable[TapCandidate]) -> list[TapCandidate]:
        return [each for each in candidates if each.is_named or context.has_in_form(each.at)]

    is_named = any(map(is_literal, targets))
    found = [] if is_named else in_form(find_by_phrase(analysis, finder.vocabulary, targets))
    if all(map(is_loose, found)):
        found = sorted(in_form(finder.candidates(analysis, targets)), key=is_loose)
    found = [each for each in found if not finder.detour(analysis, each, targets)]
    return rank_submit_buttons(analysis, context.fields, found)

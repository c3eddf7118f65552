"""Fill in a form from top to bottom, and submit it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from aurora_tui.analysis.controls import quoted
from aurora_tui.analysis.fields.columns import MASK
from aurora_tui.analysis.fields.hierarchy import Field, ending
from aurora_tui.analysis.meanings import SURE, Choice, saying
from aurora_tui.analysis.screen import ON_BUTTON
from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.analysis.vocabulary import words
from aurora_tui.events import FieldUnmatched
from aurora_tui.navigate.heuristics import pickers
from aurora_tui.navigate.heuristics.grammar import is_literal
from aurora_tui.navigate.heuristics.signs import ENDS_OF_FORMS, complaints, is_sign_up_form
from aurora_tui.navigate.heuristics.turn import EnteredSecret, Turn
from aurora_tui.navigate.heuristics.wording import first_wording, other_wording
from aurora_tui.screen.actions import Type

MAX_PAGES = 6
MAX_INPUTS = 40
LOG_IN_SECRETS = ("password", "pin")


class Filling:
    """One pass over a form. It looks again after each entry, since the keyboard moves things."""

    def __init__(self, turn: Turn, *, again: bool) -> None:
        self._turn = turn
        self._again = again
        self._handled: set[tuple[object, ...]] = set()
        self._signing_up = False

    def run(self) -> bool:
        turn, moves = self._turn, self._turn.moves
        turn.form.refills += self._again
        for _ in range(MAX_PAGES):
            self._fill_page()
            if not self._goes_on():
                break
            if turn.close_keyboard():
                self._fill_page()
            if not self._goes_on() or not turn.scroll("down", "the form may go on below"):
                break
        return turn.moves > moves

    def _fill_page(self) -> None:
        for _ in range(MAX_INPUTS):
            if not (self._type_next() or self._pick_next()):
                break
        pickers.choose_radios(self._turn)

    def _goes_on(self) -> bool:
        """Whether the keyboard or the edge of a scrolling area may hide more of the form."""
        analysis = self._turn.analysis
        if not self._turn.fields or not (self._handled or self._again):
            return False
        if len(analysis.in_front) < len(analysis.controls) and analysis.screen.keyboard:
            return True
        ends = saying(analysis, self._turn.finder.vocabulary, ENDS_OF_FORMS)
        last = max((field.box.bottom for field in self._turn.fields), default=0)
        may_scroll = analysis.is_drawn or any(widget.scrollable for widget in analysis.screen.top)
        scrolling = [widget.box for widget in analysis.screen.top if widget.scrollable] or [
            analysis.screen.box
        ]
        # A button pinned below the scrolling area says nothing of where the form ends.
        return may_scroll and not any(
            end.at.y > last and any(b.contains(end.at) for b in scrolling) for end in ends
        )

    def _type_next(self) -> bool:
        keyboard = self._turn.analysis.screen.keyboard
        for key, field in _keyed(self._turn.fields):
            if key not in self._handled and not (keyboard and keyboard.contains(field.box.centre)):
                self._handled.add(key)
                self._enter(field)
                return True
        return False

    def _pick_next(self) -> bool:
        turn = self._turn
        unset = [picker for picker in pickers.unset_pickers(turn) if picker.box not in turn.form.picked]
        for control in pickers.faulted_pickers(turn) + unset if self._again else unset:
            key = (control.widget.name, control.box.left, control.label)
            if key not in self._handled:
                self._handled.add(key)
                turn.form.picked.add(control.box)
                pickers.pick(turn, control)
                return True
        return False

    def _enter(self, field: Field) -> None:
        turn, vocabulary = self._turn, self._turn.finder.vocabulary
        self._signing_up |= is_sign_up_form(turn)
        held = _entered_in(turn, field)
        if held is not None and not self._again:
            return
        if held and field.column is None:  # Its hint is gone, but we know what we typed.
            return
        if field.column is None:
            _note_unmatched(turn, field)
        text = first_wording(field, turn.values, vocabulary)
        if self._again:
            complaint = self._complaint(field)
            text = other_wording(field, complaint, turn.form.refills, turn.values, vocabulary)
            if held is not None and (not complaint or text in turn.form.entered):
                return
        before = turn.analysis
        if enter(turn, field, text, to_log_in=not self._signing_up):
            pickers.answer_if_opened(turn, before, field.column)

    def _complaint(self, field: Field) -> str:
        """The error written under the field, or else one elsewhere that names its column."""
        turn = self._turn
        said = [control for control in complaints(turn) if control.label != field.text]
        under = (c.label for c in said if 0 <= c.box.centre.y - field.box.top < 2 * field.box.height)
        naming = (
            c.label for c in said if field.column and turn.finder.columns.named_in(c.label) == field.column
        )
        return next(under, None) or next(naming, "")


def enter(turn: Turn, field: Field, text: str, *, to_log_in: bool = True) -> bool:
    column = field.column
    is_offered = to_log_in and column in LOG_IN_SECRETS
    if column and is_offered and turn.memory.credentials.is_rejected(column):
        turn.refusal = f"the app rejected this {column} before"
        return False
    secret = column is not None and turn.values.is_secret(column)
    place = quoted(field.label) if _is_printable(turn, field) else "a field"
    why = f"{column or 'text'} into {place}: {field.evidence}"
    if not turn.act(Type(field.box.centre, text, column, secret), why):
        return False
    turn.form.entered[text] = column or ""
    turn.form.entries[column] += 1
    turn.form.changed = True
    if column and is_offered:
        turn.form.offer = EnteredSecret(column, frozenset(turn.analysis.texts))
    return True


def _note_unmatched(turn: Turn, field: Field) -> None:
    if _is_printable(turn, field) and field.label not in turn.memory.unmatched:
        turn.memory.unmatched.add(field.label)
        turn.driver.note(FieldUnmatched(field.label))


def _is_printable(turn: Turn, field: Field) -> bool:
    """A field without a hint is labelled by what it holds, which may be a secret."""
    return bool(field.label) and field.label not in turn.values.secrets


def _keyed(fields: list[Field]) -> Iterator[tuple[tuple[object, ...], Field]]:
    """A key that stays the same when the form scrolls."""
    seen: Counter[tuple[object, ...]] = Counter()
    for field in fields:
        key = (field.name, field.label, field.column)
        seen[key] += 1
        yield (*key, seen[key]), field


def _entered_in(turn: Turn, field: Field) -> str | None:
    """The column of what this turn typed into the field: empty for filler, None if it typed nothing."""
    if MASK.fullmatch(field.text) or (field.digit is not None and len(field.text) == 1):
        earlier = [other.column for other in takewhile(lambda other: other != field, turn.fields)]
        return field.column if turn.form.entries[field.column] > earlier.count(field.column) else None
    shown = "".join(words(field.text))
    return next(
        (column for text, column in turn.form.entered.items() if shown and shown == "".join(words(text))),
        None,
    )


def submit(turn: Turn, targets: Sequence[str]) -> bool:
    """Tap the button that ends the form, once for each change to it."""
    labels = tuple(field.name or field.column or "" for field in turn.fields)
    if labels and labels == turn.form.submitted and not turn.form.changed:
        turn.refusal = "nothing has changed since it was submitted"
        return False
    _reveal(turn, [target for target in targets if target not in SHAPES])
    buttons = _buttons(turn, targets)
    # What comes after a button that cannot be pressed is a link to some other page.
    usable = takewhile(lambda choice: choice.control is None or choice.control.widget.enabled, buttons)
    pressed = turn.tap_first(usable, targets)
    if pressed is None:
        turn.refusal = turn.refusal or ("its button is disabled" if buttons else None)
        return False
    turn.form.submitted, turn.form.changed = labels, False
    if pressed.meaning == "sign_up":
        turn.form.offer = None
    return True


def _reveal(turn: Turn, targets: Sequence[str]) -> None:
    """Bring the form's button from under the keyboard, or from further down."""
    analysis = turn.analysis
    is_covered = len(analysis.in_front) < len(analysis.controls)
    if is_covered or not _buttons(turn, targets):
        turn.close_keyboard()
    for _ in range(MAX_PAGES):
        if _buttons(turn, targets) or not turn.fields or analysis.is_drawn:
            break
        if not turn.scroll("down", "to the form's button"):
            break


def _buttons(turn: Turn, targets: Sequence[str]) -> list[Choice]:
    analysis, finder = turn.analysis, turn.finder

    def is_loose(choice: Choice) -> bool:
        """Whether it is only a word in some text that is on no button."""
        return (
            choice.score < SURE
            and choice.control is not None
            and analysis.prominence(choice.control) < ON_BUTTON
        )

    worded = [] if any(map(is_literal, targets)) else saying(analysis, finder.vocabulary, targets)
    if all(map(is_loose, worded)):
        worded = sorted(finder.choices(analysis, targets), key=is_loose)
    return ending(analysis, turn.fields, [c for c in worded if not finder.detour(analysis, c, targets)])

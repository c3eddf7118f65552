"""Find the button that ends a form, wherever it hides, and press it."""

from collections.abc import Sequence
from itertools import takewhile

from aurora_tui.navigate.finding.fields import ending
from aurora_tui.navigate.finding.meanings import SURE, Choice, saying
from aurora_tui.navigate.finding.shapes import SHAPES
from aurora_tui.navigate.finding.view import ON_BUTTON
from aurora_tui.navigate.heuristics.forms import MAX_PAGES
from aurora_tui.navigate.heuristics.grammar import is_literal
from aurora_tui.navigate.heuristics.turn import Turn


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
    view = turn.view
    is_covered = len(view.in_front) < len(view.controls)
    if is_covered or not _buttons(turn, targets):
        turn.close_keyboard()
    for _ in range(MAX_PAGES):
        if _buttons(turn, targets) or not turn.fields or view.is_drawn:
            break
        if not turn.scroll("down", "to the form's button"):
            break


def _buttons(turn: Turn, targets: Sequence[str]) -> list[Choice]:
    view, finder = turn.view, turn.finder

    def is_loose(choice: Choice) -> bool:
        """Whether it is only a word in some text that is on no button."""
        return (
            choice.score < SURE and choice.control is not None and view.prominence(choice.control) < ON_BUTTON
        )

    worded = [] if any(map(is_literal, targets)) else saying(view, finder.vocabulary, targets)
    if all(map(is_loose, worded)):
        worded = sorted(finder.choices(view, targets), key=is_loose)
    return ending(view, turn.fields, [c for c in worded if not finder.detour(view, c, targets)])

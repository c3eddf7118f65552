"""Tell an escape from a screen that merely changed."""

from aurora_tui.analysis.identity import same_place
from aurora_tui.events import Outcome
from aurora_tui.screen import Screen

DIALOG_AREA = 0.6


def outcome_of(trapped: Screen, now: Screen) -> Outcome:
    if now.fingerprint == trapped.fingerprint:
        return "stuck"
    return "changed" if same_place(trapped, now) or _is_complaint(trapped, now) else "escaped"


def is_dialog_over(page: Screen, now: Screen) -> bool:
    return (
        page.activity == now.activity and bool(now.top) and now.top[0].box.area < DIALOG_AREA * now.box.area
    )


def _is_complaint(form: Screen, now: Screen) -> bool:
    """A dialog with one button over a form says what was wrong with it."""
    return (
        is_dialog_over(form, now)
        and any(widget.editable for widget in form.top)
        and sum(widget.clickable for widget in now.top) == 1
    )

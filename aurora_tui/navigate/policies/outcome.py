"""Tell an escape from a screen that merely changed."""

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Outcome
from aurora_tui.screen import Screen


def outcome_of(trapped: Screen, now: Screen) -> Outcome:
    if now.fingerprint == trapped.fingerprint:
        return "stuck"
    return "changed" if same_page(trapped, now) or _is_complaint(trapped, now) else "escaped"


def is_dialog_over(page: Screen, now: Screen) -> bool:
    """Whether a screen is an overlay that a page has opened."""
    return page.activity == now.activity and analyse(now).is_overlay


def _is_complaint(form: Screen, now: Screen) -> bool:
    """A dialog with one button over a form says what was wrong with it."""
    return (
        is_dialog_over(form, now)
        and any(widget.editable for widget in form.top)
        and len(analyse(now).structure.controls) == 1
    )

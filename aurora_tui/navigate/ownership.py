"""Tells what a run wrote from what a phone's owner did, by the texts that the run typed."""

from aurora_tui.navigate.finding.controls import Control
from aurora_tui.navigate.finding.view import View
from aurora_tui.navigate.finding.vocabulary import Vocabulary, length
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import row_of

ROW_HEIGHT = 0.4
MIN_OWN_TEXT = 4
"""A shorter text that the run typed may as well be one of the owner's."""
HINT_WORDS = 5
OPENING_QUOTES = "\"“'«„「"


class Ownership:
    def __init__(self) -> None:
        self._typed: set[str] = set()
        self._page: View | None = None
        self._page_is_own = False

    def typed(self, text: str) -> None:
        if len(text.strip()) >= MIN_OWN_TEXT:
            self._typed.add(text.strip())
            self._page = None

    def see(self, view: View, vocabulary: Vocabulary) -> None:
        """Keep track of the page, since a dialog's hierarchy does not show what lies under it."""
        if not view.is_dialog and view is not self._page:
            self._page, self._page_is_own = view, self._shows_only_own(view, vocabulary)

    def would_delete_own(self, view: View, control: Control) -> bool:
        if view.is_dialog:
            return self._page_is_own or any(map(self._has_typed, view.question))
        row = _row_of(view.screen, control.widget)
        return self._holds_typed(view.screen, row) if row else self._page_is_own

    def is_in_owners_row(self, view: View, control: Control) -> bool:
        row = _row_of(view.screen, control.widget)
        return row is not None and not self._holds_typed(view.screen, row)

    def holds_owners_text(self, control: Control) -> bool:
        text, hint = control.widget.text.strip(), control.widget.hint.strip()
        # Older phones give an empty field's hint as its text, and no hint.
        is_content = text not in ("", hint) if hint else length(text) > HINT_WORDS
        is_plain_field = control.role == "field" and not control.widget.password
        return is_plain_field and is_content and not self._has_typed(text)

    def _shows_only_own(self, view: View, vocabulary: Vocabulary) -> bool:
        """Whether the page is about one thing that the run wrote, and not a list that also has it."""
        written = any(
            any(map(self._has_typed, control.texts))
            and not vocabulary.says(f"{control.name} {control.widget.hint}", ["search"])
            for control in view.controls
        )
        return written and not any(
            (control.texts and self.is_in_owners_row(view, control)) or self.holds_owners_text(control)
            for control in view.controls
        )

    def _holds_typed(self, screen: Screen, row: Widget) -> bool:
        return any(self._has_typed(widget.text) for widget in (row, *screen.descendants(row)))

    def _has_typed(self, text: str) -> bool:
        """A text that merely contains a typed word may be the owner's; a dialog quotes what it deletes."""
        return text.strip() in self._typed or any(
            f"{opening}{typed}" in text
            for opening in OPENING_QUOTES
            if opening in text
            for typed in self._typed
        )


def _row_of(screen: Screen, widget: Widget) -> Widget | None:
    """A list's only child may be a whole page, which is no row."""
    row = row_of(widget, screen)
    return row if row and row.box.height < ROW_HEIGHT * screen.size.height else None

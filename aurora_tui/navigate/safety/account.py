"""Keep a run from locking itself out, by changing or deleting what it logs in with."""

from collections.abc import Collection

from aurora_tui.analysis.controls import Control, quoted
from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS, column_by_look
from aurora_tui.analysis.identity import same_page
from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.safety.situation import Situation
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, CodeTap, Type
from aurora_tui.workspace.values.columns import CODE
from aurora_tui.workspace.values.form_values import NEXT_CODE

CHANGING = ("change_credentials", "change_lock")
"""The categories of texts that change how one gets in. `secret` only names a password or a lock."""
SECRETS_OF_A_CHANGE = 3
"""The old password, the new one, and the new one again."""


class Account:
    """The guard's knowledge of the account that the run logs in with."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        """The addresses and user names that were typed beside a password."""
        self._drafts: set[tuple[str, str, str]] = set()
        """Each text that was typed, after its page's heading and its field's id."""
        self._coded: Screen | None = None
        """The screen where a one-time code was last given."""

    def sent(self, situation: Situation, action: Action) -> None:
        """Learn of a text that the run typed, or a code that it gave."""
        if _gives_code(action):
            self._coded = situation.analysis.screen
        if not isinstance(action, Type) or action.secret or not action.text:
            return
        if action.column in ACCOUNT_COLUMNS and _secrets(situation):
            self._names.add(action.text)
        for control in situation.analysis.under(action.at):
            self._drafts.add((situation.heading, control.widget.resource_id, action.text))

    def passes_second_factor(self, situation: Situation, action: Action) -> bool:
        """Whether an action gives or submits a log-in's one-time code.

        That page reads much like the one that sets a second factor up, which is reached from the settings.
        """
        if not (_gives_code(action) or (self._coded and same_page(self._coded, situation.analysis.screen))):
            return False
        is_new = any(situation.vocabulary.says(text, ["new_password"]) for text in situation.analysis.texts)
        has_password = 0 < len(_secrets(situation)) < len(situation.fields)
        is_asked_for = _is_in_settings(situation) or _opens_change(situation, takes_secret=True)
        return not (is_new or has_password or is_asked_for or _is_reset(situation))

    def harm_of_typing(self, situation: Situation, action: Type, rules: Collection[str]) -> str | None:
        """Why typing would change what the account logs in with, or None."""
        if "change_credentials" not in rules:
            return None
        fields = [control for control in situation.analysis.under(action.at) if control.role == "field"]
        if any(self._holds_name(situation, field) and field.widget.text != action.text for field in fields):
            return "typing would change credentials: the field holds the account's address or name"
        if any(_replaces_address(situation, field) for field in fields):
            return "typing would change credentials: the field takes a new address for the account"
        evidence = _evidence_of_change(situation, fields)
        return f"typing would change credentials: {evidence}" if evidence else None

    def harm_of(self, situation: Situation, control: Control, rules: Collection[str]) -> str | None:
        """Why using a control would change or delete the account, or None. It may open a form that does."""
        if "change_lock" in rules and _switches_lock(situation, control):
            return f"{control} means change lock"
        if "delete_account" in rules and self._deletes_account(situation, control):
            return f"{control} would delete account: its form has the account's password or name"
        if "change_credentials" not in rules:
            return None
        says_change = situation.says(control.label, CHANGING)
        if says_change and any(field.box.top < control.box.top for field in _secrets(situation)):
            return f"{control} means change credentials"
        if says_change or situation.agrees(control) or control in keypad(situation.analysis).values():
            evidence = _evidence_of_change(situation, [])
            return f"{control} would change credentials: {evidence}" if evidence else None
        return None

    def _holds_name(self, situation: Situation, field: Control) -> bool:
        """Whether the app itself has filled a field with the account's address or name."""
        text = field.widget.text
        if (
            not field.widget.has_own_text
            or (situation.heading, field.widget.resource_id, text) in self._drafts
        ):
            return False
        is_name = text in self._names or (column_by_look(text) == "email" and _is_in_settings(situation))
        return is_name and not situation.is_way_in

    def _deletes_account(self, situation: Situation, control: Control) -> bool:
        """Whether a button deletes the account, whatever the app calls that: a project, a team or a user."""
        deletions = [m for m in situation.vocabulary.mentions(control.label) if m.meaning == "delete"]
        if not deletions:
            return False
        # A bare "Delete" below a secret is a keypad's.
        asks_secret = any(field.box.top < control.box.top for field in _secrets(situation))
        return (asks_secret and deletions[0].share < 1) or any(
            field.widget.text in self._names and self._holds_name(situation, field)
            for field in situation.fields
        )


def _gives_code(action: Action) -> bool:
    is_code = isinstance(action, Type | CodeTap) and action.column == CODE
    return is_code or (isinstance(action, Type) and action.text == NEXT_CODE)


def _evidence_of_change(situation: Situation, typed_into: list[Control]) -> str | None:
    """What shows that a screen's input changes a password, a PIN, an address or a lock."""
    secrets = _secrets(situation)
    takes_secret = bool(secrets or keypad(situation.analysis) or situation.analysis.is_drawn)
    if not (takes_secret or situation.fields or situation.analysis.is_overlay):
        return None
    rows = len({field.box.top for field in secrets})  # A code may have a box for each digit.
    labels = (label for field in (*secrets, *typed_into) for label in situation.names_of(field))
    texts = situation.heading, situation.analysis.structure.document_title, *labels
    is_new = rows > 1 or (rows and any(situation.vocabulary.says(text, ["new_password"]) for text in texts))
    if named := next((text for text in texts if situation.says(text, CHANGING)), None):
        evidence = f"the screen says {quoted(named)}"
    elif situation.opener and _opens_change(situation, takes_secret=takes_secret):
        evidence = f"{situation.opener.control} led here"
    elif rows >= SECRETS_OF_A_CHANGE or (is_new and (_is_in_settings(situation) or _is_reset(situation))):
        evidence = "the form asks for a new password"
    else:
        return None
    return None if situation.is_way_in else evidence


def _opens_change(situation: Situation, *, takes_secret: bool) -> bool:
    """Whether the step before asked for a change. "Set a PIN" does in the settings, and not at sign-up."""
    if situation.opener is None:
        return False
    before = situation.of(situation.opener)
    label = next(iter(before.lines(situation.opener.control)), "")
    if situation.says(label, CHANGING):
        return True
    return takes_secret and situation.says(label, ["secret", *CHANGING]) and _is_in_settings(situation)


def _switches_lock(situation: Situation, control: Control) -> bool:
    label = next(iter(situation.lines(control)), "")
    if control.role not in ("tick", "radio"):
        return situation.says(label, ["change_lock"]) and not situation.turns_down(control)
    # Beside a password, a box shows it or remembers it.
    return situation.says(label, ["change_lock"] if _secrets(situation) else ["secret", *CHANGING])


def _is_in_settings(situation: Situation) -> bool:
    """Whether this page is of the settings or the profile, or was reached from there but not to sign up."""
    taps = filter(None, (situation.opener, situation.origin))
    earlier = [situation.of(tap) for tap in taps if not situation.says(tap.control.label, ["log_in"])]
    return any(each.says(each.heading, ["settings"]) for each in (situation, *earlier))


def _is_reset(situation: Situation) -> bool:
    """Whether a link such as "Forgot password?" began these pages."""
    return bool(situation.origin and situation.vocabulary.says(situation.origin.control.label, ["forgot"]))


def _replaces_address(situation: Situation, field: Control) -> bool:
    """Whether a field is called as the row was that led here, and that showed the account's address."""
    if situation.opener is None:
        return False
    row = situation.opener.control
    if not any(column_by_look(text) == "email" for text in row.texts[1:]):
        return False
    is_named = any(row.label.casefold() in name.casefold() for name in situation.names_of(field))
    return is_named and _is_in_settings(situation)


def _secrets(situation: Situation) -> list[Control]:
    return [field for field in situation.fields if field.widget.password]

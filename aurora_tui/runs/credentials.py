"""Watch what is typed, whoever types it: for secrets, and for the built-in password on a real account."""

from dataclasses import replace

from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS
from aurora_tui.analysis.fields.forms import Form
from aurora_tui.analysis.screen import analyse
from aurora_tui.events import Actor, ValueMissing
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.rules import Rules
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Clear, Type
from aurora_tui.screen.captions import takes_secret
from aurora_tui.screen.masking import mask_text
from aurora_tui.workspace.values.columns import CODE, DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import NEXT_CODE

LOG_IN_ACTORS = ("run", "tester")
"""The actors whose spelled-out accounts are the tester's own. A property may make one up, to be refused."""


class CredentialWatch:
    """The judge of a run's typing, which the dispatcher asks before each action."""

    def __init__(self, rules: Rules, recorder: Recorder) -> None:
        self._rules = rules
        self._values = rules.values
        self._recorder = recorder
        self._finder: WidgetFinder | None = None
        self._accounts: dict[str, bool] = {}
        """The account columns typed since the app was cleared, and whether each was the tester's own."""
        self._told: set[str] = set()

    def refusal(self, action: Action, screen: Screen) -> str | None:
        """Why an action would send the built-in password for the tester's own account, or None."""
        if not (isinstance(action, Type) and action.text == DEFAULT_VALUES["password"]):
            return None
        if not (column := self._own_account(screen, action.at)):
            return None
        reason = (
            f"{self._values.sheet_name} has no password of yours, "
            f"and the built-in one is never sent with your own {column}"
        )
        if reason not in self._told:
            self._told.add(reason)
            self._recorder.record(ValueMissing("password", reason))
        return reason

    def noted(self, action: Action, actor: Actor, screen: Screen) -> Action:
        """An action that is about to be sent, marked secret if it is. Its text is then secret from now on."""
        if isinstance(action, Clear):
            self._accounts.clear()
        if not isinstance(action, Type) or action.public or not action.text:
            return action
        column = action.column or self._column_at(screen, action.at)
        if column in ACCOUNT_COLUMNS:
            is_spelled = actor in LOG_IN_ACTORS and action.text != DEFAULT_VALUES[column]
            self._accounts[column] = self._values.is_own(column) if action.column else is_spelled
        if self._is_secret_entry(action, column, screen):
            self._values.secrets.add(action.text)
        elif action.secret or mask_text(action.text, self._values.secrets) != action.text:
            column = action.column  # It only quotes a secret, so no other column can stand in for it.
        else:
            return action
        if action.column or action.source:
            return replace(action, secret=True)
        if actor == "tester" and column and self._values.value(column) == NEXT_CODE:
            return replace(action, column=column, secret=True)  # It is spent, so a replay needs a new one.
        return replace(
            action, column=column, secret=True, source=self._values.sources.source_of(action.text, actor)
        )

    def _is_secret_entry(self, action: Type, column: str | None, screen: Screen) -> bool:
        """Whether the field that a text goes into is one for a secret."""
        under = [widget for widget in screen.top if widget.box.contains(action.at)]
        if any(widget.password for widget in under):
            return True
        is_drawn = not any(widget.editable for widget in under)
        if column and (is_drawn or column == CODE or action.column in DEFAULT_VALUES):
            return self._values.is_secret(column)
        return takes_secret(screen, action.at)

    def _own_account(self, screen: Screen, at: Point) -> str | None:
        """The column of the tester's own account, if a password at a point would be sent with one."""
        asked = dict(self._accounts)
        if not any(asked.values()) and not any(map(self._values.is_own, ACCOUNT_COLUMNS)):
            return None
        forms = (form for form in self._forms(screen) if any(f.box.contains(at) for f in form.fields))
        if columns := [f.column for form in forms for f in form.fields if f.column in ACCOUNT_COLUMNS]:
            asked = {column: asked.get(column, False) or self._values.is_own(column) for column in columns}
        for column in filter(self._values.is_own, ACCOUNT_COLUMNS):
            if any(
                self._values.value(column) in widget.label for widget in screen.top if "@" in widget.label
            ):
                asked[column] = True
        if asked.keys() - {"phone"}:
            asked.pop("phone", None)  # Beside an address or a name, it does not say whose the account is.
        return next((column for column, is_own in asked.items() if is_own), None)

    def _column_at(self, screen: Screen, at: Point) -> str | None:
        fields = (field for form in self._forms(screen) for field in form.fields)
        return next((field.column for field in fields if field.box.contains(at)), None)

    def _forms(self, screen: Screen) -> list[Form]:
        heuristics, columns, finder = self._rules.heuristics.current, self._values.columns, self._finder
        if finder is None or finder.heuristics is not heuristics or finder.column_names != columns:
            finder = self._finder = WidgetFinder(heuristics, columns, lambda: None)
        return finder.forms(analyse(screen))

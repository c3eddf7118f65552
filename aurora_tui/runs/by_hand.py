"""The actions of a tester who has taken over the phone."""

from dataclasses import dataclass

from aurora_tui.navigate.values.columns import column_name, is_secret_column
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.mark import Mark
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, LongPress, Tap, Type
from aurora_tui.screen.masking import mask_text


@dataclass(frozen=True)
class Move:
    screen: Screen
    """The one acted on."""
    action: Action

    @property
    def words(self) -> str:
        """For the log, which has its own way to tell what was typed."""
        aimed = isinstance(self.action, Tap | LongPress | Type) and Mark.at(self.screen, self.action.at, ())
        return f"{aimed.name}, by hand" if aimed else "by hand"


def typing_by_hand(screen: Screen, at: Point, text: str, values: FormValues) -> Type:
    """Typing that keeps a secret out of the log, whether the field or the form values say it is one."""
    column = next((column for column in values.columns if values.value(column) == text), None)
    secret = takes_secret(screen, at) or mask_text(text, values.secrets) != text
    return Type(at, text, column, secret)


def takes_secret(screen: Screen, at: Point) -> bool:
    return any(
        widget.password or is_secret_column(column_name(f"{widget.name} {widget.hint} {widget.description}"))
        for widget in screen.top
        if widget.editable and widget.box.contains(at)
    )

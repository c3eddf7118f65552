"""An action with enough of its circumstances to be done again, and told to a reader."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.analysis.meanings import REFUSING
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.topics import asks_about
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.events import Actor
from aurora_tui.navigate.territory import in_flow
from aurora_tui.screen import Point, Screen, Size, Widget
from aurora_tui.screen.actions import (
    Action,
    Clear,
    CodeTap,
    Key,
    Launch,
    LongPress,
    OpenLink,
    Restart,
    Rotate,
    Swipe,
    Tap,
    Type,
    as_record,
    direction_of,
    from_record,
)
from aurora_tui.workspace.values.form_values import FormValues

APP_WORDS = {Launch: "Return to the app", Restart: "Restart the app", Clear: "Clear the app's data"}
DESTRUCTIVE = ("delete", "delete_all", "delete_account")
"""The meanings of labels that delete, erase or reset something."""
AGREEING = ("confirm", "accept")


@dataclass(frozen=True)
class BugStep:
    """One step of a bug: an action, with the screen and the widget that it was for."""

    action: dict[str, Any]
    """The action in the form of `as_record`, so without a secret."""
    by: Actor
    size: Size
    activity: str = ""
    layout: str = ""
    screen: str = ""
    """The fingerprint of the screen acted on. Like `activity` and `layout`, it is empty if nobody saw it."""
    mark: WidgetLocator | None = None
    """The locator of the widget acted on, under the key that it has in `bug.json`."""
    part: tuple[int, int] | None = None
    """The slice of a form value that was typed, as in one box of a PIN."""
    destructive: bool = False
    """Whether it deletes, erases or resets something, or agrees to that."""
    keyboard: bool = False
    """Whether the keyboard was up, so that Back only hid it."""

    def __post_init__(self) -> None:
        from_record(self.action)

    @classmethod
    def of(cls, action: Action, by: Actor, screen: Screen, values: FormValues) -> Self:
        """The step for an action that is being sent on a screen."""
        part = None
        if isinstance(action, Type) and action.column in values.columns and not action.source:
            value = values.value(action.column)
            if action.text != value and (start := value.find(action.text)) >= 0:
                part = start, start + len(action.text)
            elif action.text != value and not action.secret:
                action = replace(action, column=None)
        aimed = type(action) in (Tap, LongPress, Type) or _is_sideways(action)
        locator = WidgetLocator.at(screen, Point(*as_record(action)["at"]), values.secrets) if aimed else None
        return cls(
            as_record(action),
            by,
            screen.size,
            screen.activity,
            screen.layout,
            screen.fingerprint,
            locator,
            part,
            keyboard=screen.keyboard is not None,
        )

    @cached_property
    def control(self) -> int:
        """A hash that is equal for steps that use one control alike, whatever the row and the text."""
        locator = self.mark
        widget = locator and (locator.class_name, locator.resource_id, "" if locator.row else locator.label)
        return hash((self.action["action"], widget or self.action.get("link")))

    @property
    def words(self) -> str:
        """The step as an instruction, such as `Tap "Save"`."""
        match action := from_record(self.action):
            case CodeTap(_, column, place):
                return f"Tap digit {place + 1} of the {column}"
            case Tap(at):
                return f"Tap {self._spot(at)}"
            case LongPress(at):
                return f"Long-press {self._spot(at)}"
            case Type(at, text, column, secret):
                what = f"the {column or 'secret'}" if secret else f'"{text}"'
                return f"Type {what} into {self._spot(at)}"
            case Swipe():
                return f"Swipe {direction_of(action)}" + (f" on {self.mark.name}" if self.mark else "")
            case Key(name):
                return f"Press {name.title()}"
            case Rotate(rotation):
                return f"Turn the phone {'on its side' if rotation % 2 else 'upright'}"
            case OpenLink():
                return f"Open the link {action}"
            case _:
                return APP_WORDS[type(action)]

    def was_outside(self, app: str) -> bool:
        """Whether it was done in another app, other than a prompt or a picker that this one opened."""
        return not in_flow(Screen(self.size, activity=self.activity), app)

    def is_near(self, screen: Screen) -> bool:
        """Whether a screen is of the step's activity, or one of the two activities is unknown."""
        return screen.activity == self.activity or not (screen.activity and self.activity)

    def widget_on(self, screen: Screen) -> Widget | None:
        """The step's widget on a screen, or else one that may stand in for it."""
        if not (self.mark and self.is_near(screen)):
            return None
        # Without ids, the rows of all an app's lists look alike.
        may_stand_in = self.mark.resource_id or screen.layout == self.layout
        return self.mark.find(screen) or (self.mark.find_stand_in(screen) if may_stand_in else None)

    def action_on(self, screen: Screen, widget: Widget | None, values: FormValues) -> Action:
        """The same action on another screen, where `widget` stands for the step's own."""
        action = from_record(self.action)
        if not isinstance(action, Tap | LongPress | Type | Swipe):
            return action
        at = self.mark.carry(action.at, widget) if self.mark and widget else self._scaled(action.at, screen)
        if isinstance(action, Swipe):
            start, end = self._scaled(action.at, screen), self._scaled(action.to, screen)
            x = min(max(at.x + end.x - start.x, 0), screen.size.width - 1)
            return Swipe(at, Point(x, min(max(at.y + end.y - start.y, 0), screen.size.height - 1)))
        if isinstance(action, Type) and (value := values.typed_for(action.column, action.source)):
            return replace(action, at=at, text=value[slice(*self.part)] if self.part else value)
        return replace(action, at=at)

    def _scaled(self, point: Point, screen: Screen) -> Point:
        width, height = screen.size
        return Point(point.x * width // max(self.size.width, 1), point.y * height // max(self.size.height, 1))

    def _spot(self, at: Point) -> str:
        if self.mark:
            return self.mark.name
        across, down = at.x / max(self.size.width, 1), at.y / max(self.size.height, 1)
        return f"the screen {across:.0%} across and {down:.0%} down"


def is_destructive(action: Action, screen: Screen, vocabulary: Vocabulary) -> bool:
    """Whether an action on a screen would delete, erase or reset something, going by the screen's words."""
    analysis = analyse(screen)
    if isinstance(action, Tap | LongPress):
        touched = [control for control in analysis.under(action.at) if control.role != "field"]
    elif action == Key("enter"):
        touched = []
    else:
        return False
    labels = [text for control in touched for text in control.wordings]
    if labels and vocabulary.opens_with(labels[0], REFUSING):
        return False
    if any(vocabulary.hints_at(text, DESTRUCTIVE) for text in (*labels, *(each.name for each in touched))):
        return True
    agrees = analysis.is_overlay or any(vocabulary.says(text, AGREEING) for text in labels)
    return agrees and asks_about(analysis, vocabulary, DESTRUCTIVE) is not None


def _is_sideways(action: Action) -> bool:
    return isinstance(action, Swipe) and direction_of(action) in ("left", "right")

"""One event, aimed at a widget rather than at a point."""

from dataclasses import dataclass
from typing import Literal

from aurora_tui.properties.running.aim import touch_point
from aurora_tui.properties.running.viewer import swipe_over
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import Action, Key, LongPress, Restart, Rotate, Swipe, Tap, Type
from aurora_tui.screen.roles import is_row, takes_touches

Gesture = Literal[
    "tap",
    "long press",
    "type",
    "swipe left",
    "swipe right",
    "swipe up",
    "swipe down",
    "back",
    "enter",
    "rotate",
    "restart",
]
SWIPES: dict[Gesture, tuple[int, int]] = {
    "swipe left": (-1, 0),
    "swipe right": (1, 0),
    "swipe up": (0, -1),
    "swipe down": (0, 1),
}
SCROLLS = ("swipe up", "swipe down")
AIMED = ("tap", "long press", "type")


@dataclass(frozen=True)
class Move:
    gesture: Gesture
    widget: int | None = None
    """Its index on the screen that the move is for. A swipe without one crosses the window."""
    text: str = ""
    column: str | None = None
    """The form value to type. Its text is looked up when it is sent, so evidence never holds it."""

    def target(self, screen: Screen) -> Widget | None:
        """None unless the widget is there, in the window in front."""
        return next((w for w in screen.top if w.index == self.widget and w.box.area), None)

    def action(self, screen: Screen, app: str) -> Action | None:
        """None if the move needs a widget that is not there."""
        widget = self.target(screen)
        if widget is None and (self.widget is not None or self.gesture in AIMED or not screen.top):
            return None
        at = touch_point(widget or screen.top[0], screen)
        match self.gesture:
            case "tap":
                return Tap(at)
            case "long press":
                return LongPress(at)
            case "type":
                return Type(at, self.text, self.column)
            case "back" | "enter":
                return Key(self.gesture)
            case "rotate":
                return Rotate(0 if screen.size.width > screen.size.height else 1)
            case "restart":
                return Restart(app)
            case _:
                return swipe_over((widget or screen.top[0]).box, *SWIPES[self.gesture])


def move_of(action: Action, screen: Screen) -> Move | None:
    """What someone else's action amounted to, if it is a move at all."""
    match action:
        case Tap(at) | LongPress(at) if widget := _taker(at, screen):
            return Move("tap" if isinstance(action, Tap) else "long press", widget.index)
        case Type(at, text, column, secret) if widget := _taker(at, screen):
            return Move("type", widget.index, "" if column or secret else text, column)
        case Swipe(at, to) if abs(to.x - at.x) > abs(to.y - at.y):
            under = (w for w in screen.top if w.box.contains(at))
            swiped = (w.index for w in under if w.scrollable or is_row(w, screen))
            return Move("swipe left" if to.x < at.x else "swipe right", max(swiped, default=None))
        case Swipe(at, to):
            return Move("swipe up" if to.y < at.y else "swipe down")
        case Key("back" | "enter" as name):
            return Move(name)
        case Rotate():
            return Move("rotate")
        case Restart():
            return Move("restart")
    return None


def _taker(at: Point, screen: Screen) -> Widget | None:
    under = [widget for widget in screen.top if widget.box.contains(at)]
    takers = [widget for widget in under if takes_touches(widget, screen)]
    return next(reversed(takers or under), None)

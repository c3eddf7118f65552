"""What was done and seen while a feature was carried out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from aurora_tui.analysis.screen import analyse
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import (
    Action,
    Direction,
    Key,
    LongPress,
    Restart,
    Rotate,
    Swipe,
    Tap,
    Type,
)
from aurora_tui.screen.masking import mask_text, masked
from aurora_tui.screen.roles import is_row, label_of
from aurora_tui.screen.secrets import Secrets
from aurora_tui.screen.selector import quoted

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
SWIPES: dict[Gesture, Direction] = {
    "swipe left": "left",
    "swipe right": "right",
    "swipe up": "up",
    "swipe down": "down",
}
SCROLLS = ("swipe up", "swipe down")
AIMED = ("tap", "long press", "type")
"""The gestures that need a widget."""

StepOutcome = Literal["success", "failure", "complete"]
"""What a step came to: it led on, it led nowhere, or it finished the feature."""


@dataclass(frozen=True)
class Move:
    """A gesture on a widget of one screen, or on the screen as a whole."""

    gesture: Gesture
    widget: int | None = None
    """The widget's index on that screen. A swipe without one crosses the window."""
    text: str = ""
    column: str | None = None
    """The form value to type. Its text is looked up when it is sent, so evidence never holds it."""
    source: str = ""
    """The same for a secret that is in no column."""

    def target(self, screen: Screen) -> Widget | None:
        """The widget that the move is for, or None unless it is in the window in front."""
        return next((w for w in screen.top if w.index == self.widget and w.box.area), None)

    def action(self, screen: Screen, app: str) -> Action | None:
        """The action that makes the move on a screen, or None if its widget is not there."""
        widget = self.target(screen)
        if widget is None and (self.widget is not None or self.gesture in AIMED or not screen.top):
            return None
        at = analyse(screen).layers.touch_point(widget or screen.top[0])
        match self.gesture:
            case "tap":
                return Tap(at)
            case "long press":
                return LongPress(at)
            case "type":
                return Type(at, self.text, self.column, public=not self.column)
            case "back" | "enter":
                return Key(self.gesture)
            case "rotate":
                return Rotate(0 if screen.size.width > screen.size.height else 1)
            case "restart":
                return Restart(app)
            case _:
                return analyse(screen).layers.clear_swipe((widget or screen.top[0]).box, SWIPES[self.gesture])


def move_of(action: Action, screen: Screen) -> Move | None:
    """The move that an action made on a screen, or None if it is no move, as a launch is not."""
    match action:
        case Tap(at) | LongPress(at) if widget := _taker(at, screen):
            return Move("tap" if isinstance(action, Tap) else "long press", widget.index)
        case Type(at, text, column, secret, source) if widget := _taker(at, screen):
            return Move("type", widget.index, "" if column or secret else text, column, source)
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
    """The widget that takes a touch at a point, or failing that the innermost one there."""
    layers = analyse(screen).layers
    return layers.widget_at(at) or next((w for w in reversed(layers.front) if w.box.contains(at)), None)


@dataclass(frozen=True)
class Difference:
    """The widgets that appeared and vanished, each in a few words such as `#title "Draft" checked`."""

    appeared: tuple[str, ...]
    vanished: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.appeared or self.vanished)


@dataclass(frozen=True)
class EvidenceStep:
    """One move, with the screens before and after it."""

    before: Screen
    move: Move
    after: Screen
    outcome: StepOutcome = "success"

    @property
    def target(self) -> Widget | None:
        """The widget that the move was for, if any."""
        return self.move.target(self.before)

    @property
    def difference(self) -> Difference:
        """What the step changed on the screen."""
        return difference(self.before, self.after)

    @property
    def only_looks(self) -> bool:
        """Whether it only scrolls or hides the keyboard, as a check does by itself."""
        gesture = self.move.gesture
        return gesture in SCROLLS or (gesture == "back" and self.before.keyboard is not None)

    def masked(self, secrets: Secrets) -> "EvidenceStep":
        """The step without the secrets on its screens, or in what it typed."""
        is_hidden = self.move.column or (self.target and self.target.password)
        move = replace(self.move, text="" if is_hidden else mask_text(self.move.text, secrets))
        return replace(
            self, before=masked(self.before, secrets), move=move, after=masked(self.after, secrets)
        )

    @property
    def words(self) -> str:
        """The step in plain words, for the tester."""
        move, target = self.move, self.target
        name = quoted(label_of(target, self.before) or target.kind) if target else ""
        if move.gesture == "type":
            column = move.column or ("password" if target and target.password else "")
            return f"type {f'the {column}' if column else quoted(move.text)} into {name}"
        return (
            f"press {move.gesture}" if move.gesture in ("back", "enter") else f"{move.gesture} {name}".strip()
        )


@dataclass(frozen=True)
class Evidence:
    """The steps of one attempt at a feature."""

    app: str
    goal: str
    steps: tuple[EvidenceStep, ...] = ()
    start: int = 0
    """The number of the step that starts the feature.

    Earlier steps open its item or its menu. Those after the one that completes it go to look at its effect.
    """
    is_recorded: bool = False
    """Whether it is a task of a recording or a demonstration, whose steps the generator did not plan."""

    @property
    def screens(self) -> list[Screen]:
        """The screen before each step, and the last."""
        return [step.before for step in self.steps] + [step.after for step in self.steps[-1:]]

    @property
    def complete(self) -> bool:
        """Whether a step completed the feature."""
        return self.done > 0

    @property
    def done(self) -> int:
        """How many steps it took to complete the feature; 0 if it never was."""
        return next((n for n, step in enumerate(self.steps, 1) if step.outcome == "complete"), 0)

    def masked(self, secrets: Secrets) -> "Evidence":
        """The evidence without the secrets in its goal and its steps."""
        steps = tuple(step.masked(secrets) for step in self.steps)
        return replace(self, goal=mask_text(self.goal, secrets), steps=steps)


def demonstrated(app: str, goal: str, actions: Iterable[tuple[Screen, Action]], last: Screen) -> Evidence:
    """The evidence of someone else's actions, each given with the screen that it was for."""
    moved = [(screen, move) for screen, action in actions if (move := move_of(action, screen))]
    screens = [*(screen for screen, _ in moved), last]
    steps = (
        EvidenceStep(before, move, after, "complete" if number == len(moved) else "success")
        for number, ((_, move), (before, after)) in enumerate(zip(moved, pairwise(screens), strict=True), 1)
    )
    return Evidence(app, goal, tuple(steps))


def difference(before: Screen, after: Screen) -> Difference:
    """What appeared and vanished between two screens."""
    was, now = _content(before), _content(after)
    return Difference(tuple((now - was).elements()), tuple((was - now).elements()))


def _content(screen: Screen) -> Counter[str]:
    return Counter(_described(w) for w in screen.top if w.label or w.checkable or w.name)


def _described(widget: Widget) -> str:
    states = (state for state in ("checked", "selected") if getattr(widget, state))
    label = [quoted(widget.label)] if widget.label else []
    return " ".join([f"#{widget.name}" if widget.name else widget.kind, *label, *states])

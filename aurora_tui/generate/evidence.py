"""What was seen while a feature was carried out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from aurora_tui.generate.moves import Move, move_of
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Action
from aurora_tui.screen.selector import quoted

Outcome = Literal["success", "failure", "complete"]
"""The step led on; it led nowhere; it finished the feature."""


@dataclass(frozen=True)
class Difference:
    """Widgets in a few words each, such as `#title "Draft" checked`."""

    appeared: tuple[str, ...]
    vanished: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.appeared or self.vanished)


@dataclass(frozen=True)
class Step:
    before: Screen
    move: Move
    after: Screen
    outcome: Outcome = "success"

    @property
    def target(self) -> Widget | None:
        return self.move.target(self.before)

    @property
    def difference(self) -> Difference:
        return difference(self.before, self.after)

    @property
    def words(self) -> str:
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
    app: str
    goal: str
    steps: tuple[Step, ...] = ()
    start: int = 0
    """The step that starts the feature. Those before it open the item or the menu that offers it, and those
    after the one that completes it go back to look at its effect."""

    @property
    def screens(self) -> list[Screen]:
        """The screen before each step, and the last."""
        return [step.before for step in self.steps] + [step.after for step in self.steps[-1:]]

    @property
    def complete(self) -> bool:
        return self.done > 0

    @property
    def done(self) -> int:
        """How many steps it took to complete the feature; 0 if it never was."""
        return next((n for n, step in enumerate(self.steps, 1) if step.outcome == "complete"), 0)


def demonstrated(app: str, goal: str, actions: Iterable[tuple[Screen, Action]], last: Screen) -> Evidence:
    """Evidence from someone else's actions, each with the screen that it was for."""
    moved = [(screen, move) for screen, action in actions if (move := move_of(action, screen))]
    screens = [*(screen for screen, _ in moved), last]
    steps = (
        Step(before, move, after, "complete" if number == len(moved) else "success")
        for number, ((_, move), (before, after)) in enumerate(zip(moved, pairwise(screens), strict=True), 1)
    )
    return Evidence(app, goal, tuple(steps))


def difference(before: Screen, after: Screen) -> Difference:
    was, now = _content(before), _content(after)
    return Difference(tuple((now - was).elements()), tuple((was - now).elements()))


def label_of(widget: Widget, screen: Screen) -> str:
    """What a user would call it: its own words, or the first inside it. Never what a field holds."""
    inner = (each.text or each.description for each in screen.descendants(widget) if not each.editable)
    own = widget.hint or widget.description if widget.editable else widget.label
    texts = (each.text for each in screen.descendants(widget) if not each.editable)
    return own or next(filter(None, texts), "") or next(filter(None, inner), "")


def _content(screen: Screen) -> Counter[str]:
    return Counter(_described(w) for w in screen.top if w.label or w.checkable or w.name)


def _described(widget: Widget) -> str:
    states = (state for state in ("checked", "selected") if getattr(widget, state))
    label = [quoted(widget.label)] if widget.label else []
    return " ".join([f"#{widget.name}" if widget.name else widget.kind, *label, *states])

"""Carry out steps."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.running.aim import is_disabled, is_under_keyboard, touch_point
from aurora_tui.properties.running.doubts import may_be_listed
from aurora_tui.properties.running.endings import Inconclusive
from aurora_tui.properties.running.judge import Judge
from aurora_tui.properties.running.viewer import Viewer, swipe_over
from aurora_tui.properties.running.wording import Narrator, name_of, shown
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Action, Key, Launch, LongPress, Restart, Rotate, Rotation, Tap, Type
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.selector import Selector

HEADINGS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
WAIT_FOR_LOOKS = 30
WAIT_FOR_PAUSE = 1.0


class Performer:
    """Lasts for one check. Its methods raise `Inconclusive` and `Violated`."""

    def __init__(self, hands: Hands, evaluator: Evaluator) -> None:
        self.hands = hands
        self.evaluator = evaluator
        self.viewer = Viewer(hands)
        self.judge = Judge(hands, self.viewer, evaluator)
        self._upright: Rotation = 1 if hands.screen.size.width > hands.screen.size.height else 0
        self._turned = False

    def perform(self, step: s.Step) -> None:
        self.viewer.rewind()
        match step:
            case s.Let(name, value):
                self.evaluator.remembered[name] = self.judge.value(value)
            case s.Assert(condition):
                self.judge.demand(condition)
            case s.StopIf(condition):
                if self.judge.holds(condition):
                    fact = Narrator(self.evaluator, self.hands.screen).expected(condition)
                    raise Inconclusive(f"it stops early when {fact}")
            case s.If(condition, then, otherwise):
                if chosen := then if self.judge.holds(condition) else otherwise:
                    self.perform(chosen)
            case s.Maybe(inner):
                if inner.target and self.evaluator.filled(inner.target).exists(self.viewer.settled()):
                    self.perform(inner)
            case _:
                self._act(step)
                self.viewer.actions = 0

    def finish(self) -> int:
        """Turn the phone back, and return how many actions have been sent since the last step's own."""
        if self._turned:
            # The verdict stands even if the phone stays turned.
            with suppress(ActionError, Forbidden):
                self._rotate()
            return self.viewer.actions + 1
        return self.viewer.actions

    def discreet(self, text: str) -> str:
        """The text without the form values that are secret."""
        return mask_text(text, self.evaluator.form.secrets)

    def _act(
        self, step: s.Touch | s.Write | s.Press | s.Slide | s.ScrollTo | s.Command | s.Wait | s.WaitFor
    ) -> None:
        match step:
            case s.Touch(target, long):
                widget, name = self._reach(target)
                at = touch_point(widget, self.hands.screen)
                self._send(LongPress(at) if long else Tap(at), f"{'long press' if long else 'tap'} {name}")
            case s.Write(value, target):
                self._write(value, target)
            case s.Press(key):
                self.viewer.settled()
                self._send(Key(key), f"press {key}")
            case s.Slide(heading, target):
                self._slide(heading, target)
            case s.ScrollTo(target):
                self._reach(target, usable=False)
            case s.Command(order):
                self._obey(order)
            case s.Wait(seconds):
                self.hands.wait(float(seconds))
            case s.WaitFor(condition):
                self._wait_for(condition)

    def _write(self, value: e.Value, target: Selector) -> None:
        text, form = str(self.judge.value(value)), self.evaluator.form
        self.viewer.rewind()
        widget, name = self._reach(target)
        secret = self.discreet(text) != text
        column = value.column if isinstance(value, e.FormValue) else None
        if secret and not column:
            column = next((each for each in form.columns if form.value(each) == text), None)
        what = f"the {column.replace('_', ' ')}" if column else shown(text)
        action = Type(touch_point(widget, self.hands.screen), text, column, secret)
        self._send(action, f"type {what} into {name}" if text else f"clear {name}")

    def _slide(self, heading: s.Heading, target: Selector | None) -> None:
        if target:
            widget, name = self._reach(target, usable=False)
            self._send(swipe_over(widget.box, *HEADINGS[heading]), f"swipe {heading} on {name}")
        else:
            area = self.viewer.hide_keyboard().top[0].box
            self._send(swipe_over(area, *HEADINGS[heading]), f"swipe {heading}")

    def _obey(self, order: s.Order) -> None:
        orders: dict[s.Order, Callable[[], object]] = {
            "hide keyboard": self.viewer.hide_keyboard,
            "rotate": self._rotate,
            "restart": lambda: self._send(Restart(self.hands.app), "restart the app"),
            "launch": lambda: self._send(Launch(self.hands.app), "open the app"),
        }
        orders[order]()

    def _rotate(self) -> None:
        self._turned = not self._turned
        sideways = self._turned != bool(self._upright)
        self._send(
            Rotate(1 if sideways else 0), "rotate the phone" if self._turned else "rotate the phone back"
        )

    def _wait_for(self, condition: e.Condition) -> None:
        screen, looks = self.hands.screen, 0
        while not (screen.top and self.evaluator.holds(condition, screen)):
            if (looks := looks + 1) > WAIT_FOR_LOOKS:
                actual = Narrator(self.evaluator, screen).actual(condition)
                raise Inconclusive(f"after {WAIT_FOR_LOOKS * WAIT_FOR_PAUSE:g} s {actual}")
            screen = self.hands.wait(WAIT_FOR_PAUSE)

    def _reach(self, target: Selector, usable: bool = True) -> tuple[Widget, str]:
        """Bring a widget into view, and say what it is called."""
        selector = self.evaluator.filled(target)
        usable = usable and "disabled" not in selector.states
        # A widget that is in view is taken even beside a spinner, which may never go.
        for screen in chain([self.hands.screen], self._attempts(selector)):
            found = self.evaluator.find(selector, screen)
            if (
                found
                and not is_under_keyboard(found[0], screen)
                and not (usable and is_disabled(found[0], screen))
            ):
                return found[0], name_of(found[0], selector, screen)
        if selector.exists(self.hands.screen):
            raise Inconclusive(f"{selector} is disabled")
        raise Inconclusive(Narrator(self.evaluator, self.hands.screen).absence(selector))

    def _attempts(self, selector: Selector) -> Iterator[Screen]:
        """The screen after each further way of looking, those that send no action first."""
        screen = self.viewer.settled()
        yield screen
        if not (screen.keyboard and selector.exists(screen)):
            yield from self.viewer.later()
        screen = self.viewer.hide_keyboard()
        yield screen
        if may_be_listed(selector, screen) and not selector.exists(screen):
            self.viewer.seek(selector.exists, self.discreet(str(selector)))
            yield self.hands.screen

    def _send(self, action: Action, why: str) -> None:
        self.viewer.forget()
        self.hands.do(action, self.discreet(why))

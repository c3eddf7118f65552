"""Carry out a property's steps on a phone."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import analyse
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.properties.execution.conditions import ConditionChecker
from aurora_tui.properties.execution.interpreter import PlainStep, Stalled, StepInterpreter
from aurora_tui.properties.execution.offscreen import is_cut_field, is_under_bar, may_be_listed
from aurora_tui.properties.execution.scanner import ScreenScanner
from aurora_tui.properties.execution.wording import Narrator, name_of, shown
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import (
    Action,
    Direction,
    Key,
    Launch,
    LongPress,
    Restart,
    Rotate,
    Rotation,
    Tap,
    Type,
)
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.roles import is_disabled
from aurora_tui.screen.selector import Selector

WAIT_FOR_LOOKS = 30
WAIT_FOR_PAUSE = 1.0
QUARTER_TURNED: dict[Rotation, Rotation] = {0: 1, 1: 0, 2: 1, 3: 0}


class StepExecutor(StepInterpreter):
    """The interpreter of one check's steps on a phone. Its methods raise `Inconclusive` and `Violated`."""

    def __init__(self, driver: AppDriver, evaluator: Evaluator, *, slowly: bool = False) -> None:
        super().__init__(evaluator)
        self.driver = driver
        self.scanner = ScreenScanner(driver, slowly=slowly)
        self.checker = ConditionChecker(driver, self.scanner, evaluator)
        self.inputs: list[tuple[Action, Screen]] = []
        """The actions that the steps have sent, each with the screen that it was sent on."""
        self.went_unanswered = False
        """Whether a touch or a key changed nothing, as when the phone drops it."""
        self._first_rotation = driver.screen.rotation
        self._turned = False

    @property
    def screen(self) -> Screen:
        return self.driver.screen

    def perform(self, step: s.Step) -> None:
        if self._is_anywhere(step):
            self.scanner.stay()
        self.scanner.rewind()
        super().perform(step)

    def _is_anywhere(self, step: s.Step) -> bool:
        """Whether a step does the same wherever its list is scrolled to, as one on a named item does."""
        is_named = isinstance(step, s.Touch) and any(step.target.variables())
        return is_named or isinstance(step, s.ScrollTo) or step == s.AppCommand("restart")

    def finish(self) -> int:
        """Turn the phone back, and return how many actions have been sent since the last step's own."""
        if self._turned:
            # The verdict stands even if the phone stays turned.
            with suppress(ActionError, Forbidden):
                self._rotate()
            return self.scanner.actions + 1
        return self.scanner.actions

    def masked(self, text: str) -> str:
        """The text without the form values that are secret."""
        return mask_text(text, self.evaluator.form.secrets)

    def _value(self, value: e.Value) -> Datum:
        return self.checker.value(value)

    def _holds(self, condition: e.Condition) -> bool:
        return self.checker.holds(condition)

    def _keeps_holding(self, condition: e.Condition) -> bool:
        return self.checker.keeps_holding(condition)

    def _demand(self, condition: e.Condition) -> None:
        self.checker.demand(condition)

    def _is_in_view(self, selector: Selector) -> bool:
        self.driver.settle(selector.exists)
        return selector.exists(self.scanner.settled())

    def _act(self, step: PlainStep) -> None:
        match step:
            case s.Touch(target, long):
                widget, name = self._reach(target)
                at = analyse(self.driver.screen).layers.touch_point(widget)
                self._send(LongPress(at) if long else Tap(at), f"{'long press' if long else 'tap'} {name}")
            case s.Write(value, target):
                self._write(value, target)
            case s.Press(key):
                self.driver.settle()
                self.scanner.settled()
                self._send(Key(key), f"press {key}")
            case s.Slide(heading, target):
                self._slide(heading, target)
            case s.ScrollTo(target):
                self._reach(target, usable=False)
            case s.AppCommand(order):
                self._command(order)
            case s.Wait(seconds):
                self.driver.wait(float(seconds))
            case s.WaitFor(condition):
                self._wait_for(condition)
        self.scanner.actions = 0

    def _write(self, value: e.Value, target: Selector) -> None:
        text, form = str(self.checker.value(value)), self.evaluator.form
        self.scanner.rewind()
        widget, name = self._reach(target)
        secret = self.masked(text) != text
        column = value.column if isinstance(value, e.FormValue) else None
        if secret and not column:
            column = next((each for each in form.columns if form.value(each) == text), None)
        what = f"the {column.replace('_', ' ')}" if column else shown(text)
        at = analyse(self.driver.screen).layers.touch_point(widget)
        is_random = any(word in text for word in self.evaluator.made_up)
        action = Type(at, text, column, secret, is_random=is_random)
        self._send(action, f"type {what} into {name}" if text else f"clear {name}")

    def _slide(self, heading: Direction, target: Selector | None) -> None:
        if target:
            widget, name = self._reach(target, usable=False)
            self._send(self.scanner.swipe_over(widget.box, heading), f"swipe {heading} on {name}")
        else:
            self.driver.settle()
            area = self.scanner.hide_keyboard().top[0].box
            self._send(self.scanner.swipe_over(area, heading), f"swipe {heading}")

    def _command(self, order: s.Order) -> None:
        orders: dict[s.Order, Callable[[], object]] = {
            "hide keyboard": self.scanner.hide_keyboard,
            "rotate": self._rotate,
            "restart": lambda: self._send(Restart(self.driver.app), "restart the app"),
            "launch": lambda: self._send(Launch(self.driver.app), "open the app"),
        }
        self.driver.settle()
        orders[order]()

    def _rotate(self) -> None:
        self._turned = not self._turned
        rotation = QUARTER_TURNED[self._first_rotation] if self._turned else self._first_rotation
        self._send(Rotate(rotation), "rotate the phone" if self._turned else "rotate the phone back")

    def _wait_for(self, condition: e.Condition) -> None:
        self.checker.note(condition)
        screen, looks = self.driver.screen, 0
        while not (screen.top and self.evaluator.holds(condition, screen)):
            if (looks := looks + 1) > WAIT_FOR_LOOKS:
                actual = Narrator(self.evaluator, screen).actual(condition)
                raise Stalled(f"after {WAIT_FOR_LOOKS * WAIT_FOR_PAUSE:g} s {actual}")
            screen = self.driver.wait(WAIT_FOR_PAUSE)

    def _reach(self, target: Selector, usable: bool = True) -> tuple[Widget, str]:
        """Bring a widget into view, and say what it is called."""
        selector = self.evaluator.filled(target)
        usable = usable and "disabled" not in selector.states
        # A widget that was there before the last action may be the old page's, though a notice has moved it.
        self.driver.settle(lambda screen: [(screen.activity, each.state) for each in selector.find(screen)])
        # A widget that is in view is taken even beside a spinner, which may never go.
        for screen in chain([self.driver.screen], self._attempts(selector)):
            layers = analyse(screen).layers
            found = [w for w in self.evaluator.find(selector, screen) if not layers.is_covered(w)]
            if found and self._scroll_clear(found[0], screen):
                screen = self.driver.screen
                layers, found = analyse(screen).layers, self.evaluator.find(selector, screen)
            if (
                found
                and not layers.is_out_of_reach(found[0])
                and not (usable and is_disabled(found[0], screen))
            ):
                return found[0], name_of(found[0], selector, screen)
        self.checker.note(e.Exists(selector))
        if found := selector.find(self.driver.screen):
            is_covered = analyse(self.driver.screen).layers.is_out_of_reach(found[0])
            raise Stalled(f"{selector} is {'covered' if is_covered else 'disabled'}")
        raise Stalled(Narrator(self.evaluator, self.driver.screen).absence(selector))

    def _scroll_clear(self, widget: Widget, screen: Screen) -> bool:
        """Scroll a widget away from a bar or an edge that would take its tap, and return whether it moved."""
        is_high, is_barred = widget.box.centre.y < screen.size.height / 2, is_under_bar(widget, screen)
        if is_cut_field(widget, screen) or (is_high and is_barred):
            return self.scanner.scroll_up("scroll clear of the top")
        return is_barred and self.scanner.scroll_down("scroll clear of the bar")

    def _attempts(self, selector: Selector) -> Iterator[Screen]:
        """The screen after each further way of looking, those that send no action first."""
        screen = self.scanner.settled()
        yield screen
        searched = None
        if may_be_listed(selector, screen) and self._is_answered():
            # On a page that has come, a widget is far likelier to be out of view than late.
            yield from self._after_scrolling(selector)
            searched = screen = self.driver.screen
        if not (screen.keyboard and selector.exists(screen)):
            yield from self.scanner.later()
        if searched is None or self.driver.screen.differs_from(searched):
            yield from self._after_scrolling(selector)

    def _is_answered(self) -> bool:
        """Whether the last input is done with: it typed, or brought another page."""
        if not self.inputs:
            return True
        action, before = self.inputs[-1]
        return isinstance(action, Type) or not same_page(before, self.driver.screen)

    def _after_scrolling(self, selector: Selector) -> Iterator[Screen]:
        screen = self.scanner.hide_keyboard()
        yield screen
        if may_be_listed(selector, screen) and not selector.exists(screen):
            self.scanner.seek(selector.exists, self.masked(str(selector)))
            yield self.driver.screen

    def _send(self, action: Action, why: str) -> None:
        self.scanner.forget()
        if not isinstance(action, Type):
            self.scanner.forget_above()
        before = self.scanner.before_input = self.driver.screen
        after = self.driver.do(action, self.masked(why))
        self.inputs.append((action, before))
        self.went_unanswered |= isinstance(action, Tap | LongPress | Key) and not after.differs_from(before)

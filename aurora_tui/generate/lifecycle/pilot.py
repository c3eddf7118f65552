"""Act on the app in steps of the property language, and keep both the steps and what they did."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from random import Random
from typing import TypeVar, cast

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.driver import AppDriver
from aurora_tui.events import Event
from aurora_tui.generate.evidence import EvidenceStep, move_of
from aurora_tui.generate.lifecycle.selectors import selector_of
from aurora_tui.properties.execution.check import UNDECIDED
from aurora_tui.properties.execution.interpreter import Inconclusive, Violated
from aurora_tui.properties.execution.route import RESTART
from aurora_tui.properties.execution.steps import StepExecutor
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator
from aurora_tui.properties.language.parsing import parse_step
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Action, CodeTap, Key, Swipe, Tap, Type
from aurora_tui.screen.selector import Selector, Variable
from aurora_tui.workspace.values.form_values import FormValues

REST_PAUSES = (0.4, 0.6, 1.0, 1.5)
"""The seconds between the looks at a screen that a tap has set changing."""
VIEWPORTS = 4
"""How much of a long page is looked over."""
SLIVER = 8
"""The pixels of a widget that is too narrow or too flat to be seen."""

Steps = tuple[s.Step, ...]
Node = TypeVar("Node")


def steps_of(*lines: str | s.Step) -> Steps:
    """Some steps, given as they are or in their written form."""
    return tuple(parse_step(line) if isinstance(line, str) else line for line in lines)


def step_of(action: Action, screen: Screen) -> s.Step | None:
    """The step that would do what an action did, if it tapped, typed or pressed Enter."""
    if isinstance(action, CodeTap):
        # The keys of a keypad would spell out the PIN.
        return None
    widget = analyse(screen).layers.widget_at(action.at) if isinstance(action, Tap | Type) else None
    target = selector_of(widget, screen) if widget else None
    if isinstance(action, Type) and target and (action.column or not action.secret):
        return s.Write(e.FormValue(action.column) if action.column else e.Constant(action.text), target)
    if isinstance(action, Tap) and target:
        return s.Touch(target)
    return s.Press("enter") if action == Key("enter") else None


def is_sliver(widget: Widget) -> bool:
    """Whether only an edge of a widget shows, as of the links in a menu that is folded away."""
    return min(widget.box.width, widget.box.height) < SLIVER


def prefixed(node: Node, prefix: str) -> Node:
    """Steps, a condition or a selector, with a prefix on each variable: the same, but for another item."""
    if isinstance(node, tuple):
        return cast(Node, tuple(prefixed(each, prefix) for each in node))
    if not is_dataclass(node) or isinstance(node, type):
        return node
    parts = {part.name: prefixed(getattr(node, part.name), prefix) for part in fields(node)}
    if isinstance(node, Variable | s.Let):
        parts["name"] = prefix + node.name
    return replace(node, **parts)


class Pilot(StepExecutor):
    """The executor of the life cycle's steps, which keeps those that worked, with their evidence."""

    def __init__(self, driver: AppDriver, values: FormValues, random: Random) -> None:
        self.recorder = _Recorder(driver)
        super().__init__(self.recorder, Evaluator(random, values))
        self.steps: list[s.Step] = []
        self.typed = self.evaluator.made_up
        self._depth = 0

    @property
    def structure(self) -> Structure:
        """The structure of the screen in front."""
        return analyse(self.screen).structure

    def do(self, *lines: str | s.Step) -> None:
        """Carry out some steps. Raises one of `UNDECIDED` if a step cannot be taken."""
        for step in steps_of(*lines):
            self.perform(step)

    def perform(self, step: s.Step) -> None:
        self._depth += 1
        try:
            super().perform(step)
        finally:
            self._depth -= 1
        if self._depth:
            return
        if self.steps[-1:] == [RESTART] and isinstance(step, s.Touch | s.Write):
            self.steps.append(s.WaitFor(e.Exists(step.target)))
        self.steps.append(step)

    def value_of(self, variable: str) -> Datum:
        """What a variable stands for."""
        return self.evaluator.remembered[variable]

    def find(self, selector: Selector) -> list[Widget]:
        """The widgets in view that match a selector, and that nothing covers."""
        layers, found = analyse(self.screen).layers, self.evaluator.filled(selector).find(self.screen)
        return [widget for widget in found if not (layers.is_covered(widget) or is_sliver(widget))]

    def selector(self, widget: Widget) -> Selector | None:
        """The selector for a control on the screen in front."""
        return selector_of(widget, self.screen, self.typed)

    def tap(self, widget: Widget) -> None:
        """Tap a control on the screen in front."""
        if (selector := self.selector(widget)) is None:
            raise Inconclusive("only its position tells the control from others")
        self.do(s.Touch(selector))

    def sees(self, condition: e.Condition) -> bool:
        """Whether a condition holds, judged as a check would judge a postcondition."""
        try:
            self.checker.demand(condition)
        except Violated:
            return False
        return True

    def tries(self, *lines: str | s.Step) -> bool:
        """Carry out some steps, and return whether all could be taken."""
        try:
            self.do(*lines)
        except UNDECIDED:
            return False
        return True

    def viewports(self, most: int = VIEWPORTS, *, hastily: bool = False) -> Iterator[Screen]:
        """The screen, and then each further part of its page, for as long as the caller asks for more.

        With `hastily`, it takes a short scroll for the last, and saves the one that would prove it.
        """
        yield self.screen
        if self.screen.keyboard and self.structure.scroller:
            yield self.scanner.hide_keyboard()
        for _ in range(most - 1):
            if not self.scanner.scroll_down("look further down"):
                return
            is_last = hastily and self.scanner.seems_at_end
            yield self.screen
            if is_last:
                return

    @contextmanager
    def noting(self) -> Iterator[list[s.Step]]:
        """Yield a list that holds, at the end of the block, the steps that were taken in it."""
        start, noted = len(self.steps), list[s.Step]()
        yield noted
        noted += self.steps[start:]

    @contextmanager
    def instead(self, steps: Sequence[s.Step] = ()) -> Iterator[None]:
        """Keep these steps, as they are at the end of the block, in place of those that are taken in it."""
        start = len(self.steps)
        try:
            yield
        finally:
            self.steps[start:] = steps


class _Recorder:
    """A driver that keeps each action as evidence. It waits until the screen is at rest, and no longer."""

    def __init__(self, driver: AppDriver) -> None:
        self.evidence: list[EvidenceStep] = []
        self.purpose = ""
        self._driver = driver

    @property
    def app(self) -> str:
        return self._driver.app

    @property
    def screen(self) -> Screen:
        return self._driver.screen

    @property
    def vocabulary(self) -> Vocabulary:
        return self._driver.vocabulary

    @property
    def columns(self) -> Vocabulary:
        return self._driver.columns

    @property
    def pages(self) -> PageIndex:
        return self._driver.pages

    def refusal(self, action: Action, motif: str | None = None) -> str | None:
        return self._driver.refusal(action, motif)

    def do(self, action: Action, why: str) -> Screen:
        before = self.screen
        seen = self._driver.do(action, f"{self.purpose}: {why}")
        for pause in () if isinstance(action, Type | Swipe) else REST_PAUSES:
            earlier, seen = seen, self._driver.wait(pause)
            if not seen.differs_from(earlier):
                break
        if move := move_of(action, before):
            self.evidence.append(EvidenceStep(before, move, seen))
        return seen

    def wait(self, seconds: float) -> Screen:
        screen = self._driver.wait(seconds)
        if self.evidence:
            self.evidence[-1] = replace(self.evidence[-1], after=screen)
        return screen

    def settle(self, reading: Callable[[Screen], object] | None = None) -> Screen:
        return self.screen

    def read(self) -> Screen:
        return self._driver.read()

    def note(self, event: Event) -> None:
        self._driver.note(event)

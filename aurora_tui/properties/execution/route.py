"""Follow a property's route, from wherever the app is to where the property applies."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from aurora_tui.analysis.screen import analyse
from aurora_tui.properties.execution.check import UNDECIDED
from aurora_tui.properties.execution.interpreter import Violated
from aurora_tui.properties.execution.offscreen import uses
from aurora_tui.properties.execution.steps import StepExecutor
from aurora_tui.properties.language import steps as s
from aurora_tui.screen import Screen

RESTART = s.AppCommand("restart")
MOST_JOINS = 5
STEP_PAUSES = (0.3, 0.7, 1.0, 2.0)
START_PAUSES = (0.5, 0.5, *(1.0,) * 9)
"""The seconds between the looks for the widget of the next step, and for any step's after a restart."""


class RouteWalker:
    """The follower of one route. It joins at the last step that it can take, and again if it loses its way.

    So a log-in or an introduction on the route is passed over when the app no longer asks for it.
    """

    def __init__(
        self, route: Sequence[s.Step], executor: StepExecutor, is_there: Callable[[Screen], bool]
    ) -> None:
        self._route = route
        self._executor = executor
        self._driver = executor.driver
        self._is_there = is_there
        self._joined: set[int] = set()

    def walk(self) -> bool:
        """Go along the route, and return whether that led to the goal."""
        for _ in range(MOST_JOINS):
            if self._is_there(self._driver.screen):
                return True
            if (start := self._entry(self._driver.screen)) is None:
                return False
            self._joined.add(start)
            with suppress(Violated, *UNDECIDED):
                self._go_on_from(start)
        return self._is_there(self._driver.screen)

    def after_restart(self) -> bool:
        """The same as `walk`, for an app that has just been restarted."""
        self._await_start()
        return self.walk()

    def _await_start(self) -> None:
        self._joined = {number for number, step in enumerate(self._route) if step == RESTART}
        self._await(lambda screen: self._entry(screen) is not None, START_PAUSES)

    def _go_on_from(self, start: int) -> None:
        if self._route[start] == RESTART:
            self._executor.perform(RESTART)
            self._await_start()
            return
        for step in self._route[:start]:
            if isinstance(step, s.Let) and not any(uses(step.value)):
                self._executor.perform(step)
        for number in range(start, len(self._route)):
            if not self._await_step(number):
                return
            self._executor.perform(self._route[number])
        self._await(lambda _: False, STEP_PAUSES)

    def _entry(self, screen: Screen) -> int | None:
        """The number of the last step that can be taken on a screen and was not tried, or of a restart."""
        numbers = [number for number in range(len(self._route)) if number not in self._joined]
        restarts = (number for number in numbers if self._route[number] == RESTART)
        return next((n for n in reversed(numbers) if self._can_join(n, screen)), next(restarts, None))

    def _can_join(self, number: int, screen: Screen) -> bool:
        step = self._route[number]
        return (
            isinstance(step, s.Touch | s.Write)
            and not (self._follows_typing(number) or any(step.target.variables()))
            and self._is_in_view(step, screen)
        )

    def _follows_typing(self, number: int) -> bool:
        """Whether a step goes on with a form, and so makes no sense without the steps before it.

        A `wait` ends a form that submits itself, as one for a PIN does.
        """
        kinds = s.Touch | s.Write | s.Press | s.Wait
        earlier = (step for step in reversed(self._route[:number]) if isinstance(step, kinds))
        return isinstance(next(earlier, None), s.Write)

    def _await_step(self, number: int) -> bool:
        """Wait for a tap's widget, and return whether to go on. Only a form's are looked for by scrolling."""
        step = self._route[number]
        if isinstance(step, s.Touch) and not self._follows_typing(number):
            return self._await(lambda screen: self._is_in_view(step, screen), STEP_PAUSES)
        return not self._is_there(self._driver.screen)

    def _await(self, is_ready: Callable[[Screen], bool], pauses: Sequence[float]) -> bool:
        """Wait for a screen that is ready, and return whether one came before the goal did."""
        for pause in pauses:
            if self._is_there(self._driver.screen) or is_ready(self._driver.screen):
                break
            self._driver.wait(pause)
        return is_ready(self._driver.screen) and not self._is_there(self._driver.screen)

    def _is_in_view(self, step: s.Touch | s.Write, screen: Screen) -> bool:
        found = self._executor.evaluator.filled(step.target).find(screen)
        return screen.package == self._driver.app and not all(map(analyse(screen).layers.is_covered, found))

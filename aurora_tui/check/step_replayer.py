"""Do recorded steps again, on an app that may be slower this time or somewhere else."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from aurora_tui.analysis.screen import analyse
from aurora_tui.check.step import BugStep, is_destructive
from aurora_tui.check.trail import Goal, TransitionGraph
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.territory import close_failure_dialog, in_flow, is_in_app, is_permission_prompt
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import BACK, Action, CodeTap, Launch
from aurora_tui.workspace.values.form_values import NEXT_CODE, FormValues

LOOK_SECONDS = 1.0
PATIENT_LOOKS = 12
"""How many looks to wait for a step's screen: enough for a splash screen, or an advert's countdown."""
HASTY_LOOKS = 2
LONGEST_ROUTE = 8
RETREATS = 2
ANYWHERE = ("launch", "link", "restart", "clear", "rotate")
"""The actions that can be done on any screen."""


class StepReplayer:
    """The player of recorded steps, which waits for each one's screen or finds a route to it.

    It sends no step to another app, but for the prompts and pickers that the app itself opens.
    """

    def __init__(self, driver: AppDriver, values: FormValues, graph: TransitionGraph | None = None) -> None:
        """Take the driver. With a `graph`, gaps between the steps are expected, and are bridged."""
        self._driver = driver
        self._values = values
        self._graph = graph
        self._in_step = True
        self._last_sent: Action | None = None
        self._code = ""
        """The one-time code that is being tapped on a keypad."""

    def follow(self, steps: Iterable[BugStep]) -> list[BugStep]:
        """Do some steps, and return those that could not be done."""
        missed = []
        for step in steps:
            self._in_step = self._take(step)
            if not self._in_step:
                missed.append(step)
        return missed

    def reach(self, goal: Goal, layout: str = "") -> bool:
        """Wait for a screen that meets `goal`, or go to one, and return whether it came.

        `layout` is that of a screen that once met it.
        """
        if self._graph is None:
            return self._await(goal, PATIENT_LOOKS)
        if self._await(goal, 1):
            return True
        self._return_to_app()
        ends = self._graph.layouts_meeting(lambda page: page.layout == layout or goal(page))
        self._travel(self._graph, goal, ends)
        return self._await(goal, HASTY_LOOKS)

    def _travel(self, graph: TransitionGraph, goal: Goal, ends: set[str]) -> None:
        """Follow the graph towards one of the layouts in `ends`, pressing Back where no route is known."""
        if not ends:
            return
        retreats = RETREATS
        for left in range(LONGEST_ROUTE, 0, -1):
            screen = self._driver.screen
            if goal(screen) or screen.layout in ends:
                return
            if route := graph.route(screen, ends, left):
                widget = route.first.widget_on(screen)
                # Dialogs and rows are built alike, so a step that was harmless may not be so here.
                if self._would_destroy(route.first, widget):
                    graph.forget(route)
                    continue
                self._do(route.first, widget)
                if (
                    self._driver.screen.layout != route.next_layout
                    and self._driver.wait(LOOK_SECONDS).layout != route.next_layout
                ):
                    graph.forget(route)
            elif retreats and screen.package == self._driver.app and screen.layout not in graph.exits:
                retreats -= 1
                self._try(BACK, "go back to a known page")
            else:
                return

    def _take(self, step: BugStep) -> bool:
        """Get to a step's screen and do it, and return whether it was done."""
        if step.action["action"] in ANYWHERE:
            return self._do(step, None)
        close_failure_dialog(self._driver)
        if step.was_outside(self._driver.app):
            return self._return_to_app()
        if not step.layout:
            # Outside generators keep other apps from starting, so the step was meant for this one.
            is_there = is_permission_prompt(self._driver.screen) or self._return_to_app()
            return is_there and self._do(step, None)
        locator = step.mark
        if locator is None:
            looks = 1 if self._graph else PATIENT_LOOKS
            arrived = self._await(lambda screen: screen.layout == step.layout, looks)
            return (arrived or (self._in_step and step.is_near(self._driver.screen))) and self._do(step, None)

        if self._graph is None:
            # A widget that was there before the last step may be the old page's.
            self._driver.settle(lambda screen: (widget := locator.find(screen)) and widget.state)
        # Without a graph no step was cut, so wait for the widget itself and not for a stand-in.
        wanted: Callable[[Screen], Widget | None] = step.widget_on if self._graph else locator.find
        self.reach(lambda screen: step.is_near(screen) and _is_enabled(wanted(screen)), step.layout)
        before = self._driver.screen
        widget = step.widget_on(before)
        if widget and not locator.find(before) and not step.destructive and self._would_destroy(step, widget):
            return False
        # A disabled switch may still pass the tap on to its row.
        return self._do(step, widget) and (
            _is_enabled(widget) or self._driver.screen.fingerprint != before.fingerprint
        )

    def _return_to_app(self) -> bool:
        """Bring the app to the front unless it is there, and return whether it is."""
        launch = Launch(self._driver.app)
        if not self._is_in_app(self._driver.screen) and self._last_sent != launch:
            self._try(launch, "return to the app")
        # A launch does not close a picker or a sheet that another app has put on this one's task.
        for _ in range(RETREATS):
            if not self._await(self._is_in_app, HASTY_LOOKS):
                self._try(BACK, f"leave {self._driver.screen.package}")
        return self._is_in_app(self._driver.screen)

    def _is_in_app(self, screen: Screen) -> bool:
        return is_in_app(screen, self._driver.app)

    def _would_destroy(self, step: BugStep, widget: Widget | None) -> bool:
        screen = self._driver.screen
        return is_destructive(step.action_on(screen, widget, self._values), screen, self._driver.vocabulary)

    def _await(self, goal: Goal, looks: int) -> bool:
        for _ in range(looks):
            if goal(self._driver.screen):
                return True
            close_failure_dialog(self._driver)
            self._driver.wait(LOOK_SECONDS)
        return goal(self._driver.screen)

    def _do(self, step: BugStep, widget: Widget | None) -> bool:
        if step.action["action"] not in ANYWHERE and not in_flow(self._driver.screen, self._driver.app):
            return False
        action: Action | None = step.action_on(self._driver.screen, widget, self._values)
        if isinstance(action, CodeTap):
            action = self._aimed(action)
        if action is None or (step.mark and not widget):
            return False
        return self._try(action, step.words[0].lower() + step.words[1:])

    def _try(self, action: Action, why: str) -> bool:
        self._last_sent = action
        with suppress(Forbidden, ActionError):
            self._driver.do(action, why)
            return True
        return False

    def _aimed(self, tap: CodeTap) -> CodeTap | None:
        """The tap aimed at the key for its digit of the form value, or None if there is no such key."""
        code = self._values.value(tap.column) if tap.column in self._values.columns else ""
        if code == NEXT_CODE:
            if tap.place == 0:
                self._code = ""
                with suppress(ActionError):
                    self._code = self._values.new_code()
            code = self._code
        key = keypad(analyse(self._driver.read())).get(code[tap.place : tap.place + 1])
        return replace(tap, at=key.box.centre) if key else None


def _is_enabled(widget: Widget | None) -> bool:
    return widget is not None and widget.enabled

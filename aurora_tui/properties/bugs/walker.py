"""Do recorded steps again, on an app that may be slower this time or somewhere else."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.navigate.finding.view import view_of
from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.roadmap import Goal, Roadmap
from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import BACK, Action, CodeTap, Launch

LOOK_SECONDS = 1.0
PATIENT_LOOKS = 12
"""Enough for a splash screen, or an advert's countdown."""
HASTY_LOOKS = 2
LONGEST_ROUTE = 6
RETREATS = 2
ANYWHERE = ("launch", "restart", "clear", "rotate")


class Walker:
    def __init__(self, hands: Hands, values: FormValues, roadmap: Roadmap | None = None) -> None:
        """With a `roadmap` it expects gaps between the steps, and bridges them rather than wait."""
        self._hands = hands
        self._values = values
        self._roadmap = roadmap
        self._in_step = True

    def follow(self, steps: Iterable[Step]) -> list[Step]:
        """Return the steps that could not be done."""
        missed = []
        for step in steps:
            self._in_step = self._take(step)
            if not self._in_step:
                missed.append(step)
        return missed

    def reach(self, goal: Goal) -> bool:
        """Wait for a screen that meets `goal`, or go to one."""
        if self._roadmap is None:
            return self._await(goal, PATIENT_LOOKS)
        if self._await(goal, 1):
            return True
        if self._hands.screen.package not in (self._hands.app, ""):
            with suppress(ActionError):
                self._hands.do(Launch(self._hands.app), "return to the app")
        limit = LONGEST_ROUTE
        # Each step must bring the goal nearer, or the roadmap is wrong about the app as it now is.
        while not goal(screen := self._hands.screen) and (way := self._roadmap.way(screen, goal, limit)):
            self._do(way.first, way.first.mark.find(screen) if way.first.mark else None)
            if self._hands.screen.layout != way.through:
                self._roadmap.forget(way)
            limit = way.length - 1
        return self._await(goal, HASTY_LOOKS)

    def seek(self, goal: Goal) -> bool:
        """As `reach`, but back out of pages from which no way is known. That loses the place."""
        for _ in range(RETREATS if self._roadmap else 0):
            if self.reach(goal):
                return True
            with suppress(Forbidden, ActionError):
                self._hands.do(BACK, "go back to a known page")
        return self.reach(goal)

    def _take(self, step: Step) -> bool:
        if not step.layout or step.action["action"] in ANYWHERE:
            return self._do(step, None)
        mark = step.mark
        if mark is None:
            looks = 1 if self._roadmap else PATIENT_LOOKS
            arrived = self._await(lambda screen: screen.layout == step.layout, looks)
            return (arrived or (self._in_step and _is_near(step, self._hands.screen))) and self._do(
                step, None
            )

        def target(screen: Screen) -> Widget | None:
            return (mark.find(screen) or mark.find_stand_in(screen)) if _is_near(step, screen) else None

        # Where nothing was cut, the very widget is worth waiting for.
        wanted: Callable[[Screen], Widget | None] = target if self._roadmap else mark.find
        self.reach(lambda screen: _is_near(step, screen) and _is_enabled(wanted(screen)))
        return self._do(step, target(self._hands.screen))

    def _await(self, goal: Goal, looks: int) -> bool:
        return goal(self._hands.screen) or any(goal(self._hands.wait(LOOK_SECONDS)) for _ in range(looks))

    def _do(self, step: Step, widget: Widget | None) -> bool:
        action: Action | None = step.action_on(self._hands.screen, widget, self._values)
        if isinstance(action, CodeTap):
            action = self._aimed(action)
        if action is None or (step.mark and not widget):
            return False
        with suppress(Forbidden, ActionError):
            why = step.words[0].lower() + step.words[1:]
            self._hands.do(action, why)
            return True
        return False

    def _aimed(self, tap: CodeTap) -> CodeTap | None:
        code = self._values.value(tap.column) if tap.column in self._values.columns else ""
        key = keypad(view_of(self._hands.read())).get(code[tap.place : tap.place + 1])
        return replace(tap, at=key.box.centre) if key else None


def _is_enabled(widget: Widget | None) -> bool:
    return widget is not None and widget.enabled


def _is_near(step: Step, screen: Screen) -> bool:
    return screen.activity == step.activity or not (screen.activity and step.activity)

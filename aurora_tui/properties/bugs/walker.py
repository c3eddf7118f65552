"""Do recorded steps again, on an app that may be slower this time or somewhere else."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.roadmap import Roadmap
from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Screen, Widget

LOOK_SECONDS = 1.0
PATIENT_LOOKS = 12
"""Enough for a splash screen, or an advert's countdown."""
HASTY_LOOKS = 2
LONGEST_ROUTE = 8
ANYWHERE = ("launch", "restart", "clear", "rotate")


class Walker:
    def __init__(self, hands: Hands, values: FormValues, roadmap: Roadmap | None = None) -> None:
        """With a `roadmap` it expects gaps between the steps, and bridges them rather than wait."""
        self._hands = hands
        self._values = values
        self._roadmap = roadmap

    def follow(self, steps: Iterable[Step]) -> list[Step]:
        """Return the steps that could not be done."""
        return [step for step in steps if not self._take(step)]

    def reach(self, goal: Callable[[Screen], bool], layout: str = "") -> bool:
        """Wait for a screen that meets `goal` or go to one, or to `layout` if that is given."""
        for _ in range(LONGEST_ROUTE):
            if goal(self._hands.screen):
                return True
            hop = self._roadmap and self._roadmap.next_step(
                self._hands.screen, lambda name, page: name == layout or goal(page)
            )
            # A page that is still loading has ways on as well, so look once more before leaving it.
            if self._await(goal, 1 if hop else HASTY_LOOKS if self._roadmap else PATIENT_LOOKS):
                return True
            if not hop or self._hands.screen.layout == layout:
                return False
            self._do(hop, hop.mark and hop.mark.find(self._hands.screen))
        return goal(self._hands.screen)

    def _take(self, step: Step) -> bool:
        if not step.layout or step.action["action"] in ANYWHERE:
            return self._do(step, None)
        if mark := step.mark:
            self.reach(lambda screen: _is_enabled(mark.find(screen)) and _is_near(step, screen), step.layout)
            screen = self._hands.screen
            widget = mark.find(screen) or (mark.find_stand_in(screen) if _is_near(step, screen) else None)
            return self._do(step, widget)
        arrived = self.reach(lambda screen: screen.layout == step.layout, step.layout)
        return (arrived or _is_near(step, self._hands.screen)) and self._do(step, None)

    def _await(self, goal: Callable[[Screen], bool], looks: int) -> bool:
        return any(goal(self._hands.wait(LOOK_SECONDS)) for _ in range(looks))

    def _do(self, step: Step, widget: Widget | None) -> bool:
        if step.mark and not widget:
            return False
        with suppress(Forbidden, ActionError):
            why = step.words[0].lower() + step.words[1:]
            self._hands.do(step.action_on(self._hands.screen, widget, self._values), why)
            return True
        return False


def _is_enabled(widget: Widget | None) -> bool:
    return widget is not None and widget.enabled


def _is_near(step: Step, screen: Screen) -> bool:
    return screen.activity == step.activity or not (screen.activity and step.activity)

"""The steps since the app's last clean start."""

from collections.abc import Iterable
from typing import Any

from aurora_tui.events import Actor
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.bugs.roadmap import Roadmap
from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

LONGEST = 2000
HEAD = 100
"""A trail that grows too long loses its middle, since its head gets past the log-in."""


class Trail:
    def __init__(self, app: str, values: FormValues) -> None:
        self.steps: list[Step] = []
        self.roadmap = Roadmap(app)
        self._values = values

    def add(self, action: Action, by: Actor, screen: Screen) -> None:
        """`screen` is the one acted on. Being the last look, it is also where the step before really led."""
        if self.steps:
            self.roadmap.learn(self.steps[-1], screen)
        self._extend([Step.of(action, by, screen, self._values)])

    def add_unseen(self, records: Iterable[dict[str, Any]], latest: Screen) -> None:
        """What an outside generator says that it sent."""
        self._extend(Step(record, "explorer", latest.size) for record in records)

    def restart(self) -> None:
        self.steps = []

    def _extend(self, steps: Iterable[Step]) -> None:
        self.steps += steps
        del self.steps[HEAD : HEAD + max(len(self.steps) - LONGEST, 0)]

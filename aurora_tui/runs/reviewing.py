"""What a tester who reviews properties may ask of the run's phone."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.events import Event, PropertyChecked
from aurora_tui.generate.chart import Chart
from aurora_tui.generate.store import Store
from aurora_tui.generate.wayfinding import Astray, Wayfinder
from aurora_tui.navigate.safety import Guard
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.running.check import Result
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.referee import applying, judge
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action


@dataclass(frozen=True)
class Guarded:
    """The tester's hands work during a pause, but are free of the safety list, which a script must not be."""

    _hands: Hands
    _guard: Guard

    @property
    def app(self) -> str:
        return self._hands.app

    @property
    def screen(self) -> Screen:
        return self._hands.screen

    def do(self, action: Action, why: str) -> Screen:
        if harm := self._guard.forbids(self.read() if self.screen.opaque else self.screen, action):
            raise Forbidden(harm)
        return self._hands.do(action, why)

    def wait(self, seconds: float) -> Screen:
        return self._hands.wait(seconds)

    def read(self) -> Screen:
        return self._hands.read()

    def note(self, event: Event) -> None:
        self._hands.note(event)


def try_now(bench: Bench, hands: Hands, subject: Property) -> Result | None:
    """Check it here, or where the app's evidence shows it to apply. None if no such screen is reached."""
    applies = applying(subject, hands.app)
    if not applies(hands.screen):
        _seek(bench, hands, subject)
    if not applies(hands.screen):
        return None
    result = judge(bench, subject, hands, Random(bench.driver.recorder.tally.actions))
    hands.note(PropertyChecked(subject.name, result.verdict, result.detail))
    return result


def _seek(bench: Bench, hands: Hands, subject: Property) -> None:
    evidence = Store(bench.workspace).evidence_of(hands.app)
    screens = (screen for each in evidence for screen in each.screens)
    if goal := next(filter(applying(subject, hands.app), screens), None):
        chart = Chart.of(hands.app, evidence)
        with suppress(Astray):
            Wayfinder(hands, chart, bench.rules.values).go_to(chart.page_of(goal), f"try {subject.title}")

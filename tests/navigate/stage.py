"""Heuristics at work on the simulated phone, with the motif given."""

from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.policies.policy import outcome_of
from aurora_tui.navigate.safety import Guard
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.screen.actions import Type
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.simulator.activity import HARM_TAG
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import FakeDriver, Simulated, shipped_heuristics
from tests.virtual.apps.user import User

READER = ScreenReader()


class Passed(ui.Page):
    def view(self):
        return ui.scaffold(ui.top_bar("Passed"))


def staged(page, **options):
    """An app of one page, which opens `Passed` when it is satisfied."""
    return Stage(ui.App("sample", "org.sample.app", [page, Passed]), **options)


class Stage(User):
    """A user with an interpreter at hand."""

    def __init__(self, app, *, source=None, personal=False, pictures=False, **values):
        super().__init__(app)
        source = source or shipped_heuristics()
        self.values = FormValues({**DEFAULT_VALUES, **values})
        self.interpreter = Interpreter(source, self.values, lambda: None)
        backend, guard = Simulated(self, pictures=pictures), Guard(source, personal)
        self.driver = driver = FakeDriver(backend, self.app.package, guard=guard, read=READER.read)
        self.actions, self.reasons, self.events = driver.actions, driver.reasons, driver.events

    def run(self, motif):
        start = self.look()
        return self.interpreter.run(motif, self.driver, lambda screen: outcome_of(start, screen) == "escaped")

    def look(self):
        return self.driver.wait(0)

    @property
    def typed(self):
        return [action.text for action in self.actions if isinstance(action, Type) and action.text]

    @property
    def skipped(self):
        return [event.why for event in self.events if isinstance(event, StepSkipped)]

    @property
    def harm(self):
        return [line.text for line in self.phone.log.lines if line.tag == HARM_TAG]

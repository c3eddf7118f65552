"""Heuristics at work on the simulated phone, with the motif given."""

from dataclasses import replace
from functools import cache

from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.policies.outcome import outcome_of
from aurora_tui.navigate.safety import Guard
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.actions import Type
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.simulator.activity import HARM_TAG
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import FormValues
from tests.virtual.apps.user import User
from tests.virtual.touching import perform

READER = ScreenReader()
shipped = cache(HeuristicsSource)


class Passed(ui.Page):
    def view(self):
        return ui.scaffold(ui.top_bar("Passed"))


def staged(page, **options):
    """An app of one page, which opens `Passed` when it is satisfied."""
    return Stage(ui.App("sample", "org.sample.app", [page, Passed]), **options)


class Stage(User):
    """Also the `Hands` that its interpreter works with. Pictures are drawn where a heuristic may need one."""

    def __init__(self, app, *, source=None, personal=False, pictures=False, **values):
        super().__init__(app)
        source = source or shipped()
        self.values = FormValues({**DEFAULT_VALUES, **values})
        self.interpreter = Interpreter(source, self.values, lambda: None, Guard(source, personal))
        self.pictures = pictures
        self.actions, self.reasons, self.events = [], [], []

    def run(self, motif):
        driver = _Hands(self)
        start = driver.screen
        return self.interpreter.run(motif, driver, lambda screen: outcome_of(start, screen) == "escaped")

    def look(self):
        screen = Screen(
            self.phone.display().size, None, self.phone.widgets(), (), self.phone.focus().activity
        )
        if self.pictures or screen.opaque:
            return replace(screen, picture=Picture.from_image(self.phone.screenshot()))
        return screen

    @property
    def typed(self):
        return [action.text for action in self.actions if isinstance(action, Type) and action.text]

    @property
    def skipped(self):
        return [event.why for event in self.events if isinstance(event, StepSkipped)]

    @property
    def harm(self):
        return [line.text for line in self.phone.log.lines if line.tag == HARM_TAG]


class _Hands:
    def __init__(self, stage):
        self._stage = stage
        self.app = stage.app.package
        self.screen = stage.look()
        self.note = stage.events.append

    def do(self, action, why):
        self._stage.actions.append(action)
        self._stage.reasons.append(why)
        perform(self._stage.phone, action)
        return self.wait(0.5)

    def wait(self, seconds):
        self.screen = self._stage.wait(seconds).look()
        return self.screen

    def read(self):
        return READER.read(self.screen)

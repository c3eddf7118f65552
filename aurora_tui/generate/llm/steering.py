"""Take a model's steps on the phone, and keep what came of them: in words for it, and as evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import dropwhile

from aurora_tui.check.verdict import mentioned
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.events import Actor
from aurora_tui.generate.evidence import Evidence, demonstrated, move_of
from aurora_tui.generate.lifecycle.pilot import step_of
from aurora_tui.generate.llm.answers import AnswerError
from aurora_tui.generate.llm.describing import ScreenDescriber
from aurora_tui.generate.llm.drafts import parsed
from aurora_tui.generate.llm.transcript import Entry, entry
from aurora_tui.generate.offline import OfflineResult
from aurora_tui.properties.execution.check import UNDECIDED
from aurora_tui.properties.execution.interpreter import Violated
from aurora_tui.properties.execution.route import RESTART
from aurora_tui.properties.execution.steps import StepExecutor
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.expressions import FormValue
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_step
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.steps import Assert, If, Maybe, Step, Wait, Write
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action

RECORDED_ACTIONS = 100
"""How many of the latest actions are kept, for properties to be tried on."""
TOLD_STEPS, DETAILED_STEPS = 50, 8
"""How many earlier steps the model is reminded of, and how many of those with what they changed."""
LONGEST_WAIT = Decimal(30)
LEFT_THE_APP = "it led out of the app"


class _StepError(Exception):
    """A step was not done. The message names it and says why."""

    def __init__(self, message: str, *, is_violation: bool) -> None:
        super().__init__(message)
        self.is_violation = is_violation


class ModelSteps(Watcher):
    """What carries out the model's lines. As a watcher it records every action, whoever sends it."""

    def __init__(self, driver: AppDriver, describer: ScreenDescriber) -> None:
        self._driver, self._describer = driver, describer
        self._actions: list[tuple[Screen, Action]] = []
        self._earlier: list[Entry] = []
        self._latest: list[Entry] = []
        self._scope = Scope()
        self._taken: set[Step] = set()
        self._opening: list[Step] = [RESTART]
        self._has_begun = False
        self._is_acting = False

    @property
    def screen(self) -> Screen:
        """The screen in front."""
        return self._driver.screen

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        if move_of(action, screen):
            self._actions.append((screen, action))
        if not self._has_begun:
            self._opening += filter(None, [step_of(action, screen)])
        if not self._is_acting:
            del self._actions[:-RECORDED_ACTIONS]
            aside: Entry = {"step": "(the tool took steps of its own, such as a log-in)"}
            self._latest += [] if self._latest[-1:] == [aside] else [aside]

    def transcript(self) -> list[Entry]:
        """The steps of the last answer with what they changed, after a reminder of those before."""
        plain, detailed = self._earlier[:-DETAILED_STEPS], self._earlier[-DETAILED_STEPS:]
        brief: list[Entry] = [{key: each[key] for key in ("step", "failed") if key in each} for each in plain]
        return [*brief, *detailed, *self._latest]

    def recording(self, goal: str) -> Evidence:
        """The latest actions as evidence."""
        return demonstrated(self._driver.app, goal, self._actions, self.screen)

    def begin(self) -> None:
        """Get ready for a new answer. The screen may have moved on while the model thought."""
        self._earlier, self._latest = [*self._earlier, *self._latest][-TOLD_STEPS:], []
        del self._actions[:-RECORDED_ACTIONS]
        self._has_begun = True
        self._driver.wait(0)

    def take(self, lines: Sequence[str], evaluator: Evaluator) -> None:
        """Take some steps, up to the first that fails. The transcript says which that was."""
        try:
            self._perform_all(parsed(lines, parse_step, self._admit), evaluator)
        except AnswerError as fault:
            self._latest.append({"step": "(not taken)", "failed": str(fault)})
        except _StepError:
            pass
        # A `let` that failed has remembered nothing.
        self._scope.names = {n: kind for n, kind in self._scope.names.items() if n in evaluator.remembered}

    def route(self, lines: Sequence[str]) -> tuple[Step, ...]:
        """The way into the app, and then some steps. Raises `AnswerError` unless each of those was taken."""
        steps = tuple(parsed(lines, parse_step, Scope().step))
        for step in steps:
            if step not in self._taken or isinstance(step, If | Maybe | Assert):
                raise AnswerError(f"`{step}` cannot be in the route: copy plain steps that you have taken")
        return (*self._opening, *dropwhile(lambda step: step == RESTART, steps))

    def try_property(self, subject: Property, evaluator: Evaluator) -> tuple[Evidence, OfflineResult]:
        """Carry out a property from the screen in front, and return its evidence and its result."""
        start, demands = len(self._actions), subject.postcondition.lines
        self._latest.append({"step": f"(the trial of: {subject.title})"})
        try:
            earlier = self._perform_all([*subject.interaction.lines, *map(Assert, demands)], evaluator)
        except _StepError as error:
            verdict = OfflineResult("violated" if error.is_violation else "inconclusive", True, str(error))
        else:
            before = earlier[: len(subject.interaction.lines)] or [Screen(self.screen.size)]
            verdict = OfflineResult("passed", not all(evaluator.holds(c, s) for c in demands for s in before))
        return part_of(self.recording(subject.title), start, len(self._actions)), verdict

    def _admit(self, step: Step) -> None:
        """Check one of the model's own steps. Raises `LineError` or `AnswerError`."""
        self._scope.step(step)
        alone, values = Property(name="", title="", interaction=Part((step,))), self._describer.values
        for value in mentioned(alone, FormValue):
            if values.is_secret(value.column) and not self._is_into_password_field(step, value):
                raise AnswerError(f"in `{step}`: that column is typed only into a password field in view")

    def _is_into_password_field(self, step: Step, value: FormValue) -> bool:
        if not isinstance(step, Write) or step.value != value or any(step.target.variables()):
            return False
        found = step.target.find(self._driver.settle())
        return bool(found) and all(widget.password for widget in found)

    def _perform_all(self, steps: Iterable[Step], evaluator: Evaluator) -> list[Screen]:
        """Carry out some steps, and return the screen before each. Raises `_StepError`."""
        executor, screens = StepExecutor(self._driver, evaluator), []
        self._is_acting = True
        try:
            for step in steps:
                screens.append(self.screen)
                self._perform(step, executor)
        finally:
            try:
                executor.finish()
            finally:
                self._is_acting = False
        return screens

    def _perform(self, step: Step, executor: StepExecutor) -> None:
        before, remembered = self.screen, dict(executor.evaluator.remembered)
        failure, is_violation = "", False
        try:
            executor.perform(Wait(min(step.seconds, LONGEST_WAIT)) if isinstance(step, Wait) else step)
            executor.scanner.settled()
        except Violated as violation:
            failure, is_violation = violation.actual, True
        except UNDECIDED as reason:
            failure = (
                f"the safety list refused it: {reason}" if isinstance(reason, Forbidden) else str(reason)
            )
        if self.screen.package != self._driver.app:
            # Whatever the step read there is not the model's to see.
            executor.evaluator.remembered, failure, is_violation = remembered, LEFT_THE_APP, False
        self._latest.append(entry(str(step), failure, (before, self.screen), self._describer))
        if failure:
            raise _StepError(f"at `{step}`: {failure}", is_violation=is_violation)
        self._taken.add(step)


def part_of(recording: Evidence, start: int, end: int) -> Evidence:
    """The evidence between two screens of a recording. For one screen alone, it is the step to or from it."""
    steps = recording.steps[start:end] or recording.steps[max(start - 1, 0) :][:1]
    return replace(recording, steps=(*steps[:-1], *(replace(s, outcome="complete") for s in steps[-1:])))

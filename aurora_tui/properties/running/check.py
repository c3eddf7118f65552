"""Run one property, or some steps, to a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.events import Verdict
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.properties.language.evaluation import Evaluator, NoColumnError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import Step
from aurora_tui.properties.running.endings import Inconclusive, Violated
from aurora_tui.properties.running.performer import Performer
from aurora_tui.properties.running.scripting import run_code
from aurora_tui.screen import Screen

UNDECIDED = (Inconclusive, ActionError, Forbidden, NoColumnError)


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    detail: str = ""
    expected: str = ""
    actual: str = ""
    screen: Screen | None = field(default=None, compare=False, repr=False)
    """Where the verdict fell, which is before a rotated phone is turned back."""
    closing_actions: int = field(default=0, compare=False)
    """How many of the last actions only looked for the verdict, as by scrolling, or turned the phone back."""


def check(
    property: Property,
    hands: Hands,
    random: Random,
    values: FormValues,
    interrupted: Callable[[Screen], bool],
) -> Result:
    """Do the interaction and test the postcondition. The caller has seen that the property `applies`.

    `interrupted` tells whether an advert, another app or an unasked dialog is in front.
    """
    performer = Performer(hands, Evaluator(random, values))
    result = _outcome(lambda: _carry_out(property, performer), performer, interrupted)
    return replace(result, closing_actions=performer.finish())


def run_steps(steps: Sequence[Step], hands: Hands, random: Random, values: FormValues) -> Result:
    """Passed if every step was done; otherwise the detail names the one that was not."""
    performer = Performer(hands, Evaluator(random, values))
    return _outcome(lambda: _perform_all(steps, performer), performer, lambda _: False)


def _carry_out(property: Property, performer: Performer) -> None:
    if property.code:
        run_code(property.code, performer)
    _perform_all(property.interaction.lines, performer)
    for condition in property.postcondition.lines:
        if property.invariant:
            _uphold(property, condition, performer)
        else:
            performer.judge.demand(condition)


def _uphold(invariant: Property, condition: Condition, performer: Performer) -> None:
    """Invariants are checked on very many screens, so one that holds in view costs no action."""
    screen = performer.hands.screen
    if screen.top and performer.evaluator.holds(condition, screen):
        return
    try:
        performer.judge.demand(condition)
    except Violated:
        performer.viewer.rewind()
        if not invariant.applies(performer.hands.screen):
            raise Inconclusive("the screen moved on, and the precondition no longer holds") from None
        raise


def _perform_all(steps: Sequence[Step], performer: Performer) -> None:
    for step in steps:
        try:
            performer.perform(step)
        except UNDECIDED as reason:
            raise Inconclusive(f"at `{step}`: {reason}") from None


def _outcome(work: Callable[[], None], performer: Performer, interrupted: Callable[[Screen], bool]) -> Result:
    hands = performer.hands
    try:
        work()
    except UNDECIDED as reason:
        return Result("inconclusive", performer.discreet(str(reason).rstrip(".")), screen=hands.screen)
    except Violated as violation:
        if interrupted(hands.screen):
            return Result(
                "inconclusive", "an advert, a dialog or another app came in front", screen=hands.screen
            )
        expected, actual = performer.discreet(violation.expected), performer.discreet(violation.actual)
        return Result("violated", f"expected that {expected}, but {actual}", expected, actual, hands.screen)
    return Result("passed", screen=hands.screen)

"""Run one property on a run's phone, knowing what may get in its way."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import fields, is_dataclass, replace
from random import Random
from typing import TypeVar

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.topics import is_advert
from aurora_tui.check.trail import Goal
from aurora_tui.driver import AppDriver
from aurora_tui.navigate.territory import is_in_app
from aurora_tui.properties.execution.check import CheckResult, check
from aurora_tui.properties.execution.route import RouteWalker
from aurora_tui.properties.execution.steps import StepExecutor
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.expressions import Read
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector

Node = TypeVar("Node")

MISHAP = "the app crashed or hung, or the phone was out of reach"
HERE = " Here: "
"""What stands between a property's plain words and the line that failed, in a bug's `expected`."""


def applying(subject: Property, app: str) -> Goal:
    """The goal of a screen of the app where a property applies. Alone, it might apply to the launcher."""
    return lambda screen: screen.package == app and subject.applies(screen)


def follow_route(context: RunContext, subject: Property, driver: AppDriver, random: Random) -> bool:
    """Go by a property's route to where it applies, and return whether it does."""
    executor = StepExecutor(driver, Evaluator(random, context.rules.values))
    return RouteWalker(subject.route, executor, applying(subject, driver.app)).walk()


def check_property(
    context: RunContext, subject: Property, driver: AppDriver, random: Random, *, slowly: bool = False
) -> CheckResult:
    """Check a property on the latest screen, once. If `slowly`, no haste can explain the result.

    A violation is inconclusive if the app failed, the phone went away, or something unasked came in front.
    """
    home = driver.screen.layout
    mishaps = context.monitor.failures, context.tracker.gaps

    def had_mishap() -> bool:
        context.monitor.poll()
        return (context.monitor.failures, context.tracker.gaps) != mishaps

    def interrupted(screen: Screen) -> bool:
        if had_mishap() or not is_in_app(screen, driver.app):
            return True
        if screen.layout == home or names_widget_on(subject, screen):
            return False
        analysis, ranking = analyse(screen), context.tracker.ranking()
        return (
            analysis.is_overlay
            or is_advert(analysis, context.rules.heuristics.current.vocabulary)
            or (
                ranking.best.motif in context.rules.heuristics.current.motifs_with("intruder")
                and not ranking.unsure
            )
        )

    values, models = context.rules.values, context.models
    pace = context.dispatcher.pace.slowly() if slowly else nullcontext()
    with pace, _new_pictures(context, subject, driver):
        result = check(
            subject, driver, random, values, interrupted, encoder=lambda: models.encoder, slowly=slowly
        )
    # A crash is a bug of its own.
    return replace(result, detail=MISHAP, dead_end=None) if result.dead_end and had_mishap() else result


def in_words(subject: Property, result: CheckResult) -> tuple[str, str]:
    """What was expected and what happened, as sentences."""
    says = subject.postcondition.says.strip()
    stop = "." if says[-1:].isalnum() else ""
    expected = f"{says}{stop}{HERE}{result.expected}." if says else _sentence(result.expected)
    return expected, _sentence(result.actual)


def names_widget_on(subject: Property, screen: Screen) -> bool:
    """Whether a screen has a widget that the property names by text or id."""
    return any(
        selector.exists(screen)
        for selector in mentioned(subject, Selector)
        if (selector.matches or selector.id) and not any(selector.variables())
    )


def mentioned(subject: Property, kind: type[Node]) -> Iterator[Node]:
    """Each selector, value or step of a kind, however deep in the property's lines."""
    parts = (subject.precondition, subject.interaction, subject.postcondition)
    return (node for node in nodes_of(parts) if isinstance(node, kind))


@contextmanager
def _new_pictures(context: RunContext, subject: Property, driver: AppDriver) -> Iterator[None]:
    """Take a picture at each look, if a property reads one. Else a known hierarchy keeps its old picture."""
    if any(read.aspect == "look of" for read in mentioned(subject, Read)):
        with context.tracker.photographing():
            driver.wait(0)
            yield
    else:
        yield


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def nodes_of(node: object) -> Iterator[object]:
    """Each step, condition, value and selector in some lines, however deep."""
    if isinstance(node, tuple):
        for item in node:
            yield from nodes_of(item)
    elif is_dataclass(node):
        yield node
        yield from nodes_of(tuple(getattr(node, field.name) for field in fields(node)))

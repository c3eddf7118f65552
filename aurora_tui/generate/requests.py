"""What the tester may ask of a live run: try a property, or propose one from words or a demonstration."""

from contextlib import suppress
from pathlib import Path
from random import Random

from aurora_tui.check.verdict import applying, check_property
from aurora_tui.driver import AppDriver
from aurora_tui.events import PropertyChecked
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.goals.search import leader_for
from aurora_tui.generate.reasoner import Reasoner, Request
from aurora_tui.generate.reasoning import local_reasoner
from aurora_tui.generate.recordings.proposing import TaskReport, propose_from_walks
from aurora_tui.generate.recordings.walks import Walk
from aurora_tui.generate.routes import RouteError, RouteFollower
from aurora_tui.generate.store import Store
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext


def try_now(context: RunContext, driver: AppDriver, subject: Property) -> CheckResult | None:
    """Check a property here, or where the evidence shows it to apply. None if no such screen is reached."""
    applies = applying(subject, driver.app)
    if not applies(driver.screen):
        _seek(context, driver, subject)
    if not applies(driver.screen):
        return None
    result = check_property(context, subject, driver, Random(context.recorder.stats.actions))
    driver.note(PropertyChecked(subject.name, result.verdict, result.detail))
    return result


def _seek(context: RunContext, driver: AppDriver, subject: Property) -> None:
    evidence = Store(context.workspace).evidence_of(driver.app)
    screens = (screen for each in evidence for screen in each.screens)
    if goal := next(filter(applying(subject, driver.app), screens), None):
        app_model = AppModel.of(driver.app, evidence)
        with suppress(RouteError):
            RouteFollower(driver, app_model, context.rules.values).go_to(
                app_model.page_of(goal), f"try {subject.title}"
            )


def propose_from_words(
    context: RunContext, driver: AppDriver, words: str, reasoner: Reasoner | None = None
) -> tuple[list[Path], str]:
    """Look for the rule that the words are about, from this screen on.

    Returns the paths of the proposals written and, if there is none, what could not be found.
    """
    leader = leader_for(context, driver, reasoner or local_reasoner(context), Request(words, is_alone=True))
    while leader.advance(driver.screen):
        pass
    paths = list(map(Store(context.workspace, context.rules.values.secrets).propose, leader.proposals))
    return paths, "" if paths else leader.notes


def propose_from_demonstration(
    context: RunContext, evidence: Evidence, reasoner: Reasoner | None = None
) -> list[TaskReport]:
    """Write the new proposals that a demonstration bears out, and report on each of its tasks."""
    walks = [Walk.of(evidence)] if evidence.steps else []
    return propose_from_walks(context, walks, reasoner or local_reasoner(context))

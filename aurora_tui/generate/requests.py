"""What the tester may ask of a live run: try a property, or propose one from words or a demonstration."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from aurora_tui.check.verdict import applying, check_property
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.events import PropertyChecked
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.candidates import proposals_from
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.execution import FeatureExecutor
from aurora_tui.generate.patterns.pattern import MENU
from aurora_tui.generate.reasoner import Reasoner, Scene
from aurora_tui.generate.reasoning import local_reasoner
from aurora_tui.generate.recordings.proposing import TaskReport, propose_from_walks
from aurora_tui.generate.recordings.walks import Walk
from aurora_tui.generate.routes import RouteError, RouteFollower
from aurora_tui.generate.store import Store
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.screen.masking import masked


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
) -> list[Path]:
    """Carry out the feature that the words are about, and return the paths of the proposals written.

    The feature may be on this screen, or on any page that has evidence.
    """
    local, secrets = local_reasoner(context), context.rules.values.secrets
    reasoner = reasoner or local
    if leader := reasoner.leader(driver, words):
        while leader.advance(driver.screen):
            pass
        return list(map(Store(context.workspace, secrets).propose, leader.proposals))
    app_model = AppModel.of(driver.app, Store(context.workspace).evidence_of(driver.app))
    scene = Scene(masked(driver.screen, secrets), app_model, context.tracker.ranking().best.motif)
    app_model.observe(scene.screen)
    screens = [scene.screen, *(page.screens[0].screen for page in app_model.pages)]
    known = [each for screen in screens for each in local.hypothesise(replace(scene, screen=screen))]
    feature = reasoner.understand(words, replace(scene, known=[f for f in known if f.pattern is not MENU]))
    if feature is None:
        return []
    executor = FeatureExecutor(RouteFollower(driver, app_model, context.rules.values), reasoner)
    try:
        evidence = executor.attempt(feature)
    except (RouteError, Forbidden):
        return []
    return _propose_from_attempt(context, replace(evidence, goal=words), reasoner)


def propose_from_demonstration(
    context: RunContext, evidence: Evidence, reasoner: Reasoner | None = None
) -> list[TaskReport]:
    """Write the new proposals that a demonstration bears out, and report on each of its tasks."""
    walks = [Walk.of(evidence)] if evidence.steps else []
    return propose_from_walks(context, walks, reasoner or local_reasoner(context))


def _propose_from_attempt(context: RunContext, evidence: Evidence, reasoner: Reasoner) -> list[Path]:
    """Write the new proposals that some evidence bears out, and return their paths."""
    store = Store(context.workspace, context.rules.values.secrets)
    app_model = AppModel.of(evidence.app, [*store.evidence_of(evidence.app), evidence])
    known = read_folder(context.workspace.properties).properties
    return [store.propose(each) for each in proposals_from([evidence], reasoner, app_model, known)]

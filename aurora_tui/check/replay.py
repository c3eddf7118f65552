"""Play a bug's steps from a fresh start, and see whether it shows."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aurora_tui.check.bug import Bug
from aurora_tui.check.causes.naming import names_of
from aurora_tui.check.choices import BiasedRandom, items_named
from aurora_tui.check.folder import PROPERTY, load_bug
from aurora_tui.check.property_copy import unmasked
from aurora_tui.check.repeats import Repeater
from aurora_tui.check.step import BugStep
from aurora_tui.check.step_replayer import StepReplayer
from aurora_tui.check.trail import Trail, TransitionGraph
from aurora_tui.check.verdict import applying, in_words
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver, Forbidden
from aurora_tui.errors import InputError
from aurora_tui.events import AppFailed, BugReplayed, ReplayOutcome
from aurora_tui.navigate.territory import in_flow
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import OpenLink
from aurora_tui.screen.masking import mask_text

FAILURE_LOOKS = {"crash": 2, "anr": 12, "error": 2}
"""The seconds to wait for each kind of failure. Android takes 5 s to see an ANR, and more to log it."""
START_LOOKS = 12
"""The same for any failure that needs no step, since a cold start may be slow."""


@dataclass(frozen=True)
class ReplayResult:
    """What came of one replay."""

    outcome: ReplayOutcome
    detail: str = ""
    bug: Bug | None = None
    """The bug with the steps that were really taken, if it showed."""
    passed: Bug | None = None
    """The same, if the property was checked and held."""
    trace: str = ""
    """The trace of a failure that showed."""
    other_failures: tuple[AppFailed, ...] = ()
    """The failures on the way that are not the bug."""


class Replayer:
    """The player of bugs in one run, which also keeps the run's trail and makes its fresh starts."""

    def __init__(self, context: RunContext, driver: AppDriver | None = None) -> None:
        self.trail = Trail(context.app, context.rules.values, lambda: self._driver.vocabulary)
        self.fresh_start = FreshStart(context)
        self._context = context
        self._driver = driver or context.driver("replay")
        context.watchers.add(self.trail)

    def start_afresh(self) -> None:
        """Make a fresh start in the run itself, and begin a new trail."""
        # An outside generator must not run on while the server is reset.
        self._context.dispatcher.hand_over("run")
        # A failure that is noticed late must still get the steps that led to it.
        self._context.monitor.poll()
        self.fresh_start(self._context.driver("run"))
        self.trail.restart()

    def replay(
        self, bug: Bug, subject: Property | None, graph: TransitionGraph | None = None
    ) -> ReplayResult:
        """Replay a bug, and check its property if it has one.

        With a `graph`, gaps in the lead-up are bridged. Without one the replay is exact, and checks slowly.
        """
        gaps = self._context.tracker.gaps
        with self._context.monitor.aside() as failures:
            try:
                link = OpenLink.parse(bug.start_link) if bug.start_link else None
                self.fresh_start.start_by(link, self._driver)
            except (ActionError, Forbidden) as error:
                return ReplayResult("lost", f"the app could not be started afresh. {error}")
            self.trail.restart()
            values = self._context.rules.values
            # The opening gets no graph: its screens must be waited for, and no other route leads past them.
            missed = StepReplayer(self._driver, values).follow(bug.opening)
            step_replayer = StepReplayer(self._driver, values, graph)
            if subject is None:
                result = self._await_failure(bug, step_replayer, failures, missed)
            else:
                result = self._check(bug, subject, step_replayer, missed, slowly=graph is None)
        if result.outcome == "gone":
            if fatal := [failure for failure in failures if failure.kind != "error"]:
                result = ReplayResult("lost", f"the app failed in another way: {fatal[0].summary}")
            elif self._context.tracker.gaps != gaps:
                result = ReplayResult("lost", "the phone was out of reach for a time")
            elif _misses_needed_step(missed, bug):
                result = _lost(missed, "")
        return replace(result, other_failures=tuple(f for f in failures if bug.name not in names_of(f)))

    def replay_saved(self, bug: Bug, subject: Property | None) -> ReplayResult:
        """Replay a bug of another run exactly. It is gone only if all that it needs was done."""
        if not self.fresh_start.allowed:
            return ReplayResult("lost", "it would log in more often than max_logins allows")
        result = self.replay(bug, subject)
        if result.outcome != "gone":
            return result
        if (bug.start, self.fresh_start.kind) == ("clear", "restart"):
            why = "it did not show, but its steps need a clean start, and so clear_data = true"
            return replace(result, outcome="lost", detail=why)
        if bug.lacks_steps or not all(step.layout for step in bug.opening + bug.lead_up):
            why = "it did not show, but not all of the steps that led to it were seen"
            return replace(result, outcome="lost", detail=why)
        return result

    def _check(
        self, bug: Bug, subject: Property, step_replayer: StepReplayer, missed: list[BugStep], *, slowly: bool
    ) -> ReplayResult:
        """Follow the lead-up of a violation, and check its property. Steps are added to `missed`."""
        opened = len(self.trail.steps)
        missed += step_replayer.follow(bug.lead_up)
        layout = bug.interaction[0].layout if bug.interaction else ""
        if not step_replayer.reach(applying(subject, bug.app), layout):
            return _lost(missed, "the property does not apply where the steps end")
        # A crash on the way would otherwise be taken for one during the check.
        self._context.monitor.poll()
        random_for = partial(
            BiasedRandom, items_named([*bug.interaction, *reversed(self.trail.steps[opened:])])
        )
        repeater = Repeater(self._context, self._driver, self.trail)
        *_, check = repeater.checks(subject, bug.seed, random_for, slowly=slowly)
        if bug.dead_end and check.result.dead_end and check.result.verdict == "inconclusive":
            # There was no way back, and the run that found the bug has ruled out bad luck.
            check = repeater.conclude(subject)
        result = check.result
        done = replace(
            self._as_done(bug, check.steps, opened, check.began, result.screen),
            closing_actions=result.closing_actions,
        )
        if result.verdict == "violated":
            secrets = self._context.recorder.secrets
            expected, actual = (mask_text(text, secrets) for text in in_words(subject, result))
            shown = replace(done, expected=expected, actual=actual, dead_end=result.dead_end is not None)
            return ReplayResult("shown", result.detail, shown)
        return (
            ReplayResult("gone", passed=done) if result.verdict == "passed" else _lost(missed, result.detail)
        )

    def _await_failure(
        self, bug: Bug, step_replayer: StepReplayer, failures: list[AppFailed], missed: list[BugStep]
    ) -> ReplayResult:
        """Follow the lead-up of a failure, and wait for it to be logged. Steps are added to `missed`."""
        opened = len(self.trail.steps)

        def names_shown() -> set[str]:
            self._context.monitor.poll()
            return {name for names in map(names_of, failures) if bug.name in names for name in names}

        # The run may have noticed it some steps late, and the screen need not show it.
        for step in bug.lead_up:
            if names_shown():
                break
            missed += step_replayer.follow([step])
        for left in range(FAILURE_LOOKS[bug.kind] if bug.steps else START_LOOKS, -1, -1):
            if names := names_shown():
                done = self._as_done(bug, tuple(self.trail.steps), opened, len(self.trail.steps))
                trace = next(each.trace for each in failures if bug.name in names_of(each))
                return ReplayResult("shown", bug.actual, done.also_named(names), trace=trace)
            if left:
                self._driver.wait(1)
        has_died = any(failure.kind != "error" for failure in failures)
        if not (bug.steps or has_died or in_flow(self._driver.screen, bug.app)):
            return _lost(missed, "the app does not stay open")
        return ReplayResult("gone")

    def _as_done(
        self, bug: Bug, steps: tuple[BugStep, ...], opened: int, led_up: int, last: Screen | None = None
    ) -> Bug:
        """The bug with the steps that were taken, split where the opening and the lead-up ended."""
        return replace(
            bug,
            start=self.fresh_start.kind,
            build=self._context.recorder.stats.build,
            lacks_steps=False,
            opening=steps[:opened],
            lead_up=steps[opened:led_up],
            interaction=steps[led_up:],
            last_screen=(last or self._driver.screen).fingerprint,
        )


class SavedBugReplay:
    """The `Work` of a run that replays one saved bug."""

    def __init__(self, folder: Path) -> None:
        self.bug = load_bug(folder)
        self._folder = folder
        self._subject = saved_property(folder, self.bug)

    def __call__(self, context: RunContext) -> ReplayResult:
        if context.app != self.bug.app:
            raise InputError.at(self._folder, f"this is a bug of {self.bug.app}, not of {context.app}")
        if refusal := refusal_of(self.bug, context):
            raise InputError.at(self._folder, refusal)
        self._subject = self._subject and unmasked(self._subject, context.workspace)
        result = Replayer(context).replay_saved(self.bug, self._subject)
        context.recorder.record(BugReplayed(self.bug.name, result.outcome, result.detail))
        return result


def refusal_of(bug: Bug, context: RunContext) -> str:
    """Why a run must not take the steps of a bug that it did not find itself, or ""."""
    for step in (*bug.opening, *bug.lead_up):
        if (package := step.action.get("package", bug.app)) != context.app:
            return f"a step acts on another app, {package}"
        if step.action["action"] == "clear" and not context.may_clear:
            return "a step clears the app's data, which needs clear_data = true"
    return ""


def saved_property(folder: Path, bug: Bug) -> Property | None:
    """The property as it stood when the bug was found. A crash has none."""
    if bug.kind != "violation":
        return None
    for each in load_properties(folder / PROPERTY):
        if each.name == bug.name:
            return each
    raise InputError.at(folder / PROPERTY, f"the folder lacks the property {bug.name}")


def _misses_needed_step(missed: list[BugStep], bug: Bug) -> bool:
    """Whether a step that the bug needs was missed.

    An advert or a prompt of the opening need not come every time, unless the bug shows right after it.
    """
    needed = bug.lead_up if bug.steps else bug.opening[-1:]
    return any(step in needed for step in missed)


def _lost(missed: list[BugStep], otherwise: str) -> ReplayResult:
    return ReplayResult("lost", f"this step could not be done: {missed[0].words}" if missed else otherwise)

"""Collect a run's bugs, and check properties between the explorer's turns."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from aurora_tui.check.choices import BiasedRandom, items_worked_on
from aurora_tui.check.collector import BugCollector
from aurora_tui.check.known import KnownBugs
from aurora_tui.check.repeats import Check, Repeater
from aurora_tui.check.replay import Replayer
from aurora_tui.check.schedule import FIRST_ACTIONS, PAUSE_ACTIONS, Episode, Schedule
from aurora_tui.check.step_replayer import StepReplayer
from aurora_tui.check.verdict import applying, follow_route
from aurora_tui.errors import InputError
from aurora_tui.events import Notice, PropertiesLoaded, PropertyChecked
from aurora_tui.properties.folder import PropertyFolder, statuses_checked
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext, Work
from aurora_tui.runs.dispatcher import RunOver
from aurora_tui.runs.loop import Loop
from aurora_tui.workspace.paths import Workspace

BLIND_SECONDS = 15
"""How long an outside generator runs, with the hierarchy out of reach, before preconditions are tested."""
RELOAD_SECONDS = 5
SEEDS = 1_000_000
FAVOURING = 2 / 3
"""The share of the checks in which `random` picks an item that the episode has worked on."""
CUT_SHORT = "the run ended before the check did"


def check_workspace(workspace: Workspace, *, include_proposed: bool = False) -> Work[None]:
    """The work of checking a workspace's properties.

    A broken one is refused now, before any phone is used.
    """
    property_folder = PropertyFolder(
        workspace.properties, statuses_checked(include_proposed=include_proposed)
    )
    property_folder.current()
    return lambda context: Loop(context, CheckTask(context, property_folder.current)).run()


def explore_for_failures(context: RunContext) -> None:
    """The work of exploring with no properties, which saves each crash, ANR and error as a bug."""
    Loop(context, FailureTask(context), starts_over=True).run()


class FailureTask:
    """The part in a run's loop that replays known bugs first, and confirms and shrinks new ones last."""

    def __init__(self, context: RunContext) -> None:
        self._replayer = Replayer(context)
        self._collector = BugCollector(context, self._replayer)
        self._known = KnownBugs(context, self._replayer, self._collector)

    def turn(self) -> bool:
        """Replay the known bugs if that is still to do, and else leave the turn to others."""
        if has_replayed := self._known.replay():
            self._replayer.start_afresh()
        return has_replayed

    def wanted(self) -> set[str]:
        """The layouts that the explorer should head for: none."""
        return set()

    def finish(self) -> None:
        """Confirm and shrink the bugs."""
        self._known.replay()
        self._collector.shrink_pending()


class CheckTask:
    """The checker's part in a run's loop, which goes in episodes that each begin with a fresh start."""

    def __init__(self, context: RunContext, properties: Callable[[], Sequence[Property]]) -> None:
        """Load the properties.

        `properties` is asked now and then, and gives one object while nothing changes.
        """
        self._context = context
        self._source = properties
        self._random = Random(f"checker {context.options.seed}")
        self._replayer = Replayer(context)
        self._collector = BugCollector(context, self._replayer)
        self._repeater = Repeater(context, context.driver("checker"), self._replayer.trail)
        self._schedule = Schedule((), self._random)
        self._offered: Sequence[Property] | None = None
        self._episode: Episode | None = None
        self._round: list[Property] = []
        self._looked = self._reloaded = 0.0
        self._last_error = ""
        self._routes_resume = 0
        """The run's count of actions from which routes are followed again."""
        self._checked: list[Property] = []
        self._known = KnownBugs(context, self._replayer, self._collector, lambda: self._checked)
        self._reload()

    def turn(self) -> bool:
        """Check a property or begin an episode if that is due, and return whether it took the turn."""
        recorder, tracker = self._context.recorder, self._context.tracker
        if recorder.seconds - self._reloaded >= RELOAD_SECONDS:
            self._reload()
        if self._episode and (self._visit() or self._check_in_round()):
            return True
        if self._episode_is_over():
            self._begin_episode()
            return True
        if not tracker.screen.widgets:
            if self._schedule.is_empty or recorder.seconds - self._looked < BLIND_SECONDS:
                return False
            self._context.dispatcher.hand_over("checker")
        self._looked = recorder.seconds
        while tracker.screen.package == self._context.app and (
            subject := self._schedule.pick(tracker.screen)
        ):
            if self._check(subject):
                return True
        return False

    def wanted(self) -> set[str]:
        """The layouts where properties apply that are far behind the others."""
        return self._schedule.wanted()

    def finish(self) -> None:
        """Confirm and shrink the bugs that are still waiting."""
        self._known.replay()
        self._collector.shrink_pending()

    def _reload(self) -> None:
        recorder = self._context.recorder
        self._reloaded = recorder.seconds
        try:
            offered = self._source()
        except InputError as error:
            if str(error) != self._last_error:
                recorder.record(Notice(str(error)))
            self._last_error = str(error)
            return
        if offered is not self._offered:
            self._offered = offered
            mine = self._checked = [each for each in offered if each.app in (None, self._context.app)]
            self._schedule.offer(mine)
            required = [each.name for each in mine if each.required]
            recorder.record(PropertiesLoaded({each.name: each.title for each in mine}, required))

    def _visit(self) -> bool:
        """Go and check a property that has a route and no verdict yet, and return whether one was due."""
        context = self._context
        if context.recorder.stats.actions < self._routes_resume:
            return False
        if not (subject := self._schedule.next_visit(context.tracker.screen)):
            return False
        if self._follow_route(subject):
            self._schedule.count(subject)
            self._check(subject)
        else:
            self._routes_resume = context.recorder.stats.actions + PAUSE_ACTIONS
        return True

    def _follow_route(self, subject: Property) -> bool:
        """Whether a property's route led to it. A route may log in, so none is followed past that limit."""
        may_go = bool(subject.route) and self._replayer.fresh_start.allowed
        return may_go and follow_route(self._context, subject, self._context.driver("checker"), self._random)

    def _check_in_round(self) -> bool:
        """Go and check the next property of an episode's closing round, and return whether one was due."""
        episode, context = self._episode, self._context
        actions = context.recorder.stats.actions
        if episode and episode.round_is_due(actions, context.dispatcher.remaining):
            episode.round_began, self._round = actions, self._schedule.reachable()
        if not (episode and self._round and episode.round_has_time(actions)):
            return False
        subject = self._round.pop(0)
        step_replayer = StepReplayer(
            context.driver("checker"), self._context.rules.values, self._replayer.trail.graph
        )
        if self._follow_route(subject) or step_replayer.reach(applying(subject, context.app)):
            self._schedule.count(subject)
            self._check(subject)
        return True

    def _episode_is_over(self) -> bool:
        if self._episode is None:
            return True
        is_long = self._episode.is_long(self._context.recorder.stats.actions)
        is_worth_it = not self._schedule.is_empty or self._collector.has_pending
        return is_long and is_worth_it and self._replayer.fresh_start.allowed

    def _begin_episode(self) -> None:
        length = self._episode.next_length() if self._episode else FIRST_ACTIONS
        # With no episode, the next turn comes back here if the tester interrupts.
        self._episode = None
        self._known.replay()
        self._collector.shrink_pending()
        self._replayer.start_afresh()
        self._episode = Episode(self._context.recorder.stats.actions, length)

    def _check(self, subject: Property) -> bool:
        """Check a property here, as often as it takes, and return whether any action was sent."""
        recorder = self._context.recorder
        actions = recorder.stats.actions
        seed = self._random.randrange(SEEDS)
        favoured = items_worked_on(self._replayer.trail.steps) if self._random.random() < FAVOURING else []
        try:
            for check in self._repeater.checks(subject, seed, partial(BiasedRandom, favoured)):
                self._record(subject, check)
        except RunOver:
            # It would otherwise seem never to have applied.
            if subject.name in recorder.stats.never_applied:
                recorder.record(PropertyChecked(subject.name, "inconclusive", CUT_SHORT))
            raise
        return recorder.stats.actions > actions

    def _record(self, subject: Property, check: Check) -> None:
        """Log a check's verdict, and save its bug if it has one."""
        verdict = check.result.verdict
        self._context.recorder.record(PropertyChecked(subject.name, verdict, check.result.detail))
        if verdict != "inconclusive":
            self._schedule.note_verdict(subject.name)
        if verdict == "passed":
            self._collector.add_pass(subject)
        elif verdict == "violated":
            self._collector.add_violation(subject, check)
            if self._collector.is_settled(subject.name):
                self._schedule.retire(subject.name)

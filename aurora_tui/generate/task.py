"""Generate properties between the navigator's and the explorer's turns, then try them on a fresh run."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.analysis.screen import analyse
from aurora_tui.check.collector import BugCollector
from aurora_tui.check.replay import Replayer
from aurora_tui.check.verdict import check_property, follow_route
from aurora_tui.errors import InputError
from aurora_tui.events import Actor, PropertyChecked
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.candidates import CandidateChecker, proposals_from
from aurora_tui.generate.evidence import EvidenceStep, Move, move_of
from aurora_tui.generate.goals.search import leader_for
from aurora_tui.generate.lifecycle.driver import LifeCycle
from aurora_tui.generate.lifecycle.task import TURNS_AT_A_BLOCKER, LifeCycleTask, is_web_content
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.reasoner import LocalReasoner
from aurora_tui.generate.reasoner import LAST_SHARE, Leader, Proposal, Reasoner, Request
from aurora_tui.generate.reasoning import local_reasoner
from aurora_tui.generate.recordings.outcomes import RecordingReader
from aurora_tui.generate.recordings.proposing import TaskReport, propose_from_walks
from aurora_tui.generate.recordings.walks import Walk, walks_in
from aurora_tui.generate.routes import RouteFollower
from aurora_tui.generate.scheduling import FeatureQueue, FeatureRunner
from aurora_tui.generate.store import Store
from aurora_tui.generate.texts import AppTexts, own_strings
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.policies.policy import likely_blocker
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Restart
from aurora_tui.screen.masking import masked
from aurora_tui.screen.roles import is_web_view
from aurora_tui.screen.trace import Trace
from aurora_tui.workspace.paths import Workspace

CHECKING_SHARE = 0.3
"""The share of the budget that is kept for the fresh run."""
LEADER_SHARE = 0.5
"""The share of the budget that the stories leave to a language model, if there is one."""
SHORT_RUN = 120
"""With fewer actions the model goes first, since one story could use up its share."""
IDLE_TURNS = 60
"""How many turns the explorer may take without finding a feature, before the fresh run begins early."""
PAGES_PAST_OPENING = 2
"""An app's opening is over once so many pages have not looked like blockers, or its items are in view."""


class _Finished(Exception):  # noqa: N818  (an ending, not an error)
    """Nothing is left to try."""


@dataclass
class Generation:
    """The work of a `generate` run, which also keeps its results."""

    reasoner_for: Callable[[RunContext], Reasoner] = local_reasoner
    recording: Trace | None = None
    """The trace that the phone replays, if it is no real one. Its own steps are then the only evidence."""
    request: Request | None = None
    """The one feature or rule that is wanted, if the tester has named one."""
    tasks: list[TaskReport] = field(default_factory=list)
    """What came of the recording's tasks."""
    queues: list[FeatureQueue] = field(default_factory=list)
    """The features that were found, for each phone."""
    leaders: list[Leader | LifeCycle] = field(default_factory=list)
    proposals: dict[Path, Proposal] = field(default_factory=dict)
    tokens: int = 0
    unfound: str = ""
    """What could not be found, if the request gave no proposal."""

    def __call__(self, context: RunContext) -> None:
        reasoner = self.reasoner_for(context)
        if self.recording:
            self.tasks = propose_from_walks(context, walks_in(self.recording), reasoner)
            self.proposals = {path: each for task in self.tasks for path, each in task.proposals.items()}
            self.tokens = reasoner.tokens
            return
        task = GenerateTask(context, reasoner, self.request)
        self.queues.append(task.runner.queue)
        try:
            Loop(context, task).run()
        except _Finished:
            task.finish()
        finally:
            self.leaders += filter(None, [task.leader, task.cycle])
            store = Store(context.workspace, context.rules.values.secrets)
            self.proposals |= {store.propose(each): each for each in task.proposals()}
            self.tokens += reasoner.tokens
            self.unfound = task.leader.notes if task.leader and self.request and not self.proposals else ""


class GenerateTask(Watcher):
    """The generator's part in a run's loop. It also watches everyone's actions, to learn the app's model."""

    def __init__(self, context: RunContext, reasoner: Reasoner, request: Request | None = None) -> None:
        self._context, self._reasoner, self._request = context, reasoner, request
        self._app_model = AppModel(context.app, AppTexts(own_strings(context)))
        self._store = Store(context.workspace, context.rules.values.secrets)
        self._driver = context.driver("generator")
        self._follower = RouteFollower(self._driver, self._app_model, context.rules.values, self._is_blocked)
        self.runner = FeatureRunner(self._follower, reasoner, self._store)
        self._queue = self.runner.queue
        self.leader = leader_for(context, self._driver, reasoner, request) if request else None
        self._may_get_leader = not request
        self._stories = None if request else LifeCycleTask(context)
        """What follows the app's data, for as long as that goes on. It rests while there is a leader."""
        self.cycle = self._stories.cycle if self._stories else None
        self._earlier = self._store.evidence_of(self._app_model.app) if context.options.resume else []
        self._replayer = Replayer(context)
        self._collector = BugCollector(context, self._replayer)
        self._random = Random(f"trial {context.options.seed}")
        self._checker: CandidateChecker | None = None
        self._sent: tuple[Screen, Move | None, Actor] | None = None
        self._blocked_turns: Counter[int] = Counter()
        self._passed: set[int] = set()
        self._is_past_opening = False
        self._idle = 0
        self._has_begun = False
        context.watchers.add(self)
        if self._may_get_leader and (context.options.actions or SHORT_RUN) < SHORT_RUN:
            self._get_leader()

    def turn(self) -> bool:
        """Carry out a feature or check a candidate, and return whether that sent any action."""
        if not self._has_begun and self._context.settings.login:
            self._replayer.start_afresh()
        self._has_begun = True
        leader = self._active_leader
        if self._stories and not leader:
            return self._follow_data(self._stories)
        self._catch_up(self._driver.screen)
        if self._request and not leader:
            raise _Finished
        if not (self._checker or leader) and (self._idle >= IDLE_TURNS or self._is_down_to(CHECKING_SHARE)):
            self._begin_checking()
            return True
        if self._checker and (self._checker.is_over or self._idle >= IDLE_TURNS):
            raise _Finished
        # Once a leader is past the opening, a form that looks like a blocker is one that it has opened.
        if not (leader and leader.has_begun) and self._is_blocked():
            self._blocked_turns[self._app_model.page_of(self._driver.screen)] += 1
            return False
        stats, work = self._context.recorder.stats, self._checker or leader or self.runner
        actions = stats.actions
        while work.advance(self._driver.screen):
            if stats.actions > actions or work is leader:
                self._idle = 0
                if work is leader and not self._active_leader:
                    self._end_leading()
                return True
        self._idle += 1
        return False

    def wanted(self) -> set[str]:
        """The names that the explorer should look for: none."""
        return set()

    def finish(self) -> None:
        """Confirm and shrink the app's failures. `Generation` writes the proposals, however the run ends."""
        self._collector.shrink_pending()

    def proposals(self) -> list[Proposal]:
        """The proposals so far, with their standings if the fresh run has begun."""
        found = self._checker.candidates if self._checker else self._candidates()
        return [each for each in found if self._request or not _is_in_doubt(each)]

    @property
    def _active_leader(self) -> Leader | None:
        return self.leader if self.leader and not self.leader.is_over else None

    def _follow_data(self, stories: LifeCycleTask) -> bool:
        """Give the life cycle its turn. Once it is over, the other controls are tried on a fresh app."""
        is_over = stories.cycle.is_over or self._is_down_to(LAST_SHARE)
        if self._may_get_leader and (is_over or self._is_down_to(LEADER_SHARE)) and self._get_leader():
            # Its routes need the opening.
            self._go_to_start()
            return True
        if not is_over:
            return stories.turn()
        self._stories = None
        if (
            stories.cycle.has_begun
            and self._replayer.fresh_start.allowed
            and not self._is_down_to(CHECKING_SHARE)
        ):
            self._replayer.start_afresh()
        return True

    def _get_leader(self) -> bool:
        """Hand over to the reasoner's leader, and return whether it has one."""
        told = [each.property for each in self.cycle.proposals] if self.cycle else []
        self.leader, self._may_get_leader = self._reasoner.leader(self._driver, known=told), False
        return self.leader is not None

    def _end_leading(self) -> None:
        """Hand back to the stories. If they have not begun, their routes too need the opening."""
        self._catch_up(self._driver.screen)
        if self.cycle and not self.cycle.has_begun:
            self._go_to_start()

    def _go_to_start(self) -> None:
        if self._replayer.fresh_start.allowed:
            self._replayer.start_afresh()
        else:
            self._driver.do(Restart(self._driver.app), "go back to the start")

    def _led(self) -> list[Proposal]:
        """The proposals of the stories and of the leader."""
        told, led = (each.proposals if each else [] for each in (self.cycle, self.leader))
        if self.cycle and self._replayer.fresh_start.kind != "clear":
            # The stories had logged in already, so the leader has not seen the whole way in.
            opening = self.cycle.opening
            led = [
                replace(p, property=replace(p.property, route=(*opening, *p.property.route[1:]))) for p in led
            ]
        return [*told, *led]

    def _candidates(self) -> list[Proposal]:
        evidence = [*self._earlier, *self.runner.evidence]
        own = read_folder(self._context.workspace.properties).properties
        titles = {each.title for each in own}
        led = [each for each in self._led() if each.property.title not in titles]
        known = [*own, *(each.property for each in led)]
        found = proposals_from(evidence, self._reasoner, AppModel.of(self._app_model.app, evidence), known)
        return led + found

    def _begin_checking(self) -> None:
        self._checker = CandidateChecker(self._candidates(), self._follower, self._check)
        self._idle, self._passed, self._is_past_opening = 0, set(), False
        self._blocked_turns.clear()
        if self._replayer.fresh_start.allowed and not self._checker.is_over:
            self._replayer.start_afresh()

    def _check(self, proposal: Proposal) -> CheckResult | None:
        """Check a proposal. One with a route has held once already, so a violation gets a slow second try."""
        result = self._check_once(proposal, slowly=False)
        is_in_doubt = result and result.verdict == "violated" and proposal.standing != "suspect"
        if is_in_doubt and proposal.property.route:
            return self._check_once(proposal, slowly=True) or result
        return result

    def _check_once(self, proposal: Proposal, *, slowly: bool) -> CheckResult | None:
        if proposal.property.route and self._replayer.fresh_start.allowed:
            follow_route(self._context, proposal.property, self._driver, self._random)
        if not proposal.property.applies(self._driver.screen):
            return None
        result = check_property(self._context, proposal.property, self._driver, self._random, slowly=slowly)
        self._context.recorder.record(PropertyChecked(proposal.property.name, result.verdict, result.detail))
        return result

    def _is_down_to(self, share: float) -> bool:
        """Whether no more than a share of the run's budget is left."""
        options, left = self._context.options, self._context.dispatcher.remaining
        budgets = ((left.actions, options.actions), (left.seconds, options.minutes and options.minutes * 60))
        return any(rest is not None and whole and rest <= share * whole for rest, whole in budgets)

    def _is_blocked(self) -> bool:
        """Whether the screen is left to the navigator. The ranking may be wrong, so that is not for ever."""
        screen = self._driver.screen
        page = self._app_model.page_of(screen)
        if screen.package != self._app_model.app or self._blocked_turns[page] >= TURNS_AT_A_BLOCKER:
            return False
        if self.cycle and self.cycle.has_used(screen):
            self._is_past_opening = True
            return False
        # The navigator would fill in a site's forms, or take its main page for an opening. Routes log in.
        has_route = self._checker is not None and self._checker.is_at_route
        if is_web_content(screen) and (has_route or not any(each.password for each in screen.top)):
            return False
        ranking, heuristics = self._context.tracker.ranking(), self._context.rules.heuristics.current
        if not self._is_past_opening and page not in self._passed:
            if likely_blocker(
                ranking, heuristics.blockers | heuristics.motifs_with("opening"), at_opening=True
            ):
                return True
            self._passed.add(page)
            self._is_past_opening = len(self._passed) >= PAGES_PAST_OPENING
        blockers = heuristics.blockers - heuristics.motifs_with("feature")
        return likely_blocker(ranking, blockers, at_opening=False) is not None

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        # Replays come last, and are no evidence of a feature. The life cycle keeps its own.
        if by == "replay" or (self._stories and not self._active_leader):
            return
        self._catch_up(screen)
        self._sent = screen, move_of(action, screen), by

    def _catch_up(self, screen: Screen) -> None:
        """Learn where the last action led, whoever sent it, and what can be done there."""
        sent, self._sent = self._sent, None
        if sent and (move := sent[1]):
            step = EvidenceStep(sent[0], move, screen)
            self._app_model.learn(step)
            if sent[2] != "generator" and step.target and step.difference:
                self._queue.executed.update(self._queue.starting_at(step))
        self._app_model.observe(screen)
        is_turned = self._queue.current is not None and self._queue.current.twist == "rotate"
        if (
            screen.package != self._app_model.app
            or not screen.top
            or analyse(screen).is_loading(self._driver.vocabulary)
            or is_turned
            or self._checker
            or self._request
        ):
            return
        if self._queue.is_novel(screen):
            motif, secrets = self._context.tracker.ranking().best.motif, self._context.rules.values.secrets
            self._queue.add_from(masked(screen, secrets), motif, is_blocker=self._is_blocked())
        elif not self._is_blocked():
            self._queue.revive(screen)


def synthesise_again(workspace: Workspace, app: str | None, encoder: EncoderSource) -> dict[Path, Proposal]:
    """Write proposals from stored evidence alone, that of every app unless one is named."""
    store, proposed = Store(workspace), dict[Path, Proposal]()
    apps = [each for each in store.apps() if app in (None, each)]
    if not apps:
        raise InputError.at(
            workspace.root, f"it holds no evidence{f' of {app}' if app else ''}; generate some first"
        )
    for each in apps:
        heuristics = HeuristicsSource(workspace.heuristics, each).current
        reasoner, intents = LocalReasoner(heuristics, encoder), Intents(heuristics.full_vocabulary, encoder)
        evidence, known = store.evidence_of(each), read_folder(workspace.properties).properties
        planned = [attempt for attempt in evidence if not attempt.is_recorded]
        walks = [Walk.of(attempt) for attempt in evidence if attempt.is_recorded]
        found = proposals_from(planned, reasoner, AppModel.of(each, planned), known)
        if walks:
            tasks = RecordingReader(each, walks, reasoner, intents, planned).outcomes(known)
            found += (proposal for task in tasks for proposal in task.proposals)
        proposed |= {store.propose(proposal): proposal for proposal in found}
    return proposed


def _is_in_doubt(proposal: Proposal) -> bool:
    """Whether a pattern drew it from a web page, where patterns often err, and no fresh run bore it out."""
    is_of_web = any(map(is_web_view, proposal.evidence.screens[0].top))
    return is_of_web and not proposal.property.route and proposal.standing != "held"

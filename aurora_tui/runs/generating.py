"""Generate properties between the navigator's and the explorer's turns, then try them on a fresh run."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from aurora_tui.device.hands import Forbidden, Hands
from aurora_tui.errors import InputError, PhoneError
from aurora_tui.events import Actor, PropertyChecked
from aurora_tui.generate.chart import Chart
from aurora_tui.generate.evidence import Evidence, Step
from aurora_tui.generate.execution import Executor
from aurora_tui.generate.local.reasoner import LocalReasoner
from aurora_tui.generate.mining import attempts_in
from aurora_tui.generate.moves import Move, move_of
from aurora_tui.generate.pool import DOOR
from aurora_tui.generate.reasoner import Proposal, Reasoner, Scene
from aurora_tui.generate.sifting import proposals_from
from aurora_tui.generate.store import Store
from aurora_tui.generate.strings import strings_of
from aurora_tui.generate.survey import Survey
from aurora_tui.generate.trial import Trial
from aurora_tui.generate.wayfinding import Astray, Wayfinder
from aurora_tui.navigate.finding.similarity import EncoderSource
from aurora_tui.navigate.heuristics.source import HeuristicsSource
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.properties.running.check import Result
from aurora_tui.properties.running.viewer import is_loading
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.referee import judge
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action
from aurora_tui.screen.masking import masked
from aurora_tui.screen.trace import Trace
from aurora_tui.workspace.paths import Workspace

TRIAL_SHARE = 0.3
"""Of the budget, for the fresh run."""
IDLE_TURNS = 60
"""Of the explorer's, with no new feature to show for them, before the fresh run begins early."""
TURNS_AT_A_BLOCKER = 12
OWN_BLOCKERS = frozenset({"form", "popup"})
"""Once the app's opening screens are past, these are features."""
SURE_ENOUGH, ENOUGH_AT_OPENING = 0.6, 0.35
OPENING_PAGES = 2
"""An app's opening is over once so many pages have not looked like blockers."""


class _Finished(Exception):  # noqa: N818  (an ending, not an error)
    """Nothing is left to try."""


def local_reasoner(bench: Bench) -> LocalReasoner:
    rules = bench.rules
    seed = bench.driver.options.seed
    return LocalReasoner(rules.heuristics.current, lambda: bench.models.encoder, rules.values.columns, seed)


@dataclass
class Generation:
    """A run's work, and afterwards what came of it."""

    reasoner_for: Callable[[Bench], Reasoner] = local_reasoner
    recording: Trace | None = None
    """What the phone replays, if it is no real one. Its own steps are evidence too."""
    surveys: list[Survey] = field(default_factory=list)
    proposals: dict[Path, Proposal] = field(default_factory=dict)
    tokens: int = 0

    def __call__(self, bench: Bench) -> None:
        reasoner = self.reasoner_for(bench)
        task = Generating(bench, reasoner, self.recording)
        self.surveys.append(task.survey)
        try:
            with suppress(_Finished):
                Loop(bench, task).run()
        finally:
            store = Store(bench.workspace, bench.rules.values.secrets)
            self.proposals |= {store.propose(each): each for each in task.proposals()}
            self.tokens += reasoner.tokens


class Generating:
    def __init__(self, bench: Bench, reasoner: Reasoner, recording: Trace | None = None) -> None:
        self._bench, self._driver, self._reasoner = bench, bench.driver, reasoner
        self._chart = Chart(bench.driver.app, _own_strings(bench))
        self._store = Store(bench.workspace, bench.rules.values.secrets)
        self._hands = bench.driver.hands("generator")
        self._wayfinder = Wayfinder(self._hands, self._chart, bench.rules.values, self._is_blocked)
        self.survey = Survey(self._wayfinder, reasoner, self._store)
        self._pool = self.survey.pool
        self._is_recorded = recording is not None
        self._earlier = self._store.evidence_of(self._chart.app) if bench.driver.options.resume else []
        for attempt in attempts_in(recording) if recording else ():
            self._store.keep(attempt)
            self._earlier.append(attempt)
        self._fresh_start = FreshStart(bench)
        self._random = Random(f"trial {bench.driver.options.seed}")
        self._trial: Trial | None = None
        self._sent: tuple[Screen, Move | None, Actor] | None = None
        self._yields: Counter[int] = Counter()
        self._passed: set[int] = set()
        self._idle = 0
        self._has_begun = False
        bench.driver.witnesses.append(self._witness)

    def turn(self, take_phone: Callable[[], None]) -> bool:
        if not self._driver.sight.screen.widgets:
            take_phone()
        if not self._has_begun and self._bench.settings.login:
            self._fresh_start(self._driver.hands("run"))
        self._has_begun = True
        self._catch_up(self._hands.screen)
        if self._is_recorded and self._idle >= IDLE_TURNS:
            raise _Finished
        if not (self._trial or self._is_recorded) and (self._idle >= IDLE_TURNS or self._is_time_for_trial()):
            take_phone()
            self._begin_trial()
            return True
        if self._trial and (self._trial.is_over or self._idle >= IDLE_TURNS):
            raise _Finished
        if self._is_blocked():
            self._yields[self._chart.page_of(self._hands.screen)] += 1
            return False
        tally, work = self._driver.recorder.tally, self._trial or self.survey
        actions = tally.actions
        take_phone()
        while work.advance(self._hands.screen):
            if tally.actions > actions:
                self._idle = 0
                return True
        self._idle += 1
        return False

    def wanted(self) -> set[str]:
        return set()

    def finish(self) -> None:
        """What has been found is written however the run ends."""

    def proposals(self) -> list[Proposal]:
        return self._trial.outcome() if self._trial else self._candidates()

    def _candidates(self) -> list[Proposal]:
        evidence = [*self._earlier, *self.survey.evidence]
        known = read_folder(self._bench.workspace.properties).properties
        found = proposals_from(evidence, self._reasoner, Chart.of(self._chart.app, evidence), known)
        # An effect that a recording lacks may simply not have been recorded.
        return [each for each in found if not (self._is_recorded and each.standing == "suspect")]

    def _begin_trial(self) -> None:
        self._trial = Trial(self._candidates(), self._wayfinder, self._check)
        self._idle, self._passed = 0, set()
        self._yields.clear()
        if self._fresh_start.allowed and not self._trial.is_over:
            self._fresh_start(self._driver.hands("run"))

    def _check(self, proposal: Proposal) -> Result | None:
        if not proposal.property.applies(self._hands.screen):
            return None
        result = judge(self._bench, proposal.property, self._hands, self._random)
        self._driver.recorder.record(PropertyChecked(proposal.property.name, result.verdict, result.detail))
        return result

    def _is_time_for_trial(self) -> bool:
        options, left = self._driver.options, self._driver.remaining
        budgets = ((left.actions, options.actions), (left.seconds, options.minutes and options.minutes * 60))
        return any(rest is not None and whole and rest <= TRIAL_SHARE * whole for rest, whole in budgets)

    def _is_blocked(self) -> bool:
        """Whether this screen is the navigator's. The ranking may be wrong, so it is not for ever."""
        screen = self._hands.screen
        page = self._chart.page_of(screen)
        if screen.package != self._chart.app or self._yields[page] >= TURNS_AT_A_BLOCKER:
            return False
        ranking, blockers = self._driver.sight.ranking(), self._bench.rules.heuristics.current.blockers
        if len(self._passed) < OPENING_PAGES and page not in self._passed:
            share = sum(guess.score for guess in ranking.guesses if guess.motif in blockers | {"splash"})
            if share >= ENOUGH_AT_OPENING:
                return True
            self._passed.add(page)
        best = ranking.best
        return best.motif in blockers - OWN_BLOCKERS and best.score >= SURE_ENOUGH

    def _witness(self, action: Action, by: Actor, screen: Screen) -> None:
        self._catch_up(screen)
        self._sent = screen, move_of(action, screen), by

    def _catch_up(self, screen: Screen) -> None:
        """Learn where the last action led, whoever sent it, and what can be done there."""
        sent, self._sent = self._sent, None
        if sent and (move := sent[1]):
            step = Step(sent[0], move, screen)
            self._chart.learn(step)
            if sent[2] != "generator" and step.target and step.difference:
                self._pool.executed.update(self._pool.starting_at(step))
        is_turned = self._pool.in_hand is not None and self._pool.in_hand.twist == "rotate"
        if (
            screen.package != self._chart.app
            or not screen.top
            or is_loading(screen)
            or is_turned
            or self._trial
        ):
            return
        if self._pool.is_novel(screen):
            motif, secrets = self._driver.sight.ranking().best.motif, self._bench.rules.values.secrets
            self._pool.notice(masked(screen, secrets), motif, is_blocker=self._is_blocked())
        elif not self._is_blocked():
            self._pool.revive(screen)


def propose_from_words(
    bench: Bench, hands: Hands, words: str, reasoner: Reasoner | None = None
) -> list[Path]:
    """Carry out the feature that the words are about, here or on a page that has evidence. Empty if none."""
    local, secrets = local_reasoner(bench), bench.rules.values.secrets
    reasoner = reasoner or local
    chart = Chart.of(hands.app, Store(bench.workspace).evidence_of(hands.app))
    scene = Scene(masked(hands.screen, secrets), chart, bench.driver.sight.ranking().best.motif)
    screens = [scene.screen, *(page.screens[0].screen for page in chart.pages)]
    known = [each for screen in screens for each in local.hypothesise(replace(scene, screen=screen))]
    if not (
        feature := reasoner.understand(words, replace(scene, known=[f for f in known if f.pattern != DOOR]))
    ):
        return []
    try:
        evidence = Executor(Wayfinder(hands, chart, bench.rules.values), reasoner).attempt(feature)
    except (Astray, Forbidden):
        return []
    return propose_from_demonstration(bench, replace(evidence, goal=words), reasoner)


def propose_from_demonstration(
    bench: Bench, evidence: Evidence, reasoner: Reasoner | None = None
) -> list[Path]:
    """Write what the evidence bears out. Empty if it shows no pattern, or only those already proposed."""
    store = Store(bench.workspace, bench.rules.values.secrets)
    chart = Chart.of(evidence.app, [*store.evidence_of(evidence.app), evidence])
    known = read_folder(bench.workspace.properties).properties
    return [
        store.propose(each)
        for each in proposals_from([evidence], reasoner or local_reasoner(bench), chart, known)
    ]


def synthesise_again(workspace: Workspace, app: str | None, encoder: EncoderSource) -> dict[Path, Proposal]:
    """From stored evidence alone, that of every app unless one is named."""
    store, proposed = Store(workspace), {}
    apps = [each for each in store.apps() if app in (None, each)]
    if not apps:
        raise InputError.at(
            workspace.root, f"it holds no evidence{f' of {app}' if app else ''}; generate some first"
        )
    for each in apps:
        reasoner = LocalReasoner(HeuristicsSource(workspace.heuristics, each).current, encoder)
        evidence, known = store.evidence_of(each), read_folder(workspace.properties).properties
        for proposal in proposals_from(evidence, reasoner, Chart.of(each, evidence), known):
            proposed[store.propose(proposal)] = proposal
    return proposed


def _own_strings(bench: Bench) -> frozenset[str]:
    if bench.target.apk:
        return strings_of(bench.target.apk)
    with TemporaryDirectory() as folder:
        apk = Path(folder, "base.apk")
        with suppress(PhoneError):
            bench.driver.device.save_apk(bench.driver.app, apk)
        return strings_of(apk)

"""Check properties between the explorer's turns, in episodes that each begin with a fresh start."""

from collections.abc import Callable, Sequence
from random import Random

from aurora_tui.errors import InputError
from aurora_tui.events import AppFailed, Event, GeneratorRan, Notice, PropertiesLoaded, PropertyChecked
from aurora_tui.properties.bugs.walker import Walker
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.schedule import Schedule
from aurora_tui.properties.shelf import Shelf, statuses_checked
from aurora_tui.runs.bench import Bench, Work
from aurora_tui.runs.casebook import Casebook
from aurora_tui.runs.episodes import FIRST_ACTIONS, Episode
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.referee import applying, judge
from aurora_tui.runs.replaying import Replayer
from aurora_tui.workspace.paths import Workspace

BLIND_SECONDS = 15
"""How long an outside generator runs, with the hierarchy out of reach, before preconditions are tested."""
RELOAD_SECONDS = 5
SEEDS = 1_000_000


def check_workspace(workspace: Workspace, *, include_proposed: bool = False) -> Work:
    """A broken property is refused now, before any phone is touched."""
    shelf = Shelf(workspace.properties, statuses_checked(include_proposed=include_proposed))
    shelf.current()
    return lambda bench: Loop(bench, Checking(bench, shelf.current)).run()


class Checking:
    def __init__(self, bench: Bench, properties: Callable[[], Sequence[Property]]) -> None:
        """`properties` is asked now and then, and gives the same object for as long as nothing changes."""
        self._bench = bench
        self._driver = bench.driver
        self._source = properties
        self._random = Random(f"checker {bench.driver.options.seed}")
        self._replayer = Replayer(bench)
        self._casebook = Casebook(bench, self._replayer)
        self._schedule = Schedule((), self._random)
        self._offered: Sequence[Property] | None = None
        self._episode: Episode | None = None
        self._round: list[Property] = []
        self._looked = self._reloaded = 0.0
        self._complaint = ""
        self._reload()
        bench.driver.recorder.listeners.append(self._note)

    def turn(self, take_phone: Callable[[], None]) -> bool:
        recorder, sight = self._driver.recorder, self._driver.sight
        if recorder.seconds - self._reloaded >= RELOAD_SECONDS:
            self._reload()
        if self._go_round(take_phone):
            return True
        if self._episode_is_over():
            take_phone()
            self._begin_episode()
            return True
        if not sight.screen.widgets:
            if self._schedule.is_empty or recorder.seconds - self._looked < BLIND_SECONDS:
                return False
            take_phone()
        self._looked = recorder.seconds
        while sight.screen.package == self._driver.app and (subject := self._schedule.pick(sight.screen)):
            if self._check(subject):
                return True
        return False

    def wanted(self) -> set[str]:
        return self._schedule.wanted()

    def finish(self) -> None:
        self._bench.monitor.poll()
        self._casebook.work_off()

    def _reload(self) -> None:
        recorder = self._driver.recorder
        self._reloaded = recorder.seconds
        try:
            offered = self._source()
        except InputError as error:
            if str(error) != self._complaint:
                recorder.record(Notice(str(error)))
            self._complaint = str(error)
            return
        if offered is not self._offered:
            self._offered = offered
            mine = [each for each in offered if each.app in (None, self._driver.app)]
            self._schedule.offer(mine)
            required = [each.name for each in mine if each.required]
            recorder.record(PropertiesLoaded({each.name: each.title for each in mine}, required))

    def _go_round(self, take_phone: Callable[[], None]) -> bool:
        """Walk to where the next property of an episode's closing round applies, and check it."""
        episode, driver = self._episode, self._driver
        actions = driver.recorder.tally.actions
        if episode and episode.round_is_due(actions, driver.remaining):
            episode.round_began, self._round = actions, self._schedule.reachable()
        if not (episode and self._round and episode.round_has_time(actions)):
            return False
        take_phone()
        subject = self._round.pop(0)
        walker = Walker(driver.hands("checker"), self._bench.rules.values, self._replayer.trail.roadmap)
        if walker.reach(applying(subject, driver.app)):
            self._schedule.count(subject)
            self._check(subject)
        return True

    def _episode_is_over(self) -> bool:
        if self._episode is None:
            return True
        is_long = self._episode.is_long(self._driver.recorder.tally.actions)
        is_worth_it = not self._schedule.is_empty or self._casebook.has_pending
        return is_long and is_worth_it and self._replayer.fresh_start.allowed

    def _begin_episode(self) -> None:
        self._bench.monitor.poll()
        length = self._episode.next_length() if self._episode else FIRST_ACTIONS
        # Should the tester cut in, the next turn comes back here.
        self._episode = None
        self._casebook.work_off()
        self._replayer.fresh_start(self._driver.hands("run"))
        self._replayer.trail.restart()
        self._episode = Episode(self._driver.recorder.tally.actions, length)

    def _check(self, subject: Property) -> bool:
        """Whether it sent any action."""
        recorder, trail = self._driver.recorder, self._replayer.trail
        seed, actions = self._random.randrange(SEEDS), recorder.tally.actions
        result = judge(self._bench, subject, self._driver.hands("checker"), Random(seed))
        sent = recorder.tally.actions - actions
        recorder.record(PropertyChecked(subject.name, result.verdict, result.detail))
        if result.verdict == "passed":
            self._casebook.add_pass(subject)
        elif result.verdict == "violated":
            self._casebook.add_violation(subject, result, seed, len(trail.steps) - sent)
            if self._casebook.is_settled(subject.name):
                self._schedule.retire(subject.name)
        return sent > 0

    def _note(self, event: Event) -> None:
        if isinstance(event, GeneratorRan):
            self._replayer.trail.add_unseen(event.sent, self._driver.sight.screen)
        elif isinstance(event, AppFailed):
            self._casebook.add_failure(event)

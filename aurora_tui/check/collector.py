"""A run's bugs: saved as soon as they show, merged with their duplicates, then confirmed and shrunk."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from aurora_tui.check.bug import FAILURE_WORDS, Bug
from aurora_tui.check.causes.naming import names_of, title_of
from aurora_tui.check.folder import (
    bug_folder,
    load_bug,
    pictured_screens,
    save_bug,
    save_evidence,
    save_picture,
)
from aurora_tui.check.property_copy import unmasked
from aurora_tui.check.repeats import Check
from aurora_tui.check.replay import Replayer, ReplayResult, saved_property
from aurora_tui.check.shrink import FaultLocaliser, OutOfReplays, Shrinker, with_opening
from aurora_tui.check.step import BugStep
from aurora_tui.check.verdict import in_words
from aurora_tui.errors import PhoneError
from aurora_tui.events import Actor, AppFailed, BugSaved, Entry, GeneratorRan
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear
from aurora_tui.screen.masking import mask_text, masked

MOST_TRIES = 3
"""How often a bug is replayed in all, if it is flaky and keeps showing."""


class BugCollector(Watcher):
    """The keeper of a run's bugs, which saves each at once and shrinks it when asked.

    It hears of the app's failures by itself, and is told of violations.
    """

    def __init__(self, context: RunContext, replayer: Replayer) -> None:
        self._context = context
        self._replayer = replayer
        self._bugs: dict[str, Bug] = {}
        self._pending: dict[str, Property | None] = {}
        """The bugs that wait for a replay, each with its property if it has one."""
        self._tries: Counter[str] = Counter()
        self._opening: tuple[BugStep, ...] | None = None
        """The opening of the last confirmed bug, which may serve the next."""
        self._localiser = FaultLocaliser()
        self._reopen()
        context.watchers.add(self)

    @property
    def has_pending(self) -> bool:
        """Whether a bug waits to be replayed, and the log-in limit permits that."""
        return bool(self._pending) and self._replayer.fresh_start.allowed

    def is_settled(self, name: str) -> bool:
        """Whether seeing the bug again would add nothing."""
        bug = self._bugs.get(name)
        return bug is not None and (bug.status == "confirmed" or bug.times >= MOST_TRIES)

    def add_pass(self, subject: Property) -> None:
        """Note the steps before a check that passed.

        After a violation they may hold its cause, so do not count.
        """
        if subject.name not in self._bugs:
            self._localiser.passed(subject.name, self._replayer.trail.steps)

    def add_violation(self, subject: Property, check: Check) -> None:
        """Save a violation as a bug."""
        result = check.result
        bug = self._draft(subject.name, subject.title, *in_words(subject, result))
        bug = replace(
            bug,
            lead_up=check.steps[: check.began],
            interaction=check.steps[check.began :],
            seed=check.seed,
            closing_actions=result.closing_actions,
            last_screen=result.screen.fingerprint if result.screen else bug.last_screen,
            dead_end=result.dead_end is not None,
        )
        self._add(bug, subject, "")

    def replay_known(self, bug: Bug, subject: Property | None) -> ReplayResult:
        """Replay a bug of an earlier run, and save it as one of this run's if it shows.

        Another failure on its steps is a bug too, as when a fix has only moved a crash.
        """
        context = self._context
        with context.tracker.photographing() as screens:
            result = self._replayer.replay_saved(bug, subject)
        if shown := result.bug:
            folder = bug_folder(context.recorder.folder, bug.name)
            path = subject.path if subject else None
            save_evidence(folder, self._logcat(result.trace), path, context.recorder.secrets)
            self._illustrate(shown, screens)
            title = mask_text(subject.title, context.recorder.secrets) if subject else bug.title
            self._save(replace(shown, title=title, url=context.target.url, status="confirmed", times=1))
            if bug.status != "confirmed":
                # Its steps have never been shortened.
                self._pending[bug.name] = subject
            else:
                self._pending.pop(bug.name, None)
        for failure in result.other_failures:
            context.recorder.record(failure)
        return result

    def logged(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, GeneratorRan):
            self._replayer.trail.add_outside(event, self._context.tracker.screen)
        elif isinstance(event, AppFailed):
            self._add_failure(event)

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        # The run starts over. A failure that is yet to be noticed belongs to the steps so far.
        if isinstance(action, Clear) and by in ("navigator", "run"):
            self._context.monitor.poll()
            self._replayer.trail.restart()

    def shrink_pending(self) -> None:
        """Confirm and shrink the new bugs.

        That takes none of the run's budget, and leaves the app anywhere.
        """
        # An outside generator must not run on, or its crashes are put down to a replay.
        self._context.dispatcher.hand_over("run")
        self._context.monitor.poll()
        with self._context.recorder.paused():
            while self.has_pending:
                name = next(iter(self._pending))
                self._save(self._shrink(self._bugs[name], self._pending[name]))
                self._tries[name] += 1
                del self._pending[name]

    def _reopen(self) -> None:
        """Load the bugs of a run that is resumed."""
        recorder = self._context.recorder
        for name in recorder.stats.bugs:
            folder = bug_folder(recorder.folder, name)
            bug = self._bugs[name] = load_bug(folder)
            if bug.status == "unconfirmed":
                copy = saved_property(folder, bug)
                self._pending[name] = copy and unmasked(copy, self._context.workspace)
        if not recorder.stats.crashes:
            return
        # The run may have been killed between logging a failure and saving it.
        for failure in [
            each.event for each in recorder.folder.entries() if isinstance(each.event, AppFailed)
        ]:
            if self._bugs.keys().isdisjoint(names_of(failure)):
                self._add_failure(failure, lacks_steps=True)

    def _add_failure(self, failure: AppFailed, *, lacks_steps: bool = False) -> None:
        """Save a crash, an ANR or an error as a bug. In a resumed run it keeps the name that it has."""
        names = names_of(failure)
        name = next((each for each in names if each in self._bugs), names[0])
        bug = self._draft(name, title_of(failure), FAILURE_WORDS[failure.kind][1], failure.summary)
        bug = replace(
            bug.also_named(names),
            kind=failure.kind,
            lead_up=tuple(self._replayer.trail.steps),
            lacks_steps=lacks_steps or bug.lacks_steps,
        )
        self._add(bug, None, failure.trace)

    def _draft(self, name: str, *texts: str) -> Bug:
        """A bug without steps, from its title and its expected and actual results."""
        context, start = self._context, self._replayer.fresh_start.kind
        title, expected, actual = (mask_text(text, self._context.rules.values.secrets) for text in texts)
        screen = context.tracker.screen.fingerprint
        virtual, scripted = self._context.target.disposable, self._context.settings.login is not None
        return Bug(
            name,
            "violation",
            title,
            context.app,
            virtual,
            expected,
            actual,
            start,
            screen,
            scripted_login=scripted,
            url=self._context.target.url,
            start_link=str(context.start_link or ""),
            lacks_steps=self._replayer.trail.lacks_steps,
            build=context.recorder.stats.build,
        )

    def _add(self, bug: Bug, subject: Property | None, trace: str) -> None:
        """Save a new bug and queue it for a replay, or count a known one again."""
        known = self._bugs.get(bug.name)
        times = known.times + 1 if known else 1
        if known:
            known, bug = known.also_named(bug.names), bug.also_named(known.names)
        if known and not (known.status == "flaky" and self._tries[bug.name] < MOST_TRIES):
            self._save(replace(known, times=times))
            return
        folder = bug_folder(self._context.recorder.folder, bug.name)
        save_evidence(
            folder, self._logcat(trace), subject.path if subject else None, self._context.recorder.secrets
        )
        self._save(replace(with_opening(bug, self._replayer.trail.graph), times=times))
        self._pending[bug.name] = subject

    def _logcat(self, trace: str) -> str:
        context, own = self._context, ""
        # The bug is worth keeping even if the phone has just gone.
        with suppress(PhoneError):
            own = mask_text(
                "\n".join(context.device.recent_log(context.app)), self._context.rules.values.secrets
            )
        # An ANR or a native crash is reported by the system, so the app's own lines lack it.
        has_trace = all(line in own for line in trace.splitlines())
        return own if has_trace else f"{own}\n\n{trace}".lstrip()

    def _shrink(self, bug: Bug, subject: Property | None) -> Bug:
        """The bug as it stands after the replays that its time and its share of the log-ins allow."""
        context, graph = self._context, self._replayer.trail.graph
        deadline = context.clock.now() + context.options.shrink_minutes * 60
        start, waiting = self._replayer.fresh_start, len(self._pending)
        # Each waiting bug has an equal share of the log-ins, and one share is for bugs yet to show.
        kept_back = max(start.logins_left * waiting / (waiting + 1), 1)
        versions: list[Bug] = []

        def attempt(candidate: Bug) -> Bug | None:
            if context.clock.now() >= deadline or start.logins_left < kept_back:
                raise OutOfReplays
            return self._replayer.replay(candidate, subject, graph).bug

        def keep(shorter: Bug) -> None:
            versions.append(shorter)
            # Only the last replay, at the slow pace, confirms a violation.
            self._save(replace(shorter, status="unconfirmed") if subject else shorter)

        bug = with_opening(bug, graph)
        suspects = self._localiser.suspects(bug.name, bug.lead_up)
        bug = Shrinker(attempt, graph, keep).shrink(bug, self._opening, suspects)
        if versions:
            bug = self._verify(versions, subject)
        elif bug.status == "unconfirmed" and context.clock.now() < deadline:
            # Its share of the log-ins was spent on partial replays, so try the full one.
            bug = self._verify([bug], subject)
        if bug.status == "confirmed" and bug.steps and bug.steps[0].layout in graph.core_layouts():
            self._opening = bug.opening
        return bug

    def _verify(self, versions: list[Bug], subject: Property | None) -> Bug:
        """The shortest version that shows when replayed as a tester will, with no gaps bridged.

        If the shortest does not, the one before it is tried. If neither does, the bug is flaky.
        """
        *longer, shortest = versions
        for version in (shortest, shortest, *longer[-1:]):
            if not self._replayer.fresh_start.allowed:
                return shortest
            with self._context.tracker.photographing() as screens:
                shown = self._replayer.replay(version, subject).bug
            if shown:
                self._illustrate(shown, screens)
                return replace(shown, status="confirmed")
        return replace(shortest, status="flaky")

    def _illustrate(self, bug: Bug, screens: dict[str, Screen]) -> None:
        """Save the pictures of a bug's last steps, from the screens of its last replay."""
        folder = bug_folder(self._context.recorder.folder, bug.name)
        for name in pictured_screens(bug) & screens.keys():
            if picture := masked(screens[name], self._context.rules.values.secrets).picture:
                save_picture(folder, name, picture)

    def _save(self, bug: Bug) -> None:
        recorder = self._context.recorder
        self._bugs[bug.name] = bug
        save_bug(bug, recorder.folder)
        steps, other_names = len(bug.steps), list(bug.other_names)
        recorder.record(BugSaved(bug.name, bug.title, bug.kind, bug.status, steps, bug.times, other_names))

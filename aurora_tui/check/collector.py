"""A run's bugs: saved as soon as they show, merged with their duplicates, then confirmed and shrunk."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from aurora_tui.check.bug import Bug, name_of
from aurora_tui.check.folder import (
    bug_folder,
    load_bug,
    pictured_screens,
    save_bug,
    save_evidence,
    save_picture,
)
from aurora_tui.check.replay import Replayer, saved_property
from aurora_tui.check.shrink import FaultLocaliser, OutOfReplays, Shrinker, with_opening
from aurora_tui.check.step import BugStep
from aurora_tui.check.verdict import in_words
from aurora_tui.errors import PhoneError
from aurora_tui.events import AppFailed, BugSaved
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen
from aurora_tui.screen.masking import mask_text, masked

CHANCES = 3
"""A flaky bug is replayed again when it shows again, up to this many times in all."""
TITLE_LENGTH = 100
FAILURE_WORDS = {
    "crash": ("crashes", "The app goes on running."),
    "anr": ("stops responding", "The app goes on running."),
    "error": ("has an error", "The app has no error."),
}
"""What the app does, and what was expected of it."""


class BugCollector:
    def __init__(self, context: RunContext, replayer: Replayer) -> None:
        self._context = context
        self._replayer = replayer
        self._bugs: dict[str, Bug] = {}
        self._pending: dict[str, Property | None] = {}
        self._chances: Counter[str] = Counter()
        self._opening: tuple[BugStep, ...] | None = None
        self._localiser = FaultLocaliser()
        self._reopen()

    @property
    def has_pending(self) -> bool:
        return bool(self._pending) and self._replayer.fresh_start.allowed

    def is_settled(self, name: str) -> bool:
        """Whether seeing the bug again would add nothing."""
        bug = self._bugs.get(name)
        return bug is not None and (bug.status == "confirmed" or bug.times >= CHANCES)

    def add_pass(self, subject: Property) -> None:
        """Only passes before a property's first violation count: later ones may come after its cause."""
        if subject.name not in self._bugs:
            self._localiser.passed(subject.name, self._replayer.trail.steps)

    def add_violation(self, subject: Property, result: CheckResult, seed: int, began: int) -> None:
        """`began` is where in the trail the property's own steps begin."""
        steps = tuple(self._replayer.trail.steps)
        bug = self._draft(subject.name, subject.title, *in_words(subject, result))
        bug = replace(bug, last_screen=result.screen.fingerprint) if result.screen else bug
        bug = replace(bug, lead_up=steps[:began], interaction=steps[began:], seed=seed)
        self._add(replace(bug, closing_actions=result.closing_actions), subject, "")

    def add_failure(self, failure: AppFailed) -> None:
        verb, expected = FAILURE_WORDS[failure.kind]
        title = f"The app {verb}: {failure.summary}"[:TITLE_LENGTH]
        bug = self._draft(name_of(failure), title, expected, failure.summary)
        steps = tuple(self._replayer.trail.steps)
        self._add(replace(bug, kind=failure.kind, lead_up=steps), None, failure.trace)

    def work_off(self) -> None:
        """Replay the new bugs. That takes none of the run's budget, and leaves the app anywhere."""
        with self._context.recorder.paused():
            while self.has_pending:
                name = next(iter(self._pending))
                self._save(self._shrink(self._bugs[name], self._pending[name]))
                self._chances[name] += 1
                del self._pending[name]

    def _reopen(self) -> None:
        """A resumed run goes on with its bugs."""
        recorder = self._context.recorder
        for name in recorder.stats.bugs:
            folder = bug_folder(recorder.folder, name)
            bug = self._bugs[name] = load_bug(folder)
            if bug.status == "unconfirmed":
                self._pending[name] = saved_property(folder, bug)

    def _draft(self, name: str, *texts: str) -> Bug:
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
        )

    def _add(self, bug: Bug, subject: Property | None, trace: str) -> None:
        known = self._bugs.get(bug.name)
        times = known.times + 1 if known else 1
        if known and not (known.status == "flaky" and self._chances[bug.name] < CHANCES):
            self._save(replace(known, times=times))
            return
        folder = bug_folder(self._context.recorder.folder, bug.name)
        save_evidence(folder, self._logcat(trace), subject.path if subject else None)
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
        is_told = all(line in own for line in trace.splitlines())
        return own if is_told else f"{own}\n\n{trace}".lstrip()

    def _shrink(self, bug: Bug, subject: Property | None) -> Bug:
        context, graph = self._context, self._replayer.trail.graph
        deadline = context.clock.now() + context.options.shrink_minutes * 60
        start, waiting = self._replayer.fresh_start, len(self._pending)
        # Each waiting bug has an equal share of the log-ins, and one share is for bugs yet to show.
        kept_back = max(start.logins_left * waiting / (waiting + 1), 1)
        forms: list[Bug] = []

        def attempt(candidate: Bug) -> Bug | None:
            if context.clock.now() >= deadline or start.logins_left < kept_back:
                raise OutOfReplays
            return self._replayer.replay(candidate, subject, graph).bug

        def keep(shorter: Bug) -> None:
            forms.append(shorter)
            self._save(shorter)

        bug = with_opening(bug, graph)
        suspects = self._localiser.suspects(bug.name, bug.lead_up)
        bug = Shrinker(attempt, graph, keep).shrink(bug, self._opening, suspects)
        if forms:
            bug = self._prove(forms, subject)
        elif bug.status == "unconfirmed" and context.clock.now() < deadline:
            # Its share went on excerpts, and all the steps may yet show it.
            bug = self._prove([bug], subject)
        if bug.status == "confirmed" and bug.steps and bug.steps[0].layout in graph.heartland():
            self._opening = bug.opening
        return bug

    def _prove(self, forms: list[Bug], subject: Property | None) -> Bug:
        """Replay the shortest form as a tester will, with no bridges; failing that, the one before it."""
        *longer, shortest = forms
        for form in (shortest, shortest, *longer[-1:]):
            if not self._replayer.fresh_start.allowed:
                return shortest
            with self._context.tracker.photographing() as album:
                shown = self._replayer.replay(form, subject).bug
            if shown:
                self._illustrate(shown, album)
                return replace(shown, status="confirmed")
        return replace(shortest, status="flaky")

    def _illustrate(self, bug: Bug, album: dict[str, Screen]) -> None:
        folder = bug_folder(self._context.recorder.folder, bug.name)
        for name in pictured_screens(bug) & album.keys():
            if picture := masked(album[name], self._context.rules.values.secrets).picture:
                save_picture(folder, name, picture)

    def _save(self, bug: Bug) -> None:
        recorder = self._context.recorder
        self._bugs[bug.name] = bug
        save_bug(bug, recorder.folder)
        recorder.record(BugSaved(bug.name, bug.title, bug.kind, bug.status, len(bug.steps), bug.times))

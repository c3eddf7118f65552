"""Play a bug's steps from a fresh start, and see whether it shows."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from aurora_tui.device.device import ActionError
from aurora_tui.device.hands import Hands
from aurora_tui.errors import InputError
from aurora_tui.events import AppFailed
from aurora_tui.properties.bugs.bug import Bug, name_of
from aurora_tui.properties.bugs.chance import Partial
from aurora_tui.properties.bugs.folder import PROPERTY, load_bug
from aurora_tui.properties.bugs.roadmap import Roadmap
from aurora_tui.properties.bugs.step import Step
from aurora_tui.properties.bugs.trail import Trail
from aurora_tui.properties.bugs.walker import Walker
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.properties.language.model import Property
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.runs.referee import applying, in_words, judge
from aurora_tui.screen import Screen

FAILURE_LOOKS = {"crash": 2, "anr": 12, "error": 2}
"""Seconds to wait for the report. Android takes 5 s to call an app unresponsive, and more to log it."""


@dataclass(frozen=True)
class Replayed:
    outcome: Literal["shown", "gone", "lost"]
    """`lost`: the steps could not be followed, so nothing is known."""
    detail: str = ""
    bug: Bug | None = None
    """If it showed: the bug with the steps that were really taken."""
    passed: Bug | None = None
    """The same, if the property was checked and held."""


class Replayer:
    def __init__(self, bench: Bench, hands: Hands | None = None) -> None:
        self.trail = Trail(bench.driver.app, bench.rules.values)
        self.fresh_start = FreshStart(bench)
        self._bench = bench
        self._hands = hands or bench.driver.hands("replay")
        bench.driver.witnesses.append(self.trail.add)

    def replay(self, bug: Bug, subject: Property | None, roadmap: Roadmap | None = None) -> Replayed:
        """With a `roadmap`, gaps in the lead-up are bridged."""
        values = self._bench.rules.values
        with self._bench.monitor.aside() as failures:
            try:
                self.fresh_start(self._hands)
            except ActionError as error:
                return Replayed("lost", f"the app could not be started afresh. {error}")
            self.trail.restart()
            # The opening's screens come in their own time, and no other way leads past them.
            missed = Walker(self._hands, values).follow(bug.opening)
            opened = len(self.trail.steps)
            walker = Walker(self._hands, values, roadmap)
            if subject is None:
                return self._await_failure(bug, walker, opened, failures, missed)
            missed += walker.follow(bug.lead_up)
            layout = bug.interaction[0].layout if bug.interaction else ""
            if not walker.reach(applying(subject, bug.app), layout):
                return _lost(missed, "the property does not apply where the steps end")
            led_up = len(self.trail.steps)
            # A crash on the way would otherwise be taken for one during the check.
            self._bench.monitor.poll()
            chance = Partial(bug.seed)
            chance.favour([*bug.interaction, *reversed(self.trail.steps[opened:])])
            result = judge(self._bench, subject, self._hands, chance)
        done = replace(
            self._as_done(bug, opened, led_up, result.screen), closing_actions=result.closing_actions
        )
        if result.verdict == "violated":
            expected, actual = in_words(subject, result)
            return Replayed("shown", result.detail, replace(done, expected=expected, actual=actual))
        if result.verdict == "passed" and not _matter(missed, bug):
            return Replayed("gone", passed=done)
        return _lost(missed, result.detail)

    def _await_failure(
        self, bug: Bug, walker: Walker, opened: int, failures: list[AppFailed], missed: list[Step]
    ) -> Replayed:
        def has_failed() -> bool:
            self._bench.monitor.poll()
            return bug.name in map(name_of, failures)

        for step in bug.lead_up:
            # An error leaves no sign on the screen.
            if (bug.kind == "error" or self._hands.screen.package != bug.app) and has_failed():
                break
            missed += walker.follow([step])
        for left in range(FAILURE_LOOKS[bug.kind], -1, -1):
            if has_failed():
                return Replayed("shown", bug.actual, self._as_done(bug, opened, len(self.trail.steps)))
            if left:
                self._hands.wait(1)
        if fatal := [failure for failure in failures if failure.kind != "error"]:
            return Replayed("lost", f"the app failed in another way: {fatal[0].summary}")
        return _lost(missed, "") if _matter(missed, bug) else Replayed("gone")

    def _as_done(self, bug: Bug, opened: int, led_up: int, last: Screen | None = None) -> Bug:
        steps = tuple(self.trail.steps)
        return replace(
            bug,
            opening=steps[:opened],
            lead_up=steps[opened:led_up],
            interaction=steps[led_up:],
            last_screen=(last or self._hands.screen).fingerprint,
        )


class Rerun:
    """A run's whole work: replay one saved bug."""

    def __init__(self, folder: Path) -> None:
        self.bug = load_bug(folder)
        self.result: Replayed | None = None
        self._folder = folder
        self._subject = saved_property(folder, self.bug)

    def __call__(self, bench: Bench) -> None:
        if bench.driver.app != self.bug.app:
            raise InputError.at(self._folder, f"this is a bug of {self.bug.app}, not of {bench.driver.app}")
        for step in (*self.bug.opening, *self.bug.lead_up):
            if (package := step.action.get("package", self.bug.app)) != self.bug.app:
                raise InputError.at(self._folder, f"a step acts on another app, {package}")
            if step.action["action"] == "clear" and not bench.may_clear:
                raise InputError.at(
                    self._folder, "a step clears the app's data, which needs clear_data = true"
                )
        self.result = self._replay(Replayer(bench))

    def _replay(self, replayer: Replayer) -> Replayed:
        if not replayer.fresh_start.allowed:
            return Replayed("lost", "it would log in more often than max_logins allows")
        result = replayer.replay(self.bug, self._subject)
        if result.outcome == "gone" and (self.bug.start, replayer.fresh_start.kind) == ("clear", "restart"):
            return Replayed(
                "lost", "it did not show, but its steps need a clean start, and so clear_data = true"
            )
        return result


def saved_property(folder: Path, bug: Bug) -> Property | None:
    """The property as it stood when the bug was found. A crash has none."""
    if bug.kind != "violation":
        return None
    for each in load_properties(folder / PROPERTY):
        if each.name == bug.name:
            return each
    raise InputError.at(folder / PROPERTY, f"the folder lacks the property {bug.name}")


def _matter(missed: list[Step], bug: Bug) -> bool:
    """An advert or a prompt of the opening need not come every time, unless the bug shows right after it."""
    needed = bug.lead_up if bug.steps else bug.opening[-1:]
    return any(step in needed for step in missed)


def _lost(missed: list[Step], otherwise: str) -> Replayed:
    return Replayed("lost", f"this step could not be done: {missed[0].words}" if missed else otherwise)

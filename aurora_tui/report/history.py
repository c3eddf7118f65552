"""A run's log as steps to go back through, each with the screen that was in front."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from aurora_tui import events
from aurora_tui.errors import InputError
from aurora_tui.events import Entry, Outcome, ScreenRanked, ScreenSeen
from aurora_tui.recognize.ranking import Guess, Ranking
from aurora_tui.runs.stats import RunStats
from aurora_tui.screen import Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

STEP_KINDS = {
    events.ActionSent,
    events.AppFailed,
    events.BaselineLoaded,
    events.BugReplayed,
    events.BugSaved,
    events.FieldUnmatched,
    events.Gap,
    events.GeneratorRan,
    events.HeuristicStarted,
    events.MotifOverridden,
    events.Notice,
    events.PropertyChecked,
    events.RunEnded,
    events.RunStarted,
    events.StepSkipped,
    events.TarpitEnded,
    events.TarpitFound,
}
"""The events that are steps of a history."""


@dataclass
class Timeline:
    """What a run has covered, and when each tarpit ended and how."""

    stats: RunStats = field(default_factory=RunStats)
    tarpits: list[tuple[float, Outcome]] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        """Take in the log's next entry."""
        self.stats.add(entry)
        if isinstance(entry.event, events.TarpitEnded):
            self.tarpits.append((entry.time, entry.event.outcome))


class HistoryStep(NamedTuple):
    """One entry of a log, with the screen that was in front and its ranking at the time."""

    entry: Entry
    seen: ScreenSeen | None
    ranked: ScreenRanked | None


class History:
    """A run's steps and timeline, read from its folder."""

    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self.timeline = Timeline()
        self.steps: list[HistoryStep] = []
        self._seen: ScreenSeen | None = None
        self._rankings: dict[str, ScreenRanked] = {}
        """The rankings by fingerprint, and also by layout, since the run ranks each layout once."""

    @classmethod
    def read(cls, folder: RunFolder) -> Self:
        """The history of the run in a folder."""
        history = cls(folder)
        for entry in folder.entries():
            history._add(entry)
        return history

    def ranking_at(self, step: HistoryStep) -> Ranking | None:
        """The ranking of a step's screen at the time or, if it had not been ranked yet, later."""
        ranked = step.ranked or self._ranked(step.seen)
        if ranked is None or not ranked.scores:
            return None
        return Ranking(tuple(Guess(*score) for score in ranked.scores.items()), ranked.source, ranked.unsure)

    def screen_at(self, step: HistoryStep) -> Screen | None:
        """The stored screen of a step, or None before the first. Raises `InputError` if it is missing."""
        if step.seen is None:
            return None
        picture = self.folder.picture_of(step.seen.screen)
        if picture is None:
            raise InputError.at(self.folder.screens, f"the picture {step.seen.screen} is missing")
        return replace(load_screen(picture), activity=step.seen.activity)

    def _add(self, entry: Entry) -> None:
        self.timeline.add(entry)
        event = entry.event
        if type(event) in STEP_KINDS:
            self.steps.append(HistoryStep(entry, self._seen, self._ranked(self._seen)))
        elif isinstance(event, ScreenSeen):
            self._seen = event
        elif isinstance(event, ScreenRanked):
            self._rankings[event.screen] = event
            if self._seen and self._seen.screen == event.screen:
                self._rankings[self._seen.layout] = event

    def _ranked(self, seen: ScreenSeen | None) -> ScreenRanked | None:
        return (self._rankings.get(seen.screen) or self._rankings.get(seen.layout)) if seen else None

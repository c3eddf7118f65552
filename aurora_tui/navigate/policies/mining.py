"""Find tarpits after the fact, in our own runs and in DroidBot's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from aurora_tui.events import ActionSent, GeneratorRan, ScreenSeen
from aurora_tui.screen import Point
from aurora_tui.screen.trace import Trace
from aurora_tui.workspace.run_log import RunFolder

TARPIT_SECONDS = 10
TARPIT_ACTIONS = 5
LONGEST_STAYS = 3
"""How many of the longest stays count whatever their actions, if they last as long as a tarpit."""


@dataclass
class Stay:
    """An unbroken part of a run that was spent on one layout."""

    layout: str
    activity: str
    screen: str
    """The name of the stay's first screen in its run or trace."""
    start: float
    end: float
    actions: int = 0
    entered_at: Point | None = None
    """The touch that led here from the stay before."""

    @property
    def seconds(self) -> float:
        """How long the stay lasted."""
        return self.end - self.start


@dataclass(frozen=True)
class MinedTarpit:
    """A layout that held a run, with the stays on it that count as tarpits."""

    stays: tuple[Stay, ...]

    @property
    def seconds(self) -> float:
        """The time that was lost in all its stays."""
        return sum(stay.seconds for stay in self.stays)

    @property
    def actions(self) -> int:
        """The actions that were sent in all its stays."""
        return sum(stay.actions for stay in self.stays)


def mine(stays: Sequence[Stay]) -> list[MinedTarpit]:
    """The tarpits among some stays, those that cost the most time first."""
    longest = sorted(
        (stay for stay in stays if stay.seconds >= TARPIT_SECONDS), key=lambda stay: -stay.seconds
    )
    by_layout: defaultdict[str, list[Stay]] = defaultdict(list)
    for rank, stay in enumerate(longest):
        if rank < LONGEST_STAYS or stay.actions >= TARPIT_ACTIONS:
            by_layout[stay.layout].append(stay)
    return sorted((MinedTarpit(tuple(each)) for each in by_layout.values()), key=lambda found: -found.seconds)


def stays_of_run(folder: RunFolder) -> list[Stay]:
    """The stays in a run's log, in order."""
    stays: list[Stay] = []
    touched = None
    for entry in folder.entries():
        if stays:
            stays[-1].end = entry.time
        match entry.event:
            case ScreenSeen(screen, layout, activity) if not stays or stays[-1].layout != layout:
                stays.append(Stay(layout, activity, screen, entry.time, entry.time, entered_at=touched))
            case ActionSent(by, action) if stays and by != "replay":
                stays[-1].actions += 1
                touched = Point(*action["at"]) if action["action"] == "tap" else None
            case GeneratorRan(actions) if stays:
                stays[-1].actions += actions
                touched = None
    return stays


def stays_of_trace(trace: Trace) -> list[Stay]:
    """The stays in a DroidBot trace, in order."""
    stays: list[Stay] = []
    for step in trace.steps:
        # A state that was never saved is a screen of its own, of which only the name is known.
        screen = trace.states[step.start].screen if step.start in trace.states else None
        layout = step.start if screen is None or screen.opaque else screen.layout
        if stays:
            stays[-1].end = step.time
        if not stays or stays[-1].layout != layout:
            stays.append(Stay(layout, screen.activity if screen else "", step.start, step.time, step.time))
        stays[-1].actions += 1
    return stays


def first_picture(tarpit: MinedTarpit, source: Trace | RunFolder) -> Path | None:
    """The picture of a tarpit's first stay that has one."""
    names = (stay.screen for stay in tarpit.stays)
    pictures: Iterable[Path | None]
    if isinstance(source, Trace):
        pictures = (source.states[name].picture for name in names if name in source.states)
    else:
        pictures = map(source.picture_of, names)
    return next(filter(None, pictures), None)

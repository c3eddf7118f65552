"""What a property, or a changed one, comes to on a recorded check."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.offline import OfflineExecutor
from aurora_tui.properties.execution.interpreter import Inconclusive, Violated
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator, MissingError, NoColumnError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Property
from aurora_tui.refine.recordings import Recording
from aurora_tui.screen import Screen

Ending = Literal["passed", "violated", "skipped", "unknown"]
"""How a playback ends. `skipped`: it does not apply, or stops early. `unknown`: a step was not recorded."""


@dataclass(frozen=True)
class Playback:
    """What a property came to on one recording."""

    recording: Recording
    ending: Ending
    screens: tuple[Screen, ...]
    """The screen before each line of the interaction that was reached, and the one after the last."""
    taken: Mapping[int, EvidenceStep]
    """The recorded step that each acting line stands for, by the line's number."""
    remembered: Mapping[str, Datum]
    broken: tuple[Condition, ...] = ()
    """The conditions that failed."""

    @property
    def start(self) -> Screen:
        """The first screen."""
        return self.screens[0]

    @property
    def end(self) -> Screen:
        """The last screen that was reached."""
        return self.screens[-1]

    @property
    def evaluator(self) -> Evaluator:
        """A new evaluator that has the remembered values."""
        return Evaluator(remembered=dict(self.remembered))


def play(subject: Property, recording: Recording) -> Playback:
    """Play a property on a recording."""
    executor, screens, taken = _RecordingExecutor(recording), list[Screen](), dict[int, EvidenceStep]()

    def ended(ending: Ending, *broken: Condition) -> Playback:
        seen = tuple(screens) or (recording.screens[0],)
        return Playback(recording, ending, seen, taken, executor.evaluator.remembered, broken)

    if not subject.applies(recording.screens[0]):
        return ended("skipped")
    for number, line in enumerate(subject.interaction.lines):
        place = executor.place
        screens.append(recording.whole(place))
        try:
            executor.perform(line)
        except Violated:
            return ended("violated", *([line.condition] if isinstance(line, s.Assert) else []))
        except (Inconclusive, MissingError, NoColumnError):
            return ended("skipped" if isinstance(line, s.StopIf | s.Let) else "unknown")
        if executor.place > place:
            taken[number] = recording.steps[executor.place - 1]
    screens.append(recording.whole(executor.place))
    broken = [line for line in subject.postcondition.lines if not executor.evaluator.holds(line, screens[-1])]
    return ended("violated" if broken else "passed", *broken)


class _RecordingExecutor(OfflineExecutor):
    """An offline interpreter that reads whole lists, as the recorded check did."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.evidence, 0)
        self._recording = recording

    @property
    def screen(self) -> Screen:
        return self._recording.screens[self.place]

    @property
    def _whole_screen(self) -> Screen:
        return self._recording.whole(self.place)

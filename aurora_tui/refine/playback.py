"""What a property, or a changed one, comes to on a recorded check."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.offline import OfflineExecutor
from aurora_tui.properties.execution.scanner import Inconclusive, Violated
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import Datum, Evaluator, MissingError, NoColumnError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Property
from aurora_tui.refine.recordings import Recording
from aurora_tui.screen import Screen

Ending = Literal["passed", "violated", "skipped", "unknown"]
"""`skipped`: it does not apply, or stops early. `unknown`: it takes a step that was not recorded."""

READING = (s.Let, s.Assert, s.StopIf, s.If)


@dataclass(frozen=True)
class Playback:
    recording: Recording
    ending: Ending
    screens: tuple[Screen, ...]
    """Before each line of the interaction that was reached and, if it got that far, after the last."""
    taken: Mapping[int, EvidenceStep]
    """By line: the recorded step that it stands for."""
    remembered: Mapping[str, Datum]
    broken: tuple[Condition, ...] = ()

    @property
    def start(self) -> Screen:
        return self.screens[0]

    @property
    def end(self) -> Screen:
        return self.screens[-1]

    @property
    def evaluator(self) -> Evaluator:
        return Evaluator(remembered=dict(self.remembered))


def play(subject: Property, recording: Recording) -> Playback:
    stage, screens, taken = _Stage(recording), list[Screen](), dict[int, EvidenceStep]()

    def ended(ending: Ending, *broken: Condition) -> Playback:
        seen = tuple(screens) or (recording.screens[0],)
        return Playback(recording, ending, seen, taken, stage.evaluator.remembered, broken)

    if not subject.applies(recording.screens[0]):
        return ended("skipped")
    for number, line in enumerate(subject.interaction.lines):
        place = stage.place
        screens.append(recording.whole(place))
        try:
            stage.perform(line)
        except Violated:
            return ended("violated", *([line.condition] if isinstance(line, s.Assert) else []))
        except (Inconclusive, MissingError, NoColumnError):
            return ended("skipped" if isinstance(line, s.StopIf | s.Let) else "unknown")
        if stage.place > place:
            taken[number] = recording.steps[stage.place - 1]
    screens.append(recording.whole(stage.place))
    broken = [line for line in subject.postcondition.lines if not stage.evaluator.holds(line, screens[-1])]
    return ended("violated" if broken else "passed", *broken)


class _Stage(OfflineExecutor):
    """Reads whole lists, as the check did."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.evidence, 0)
        self._recording = recording
        self._reads = False

    @property
    def screen(self) -> Screen:
        return self._recording.whole(self.place) if self._reads else self._recording.screens[self.place]

    def perform(self, step: s.Step) -> None:
        self._reads = isinstance(step, READING)
        super().perform(step)

"""The steps that a heuristic would take on a saved screen, without a phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from aurora_tui.events import Event, StepSkipped
from aurora_tui.navigate.finding.similarity import EncoderSource
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.heuristics.source import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Tap, Type, as_record
from aurora_tui.workspace.paths import Workspace

PLACES = 4
CACHED_APPS = 16


@dataclass(frozen=True)
class Plan:
    motif: str
    steps: list[dict[str, Any]]
    """As JSON data, with points as fractions of the screen."""
    skipped: list[str]


@dataclass
class DryHands:
    """Hands that write down what they are asked to do, on a screen that stays where it is."""

    screen: Screen
    reader: Callable[[Screen], Screen]
    steps: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def app(self) -> str:
        return self.screen.package

    def do(self, action: Action, why: str) -> Screen:
        record = as_record(Tap(action.at) if isinstance(action, Tap) else action)
        width, height = self.screen.size
        for key in record.keys() & {"at", "to"}:
            x, y = record[key]
            record[key] = [round(x / width, PLACES), round(y / height, PLACES)]
        self._write(record | {"why": why})
        if isinstance(action, Type | Tap):
            self._enable_buttons()
        return self.screen

    def wait(self, seconds: float) -> Screen:
        self._write({"action": "wait", "seconds": seconds, "why": f"for {seconds:g} s"})
        return self.screen

    def read(self) -> Screen:
        return self.reader(self.screen)

    def note(self, event: Event) -> None:
        if isinstance(event, StepSkipped):
            self.skipped.append(event.why)

    def _enable_buttons(self) -> None:
        """As filling in a form or ticking its box would."""
        if not all(widget.enabled for widget in self.screen.widgets):
            widgets = tuple(w if w.editable else replace(w, enabled=True) for w in self.screen.widgets)
            self.screen = replace(self.screen, widgets=widgets)

    def _write(self, record: dict[str, Any]) -> None:
        self.steps.append({"action": None, "at": None, "column": None} | record)


class Planner:
    """Gives each screen the heuristics and form values of its own app."""

    def __init__(
        self, workspace: Workspace, encoder: EncoderSource, reader: Callable[[Screen], Screen]
    ) -> None:
        self._workspace = workspace
        self._encoder = encoder
        self._reader = reader
        self._setup = lru_cache(CACHED_APPS)(self._load)
        self._setup("")  # A broken file is refused before any screen is worked on.

    def motifs(self, screen: Screen) -> list[str]:
        source, _ = self._setup(screen.package)
        return sorted(source.current.motifs)

    def plan(self, screen: Screen, motifs: Sequence[str]) -> Plan:
        """The first attempt of the first of `motifs` whose heuristic has anything to do, as in a run."""
        source, values = self._setup(screen.package)
        interpreter = Interpreter(source, values, self._encoder, Guard(source))
        hands = DryHands(screen, self._reader)
        motif = next((motif for motif in motifs if interpreter.attempt(motif, hands)), motifs[0])
        return Plan(motif, hands.steps, hands.skipped)

    def _load(self, app: str) -> tuple[HeuristicsSource, FormValues]:
        return HeuristicsSource(self._workspace.heuristics, app), FormValues.load(self._workspace, app)

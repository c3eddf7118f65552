"""One heuristic's turn at the phone: what it sees, and what it has done so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from aurora_tui.analysis.fields.hierarchy import Field
from aurora_tui.analysis.meanings import Choice
from aurora_tui.analysis.screen import ScreenAnalysis, analyse
from aurora_tui.driver import AppDriver
from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.finder import Finder
from aurora_tui.screen import Box, Screen
from aurora_tui.screen.actions import BACK, SWIPE_REACH, Action, Direction, Tap, swipe_over
from aurora_tui.workspace.values.form_values import FormValues

PAGE_TURN_REACH = 0.35
"""A pager springs back from a shorter swipe."""
ACCOUNT_COLUMNS = ("email", "username", "phone")


class Credentials:
    def __init__(self, values: FormValues) -> None:
        self._values = values
        self._refused: set[tuple[str, ...]] = set()

    def reject(self, column: str) -> None:
        self._refused.add(self._pairing(column))

    def is_rejected(self, column: str) -> bool:
        """No longer, once the tester has changed the secret or the account that it goes with."""
        return column in self._values.columns and self._pairing(column) in self._refused

    def _pairing(self, column: str) -> tuple[str, ...]:
        return (column, *map(self._values.value, (column, *ACCOUNT_COLUMNS)))


@dataclass
class InterpreterState:
    """What lasts from one turn to the next."""

    credentials: Credentials
    visits: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each item of each activity was opened."""
    content: dict[str, None] = field(default_factory=dict)
    """The labels of items that were on offer, oldest first."""
    unmatched: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class EnteredSecret:
    """A secret that was entered to log in."""

    column: str
    said_before: frozenset[str]
    """What the screen said already, which is no answer to it."""


@dataclass
class FormProgress:
    entered: dict[str, str] = field(default_factory=dict)
    """Each text typed, and the column that it came from."""
    entries: Counter[str | None] = field(default_factory=Counter)
    """How often each column was typed."""
    picked: set[Box] = field(default_factory=set)
    dates_picked: int = 0
    refills: int = 0
    changed: bool = True
    """Whether anything was entered since the last submission."""
    submitted: tuple[str, ...] | None = None
    """The names of the fields last submitted."""
    offer: EnteredSecret | None = None
    """Until the app has answered it."""


@dataclass
class Turn:
    motif: str
    driver: AppDriver
    finder: Finder
    values: FormValues
    memory: InterpreterState
    moves: int = 0
    """Actions and waits."""
    form: FormProgress = field(default_factory=FormProgress)
    refusal: str | None = None
    """Why the current step passed over a control."""
    _tried: set[tuple[str, Action]] = field(default_factory=set)
    _read: tuple[Screen, ScreenAnalysis] | None = None

    @property
    def analysis(self) -> ScreenAnalysis:
        screen = self.driver.screen
        if self._read and self._read[0] is screen:
            return self._read[1]
        analysis = analyse(screen)
        return self.read() if analysis.is_drawn else analysis

    @property
    def fields(self) -> list[Field]:
        return self.finder.fields(self.analysis)

    def read(self) -> ScreenAnalysis:
        """The view with OCR done."""
        analysis = analyse(self.driver.read())
        self._read = self.driver.screen, analysis
        return analysis

    def act(self, action: Action, why: str, *, again: bool = False) -> bool:
        """Unless it is unsafe, or was already done on this very screen to no effect."""
        screen = self.analysis.screen
        if not again and (screen.fingerprint, action) in self._tried:
            return False
        if reason := self.driver.refusal(action, self.motif):
            self.refusal = self.refusal or reason
            return False
        self._tried.add((screen.fingerprint, action))
        self.moves += 1
        self.driver.do(action, why)
        return True

    def tap_first(self, choices: Iterable[Choice], targets: Sequence[str] = ()) -> Choice | None:
        analysis = self.analysis
        for choice in choices:
            if choice.control and not choice.control.widget.enabled:
                self.refusal = self.refusal or f"{choice.control} is disabled"
            elif detour := self.finder.detour(analysis, choice, targets):
                self.refusal = self.refusal or detour
            elif self.act(Tap(choice.at), choice.why):
                return choice
        return None

    def wait(self, seconds: float) -> None:
        self._tried.clear()  # A button that was dead may be live by now.
        self.moves += 1
        self.driver.wait(seconds)

    def swipe(self, direction: Direction, why: str, within: Box | None = None) -> bool:
        """Swipe across the screen, or a part of it, and return whether that was done."""
        reach = PAGE_TURN_REACH if direction in ("left", "right") else SWIPE_REACH
        return self.act(swipe_over(within or self.driver.screen.box, direction, reach), why)

    def scroll(self, direction: str, why: str) -> bool:
        """One page `down` or `up`. Says whether that showed anything new."""
        analysis = self.analysis
        areas = [
            w.box for w in analysis.screen.top if w.scrollable and not w.kind.endswith(("Pager", "Spinner"))
        ]
        if not areas and not analysis.is_drawn:
            return False
        area = max(areas, key=lambda box: box.area, default=analysis.screen.box)
        if keyboard := analysis.screen.keyboard:
            area = area._replace(bottom=min(area.bottom, keyboard.top))
        swiped = self.swipe("up" if direction == "down" else "down", why, area)
        return swiped and _content(self.analysis) != _content(analysis)

    def close_keyboard(self) -> bool:
        return self.driver.screen.keyboard is not None and self.act(BACK, "the keyboard is in the way")

    def skip(self, why: str) -> None:
        self.driver.note(StepSkipped(why))


def _content(analysis: ScreenAnalysis) -> list[tuple[tuple[str, ...], Box]]:
    return [(control.texts, control.box) for control in analysis.controls]

"""One heuristic's turn at the phone: what it sees, and what it has done so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from aurora_tui.device.hands import Hands
from aurora_tui.events import StepSkipped
from aurora_tui.navigate.finding.fields import Field
from aurora_tui.navigate.finding.meanings import Choice
from aurora_tui.navigate.finding.view import View, view_of
from aurora_tui.navigate.heuristics.credentials import Credentials
from aurora_tui.navigate.heuristics.finder import Finder
from aurora_tui.navigate.safety import Guard
from aurora_tui.navigate.values.form_values import FormValues
from aurora_tui.screen import Box, Point, Screen
from aurora_tui.screen.actions import BACK, Action, Swipe, Tap

STROKES = {
    "left": ((0.85, 0.5), (0.15, 0.5)),
    "right": ((0.15, 0.5), (0.85, 0.5)),
    "up": ((0.5, 0.8), (0.5, 0.2)),
    "down": ((0.5, 0.2), (0.5, 0.8)),
}
"""Clear of the edges, where a swipe would be the system's Back or Home."""


@dataclass
class Memory:
    """What lasts from one turn to the next."""

    credentials: Credentials
    visits: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each item of each activity was opened."""
    content: dict[str, None] = field(default_factory=dict)
    """The labels of items that were on offer, oldest first."""
    unmatched: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Offer:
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
    offer: Offer | None = None
    """Until the app has answered it."""


@dataclass
class Turn:
    motif: str
    hands: Hands
    finder: Finder
    values: FormValues
    guard: Guard
    memory: Memory
    moves: int = 0
    """Actions and waits."""
    form: FormProgress = field(default_factory=FormProgress)
    refusal: str | None = None
    """Why the current step passed over a control."""
    _tried: set[tuple[str, Action]] = field(default_factory=set)
    _read: tuple[Screen, View] | None = None

    @property
    def view(self) -> View:
        screen = self.hands.screen
        if self._read and self._read[0] is screen:
            return self._read[1]
        view = view_of(screen)
        return self.read() if view.is_drawn else view

    @property
    def fields(self) -> list[Field]:
        return self.finder.fields(self.view)

    def read(self) -> View:
        """The view with OCR done."""
        view = view_of(self.hands.read())
        self._read = self.hands.screen, view
        return view

    def act(self, action: Action, why: str, *, again: bool = False) -> bool:
        """Unless it is unsafe, or was already done on this very screen to no effect."""
        screen = self.view.screen
        if not again and (screen.fingerprint, action) in self._tried:
            return False
        if reason := self.guard.forbids(screen, action, self.motif):
            self.refusal = self.refusal or reason
            return False
        self._tried.add((screen.fingerprint, action))
        self.moves += 1
        self.hands.do(action, why)
        return True

    def tap_first(self, choices: Iterable[Choice], targets: Sequence[str] = ()) -> Choice | None:
        view = self.view
        for choice in choices:
            if choice.control and not choice.control.widget.enabled:
                self.refusal = self.refusal or f"{choice.control} is disabled"
            elif detour := self.finder.detour(view, choice, targets):
                self.refusal = self.refusal or detour
            elif self.act(Tap(choice.at), choice.why):
                return choice
        return None

    def wait(self, seconds: float) -> None:
        self._tried.clear()  # A button that was dead may be live by now.
        self.moves += 1
        self.hands.wait(seconds)

    def swipe(self, direction: str, why: str, within: Box | None = None) -> bool:
        box = within or self.hands.screen.box
        start, end = (
            Point(box.left + round(x * box.width), box.top + round(y * box.height))
            for x, y in STROKES[direction]
        )
        return self.act(Swipe(start, end), why)

    def scroll(self, direction: str, why: str) -> bool:
        """One page `down` or `up`. Says whether that showed anything new."""
        view = self.view
        areas = [w.box for w in view.screen.top if w.scrollable and not w.kind.endswith(("Pager", "Spinner"))]
        if not areas and not view.is_drawn:
            return False
        area = max(areas, key=lambda box: box.area, default=view.screen.box)
        if keyboard := view.screen.keyboard:
            area = area._replace(bottom=min(area.bottom, keyboard.top))
        swiped = self.swipe("up" if direction == "down" else "down", why, area)
        return swiped and _content(self.view) != _content(view)

    def close_keyboard(self) -> bool:
        return self.hands.screen.keyboard is not None and self.act(BACK, "the keyboard is in the way")

    def skip(self, why: str) -> None:
        self.hands.note(StepSkipped(why))


def _content(view: View) -> list[tuple[tuple[str, ...], Box]]:
    return [(control.texts, control.box) for control in view.controls]

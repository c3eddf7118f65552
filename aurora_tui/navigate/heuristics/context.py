"""What a heuristic's steps work with: the screen, the driver, and what has been done so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS, MASK
from aurora_tui.analysis.fields.forms import Field, Form
from aurora_tui.analysis.fields.hierarchy import has_drawn_label
from aurora_tui.analysis.meanings import TapCandidate
from aurora_tui.analysis.screen import ScreenAnalysis, analyse
from aurora_tui.device.device import ActionError
from aurora_tui.driver import AppDriver
from aurora_tui.events import StepSkipped
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.screen import Box, Point, Screen
from aurora_tui.screen.actions import BACK, SWIPE_REACH, Action, Direction, LongPress, Tap, Type
from aurora_tui.workspace.values.columns import CODE
from aurora_tui.workspace.values.form_values import NEXT_CODE, FormValues

if TYPE_CHECKING:
    from aurora_tui.navigate.ways.ranker import WayRanker

PAGE_TURN_REACH = 0.35
"""How far a sideways swipe goes to either side, as a share of the width. A pager undoes a shorter one."""
CODE_TRIES = 2
"""How many new one-time codes in a row the app may reject. One may have expired, or been used elsewhere."""


class Credentials:
    """Remembers the secrets that the app has rejected, so that none is tried twice."""

    def __init__(self, values: FormValues) -> None:
        self._values = values
        self._rejected: Counter[tuple[object, ...]] = Counter()

    def reject(self, column: str) -> None:
        """Note that the app rejected a column's present value."""
        self._rejected[self._with_account(column)] += 1

    def accept(self, column: str) -> bool:
        """Note that the app took a column's value, and return whether it had rejected one before."""
        earlier = [key for key in self._rejected if key[0] == column]
        for key in earlier:
            del self._rejected[key]
        return bool(earlier)

    def is_rejected(self, column: str) -> bool:
        """Whether the app rejected a column's value, and neither it nor the account has changed since."""
        if column not in self._values.columns:
            return False
        tries = CODE_TRIES if self._values.value(column) == NEXT_CODE else 1
        return self._rejected[self._with_account(column)] >= tries

    def _with_account(self, column: str) -> tuple[object, ...]:
        totp = self._values.totp if column == CODE else None
        return (column, totp, *map(self._values.value, (column, *ACCOUNT_COLUMNS)))


@dataclass
class InterpreterState:
    """What the interpreter remembers from one heuristic to the next."""

    credentials: Credentials
    visits: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each item of each activity was opened."""
    content: dict[str, None] = field(default_factory=dict)
    """The labels of items that were on offer, oldest first."""
    unmatched: set[str] = field(default_factory=set)
    """The labels of the fields that were reported as having no column."""
    refusals: dict[str, str] = field(default_factory=dict)
    """What the app last said to each secret that it rejected. It may leave that standing for the next."""
    is_account_refused: bool = False
    """Whether the app has objected to the account, and has taken no secret since."""


@dataclass(frozen=True)
class EnteredSecret:
    """A secret that was entered to log in."""

    column: str
    said_before: frozenset[str]
    """The texts that were on the screen already, and so are not the app's answer."""


@dataclass
class FormProgress:
    """What one heuristic has entered into forms so far."""

    entered: dict[str, str] = field(default_factory=dict)
    """Each text typed, and the column that it came from."""
    entries: Counter[str | None] = field(default_factory=Counter)
    """How often each column was typed."""
    picked: set[Box] = field(default_factory=set)
    """The boxes of the pickers that were opened."""
    dates_picked: int = 0
    refills: int = 0
    """How often `fill again` was done."""
    changed: bool = True
    """Whether anything was entered since the last submission."""
    submitted: tuple[str, ...] | None = None
    """The names of the fields last submitted."""
    unanswered: EnteredSecret | None = None
    """The secret that was entered to log in, until the app has taken or rejected it."""
    account: EnteredSecret | None = None
    """The same for the tester's own account, where a log-in asks for that first."""
    signing_up: bool = False
    """Whether the form last filled was a sign-up, which it may no longer look like once it has scrolled."""


@dataclass
class StepContext:
    """The state of one heuristic as it runs, through which its steps see the screen and act on it."""

    motif: str
    driver: AppDriver
    finder: WidgetFinder
    ranker: "WayRanker"
    values: FormValues
    state: InterpreterState
    moves: int = 0
    """How many actions and waits there have been."""
    progress: FormProgress = field(default_factory=FormProgress)
    refusal: str | None = None
    """Why the current step passed over a control."""
    has_tried_back: bool = False
    """Whether `continue` or `dismiss` has chosen Back."""
    _tried: set[tuple[str, Action]] = field(default_factory=set)
    _read: tuple[Screen, ScreenAnalysis] | None = None

    @property
    def analysis(self) -> ScreenAnalysis:
        """The analysis of the latest screen, with OCR done if the screen or a field's label is only drawn."""
        screen = self.driver.screen
        if self._read and self._read[0] is screen:
            return self._read[1]
        analysis = analyse(screen)
        return self.read() if analysis.is_drawn or has_drawn_label(analysis) else analysis

    @property
    def analysis_with_labels(self) -> ScreenAnalysis:
        """`analysis`, with OCR done also if a button's words may be only in the picture."""
        analysis = self.analysis
        is_read = self._read is not None and self._read[1] is analysis
        return self.read() if analysis.has_wordless_button and not is_read else analysis

    @property
    def form(self) -> Form | None:
        """The one form that steps and signs work on.

        Of several, that is the log-in until the app rejects it, then the sign-up, else the largest.
        A search box comes last.
        """
        return min(self.finder.forms(self.analysis), key=self._preference, default=None)

    @property
    def fields(self) -> Sequence[Field]:
        """The fields of `form`."""
        return form.fields if (form := self.form) else ()

    @property
    def all_fields(self) -> list[Field]:
        """The fields of every form on the screen."""
        return self.finder.fields(self.analysis)

    def has_in_form(self, point: Point) -> bool:
        """Whether a control at a point may belong to `form`. On a screen without fields, each may."""
        return (form := self.form) is None or form.holds(point)

    def is_rejected_log_in(self, form: Form | None) -> bool:
        """Whether a form is a log-in that asks for a secret which the app has rejected."""
        if form is None or form.purpose != "log_in":
            return False
        return any(self.state.credentials.is_rejected(field.column) for field in form.fields if field.column)

    def read(self) -> ScreenAnalysis:
        """Run OCR on the latest screen, and return its analysis."""
        analysis = analyse(self.driver.read())
        self._read = self.driver.screen, analysis
        return analysis

    def act(self, action: Action, why: str, *, again: bool = False) -> bool:
        """Send an action, and return whether it was sent.

        It is not if it is unsafe or, unless `again`, if it was already sent on this same screen.
        """
        screen = self.analysis.screen
        if not again and (screen.fingerprint, action) in self._tried:
            return False
        if isinstance(action, Tap | LongPress | Type) and self.analysis.layers.is_hidden(action.at):
            self.refusal = self.refusal or "another window is in the way"
            return False
        if reason := self.driver.refusal(action, self.motif):
            self.refusal = self.refusal or reason
            return False
        self._tried.add((screen.fingerprint, action))
        self.moves += 1
        self.driver.do(action, why)
        return True

    def spelled(self, value: str, entry: Action) -> str | None:
        """A form value itself, or a new one-time code if it stands for one.

        None if no code comes, or if the guard would refuse its `entry`, so that none is waited for in vain.
        """
        if value != NEXT_CODE:
            return value
        if reason := self.driver.refusal(entry, self.motif):
            self.refusal = self.refusal or reason
            return None
        try:
            return self.values.new_code()
        except ActionError:
            self.state.credentials.reject(CODE)
            self.refusal = "no one-time code came"
            return None

    def tap_first(
        self, candidates: Iterable[TapCandidate], targets: Sequence[str] = ()
    ) -> TapCandidate | None:
        """Tap the first candidate that is enabled, safe and no detour, and return it."""
        analysis = self.analysis
        for candidate in candidates:
            widget = candidate.control.widget if candidate.control else None
            if widget and not widget.enabled:
                self.refusal = self.refusal or f"{candidate.control} is disabled"
            elif detour := self.finder.detour(analysis, candidate, targets):
                self.refusal = self.refusal or detour
            elif not (at := analysis.layers.clear_point(candidate.at, widget)):
                self.refusal = self.refusal or "another window is in the way"
            elif self.act(Tap(at), candidate.why):
                return candidate
        return None

    def wait(self, seconds: float) -> None:
        """Let time pass, after which any action may be tried again."""
        self._tried.clear()  # A button that was dead may be live by now.
        self.moves += 1
        self.driver.wait(seconds)

    def swipe(self, direction: Direction, why: str, within: Box | None = None) -> bool:
        """Swipe across the screen, or a part of it, and return whether that was done."""
        reach = PAGE_TURN_REACH if direction in ("left", "right") else SWIPE_REACH
        swipe = self.analysis.layers.clear_swipe(within or self.driver.screen.box, direction, reach)
        return swipe is not None and self.act(swipe, why)

    def scroll(self, direction: str, why: str) -> bool:
        """Scroll one page `down` or `up`, and return whether that showed anything new."""
        analysis = self.analysis
        if not (analysis.structure.scroller or analysis.is_drawn):
            return False
        area = (analysis.structure.scroller or analysis.screen).box
        if keyboard := analysis.screen.keyboard:
            area = area._replace(bottom=min(area.bottom, keyboard.top))
        swiped = self.swipe("up" if direction == "down" else "down", why, area)
        return swiped and _content(self.analysis) != _content(analysis)

    def close_keyboard(self) -> bool:
        """Close the keyboard if it is open, and return whether that was done."""
        return self.driver.screen.keyboard is not None and self.act(BACK, "the keyboard is in the way")

    def skip(self, why: str) -> None:
        """Log why something was not done."""
        self.driver.note(StepSkipped(why))

    def _preference(self, form: Form) -> tuple[int, bool, int]:
        """A key that sorts the form to work on first. One that was begun stays ahead as the page scrolls."""
        progress = self.progress
        is_begun = any(
            each.text in progress.entered or (MASK.fullmatch(each.text) and progress.entries[each.column])
            for each in form.fields
        )
        ranks = {"log_in": 0, "sign_up": 1, "other": 1 if is_begun else 3, "search": 4}
        return 2 if self.is_rejected_log_in(form) else ranks[form.purpose], not is_begun, -len(form.fields)


def _content(analysis: ScreenAnalysis) -> list[tuple[tuple[str, ...], Box]]:
    return [(control.texts, control.box) for control in analysis.controls]

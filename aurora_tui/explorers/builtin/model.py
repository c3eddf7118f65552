"""What the explorer thinks in: candidates on a screen, and the options and pages that it remembers."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from cachetools import LRUCache

from aurora_tui.screen import Box, Screen, Widget

OPTIONS_KEPT = 300
"""How many options a page remembers, and how many families of them. An endless feed offers ever more."""
MOST_MISSES = 3
"""An option that was looked for in vain so often is given up, until it is seen again."""


class ActionKind(Enum):
    """A way to act, with the words that the log uses for it."""

    TAP = "tap"
    LONG_PRESS = "long-press"
    TYPE = "type in"
    SCROLL_DOWN = "scroll down"
    SCROLL_UP = "scroll up"
    SCROLL_RIGHT = "scroll right"
    SCROLL_LEFT = "scroll left"
    PULL_UP = "pull up"
    ENTER = "press Enter"
    BACK = "go back"
    MENU = "press Menu"
    WAIT = "wait"
    RESTART = "restart the app"


VERTICAL = (ActionKind.SCROLL_DOWN, ActionKind.SCROLL_UP)
SIDEWAYS = (ActionKind.SCROLL_RIGHT, ActionKind.SCROLL_LEFT)
SCROLLS = (*VERTICAL, *SIDEWAYS)
CandidateKey = tuple[ActionKind, str]
"""A way to act, and the name of what it acts on."""


class Promise:
    """How likely each sort of candidate is to show something new, the first time. New pages come first."""

    HALF_FILLED_FORM = 1.4
    """An empty field, just after another was typed into."""
    TAB = 1.3
    OPENER = 1.2
    """A control that says that it adds, edits or opens a menu."""
    FILLED_FORM = 1.2
    """A form's button, just after its last field was typed into."""
    CONTROL = 1.0
    BOTTOM_BAR = 0.9
    """Pulling up a bar that may be the edge of a sheet."""
    ONWARD_SCROLL = 0.8
    DRAWN = 0.7
    """A text or an icon that only the picture shows."""
    NAMELESS = 0.6
    ENTER = 0.6
    LOADING = 0.6
    """Waiting, on a screen that offers nothing yet."""
    SIDEWAYS_SCROLL = 0.5
    LONG_PRESS = 0.5
    CANVAS_SPOT = 0.4
    EMPTY_FIELD = 0.35
    IN_PLACE = 0.3
    """A control that changes something on its page, such as a tick box."""
    WAY_BACK = 0.15
    FILLED_FIELD = 0.15
    BACKWARD_SCROLL = 0.1
    BACK = 0.1
    LONG_SHOT = 0.04
    """An action that nothing on the screen invites."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that the explorer could do on a screen."""

    kind: ActionKind
    promise: float
    target: str = ""
    """A name for what it acts on that is the same on the next visit, and on other pages that have it."""
    family: str = ""
    """A name shared with the candidates that are built alike, such as the rows of one list."""
    area: Box | None = None
    """Where it acts. A touch may land anywhere in it."""
    widget: Widget | None = None
    name: str = ""
    """What the log calls it."""
    needs_filled_form: bool = False
    """Whether it is a form's button once the fields are filled, when it does something else than before."""
    submits: bool = False
    """Whether it says that it submits something."""
    opens_menu: bool = False
    """Whether it says that it opens a menu."""
    leads_back: bool = False
    """Whether it says that it closes the page or goes up from it."""

    @property
    def key(self) -> CandidateKey:
        """What tells it from the other candidates of its page."""
        return self.kind, self.target


@dataclass(eq=False)
class Option:
    """A candidate that a page has offered, and what came of it there."""

    candidate: Candidate
    """The candidate, as it was last seen."""
    depth: int = 0
    """How many scrolls down the page it was first seen."""
    revealed_by: "Option | None" = None
    """The option of the same page after which it appeared, as a menu's entry does after its button."""
    tries: int = 0
    worth: float = 1.0
    """The share of its promise that is left."""
    led_to: "ExploredPage | None" = None
    """The page that its last try ended on."""
    misses: int = 0
    """How often it was looked for in vain since it was last seen."""
    tried_on: int = 0
    """A hash of what the page held after the last try."""
    has_misled: bool = False
    """Whether its last try led elsewhere than to the page that its own was entered from."""

    @property
    def kind(self) -> ActionKind:
        """The way that it acts."""
        return self.candidate.kind

    @property
    def goes_back(self) -> bool:
        """Whether it returns to wherever its page was entered from."""
        return self.kind is ActionKind.BACK or (self.candidate.leads_back and not self.has_misled)

    @property
    def is_lost(self) -> bool:
        """Whether it was looked for in vain too often to look again."""
        return self.misses >= MOST_MISSES

    def steps_from(self, depth: int) -> int:
        """How many actions bring it into view, on its page and so many scrolls down."""
        return abs(self.depth - depth) + (self.revealed_by is not None)


class _Options(LRUCache[tuple[CandidateKey, int], Option]):
    """The options of a page, by their key and, for a scroll down, the depth that it starts from."""

    def popitem(self) -> tuple[tuple[CandidateKey, int], Option]:
        key, option = super().popitem()
        option.revealed_by = None  # Or a chain of options, each revealed by the last, would never be freed.
        return key, option


@dataclass(eq=False)
class ExploredPage:
    """A page, as the explorer knows it."""

    is_own: bool
    """Whether it belongs to the app under test."""
    is_overlay: bool
    layouts: set[str] = field(default_factory=set)
    """The layouts of its screens, by which the run asks for a page."""
    options: _Options = field(default_factory=lambda: _Options(OPTIONS_KEPT))
    outcomes: LRUCache[tuple[ActionKind, str], Counter["ExploredPage"]] = field(
        default_factory=lambda: LRUCache(OPTIONS_KEPT)
    )
    """The pages that the members of each family led to."""
    entered_from: "ExploredPage | None" = None
    """Where Back is expected to lead."""
    back_leaves_app: bool = False
    appeal: float = 1.0
    """The share of their value that its options keep, after tries that led nowhere."""
    seen_at: int = 0
    """The turn of the latest visit."""


@dataclass(frozen=True)
class Visit:
    """A page as it is on the screen now."""

    screen: Screen
    page: ExploredPage
    options: list[Option]
    """The options on show."""
    depth: int
    """How many scrolls down the page it is."""
    has_news: bool
    """Whether it shows a control that its page had not shown before."""
    tops: dict[Option, int]
    """How far down the screen each control is."""

    def first(self, kind: ActionKind) -> Option | None:
        """The most promising option of a kind that is on show."""
        found = (option for option in self.options if option.kind is kind)
        return max(found, key=lambda option: option.candidate.promise, default=None)

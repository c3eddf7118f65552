"""What a pattern is made of: how its features are found and carried out, and what it claims of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from aurora_tui.generate.patterns.segment import TraceSegment

Span = Literal[
    "start", "first step", "own step", "query", "rotation", "result", "return", "second look", "elsewhere"
]
"""A segment of an attempt that a rule is tried on.

start        the first screen alone, for invariants
first step   the first step, which may open an item
own step     the step that starts the feature
query        all up to the feature's end, measured from the screen on which it first typed
rotation     all up to the turn of the phone
result       all up to the screen that should show what was typed
return       all up to the first return to the page, or to the opened item, that it began on
second look  all up to the last such return, after leaving again or restarting
elsewhere    the whole attempt, if it ends on a page that the feature itself did not pass
"""
Variation = Literal["cancel", "undo", "restart", "from collection", "watch", "after attaching"]
"""A further attempt at a feature, made if the plain one gave occasion for it. See `generate.variations`.

cancel           refuse the dialog that it opens
undo             tap Undo afterwards
restart          restart the app before looking at the effect
from collection  use it on an item of the page that collects its items
watch            look for its item on the pages that may collect it
after attaching  attach a photo or the like first, to see whether that is lost
"""


@dataclass(frozen=True)
class Claim:
    """What a rule says of a segment, in the property language. The segment's own steps are added to it."""

    title: str
    says: str
    """The postcondition in plain words."""
    holds: Sequence[str]
    """The lines of the postcondition."""
    requires: Sequence[str] = ()
    """The conditions on the screen before the effect."""
    remember: Sequence[str] = ()
    """The steps to take on that screen, such as `let`."""
    doubt: str = ""
    """What was seen instead of the effect, if the evidence lacks it. It makes the proposal suspect."""
    proves_page: bool = False
    """Whether ending on another page is a violation too, and not merely inconclusive."""
    only_navigates: bool = False
    """Whether all that it says is that a page opens. Few such claims are proposed."""


@dataclass(frozen=True)
class Rule:
    """A function that gives the claims that a segment bears out, and the spans to try it on."""

    claims: Callable[[TraceSegment], Iterable[Claim]]
    spans: tuple[Span, ...] = ("return",)


@dataclass(frozen=True, eq=False, repr=False)
class Pattern:
    """One kind of feature, such as deleting, and the properties that it usually has."""

    name: str
    """What `generate --json` calls it."""
    meanings: tuple[str, ...] = ()
    """The meanings or intents, in `heuristics.toml`, of the labels that start it."""
    priority: float = 0.55
    """How early its features are tried, from 0 to 1. Below 0.3 they wait until all else is done."""
    is_command: bool = False
    """Whether it acts on an item, so that a menu that has it is one of commands and not of choices."""
    is_silent: bool = False
    """Whether it may show nothing but a toast, so that an unchanged screen is no failure."""
    is_query: bool = False
    """Whether it types the name of an item, and not a new text."""
    marks_items: bool = False
    """Whether it explains the growth of a page that its label names."""
    opened_fields: Literal["fill", "fill if a form", "leave"] = "fill if a form"
    """What to do with the fields of a page that its control opens."""
    fills_own_page: bool = False
    """Whether the fields on its control's own page are filled in too."""
    presses_enter: bool = False
    """Whether Enter is pressed after typing into a field that has no button."""
    keeps_choices: bool = False
    """Whether a form's spinners and dates are left as they are."""
    look_at: Literal["origin", "item", "collection"] = "origin"
    """Where to look for its effect: where it began, in the item opened again, or where the item went."""
    variations: tuple[Variation, ...] = ()
    rules: tuple[Rule, ...] = ()
    """The rules that make its claims. They are tried on every attempt, since a label may say nothing."""

    def __repr__(self) -> str:
        return f"Pattern({self.name!r})"

    @property
    def is_known(self) -> bool:
        """Whether it is any pattern but `UNKNOWN`."""
        return self is not UNKNOWN


UNKNOWN = Pattern("", variations=("from collection", "watch", "after attaching"))
"""The pattern of a control whose words do not say what it does."""
MENU = Pattern("menu", meanings=("menu",), opened_fields="leave")
"""The pattern of a control that only opens a menu, and is no feature in itself."""

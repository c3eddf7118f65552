"""The verbs `continue` and `dismiss`, which say only what is wanted and leave the move to the ranker."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from aurora_tui.analysis.meanings import WAYS_OUT, TapCandidate, find_by_phrase
from aurora_tui.navigate.heuristics.context import StepContext
from aurora_tui.screen.actions import BACK

if TYPE_CHECKING:
    from aurora_tui.navigate.ways.ranker import Way

DISMISSING = tuple(meaning for meaning in WAYS_OUT if meaning != "up")
CONTINUING = (
    *DISMISSING,
    "accept",
    "allow",
    "acknowledge",
    "next",
    "start",
    "get_started",
    "confirm",
    "submit",
)
"""The meanings under which a tester's own phrases count for each verb."""
WORTH_A_TRY = 0.1
WORTH_A_DOUBT = 0.5
"""The worth of a tap that marks a screen as a blocker, whatever its motif."""


def go_on(context: StepContext, _arguments: Sequence[str]) -> bool:
    """Make the likeliest move to get past the screen, and return whether there was one."""
    return _tap_own_phrase(context, CONTINUING) or _make_best(context, _ways(context, context.motif))


def dismiss(context: StepContext, _arguments: Sequence[str]) -> bool:
    """Make the likeliest move that agrees to nothing, and return whether there was one."""
    return _tap_own_phrase(context, DISMISSING) or _make_best(
        context, (way for way in _ways(context, context.motif) if way.turns_down)
    )


def has_way_on(context: StepContext) -> bool:
    """Whether a control looks like the way past a blocker, on a screen that may be none."""
    own = find_by_phrase(context.analysis, context.finder.heuristics.own_vocabulary, CONTINUING)
    ways = (way for way in _ways(context, motif=None) if way.move.is_telling)
    return bool(own) or any(way.worth >= WORTH_A_DOUBT for way in ways)


def submitting_taps(context: StepContext) -> list[TapCandidate]:
    """The taps that may submit a form, best first."""
    ways = (way for way in _ways(context, "form") if way.move.gesture == "tap" and way.worth >= WORTH_A_TRY)
    return [
        way.candidate for way in ways if not way.turns_down and way.move.reading not in ("aside", "prose")
    ]


def _tap_own_phrase(context: StepContext, meanings: Sequence[str]) -> bool:
    vocabulary = context.finder.heuristics.own_vocabulary
    return context.tap_first(find_by_phrase(context.analysis, vocabulary, meanings)) is not None


def _ways(context: StepContext, motif: str | None) -> list[Way]:
    """The ways past the screen, less those whose phrase the tester has dropped."""
    analysis, finder = context.analysis_with_labels, context.finder
    dropped = finder.heuristics.dropped_vocabulary
    ways = context.ranker.ways(analysis, finder.vocabulary, finder.fields(analysis), motif)
    return [way for way in ways if not dropped.says(way.move.wording, CONTINUING)]


def _make_best(context: StepContext, ways: Iterable[Way]) -> bool:
    return any(_make(context, way) for way in ways if way.worth >= WORTH_A_TRY)


def _make(context: StepContext, way: Way) -> bool:
    match way.move.gesture:
        case "tap":
            return context.tap_first([way.candidate]) is not None
        case "swipe":
            return context.swipe("left", way.why)
        case "back":
            # An advert's countdown makes each look a new screen, on which Back would rank first again.
            is_new, context.has_tried_back = not context.has_tried_back, True
            return is_new and context.act(BACK, way.why)

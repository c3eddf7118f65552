"""The moves that a screen offers: taps on its controls and icons, Back, and a swipe to the next page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from PIL import Image

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.meanings import TapCandidate, find_mentions
from aurora_tui.analysis.screen import BUTTON_WORDS, ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES, is_small, loose_icons
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.navigate.icons import icon_label
from aurora_tui.screen import Box, Point
from aurora_tui.screen.roles import is_backdrop

Gesture = Literal["tap", "back", "swipe"]
Wording = Callable[[str], Mapping[str, float]]
"""Returns a text's score for each category of models/way-examples.toml."""

TELLING_SHAPES = ("cross", "corner_button", "forward_button", "main_button", "item")
MAX_CONTROLS = 40
"""How many controls are weighed. Of more, those at the top and the bottom are, since ways out lie there."""
MAX_ICONS = 12
CLEAR = 0.5
"""The score from which a wording is taken to be of a category."""
PASSING = ("onward", "agree", "dismiss", "account")
"""The categories of wording that get past a blocker."""


@dataclass(frozen=True)
class Move:
    """One thing that could be done on a screen."""

    gesture: Gesture
    box: Box = field(default=Box(0, 0, 0, 0))
    at: Point = field(default=Point(0, 0))
    control: Control | None = None
    """What a tap lands on, unless that is an icon which only the picture shows."""
    meanings: Mapping[str, float] = field(default_factory=dict)
    """How surely its words have a phrase of each meaning."""
    shapes: Mapping[str, int] = field(default_factory=dict)
    """Its place among the finds of each shape, from 0."""
    wording: str = ""
    """What it says, or failing that what its icon or its id says."""
    scores: Mapping[str, float] = field(default_factory=dict)
    """How much that wording is of each category."""

    @property
    def reading(self) -> str:
        """The category of its wording, if one is clear."""
        scores = self.scores
        return max((name for name in scores if scores[name] >= CLEAR), key=scores.__getitem__, default="")

    @property
    def is_telling(self) -> bool:
        """Whether its own words or shape say that it gets past something, and not just its place."""
        return self.reading in PASSING or "cross" in self.shapes


def moves_on(analysis: ScreenAnalysis, vocabulary: Vocabulary, wording: Wording) -> list[Move]:
    """The moves that a screen offers."""
    shapes = {name: SHAPES[name](analysis) for name in TELLING_SHAPES}
    taps = [_tap_on(control, analysis, vocabulary) for control in _controls(analysis)]
    buttons = [tap.box for tap in taps if is_small(analysis, tap.box)]
    icons = [icon.box for icon in loose_icons(analysis)[:MAX_ICONS]]
    taps += [
        Move("tap", box, box.centre) for box in icons if not any(b.contains(box.centre) for b in buttons)
    ]
    moves = [Move("back"), Move("swipe")]
    for tap in taps:
        text = _wording_of(tap, analysis)
        moves.append(replace(tap, shapes=_places(tap, shapes, analysis), wording=text, scores=wording(text)))
    return moves


def icon_of(move: Move, analysis: ScreenAnalysis) -> Image.Image | None:
    """A grey picture of what a move taps, if that is as small as an icon and has no words drawn on it."""
    box, control = move.box, move.control
    is_lettered = control is not None and len(control.widget.text.strip()) > 1
    if analysis.pixels is None or not box.area or is_lettered or not is_small(analysis, box):
        return None
    # An icon that only the picture shows is boxed tightly.
    margin = 0 if control else box.height // 4 + 1
    return analysis.pixels.grey(
        Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
    )


def _wording_of(tap: Move, analysis: ScreenAnalysis) -> str:
    control = tap.control
    said = next(iter(control.wordings), "") if control else ""
    # OCR reads an icon as a lone character.
    if control and len(control.label) > 1:
        return said
    icon = icon_of(tap, analysis)
    return (icon_label(icon) if icon else "") or said


def _controls(analysis: ScreenAnalysis) -> list[Control]:
    controls = [
        control
        for control in analysis.in_front
        if control.role in ("button", "radio", "text")
        and not is_backdrop(control.widget, analysis.screen)
        and (control.role != "text" or length(control.label.rpartition("? ")[2]) <= BUTTON_WORDS)
    ]
    controls.sort(key=lambda control: -abs(analysis.height_of(control.box) - 1 / 2))
    return controls[:MAX_CONTROLS]


def _tap_on(control: Control, analysis: ScreenAnalysis, vocabulary: Vocabulary) -> Move:
    mentions = find_mentions(analysis, vocabulary, control, vocabulary.meanings)
    found = sorted(mentions, key=lambda mention: mention.score)
    at = found[-1].at if found else control.box.centre
    return Move("tap", control.box, at, control, {mention.meaning: mention.score for mention in found})


def _places(tap: Move, shapes: Mapping[str, list[TapCandidate]], analysis: ScreenAnalysis) -> dict[str, int]:
    """A tap's place among the finds of each shape that has it."""

    def is_same(found: TapCandidate) -> bool:
        if found.control:
            return found.control == tap.control
        is_wordless = not (tap.control and tap.control.wordings)
        return tap.box.contains(found.at) and (is_wordless or is_small(analysis, tap.box))

    matches = {name: list(map(is_same, finds)) for name, finds in shapes.items()}
    return {name: same.index(True) for name, same in matches.items() if any(same)}

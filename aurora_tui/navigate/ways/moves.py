"""The moves that a screen offers: taps on its controls and icons, Back, and a swipe to the next page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.meanings import TapCandidate, find_mentions
from aurora_tui.analysis.screen import BUTTON_WORDS, ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES, is_small, loose_icons
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box, Point
from aurora_tui.screen.roles import is_backdrop

Gesture = Literal["tap", "back", "swipe"]

TELLING_SHAPES = ("cross", "corner_button", "forward_button", "main_button", "item")
MAX_CONTROLS = 40
"""How many controls are weighed. Of more, those at the top and the bottom are, since ways out lie there."""
MAX_ICONS = 12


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

    @property
    def wording(self) -> str:
        """What it says, or failing that what its id says."""
        return next(iter(self.control.wordings), "") if self.control else ""


def moves_on(analysis: ScreenAnalysis, vocabulary: Vocabulary) -> list[Move]:
    """The moves that a screen offers."""
    shapes = {name: SHAPES[name](analysis) for name in TELLING_SHAPES}
    taps = [_tap_on(control, analysis, vocabulary) for control in _controls(analysis)]
    buttons = [tap.box for tap in taps if is_small(analysis, tap.box)]
    icons = [icon.box for icon in loose_icons(analysis)[:MAX_ICONS]]
    taps += [
        Move("tap", box, box.centre) for box in icons if not any(b.contains(box.centre) for b in buttons)
    ]
    return [*(_with_shapes(tap, shapes, analysis) for tap in taps), Move("back"), Move("swipe")]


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


def _with_shapes(tap: Move, shapes: Mapping[str, list[TapCandidate]], analysis: ScreenAnalysis) -> Move:
    def is_same(found: TapCandidate) -> bool:
        if found.control:
            return found.control == tap.control
        return tap.box.contains(found.at) and (is_small(analysis, tap.box) or not tap.wording)

    places = {
        name: place
        for name, finds in shapes.items()
        for place, found in reversed(list(enumerate(finds)))
        if is_same(found)
    }
    return replace(tap, shapes=places)

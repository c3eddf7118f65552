"""What the ranker knows of each move: its wording, look, place and role, its rivals, and the screen."""

from collections.abc import Sequence

import numpy as np

from aurora_tui.analysis.controls import same_row
from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import length
from aurora_tui.navigate.icons import SIDE, shape_of
from aurora_tui.navigate.text_head import Vector
from aurora_tui.navigate.ways.moves import TELLING_SHAPES, Move, icon_of
from aurora_tui.screen import Box

CATEGORIES = ("onward", "agree", "dismiss", "decline", "spend", "leave", "account", "aside", "prose")
"""What a wording may do. models/way-examples.toml explains each."""
MEANINGS = (
    *("accept", "acknowledge", "allow", "cancel", "close", "confirm", "guest", "log_in", "next", "refuse"),
    *("sign_up", "skip", "start", "submit", "up", "with_email", "with_other_account", "call_to_action"),
)
"""The meanings whose phrases tell more than their category does."""
MOTIFS = ("ad", "form", "login", "onboarding", "popup", "terms")
"""The motifs that the ranker has seen ways out of."""
WAYS_ON = slice(3)
"""The categories that get past a blocker."""


def move_features(moves: Sequence[Move], analysis: ScreenAnalysis, fields: Sequence[Field]) -> Vector:
    """A row for each move."""
    scores = np.array([[move.scores.get(name, 0) for name in CATEGORIES] for move in moves])
    prominence = np.array([analysis.prominence(move.control) if move.control else 0 for move in moves])
    weighted = scores * prominence[:, None]
    frames = [_frame(move, analysis) for move in moves]
    own = [
        [
            *(move.gesture == gesture for gesture in ("back", "swipe")),
            *(move.meanings.get(meaning, 0) for meaning in MEANINGS),
            *(1 / (1 + move.shapes[name]) if name in move.shapes else 0 for name in TELLING_SHAPES),
            *_role(move),
            *_place(frame, frames, analysis, fields),
            *_look(move, frame, analysis),
        ]
        for move, frame in zip(moves, frames, strict=True)
    ]
    screen = [
        *weighted.max(axis=0),
        *(max(move.meanings.get(name, 0) for move in moves) for name in ("skip", "log_in", "sign_up")),
        *(any(name in move.shapes for move in moves) for name in ("cross", "forward_button")),
        *_screen(analysis, fields),
    ]
    # How it stands against the best of its rivals, and whether it is the best of all ways on.
    ways_on = weighted[:, WAYS_ON].max(axis=1)
    rivalry = [weighted - weighted.max(axis=0), ways_on, ways_on - ways_on.max()]
    shared = np.tile(screen, (len(moves), 1))
    return np.column_stack([np.array(own), scores, prominence, *rivalry, shared]).astype(np.float32)


def with_motif(features: Vector, motif: str | None) -> Vector:
    """The rows, with the motif that the screen is taken for, or with None if it may block nothing.

    A motif that the ranker has not seen has no mark.
    """
    marks = np.array([motif == each for each in (*MOTIFS, None)], np.float32)
    return np.hstack([features, np.tile(marks, (len(features), 1))])


def _frame(move: Move, analysis: ScreenAnalysis) -> Box:
    """The box of the button that a move taps, which for a line in the picture is drawn around it."""
    is_drawn = move.control is not None and move.control.read and move.control.role == "text"
    return (analysis.frame(move.box) if is_drawn else None) or move.box


def _role(move: Move) -> list[float]:
    if (control := move.control) is None:
        return [move.gesture == "tap", *[0] * 9]
    label, widget = control.label, control.widget
    return [
        0,
        control.role == "button",
        control.role == "radio",
        widget.kind.endswith("Button"),
        control.read,
        not widget.enabled,
        min(len(control.texts), 3) / 3,
        min(length(label) / 8, 1),
        label.isupper(),
        len(label) == 1,
    ]


def _place(
    frame: Box, frames: Sequence[Box], analysis: ScreenAnalysis, fields: Sequence[Field]
) -> list[float]:
    if not frame.area:
        return [0] * 13
    (width, height), others = analysis.screen.size, [other for other in frames if other.area]
    beside = [other for other in others if other != frame and same_row(frame, other)]
    last_field = max((field.box.bottom for field in fields), default=height)
    under_fields = [other for other in others if last_field < other.centre.y]
    return [
        analysis.across(frame),
        analysis.height_of(frame),
        abs(analysis.across(frame) - 1 / 2) * 2,
        frame.width / width,
        min(5 * frame.height / width, 2),
        frame.area / max(other.area for other in others),
        min(sum(other.centre.y > frame.bottom for other in others) / 5, 1),
        min(sum(other.centre.y < frame.top for other in others) / 5, 1),
        min(sum(other.centre.x > frame.right for other in beside) / 2, 1),
        min(sum(other.centre.x < frame.left for other in beside) / 2, 1),
        min(sum((other.width, other.height) == (frame.width, frame.height) for other in others) / 5, 1),
        1 / (1 + sum(other.centre.y < frame.top for other in under_fields)) if frame in under_fields else 0,
        any(same_row(field.box, frame) for field in fields),
    ]


def _look(move: Move, frame: Box, analysis: ScreenAnalysis) -> list[float]:
    pixels = analysis.pixels
    if pixels is None or not frame.area:
        return [0] * 9
    icon = icon_of(move, analysis)
    shape = shape_of(icon) if icon else None
    return [
        frame != move.box,
        pixels.colourfulness(frame) / 255,
        pixels.brightness(frame) / 255,
        pixels.contrast(frame) / 255,
        *([0] * 5 if shape is None else _outline(shape.reshape(SIDE, SIDE))),
    ]


def _outline(ink: Vector) -> list[float]:
    """An icon's symmetries and lean, which tell a cross, an arrow onwards and an arrow back from the rest."""
    steps = np.linspace(-1, 1, SIDE)
    diagonals = np.eye(SIDE) + np.eye(SIDE)[::-1]
    return [
        float((ink * ink[::-1]).sum()),
        float((ink * ink[:, ::-1]).sum()),
        float((ink * diagonals).sum()) / 4,
        float((ink * (1 - 2 * abs(steps))[:, None] * steps).sum()) / 2,
        float((ink * steps).sum()) / 2,
    ]


def _screen(analysis: ScreenAnalysis, fields: Sequence[Field]) -> list[float]:
    return [
        analysis.is_drawn,
        analysis.is_overlay,
        analysis.has_pager,
        analysis.has_recurring_price,
        min(len(fields) / 3, 1),
        min(len(analysis.in_front) / 30, 1),
        min(sum(map(length, analysis.texts)) / 100, 1),
    ]

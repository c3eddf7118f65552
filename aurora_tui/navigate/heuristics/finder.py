"""Find what the targets of a step name on a screen, and the screen's fields and forms."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.analysis.fields.drawn import fields_in_picture
from aurora_tui.analysis.fields.forms import Field, Form, find_forms
from aurora_tui.analysis.fields.hierarchy import fields_in_hierarchy
from aurora_tui.analysis.meanings import (
    WAYS_OUT,
    EncoderSource,
    Similarity,
    TapCandidate,
    find_by_phrase,
    find_by_similarity,
    spoken,
)
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.analysis.topics import asks_about
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.screen import Point

ANSWERS = ("confirm", "next", "")
"""The meanings whose effect depends on the question asked. A control found by its shape has the empty one."""
PLACE = re.compile(r"@([0-9]{1,2}|100)/([0-9]{1,2}|100)")


class WidgetFinder:
    """Finds controls, fields and forms by the words of one version of the heuristics and the form values."""

    def __init__(self, heuristics: Heuristics, columns: tuple[str, ...], encoder: EncoderSource) -> None:
        self.heuristics = heuristics
        self.column_names = columns
        self.vocabulary = heuristics.vocabulary
        self.columns = ColumnMatcher(columns, heuristics.columns, self.vocabulary, encoder)
        self.similarity = Similarity(self.vocabulary, encoder)
        self._fields: tuple[ScreenAnalysis, list[Field]] | None = None
        self._forms: tuple[ScreenAnalysis, list[Form]] | None = None

    def candidates(self, analysis: ScreenAnalysis, targets: Sequence[str]) -> Iterator[TapCandidate]:
        """The places to tap for some targets, best first.

        They are found lazily, since the encoder and the picture cost more than words do.
        """
        for are_meanings, run in groupby(targets, _is_meaning):
            names = list(run)
            if are_meanings:
                yield from find_by_phrase(analysis, self.vocabulary, names)
                yield from find_by_similarity(analysis, self.vocabulary, self.similarity, names)
            else:
                for name in names:
                    yield from SHAPES[name](analysis) if name in SHAPES else _named(analysis, name)

    def fields(self, analysis: ScreenAnalysis) -> list[Field]:
        """All the text fields of a screen: those of its hierarchy, or else those of its picture."""
        if self._fields is None or self._fields[0] is not analysis:
            fields = fields_in_hierarchy(analysis, self.columns)
            if not fields and analysis.is_drawn:
                fields = fields_in_picture(analysis, self.columns, self.vocabulary, self.heuristics.links)
            self._fields = analysis, fields
        return self._fields[1]

    def forms(self, analysis: ScreenAnalysis) -> list[Form]:
        """The forms that a screen's fields make up."""
        if self._forms is None or self._forms[0] is not analysis:
            self._forms = analysis, find_forms(analysis, self.fields(analysis), self.vocabulary)
        return self._forms[1]

    def detour(self, analysis: ScreenAnalysis, candidate: TapCandidate, targets: Sequence[str]) -> str | None:
        """Why a tap would lead away from the app's flow, or None if it would not or the step wants it."""
        control = candidate.control or next(iter(analysis.under(candidate.at)), None)
        if control is None or candidate.meaning in WAYS_OUT or candidate.is_named:
            return None
        detours = [name for name in self.heuristics.safety.detours if name not in targets]
        for text in control.wordings:
            if detour := self.vocabulary.says(text, detours):
                return f"{control} means {spoken(detour)}"
        if candidate.control is None or candidate.meaning not in ANSWERS or self.fields(analysis):
            return None
        topics = [name for name in detours if name not in ("decline", "forgot")]
        detour = asks_about(analysis, self.vocabulary, topics)
        return f"{control} would agree to {spoken(detour)}" if detour else None


def is_literal(target: str) -> bool:
    """Whether a target is a control's own "text", #id or @place, and not a name from the heuristics."""
    return target.startswith(('"', "#", "@"))


def place_of(target: str) -> tuple[int, int] | None:
    """The percentages across and down that a target such as `@50/82` gives."""
    place = PLACE.fullmatch(target)
    return (int(place[1]), int(place[2])) if place else None


def is_named(control: Control, target: str) -> bool:
    """Whether `target` is the control's own "text" or #id."""
    if target.startswith("#"):
        return control.widget.name == target[1:]
    return target.startswith('"') and any(words(text) == words(target.strip('"')) for text in control.texts)


def _is_meaning(target: str) -> bool:
    return not is_literal(target) and target not in SHAPES


def _named(analysis: ScreenAnalysis, target: str) -> list[TapCandidate]:
    """The places to tap for a "text", an #id or an @place."""
    if place := place_of(target):
        x, y = (
            min(side * percent // 100, side - 1)
            for side, percent in zip(analysis.screen.size, place, strict=True)
        )
        return [TapCandidate(Point(x, y), f"the heuristic names {target}", is_named=True)]
    controls = [control for control in analysis.in_front if is_named(control, target)]
    if not controls and target.startswith("#"):
        controls = [Control(w, "text") for w in analysis.screen.top if w.name == target[1:] and w.box.area]
    controls.sort(key=lambda control: -analysis.prominence(control))
    return [
        TapCandidate(control.box.centre, f"the heuristic names {target}", control, is_named=True)
        for control in controls
    ]

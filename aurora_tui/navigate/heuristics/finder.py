"""Looks things up on a screen, in the words of one version of the heuristics and the form values."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.fields.columns import Columns
from aurora_tui.analysis.fields.drawn import fields_in_picture
from aurora_tui.analysis.fields.hierarchy import Field, fields_in_hierarchy
from aurora_tui.analysis.fields.neighbours import in_context
from aurora_tui.analysis.meanings import (
    WAYS_OUT,
    Choice,
    EncoderSource,
    Similarity,
    resembling,
    saying,
    spoken,
)
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.analysis.topics import asks_about
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics.grammar import is_literal, place_of
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.screen import Point

ANSWERS = ("confirm", "next", "")
"""The meanings that take theirs from the question asked. A control chosen by its shape has none."""


class Finder:
    def __init__(self, heuristics: Heuristics, columns: tuple[str, ...], encoder: EncoderSource) -> None:
        self.heuristics = heuristics
        self.column_names = columns
        self.vocabulary = heuristics.vocabulary
        self.columns = Columns(columns, heuristics.columns, self.vocabulary, encoder)
        self.similarity = Similarity(self.vocabulary, encoder)
        self._latest: tuple[ScreenAnalysis, list[Field]] | None = None

    def choices(self, analysis: ScreenAnalysis, targets: Sequence[str]) -> Iterator[Choice]:
        """Best first, and lazily, since the encoder and the picture cost more than words do."""
        for are_meanings, run in groupby(targets, lambda name: not is_literal(name) and name not in SHAPES):
            names = list(run)
            if are_meanings:
                yield from saying(analysis, self.vocabulary, names)
                yield from resembling(analysis, self.vocabulary, self.similarity, names)
            else:
                for name in names:
                    yield from SHAPES[name](analysis) if name in SHAPES else _named(analysis, name)

    def fields(self, analysis: ScreenAnalysis) -> list[Field]:
        if self._latest is None or self._latest[0] is not analysis:
            fields = in_context(fields_in_hierarchy(analysis, self.columns), self.vocabulary)
            if not fields and analysis.is_drawn:
                fields = fields_in_picture(analysis, self.columns, self.vocabulary)
            self._latest = analysis, fields
        return self._latest[1]

    def detour(self, analysis: ScreenAnalysis, choice: Choice, targets: Sequence[str]) -> str | None:
        """Why a choice would lead away from the app's flow, unless the step asked for just that."""
        control = choice.control or next(iter(analysis.under(choice.at)), None)
        if control is None or choice.meaning in WAYS_OUT or choice.is_named:
            return None
        detours = [name for name in self.heuristics.safety.detours if name not in targets]
        for text in control.wordings:
            if detour := self.vocabulary.says(text, detours):
                return f"{control} means {spoken(detour)}"
        if choice.control is None or choice.meaning not in ANSWERS or self.fields(analysis):
            return None
        topics = [name for name in detours if name not in ("decline", "forgot")]
        detour = asks_about(analysis, self.vocabulary, topics)
        return f"{control} would agree to {spoken(detour)}" if detour else None


def is_named(control: Control, target: str) -> bool:
    """Whether `target` is the control's own "text" or #id."""
    if target.startswith("#"):
        return control.widget.name == target[1:]
    return target.startswith('"') and any(words(text) == words(target.strip('"')) for text in control.texts)


def _named(analysis: ScreenAnalysis, target: str) -> list[Choice]:
    if place := place_of(target):
        x, y = (
            min(side * percent // 100, side - 1)
            for side, percent in zip(analysis.screen.size, place, strict=True)
        )
        return [Choice(Point(x, y), f"the heuristic names {target}", is_named=True)]
    controls = [control for control in analysis.in_front if is_named(control, target)]
    if not controls and target.startswith("#"):
        controls = [Control(w, "text") for w in analysis.screen.top if w.name == target[1:] and w.box.area]
    controls.sort(key=lambda control: -analysis.prominence(control))
    return [
        Choice(control.box.centre, f"the heuristic names {target}", control, is_named=True)
        for control in controls
    ]

"""Looks things up on a screen, in the words of one version of the heuristics and the form values."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from aurora_tui.navigate.finding.columns import Columns
from aurora_tui.navigate.finding.controls import Control
from aurora_tui.navigate.finding.drawn_fields import fields_in_picture
from aurora_tui.navigate.finding.fields import Field, fields_in_hierarchy
from aurora_tui.navigate.finding.meanings import WAYS_OUT, Choice, resembling, saying, spoken
from aurora_tui.navigate.finding.neighbours import in_context
from aurora_tui.navigate.finding.shapes import SHAPES
from aurora_tui.navigate.finding.similarity import EncoderSource, Similarity
from aurora_tui.navigate.finding.topics import asks_about
from aurora_tui.navigate.finding.view import View
from aurora_tui.navigate.finding.vocabulary import words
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
        self._latest: tuple[View, list[Field]] | None = None

    def choices(self, view: View, targets: Sequence[str]) -> Iterator[Choice]:
        """Best first, and lazily, since the encoder and the picture cost more than words do."""
        for are_meanings, run in groupby(targets, lambda name: not is_literal(name) and name not in SHAPES):
            names = list(run)
            if are_meanings:
                yield from saying(view, self.vocabulary, names)
                yield from resembling(view, self.vocabulary, self.similarity, names)
            else:
                for name in names:
                    yield from SHAPES[name](view) if name in SHAPES else _named(view, name)

    def fields(self, view: View) -> list[Field]:
        if self._latest is None or self._latest[0] is not view:
            fields = in_context(fields_in_hierarchy(view, self.columns), self.vocabulary)
            if not fields and view.is_drawn:
                fields = fields_in_picture(view, self.columns, self.vocabulary)
            self._latest = view, fields
        return self._latest[1]

    def detour(self, view: View, choice: Choice, targets: Sequence[str]) -> str | None:
        """Why a choice would lead away from the app's flow, unless the step asked for just that."""
        control = choice.control or next(iter(view.under(choice.at)), None)
        if control is None or choice.meaning in WAYS_OUT or choice.is_named:
            return None
        detours = [name for name in self.heuristics.safety.detours if name not in targets]
        for text in control.wordings:
            if detour := self.vocabulary.says(text, detours):
                return f"{control} means {spoken(detour)}"
        if choice.control is None or choice.meaning not in ANSWERS or self.fields(view):
            return None
        topics = [name for name in detours if name not in ("decline", "forgot")]
        detour = asks_about(view, self.vocabulary, topics)
        return f"{control} would agree to {spoken(detour)}" if detour else None


def is_named(control: Control, target: str) -> bool:
    """Whether `target` is the control's own "text" or #id."""
    if target.startswith("#"):
        return control.widget.name == target[1:]
    return target.startswith('"') and any(words(text) == words(target.strip('"')) for text in control.texts)


def _named(view: View, target: str) -> list[Choice]:
    if place := place_of(target):
        x, y = (
            min(side * percent // 100, side - 1)
            for side, percent in zip(view.screen.size, place, strict=True)
        )
        return [Choice(Point(x, y), f"the heuristic names {target}", is_named=True)]
    controls = [control for control in view.in_front if is_named(control, target)]
    if not controls and target.startswith("#"):
        controls = [Control(w, "text") for w in view.screen.top if w.name == target[1:] and w.box.area]
    controls.sort(key=lambda control: -view.prominence(control))
    return [
        Choice(control.box.centre, f"the heuristic names {target}", control, is_named=True)
        for control in controls
    ]

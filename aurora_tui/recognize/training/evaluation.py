"""Ranks labelled screens as a run would, but with no help from the tester's corrections."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from aurora_tui.recognize.corrections.lessons import Student
from aurora_tui.recognize.ocr import ScreenReader, with_lines
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.store.progress import Progress, silent
from aurora_tui.recognize.training.examples import Example
from aurora_tui.recognize.training.metrics import Metrics, measure
from aurora_tui.recognize.training.reading import lines_of
from aurora_tui.screen import Screen

Ocr = Literal["never", "needed", "always"]


def evaluate(
    examples: Sequence[Example],
    classifier: Student,
    ocr: Ocr = "needed",
    *,
    hierarchy: bool = True,
    progress: Progress = silent,
) -> tuple[Metrics, float]:
    """The figures, and the share of screens that OCR had to read."""
    reader = ScreenReader(on_disk=True)
    rankings: list[Ranking] = []
    read = 0
    for example in examples:
        screen = replace(example, lines=()).screen()
        if not hierarchy:
            screen = Screen(screen.size, screen.picture)
        ranking = classifier.rank(screen)
        if ocr == "always" or (ocr == "needed" and classifier.needs_text(ranking, screen)):
            ranking = classifier.rank(with_lines(screen, lines_of(screen, reader)))
            read += 1
        rankings.append(ranking)
        progress("Ranking screens", len(rankings), len(examples))
    return measure(examples, rankings), read / len(examples)

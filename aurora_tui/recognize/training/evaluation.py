"""Rank labelled screens as a run would, and measure how good the rankings are."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean
from typing import Literal

from aurora_tui.recognize.corrections.model import Classifier
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ocr import ScreenReader, with_lines
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.training.cache import lines_of
from aurora_tui.recognize.training.examples import Example
from aurora_tui.screen import Screen

Ocr = Literal["never", "needed", "always"]

Z_95 = 1.96
CALIBRATION_BINS = 5


@dataclass(frozen=True)
class CalibrationBin:
    """Screens whose best guess scored about the same. Ideally `score` equals `right`."""

    screens: int
    score: float
    right: float


@dataclass(frozen=True)
class MotifScore:
    """How well one motif is recognised."""

    screens: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Metrics:
    """How well a classifier ranks a set of labelled screens."""

    screens: int
    top1: float
    top1_interval: tuple[float, float]
    top1_or_second: float
    top3: float
    macro_f1: float
    unsure: float
    calibration_error: float
    calibration: tuple[CalibrationBin, ...]
    motifs: dict[str, MotifScore]
    confusion: dict[str, dict[str, int]]
    """The number of screens by label, and then by best guess."""


def evaluate(
    examples: Sequence[Example],
    classifier: Classifier,
    ocr: Ocr = "needed",
    *,
    hierarchy: bool = True,
    progress: Progress = silent,
) -> tuple[Metrics, float]:
    """Rank the examples, and return the metrics and the share of screens that OCR had to read."""
    reader = ScreenReader(on_disk=True)
    rankings: list[Ranking] = []
    read = 0
    for example in examples:
        screen = replace(example, lines=()).screen()
        if not hierarchy:
            screen = Screen(screen.size, screen.picture)
        ranking, was_read = ranked_as_in_a_run(screen, classifier, reader, ocr)
        read += was_read
        rankings.append(ranking)
        progress("Ranking screens", len(rankings), len(examples))
    return measure(examples, rankings), read / len(examples)


def ranked_as_in_a_run(
    screen: Screen, classifier: Classifier, reader: ScreenReader, ocr: Ocr = "needed"
) -> tuple[Ranking, bool]:
    """A screen's ranking, and whether OCR was done for it."""
    ranking = classifier.rank(screen)
    if ocr == "always" or (ocr == "needed" and classifier.needs_text(ranking, screen)):
        return classifier.rank(with_lines(screen, lines_of(screen, reader))), True
    return ranking, False


def measure(examples: Sequence[Example], rankings: Sequence[Ranking]) -> Metrics:
    """The metrics of these rankings, one for each example."""
    pairs = list(zip(examples, rankings, strict=True))
    confusion: dict[str, Counter[str]] = {motif: Counter() for motif in sorted({e.motif for e in examples})}
    for example, ranking in pairs:
        confusion[example.motif][ranking.best.motif] += 1
    motifs = {motif: _motif_score(motif, confusion) for motif in confusion}
    right = sum(guesses[motif] for motif, guesses in confusion.items())
    bins = _calibration(pairs)
    return Metrics(
        screens=len(pairs),
        top1=right / len(pairs),
        top1_interval=wilson_interval(right, len(pairs)),
        top1_or_second=mean(r.best.motif in (e.motif, e.second) for e, r in pairs),
        top3=mean(any(guess.motif == e.motif for guess in r.guesses[:3]) for e, r in pairs),
        macro_f1=mean(score.f1 for score in motifs.values()),
        unsure=mean(ranking.unsure for ranking in rankings),
        calibration_error=sum(b.screens * abs(b.score - b.right) for b in bins) / len(pairs),
        calibration=bins,
        motifs=motifs,
        confusion={motif: dict(guesses) for motif, guesses in confusion.items()},
    )


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the textbook one, it holds for few screens and near 0 or 1."""
    centre = (right + Z_95**2 / 2) / (total + Z_95**2)
    half = Z_95 * math.sqrt(right * (total - right) / total + Z_95**2 / 4) / (total + Z_95**2)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _motif_score(motif: str, confusion: dict[str, Counter[str]]) -> MotifScore:
    right, screens = confusion[motif][motif], confusion[motif].total()
    guessed = sum(guesses[motif] for guesses in confusion.values())
    return MotifScore(screens, right / max(guessed, 1), right / screens, 2 * right / (screens + guessed))


def _calibration(pairs: list[tuple[Example, Ranking]]) -> tuple[CalibrationBin, ...]:
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(CALIBRATION_BINS)]
    for example, ranking in pairs:
        index = min(int(ranking.best.score * CALIBRATION_BINS), CALIBRATION_BINS - 1)
        bins[index].append((ranking.best.score, ranking.best.motif == example.motif))
    return tuple(
        CalibrationBin(len(found), mean(score for score, _ in found), mean(right for _, right in found))
        for found in bins
        if found
    )

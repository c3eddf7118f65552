"""Rebuild the ranker's files in `models/`: `python -m aurora_tui.navigate.ways.training FOLDER`.

The folder holds labelled screens and a `ways.jsonl`, as the model card describes.
"""

import argparse
import json
import random
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import msgspec
import numpy as np
from numpy.typing import NDArray

from aurora_tui.analysis.meanings import Encoder
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import WHOLE_LABEL
from aurora_tui.built_in import shipped_path
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.text_head import Vector, plain, save_head
from aurora_tui.navigate.ways.features import MOTIFS, move_features, with_motif
from aurora_tui.navigate.ways.fitting import fit_network
from aurora_tui.navigate.ways.moves import Move, moves_on
from aurora_tui.navigate.ways.ranker import (
    GOOD,
    HARMFUL,
    IDLE,
    NETWORK_FILE,
    WORDINGS_FILE,
    Network,
    WayRanker,
    worth_of,
)
from aurora_tui.recognize.light.weights import Arrays, save_parts
from aurora_tui.recognize.ocr import with_lines
from aurora_tui.recognize.ocr.lines import Fractions
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.recognize.training.cache import read_all
from aurora_tui.recognize.training.examples import Example, find_examples, folds
from aurora_tui.screen import Screen
from aurora_tui.workspace.values.columns import DEFAULT_VALUES

EXAMPLES_FILE = "models/way-examples.toml"
FOLDS = 5
OPEN_SCREENS = 300
"""How many screens that block nothing are learnt from, so that the ranker knows when there is no way out."""


class Answer(msgspec.Struct):
    """One line of `ways.jsonl`: how to get past a screen."""

    id: str
    good: list[Fractions] = []
    gestures: list[str] = []
    harm: list[Fractions] = []

    def outcome_of(self, move: Move, screen: Screen) -> int:
        """What a move would do."""
        x, y = move.at.x / screen.size.width, move.at.y / screen.size.height

        def lands_in(boxes: list[Fractions]) -> bool:
            return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in boxes)

        if move.gesture != "tap":
            return GOOD if move.gesture in self.gestures else IDLE
        return GOOD if lands_in(self.good) else HARMFUL if lands_in(self.harm) else IDLE


@dataclass(frozen=True)
class Lesson:
    """The moves on one view of a screen, with their features and what each would do."""

    example: Example
    view: str
    """`hierarchy` or `picture` for the screen as it was saved, and empty for one with a part taken away."""
    moves: list[Move]
    features: Vector
    outcomes: NDArray[np.intp]


def save_wordings(heuristics: Heuristics, encoder: Encoder) -> None:
    """Fit the head that tells what a wording does, and save it."""
    examples = defaultdict(set)
    for category, table in tomllib.loads(shipped_path(EXAMPLES_FILE).read_text(encoding="utf-8")).items():
        phrases = (phrase for name in table["meanings"] for phrase in heuristics.meanings[name].listed)
        for text in (*table["labels"].split(","), *phrases):
            examples[plain(text.removeprefix(WHOLE_LABEL))].add(category)
    save_head(WORDINGS_FILE, examples, encoder)


def lessons_in(folder: Path, heuristics: Heuristics, encoder: Encoder) -> list[Lesson]:
    """The lessons from each screen that has an answer, and from some screens that block nothing."""
    lines = msgspec.json.Decoder(Answer).decode_lines((folder / "ways.jsonl").read_bytes())
    answers, examples = {answer.id: answer for answer in lines}, find_examples(folder)
    unblocked = [each for each in examples if {each.motif, each.second}.isdisjoint(MOTIFS)]
    chosen = [each for each in examples if each.path.stem in answers]
    chosen += random.Random(0).sample(unblocked, min(OPEN_SCREENS, len(unblocked)))
    finder = WidgetFinder(heuristics, tuple(DEFAULT_VALUES), lambda: encoder)
    by_meaning, by_spelling = WayRanker(lambda: encoder), WayRanker(lambda: None)
    lessons = []
    for example in read_all(chosen):
        answer = answers.get(example.path.stem, Answer(example.path.stem))
        for view, analysis in _views(example):
            for name, ranker in ((view, by_meaning), ("", by_spelling)):
                moves = moves_on(analysis, heuristics.vocabulary, ranker.wording)
                features = move_features(moves, analysis, finder.fields(analysis))
                outcomes = np.array([answer.outcome_of(move, analysis.screen) for move in moves])
                lessons.append(Lesson(example, name, moves, features, outcomes))
    return lessons


def _views(example: Example) -> Iterator[tuple[str, ScreenAnalysis]]:
    """A screen as a heuristic sees it, and then without its hierarchy and without its picture."""
    screen = example.screen()
    if not screen.widgets:
        yield "picture", ScreenAnalysis(screen)
        return
    unread = ScreenAnalysis(replace(screen, read=()))
    yield "hierarchy", ScreenAnalysis(screen) if unread.is_drawn or unread.has_wordless_button else unread
    if example.motif in MOTIFS:
        yield "", ScreenAnalysis(with_lines(Screen(screen.size, screen.picture), example.lines))
    if not unread.is_drawn:
        yield "", ScreenAnalysis(replace(unread.screen, picture=None))


def fit(lessons: Sequence[Lesson]) -> Arrays:
    """The weights of a `Network`. A blocker is shown with its motif, with none, and as one in doubt."""
    return fit_network(
        [
            (with_motif(lesson.features, motif), lesson.outcomes)
            for lesson in lessons
            for motif in ((lesson.example.motif, "") if lesson.example.motif in MOTIFS else ()) + (None,)
        ]
    )


def cross_validate(lessons: Sequence[Lesson]) -> dict[str, float]:
    """How often the best move is right, and how often harmful, on apps that are held out in turn."""
    fold = folds([lesson.example for lesson in lessons], FOLDS, seed=0)
    outcomes = defaultdict(list)
    for number in range(FOLDS):
        network = Network(fit([lesson for lesson, own in zip(lessons, fold, strict=True) if own != number]))
        for lesson, own in zip(lessons, fold, strict=True):
            if own == number and lesson.view and lesson.example.motif in MOTIFS:
                chances = network.chances(with_motif(lesson.features, lesson.example.motif))
                outcomes[lesson.view].append(int(lesson.outcomes[worth_of(lesson.moves, chances).argmax()]))
    right = {f"right_with_{view}": mean(one == GOOD for one in each) for view, each in outcomes.items()}
    return right | {"harmful": mean(one == HARMFUL for each in outcomes.values() for one in each)}


def main() -> None:
    """Save both files, and print the figures of the cross-validation."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    heuristics, encoder = HeuristicsSource().current, SentenceEncoder.load()
    save_wordings(heuristics, encoder)
    lessons = lessons_in(folder, heuristics, encoder)
    save_parts(shipped_path(NETWORK_FILE), {"network": fit(lessons)})
    print(json.dumps(cross_validate(lessons)))


if __name__ == "__main__":
    main()

"""How corrections change rankings: outright for the corrected screen, and by likeness for others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from aurora_tui.recognize.corrections.file import Correction
from aurora_tui.recognize.light.arrays import Floats
from aurora_tui.recognize.ranking import Guess, Ranking
from aurora_tui.screen import Screen

SOURCE = "correction"
SAME_APP_REACH = 0.15
"""The cosine distance over which a correction's pull on a screen of its app falls by a factor of e."""
OTHER_APP_REACH = 0.02
PULL = 4.0


class Student(Protocol):
    """A classifier that corrections can teach."""

    @property
    def name(self) -> str:
        """Changes with the weights."""

    def rank(self, screen: Screen) -> Ranking: ...

    def embed(self, screen: Screen) -> Floats: ...

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool: ...


def embedding_of(screen: Screen, classifier: Student) -> Floats:
    """Without OCR text, so that it is the same before and after the screen is read."""
    return classifier.embed(replace(screen, read=()))


@dataclass(frozen=True)
class Lesson:
    correction: Correction
    embedding: Floats | None
    """None if its picture is gone; it then holds for that very screen alone."""


class Lessons:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        """Oldest first: a later word on a screen replaces an earlier one."""
        self.all = lessons
        latest = {(lesson.correction.picture or lesson.correction.fingerprint): lesson for lesson in lessons}
        self._by_picture = {key: lesson.correction.motif for key, lesson in latest.items()}
        self._by_fingerprint = {lesson.correction.fingerprint: lesson.correction.motif for lesson in lessons}
        self._general = [lesson for lesson in latest.values() if lesson.embedding is not None]

    def apply(self, screen: Screen, classifier: Student) -> Ranking:
        ranking = classifier.rank(screen)
        named = self._by_picture.get(screen.picture.digest if screen.picture else "")
        named = named or self._by_fingerprint.get(screen.fingerprint)
        if named:
            rest = (Guess(guess.motif, 0.0) for guess in ranking.guesses if guess.motif != named)
            return Ranking((Guess(named, 1.0), *rest), SOURCE)
        if not self._general:
            return ranking
        embedding = embedding_of(screen, classifier)
        scores = {guess.motif: guess.score for guess in ranking.guesses}
        for lesson in self._general:
            same_app = bool(screen.package) and lesson.correction.app == screen.package
            distance = 1 - float(embedding @ lesson.embedding)
            pull = PULL * np.exp(-distance / (SAME_APP_REACH if same_app else OTHER_APP_REACH))
            scores[lesson.correction.motif] = scores.get(lesson.correction.motif, 0) + pull
        total = sum(scores.values())
        return Ranking.from_scores(scores, (score / total for score in scores.values()), ranking.source)

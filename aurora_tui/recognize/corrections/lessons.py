"""How corrections change rankings: outright for the corrected screen, and by likeness for others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from aurora_tui.recognize.corrections.file import Correction
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.ranking import Guess, Ranking
from aurora_tui.screen import Screen

SOURCE = "correction"
PULL = 16
"""How many times a correction outweighs the classifier on a screen that is exactly alike."""
FLOOR = 1e-3
"""Added to scores, since the classifier gives none to a motif of the tester's own."""


class Student(Protocol):
    """A classifier that corrections can teach."""

    @property
    def name(self) -> str:
        """Changes with the weights."""

    def rank(self, screen: Screen) -> Ranking: ...

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool: ...


@dataclass(frozen=True)
class Sample:
    """What is kept of a screen to compare others with."""

    appearance: Appearance
    score: float
    """What the classifier gave the motif that the tester named."""

    @classmethod
    def of(cls, appearance: Appearance, ranking: Ranking, motif: str) -> Self:
        return cls(appearance, _scores(ranking).get(motif, 0))


@dataclass(frozen=True)
class Lesson:
    correction: Correction
    sample: Sample | None
    """None if its picture is gone; it then holds for that very screen alone."""


class Lessons:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        """Oldest first: a later word on a screen replaces an earlier one."""
        self.all = lessons
        latest = {lesson.correction.fingerprint: lesson for lesson in lessons}
        self._by_fingerprint = {key: lesson.correction.motif for key, lesson in latest.items()}
        self._by_picture = {lesson.correction.picture: lesson.correction.motif for lesson in lessons}
        self._general = [(lesson.correction, lesson.sample) for lesson in latest.values() if lesson.sample]

    def apply(self, screen: Screen, ranking: Ranking) -> Ranking:
        named = screen.picture and self._by_picture.get(screen.picture.digest)
        if named := named or self._by_fingerprint.get(screen.fingerprint):
            rest = (Guess(guess.motif, 0.0) for guess in ranking.guesses if guess.motif != named)
            return Ranking((Guess(named, 1.0), *rest), SOURCE)
        return self.pull(ranking, Appearance.of(screen), screen.package) if self._general else ranking

    def pull(self, ranking: Ranking, appearance: Appearance, app: str) -> Ranking:
        """The ranking of a screen that was not itself corrected."""
        before, scores = _scores(ranking), _scores(ranking)
        for correction, sample in self._general:
            likeness = appearance.likeness(sample.appearance, same_app=bool(app) and correction.app == app)
            # A screen on which the motif is less plausible than on the corrected one is pulled less.
            plausible = math.sqrt((before.get(correction.motif, 0) + FLOOR) / (sample.score + FLOOR))
            scores[correction.motif] = scores.get(correction.motif, 0) + PULL * likeness * plausible
        total = sum(scores.values())
        return Ranking.from_scores(scores, (score / total for score in scores.values()), ranking.source)


def _scores(ranking: Ranking) -> dict[str, float]:
    return {guess.motif: guess.score for guess in ranking.guesses}

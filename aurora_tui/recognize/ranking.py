"""What a classifier says about a screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

# Scores are calibrated, so under this one the best guess is more likely wrong than right.
UNSURE_BELOW = 0.5


@dataclass(frozen=True)
class Guess:
    """A motif, and the chance that it is the right one."""

    motif: str
    score: float


@dataclass(frozen=True)
class Ranking:
    """Guesses, best first, and the name of the classifier that made them."""

    guesses: tuple[Guess, ...]
    source: str
    unsure: bool = False

    @classmethod
    def from_scores(cls, motifs: Iterable[str], scores: Iterable[float], source: str) -> Self:
        """The ranking of motifs that have these scores."""
        guesses = (Guess(motif, float(score)) for motif, score in zip(motifs, scores, strict=True))
        ranked = tuple(sorted(guesses, key=lambda guess: -guess.score))
        return cls(ranked, source, unsure=ranked[0].score < UNSURE_BELOW)

    @property
    def best(self) -> Guess:
        """The likeliest guess."""
        return self.guesses[0]

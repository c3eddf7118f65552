"""What a tester's screens add to a classifier: a pull towards their labels, felt only by screens like them.

The pull is nil below a likeness that screens of other apps seldom reach. So a few screens of two motifs
cannot make a classifier forget the rest.
"""

import math
import zlib
from collections.abc import Mapping
from typing import Protocol

import numpy as np

from aurora_tui.recognize.corrections.model import FLOOR, Classifier
from aurora_tui.recognize.light.weights import Arrays, Floats, softmax, unit
from aurora_tui.recognize.light.wording import TermWeights
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen

PART = "tuning"
"""Its name among the parts of a weights file."""
WIDTH = 1021
"""How many numbers each half of a signature is folded into. A prime keeps a picture's bands apart."""
SHARPNESS = 1.6


class Tunable(Classifier, Protocol):
    """A classifier that can say which screens are alike."""

    @property
    def least_cosine(self) -> float:
        """How near two signatures must be for their screens to be alike at all."""

    def signature(self, screen: Screen) -> Floats:
        """A unit vector that is near those of like screens, whether or not OCR has been done."""


class Tuning:
    """A kernel model of what a classifier's logits lack on a tester's screens."""

    def __init__(self, arrays: Arrays) -> None:
        self.motifs: list[str] = arrays["motifs"].tolist()
        self._signatures = arrays["signatures"].astype(np.float32)
        self._weights = arrays["weights"]
        self._least_cosine = float(arrays["least_cosine"])

    def apply(self, ranking: Ranking, signature: Floats) -> Ranking:
        """The classifier's ranking of a screen, pulled towards the labels of like screens."""
        pull = likeness(self._signatures @ signature, self._least_cosine) @ self._weights
        return Ranking.from_scores(
            self.motifs, softmax(logits_of(ranking, self.motifs) + pull), ranking.source
        )


def likeness(cosines: Floats, least: float) -> Floats:
    """The kernel, which is 0 up to the `least` cosine."""
    nearness = ((cosines - least) / (1 - least)).clip(min=0)
    return np.asarray(np.exp(SHARPNESS * (nearness - 1)) - math.exp(-SHARPNESS))


def logits_of(ranking: Ranking, motifs: list[str]) -> Floats:
    """A ranking as a logit for each of `motifs`."""
    scores = {guess.motif: guess.score for guess in ranking.guesses}
    return np.log([scores.get(motif, 0) + FLOOR for motif in motifs], dtype=np.float32)


def signature_of(look: Floats, terms: Mapping[str, int], weigher: TermWeights) -> Floats:
    """The signature of a screen with this look and these terms. Either may be empty."""
    folded = np.pad(look, (0, WIDTH - len(look) % WIDTH)).reshape(-1, WIDTH).sum(axis=0)
    hashed = np.zeros(WIDTH, np.float32)
    for term, count in terms.items():
        half, bucket = divmod(zlib.crc32(term.encode(errors="replace")) % (2 * WIDTH), WIDTH)
        hashed[bucket] += (-1) ** half * (1 + math.log(count)) * weigher.rarity_of(term)
    return unit(np.concatenate([unit(folded), unit(hashed)]))

"""What a label means when it holds no listed phrase, judged by the sentence encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aurora_tui.navigate.finding.vocabulary import WHOLE_LABEL, Vocabulary

MIN_COSINE = 0.8


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text."""


EncoderSource = Callable[[], Encoder | None]
"""Asked each time, since the model may still be loading, or out of reach."""


@dataclass(frozen=True)
class Likeness:
    meanings: frozenset[str]
    example: str
    cosine: float

    def __str__(self) -> str:
        return f'like "{self.example}", {self.cosine:.2f}'


class Similarity:
    def __init__(self, vocabulary: Vocabulary, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._meanings: dict[str, set[str]] = {}
        for meaning, phrases in vocabulary.meanings.items():
            for example in phrases.examples:
                self._meanings.setdefault(example.removeprefix(WHOLE_LABEL), set()).add(meaning)
        self._examples = list(self._meanings)
        self._vectors: NDArray[np.float32] | None = None

    def nearest(self, label: str) -> Likeness | None:
        """Every meaning competes, so a label nearer to "decline" is never taken for "accept"."""
        encoder = self._encoder()
        if encoder is None:
            return None
        if self._vectors is None:
            self._vectors = encoder.encode(self._examples)
        cosines = self._vectors @ encoder.encode([label.casefold()])[0]
        best = int(cosines.argmax())
        example = self._examples[best]
        likeness = Likeness(frozenset(self._meanings[example]), example, float(cosines[best]))
        return likeness if likeness.cosine >= MIN_COSINE else None

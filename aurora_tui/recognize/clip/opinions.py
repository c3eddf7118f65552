"""The opinions that the classifier blends. Each is a logit for every motif."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from aurora_tui.recognize.clip.cues import cue_logits
from aurora_tui.recognize.clip.structure import structure_logits
from aurora_tui.recognize.light.weights import Arrays, Floats, softmax
from aurora_tui.recognize.light.wording import TermWeights, terms_of
from aurora_tui.screen import Screen

SHARPNESS = 100
"""The factor that turns SigLIP's cosines into logits."""


class WordModel:
    """A linear model over the TF-IDF of widget sentences. It has no opinion on a screen without any."""

    def __init__(self, arrays: Arrays) -> None:
        self._terms = TermWeights(arrays["vocabulary"].tolist(), arrays["rarity"])
        self._weights = arrays["weights"].astype(np.float32)

    def logits(self, terms: Mapping[str, int]) -> Floats:
        """A logit for each motif, from the counts of a screen's terms."""
        vector = self._terms.weigh(terms)
        used = np.flatnonzero(vector)
        return np.asarray(vector[used] @ self._weights[used])


class TextFeatures(NamedTuple):
    """The features of a screen's hierarchy and OCR text."""

    terms: Mapping[str, int]
    cues: Floats
    structure: Floats

    @classmethod
    def of(cls, screen: Screen, motifs: Sequence[str]) -> Self:
        """The features of a screen."""
        return cls(terms_of(screen), cue_logits(screen, motifs), structure_logits(screen, motifs))

    def opinions(self, words: WordModel) -> Floats:
        """The logits of the words, the cues and the structure, a column each."""
        return np.column_stack([words.logits(self.terms), self.cues, self.structure])


class Prompts:
    """A model that compares the picture with descriptions of each motif, and needs no training screens."""

    def __init__(self, arrays: Arrays) -> None:
        self._vectors = arrays["vectors"].astype(np.float32)
        self._shares = arrays["shares"].astype(np.float32)

    def logits(self, embedding: Floats) -> Floats:
        """A logit for each motif, from the picture's embedding. All are zero if there are no descriptions."""
        if not len(self._vectors):
            return np.zeros(len(self._shares), np.float32)
        likeness = SHARPNESS * (self._vectors @ embedding)
        return np.asarray(np.log(self._shares @ np.exp(likeness - likeness.max())))


class Pooling:
    """An ensemble of attention-pooling heads over patch tokens. Each array's first axis is the member."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def logits(self, patches: Floats) -> Floats:
        """A logit for each motif, averaged over the members."""
        weights = self._weights
        hidden = _gelu(patches @ weights["inner"] + weights["places"])
        attention = softmax(weights["queries"] @ hidden.mT)
        summaries = np.hstack([(attention @ hidden).reshape(len(hidden), -1), hidden.mean(axis=1)])
        each = np.einsum("emw,ew->em", weights["outer"], summaries) + weights["outer_bias"]
        return np.asarray(each.mean(axis=0))


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x))))

"""The opinions that the classifier blends. Each is a logit for every motif."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from aurora_tui.recognize.clip.cues import cue_logits
from aurora_tui.recognize.clip.encoder import Features
from aurora_tui.recognize.clip.structure import structure_logits
from aurora_tui.recognize.light.weights import Arrays, Floats, softmax, unit
from aurora_tui.recognize.light.wording import TermWeights, terms_of
from aurora_tui.screen import Screen

SHARPNESS = 100
"""The factor that turns SigLIP's cosines into logits."""
BANDS = 7
"""How many level bands of a picture are summed up apart."""
SHARED_STYLE = 0.5
"""How much of the bands' mean is taken from each. It tells an app's style more than a screen's motif."""
EMBEDDING_WEIGHT = 0.55


class WordModel:
    """A linear model over the TF-IDF of widget sentences. It has no opinion on a screen without any."""

    def __init__(self, arrays: Arrays) -> None:
        self.terms = TermWeights(arrays["vocabulary"].tolist(), arrays["rarity"])
        self._weights = arrays["weights"].astype(np.float32)

    def logits(self, terms: Mapping[str, int]) -> Floats:
        """A logit for each motif, from the counts of a screen's terms."""
        vector = self.terms.weigh(terms)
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


class JointModel:
    """A linear model over a picture's look and a screen's terms together, so that each mends the other."""

    def __init__(self, arrays: Arrays) -> None:
        self._centre: Floats = arrays["centre"]
        self._spread: Floats = arrays["spread"]
        self._by_look = arrays["by_look"].astype(np.float32)
        self._words = WordModel(arrays)

    def look_of(self, features: Features) -> Floats:
        """A picture's look, which is near zero for an average screen."""
        return look_from((summary_of(features) - self._centre) / self._spread, len(features.embedding))

    def logits(self, look: Floats, terms: Mapping[str, int]) -> Floats:
        """A logit for each motif."""
        return look @ self._by_look + self._words.logits(terms)


def summary_of(features: Features) -> Floats:
    """The picture's embedding, and then its mean patch in each band."""
    patches = features.patches
    bands = np.stack([band.mean(axis=0) for band in np.array_split(patches, min(BANDS, len(patches)))])
    return np.concatenate([features.embedding, (bands - SHARED_STYLE * bands.mean(axis=0)).ravel()])


def look_from(standardised: Floats, embedding_width: int) -> Floats:
    """A standardised summary, with its embedding and its bands each at a fixed length."""
    embedding, bands = np.split(standardised, [embedding_width])
    return np.concatenate([EMBEDDING_WEIGHT * unit(embedding), unit(bands)])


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

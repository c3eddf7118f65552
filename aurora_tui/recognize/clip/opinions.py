"""The opinions that join attention pooling's. Each is a logit for every motif."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from aurora_tui.recognize.clip.cues import cue_logits
from aurora_tui.recognize.clip.structure import structure_logits
from aurora_tui.recognize.light.arrays import Arrays, Floats
from aurora_tui.recognize.light.wording import TermWeights, terms_of
from aurora_tui.screen import Screen

SHARPNESS = 100
"""Turns SigLIP's cosines into logits."""


class Words:
    """A linear model over the TF-IDF of widget sentences. It has no opinion on a screen without any."""

    def __init__(self, arrays: Arrays) -> None:
        self._terms = TermWeights(arrays["vocabulary"].tolist(), arrays["rarity"])
        self._weights = arrays["weights"].astype(np.float32)

    def logits(self, terms: Mapping[str, int]) -> Floats:
        vector = self._terms.weigh(terms)
        used = np.flatnonzero(vector)
        return np.asarray(vector[used] @ self._weights[used])


class Told(NamedTuple):
    """What a screen's hierarchy and OCR text tell."""

    terms: Mapping[str, int]
    cues: Floats
    structure: Floats

    @classmethod
    def of(cls, screen: Screen, motifs: Sequence[str]) -> Self:
        return cls(terms_of(screen), cue_logits(screen, motifs), structure_logits(screen, motifs))

    def opinions(self, words: Words) -> Floats:
        return np.column_stack([words.logits(self.terms), self.cues, self.structure])


class Prompts:
    """Compares the picture with descriptions of each motif, which needs no training screens."""

    def __init__(self, arrays: Arrays) -> None:
        self._vectors = arrays["vectors"].astype(np.float32)
        self._shares = arrays["shares"].astype(np.float32)

    def logits(self, embedding: Floats) -> Floats:
        if not len(self._vectors):
            return np.zeros(len(self._shares), np.float32)
        likeness = SHARPNESS * (self._vectors @ embedding)
        return np.asarray(np.log(self._shares @ np.exp(likeness - likeness.max())))

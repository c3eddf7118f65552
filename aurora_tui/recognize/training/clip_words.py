"""Ridge regression from the TF-IDF of widget sentences to motifs."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from aurora_tui.recognize.light.arrays import Arrays, Floats
from aurora_tui.recognize.light.wording import TermWeights
from aurora_tui.recognize.training.terms import common_terms

MAX_TERMS = 20_000
MIN_SCREENS_A_TERM = 2
RIDGE = 1.0
GAIN = 8
"""Brings the fitted shares to about the size of logits."""


def train_words(terms: Sequence[Mapping[str, int]], targets: Floats) -> Arrays:
    vocabulary, rarity = common_terms(terms, MAX_TERMS, MIN_SCREENS_A_TERM)
    weigher = TermWeights(vocabulary, rarity)
    # Screens of thin motifs count for more, though not so much that all motifs weigh the same.
    importance = (targets @ targets.sum(axis=0)) ** -0.5
    importance /= importance.mean()
    root = np.sqrt(importance)
    rows = sparse.vstack(
        [sparse.csr_array(weigher.weigh(t)[None] * r) for t, r in zip(terms, root, strict=True)]
    )
    wanted = (targets - np.average(targets, axis=0, weights=importance)) * root[:, None]
    weights = np.stack([lsqr(rows, column, damp=RIDGE**0.5, atol=1e-4)[0] for column in wanted.T], axis=1)
    return {
        "vocabulary": np.array(vocabulary),
        "rarity": rarity,
        "weights": (GAIN * weights).astype(np.float16),
    }

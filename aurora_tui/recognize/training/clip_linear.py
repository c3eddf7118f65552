"""Fits the CLIP classifier's linear models by ridge regression."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from aurora_tui.recognize.light.weights import Arrays, Floats
from aurora_tui.recognize.light.wording import TermWeights, common_terms

MAX_TERMS = 20_000
MIN_SCREENS_A_TERM = 2
WORDS_RIDGE, JOINT_RIDGE = 1.0, 0.7
TERMS_WEIGHT = 0.8
"""The length of a screen's terms in the joint model, beside that of its picture's bands."""
GAIN = 8
"""The factor that brings the fitted shares to about the size of logits."""
ROUNDS = 40
TINY = 1e-20


def train_words(terms: Sequence[Mapping[str, int]], targets: Floats) -> Arrays:
    """The weights of a `WordModel`."""
    vocabulary, rows = _weighed(terms)
    _, weights = _ridge(np.zeros((len(terms), 0), np.float32), rows, targets, WORDS_RIDGE)
    return {**vocabulary, "weights": weights.astype(np.float16)}


def train_joint(looks: Floats, terms: Sequence[Mapping[str, int]], targets: Floats) -> Arrays:
    """The weights of a `JointModel`, less its scaling."""
    vocabulary, rows = _weighed(terms)
    by_look, by_term = _ridge(looks, TERMS_WEIGHT * rows, targets, JOINT_RIDGE)
    weights = {"by_look": by_look, "weights": TERMS_WEIGHT * by_term}
    return {**vocabulary, **{name: array.astype(np.float16) for name, array in weights.items()}}


def _weighed(terms: Sequence[Mapping[str, int]]) -> tuple[Arrays, sparse.csr_array]:
    """The arrays of a `TermWeights`, and the TF-IDF of each screen by it."""
    vocabulary, rarity = common_terms(terms, MAX_TERMS, MIN_SCREENS_A_TERM)
    weigher = TermWeights(vocabulary, rarity)
    rows = sparse.vstack([sparse.csr_array(weigher.weigh(each)[None]) for each in terms])
    return {"vocabulary": np.array(vocabulary), "rarity": rarity}, rows


def _ridge(looks: Floats, terms: sparse.csr_array, targets: Floats, ridge: float) -> tuple[Floats, Floats]:
    """The weights of both inputs, by conjugate gradients on the dual, which take linear time."""
    # Screens of thin motifs count for more, though not so much that all motifs weigh the same.
    importance = (targets @ targets.sum(axis=0)) ** -0.5
    importance /= importance.mean()
    residual = targets - np.average(targets, axis=0, weights=importance)
    direction, dual = residual.copy(), np.zeros_like(residual)
    for _ in range(ROUNDS):
        product = looks @ (looks.T @ direction) + terms @ (terms.T @ direction)
        product += ridge / importance[:, None] * direction
        size = np.square(residual).sum(axis=0) + TINY
        step = size / ((direction * product).sum(axis=0) + TINY)
        dual += step * direction
        residual -= step * product
        direction = residual + np.square(residual).sum(axis=0) / size * direction
    return np.asarray(GAIN * looks.T @ dual), GAIN * (terms.T @ dual)

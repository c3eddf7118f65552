"""Training targets, and the calibration of blended opinions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from aurora_tui.recognize.light.weights import Floats
from aurora_tui.recognize.training.examples import Example

SECOND_LABEL_SHARE = 0.25
BLEND_PULL = 5
"""How strongly a blend is held near an even one, counted in screens."""
LEAST_WEIGHT = 0.01


def soft_targets(examples: Sequence[Example], motifs: Sequence[str]) -> Floats:
    """Each example's wanted chances: all for its motif, less a share for its second label."""
    targets = np.zeros((len(examples), len(motifs)), np.float32)
    for target, example in zip(targets, examples, strict=True):
        second = example.second if example.second in motifs else example.motif
        target[motifs.index(example.motif)] = 1 - SECOND_LABEL_SHARE
        target[motifs.index(second)] += SECOND_LABEL_SHARE
    return targets


def fit_blend(opinions: Floats, labels: NDArray[np.intp]) -> Floats:
    """The weights of the opinions, along the last axis, under which the true motifs are likeliest."""
    even = np.full(opinions.shape[-1], 1 / opinions.shape[-1])

    def cost(blend: NDArray[np.float64]) -> float:
        likelihood = log_softmax(opinions @ blend, axis=1)[np.arange(len(labels)), labels].sum()
        return float(BLEND_PULL / 2 * np.square(blend - even).sum() - likelihood)

    return np.asarray(minimize(cost, even, bounds=[(LEAST_WEIGHT, None)] * len(even)).x, dtype=np.float32)

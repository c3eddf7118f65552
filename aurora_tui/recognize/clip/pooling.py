"""Attention pooling: small networks that have learnt where on a screen to look."""

import numpy as np

from aurora_tui.recognize.light.arrays import Arrays, Floats, softmax


class Pooling:
    """Every array has a first axis with one entry for each member of the ensemble."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def logits(self, patches: Floats) -> Floats:
        weights = self._weights
        hidden = _gelu(patches @ weights["inner"] + weights["places"])
        attention = softmax(weights["queries"] @ hidden.mT)
        summaries = np.hstack([(attention @ hidden).reshape(len(hidden), -1), hidden.mean(axis=1)])
        each = np.einsum("emw,ew->em", weights["outer"], summaries) + weights["outer_bias"]
        return np.asarray(each.mean(axis=0))


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x))))

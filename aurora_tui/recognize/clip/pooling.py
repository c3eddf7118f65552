"""Attention pooling: learns where on a screen to look, from the encoder's patch tokens."""

import numpy as np

from aurora_tui.recognize.clip.encoder import Tokens
from aurora_tui.recognize.light.arrays import Arrays, Floats, softmax

NORM_EPSILON = 1e-6


def standardised(tokens: Tokens) -> Floats:
    """A row for each patch, in which every layer has mean 0 and variance 1."""
    centred = tokens - tokens.mean(axis=-1, keepdims=True)
    centred /= np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + NORM_EPSILON)
    return np.concatenate(centred, axis=-1)


class Pooling:
    def __init__(self, arrays: Arrays) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def summary(self, patches: Floats) -> Floats:
        weights = self._weights
        hidden = _gelu(patches @ weights["inner"] + weights["places"])
        attention = softmax(weights["queries"] @ hidden.T)
        return np.concatenate([(attention @ hidden).ravel(), hidden.mean(axis=0)])

    def logits(self, summary: Floats) -> Floats:
        return np.asarray(self._weights["outer"] @ summary + self._weights["outer_bias"])


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x))))

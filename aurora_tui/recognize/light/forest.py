"""A random forest as flat arrays."""

import numpy as np

from aurora_tui.recognize.light.arrays import Arrays, Floats

LEAF = -1


class Forest:
    """Nodes lie depth first: a left child follows its parent, and `skip` leads to the right one."""

    def __init__(self, arrays: Arrays) -> None:
        self._roots = arrays["roots"]
        self._feature = arrays["feature"]
        self._threshold = arrays["threshold"]
        self._skip = arrays["skip"]
        self._votes = arrays["votes"]
        self._leaf_number = np.cumsum(self._feature == LEAF, dtype=np.int32) - 1

    def chances(self, features: Floats) -> Floats:
        nodes = self._roots.astype(np.int64)
        while (inner := self._feature[nodes] != LEAF).any():
            left = features[self._feature[nodes]] <= self._threshold[nodes]
            nodes += np.where(left, 1, self._skip[nodes]) * inner
        votes = self._votes[self._leaf_number[nodes]].sum(axis=0)
        return np.asarray(votes / votes.sum(), dtype=np.float32)

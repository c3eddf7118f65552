"""Grows forests with scikit-learn and flattens them, so that users need neither it nor pickles."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from aurora_tui.recognize.light.arrays import Arrays, Floats
from aurora_tui.recognize.light.forest import LEAF

TREES = 150
VOTES_A_LEAF = 255


def grow_forest(features: Floats, labels: NDArray[np.intp], motifs: int, leaf_size: int, seed: int) -> Arrays:
    forest = RandomForestClassifier(TREES, min_samples_leaf=leaf_size, random_state=seed)
    return flatten(forest.fit(features, labels), motifs)


def flatten(forest: Any, motifs: int) -> Arrays:
    trees = [estimator.tree_ for estimator in forest.estimators_]
    is_leaf = np.concatenate([tree.children_left < 0 for tree in trees])
    skip = np.concatenate([tree.children_right - np.arange(tree.node_count) for tree in trees])
    shares = np.concatenate([tree.value[:, 0] for tree in trees])[is_leaf]
    # A fold may lack a rare motif altogether.
    votes = np.zeros((len(shares), motifs), np.uint8)
    votes[:, forest.classes_] = np.round(shares * VOTES_A_LEAF)
    return {
        "roots": np.cumsum([0] + [tree.node_count for tree in trees[:-1]], dtype=np.int32),
        "feature": np.where(is_leaf, LEAF, np.concatenate([tree.feature for tree in trees])).astype(np.int16),
        "threshold": np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        "skip": np.where(is_leaf, 0, skip).astype(np.int32),
        "votes": votes,
    }

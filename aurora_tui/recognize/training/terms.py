"""The vocabulary of a TF-IDF model."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from aurora_tui.recognize.light.arrays import Floats


def common_terms(
    terms: Sequence[Mapping[str, int]], limit: int, min_screens: int
) -> tuple[list[str], Floats]:
    """The terms that most screens have, and how rare each is."""
    screens_with = Counter(term for screen in terms for term in screen)
    common = sorted(screens_with, key=lambda term: (-screens_with[term], term))[:limit]
    vocabulary = [term for term in common if screens_with[term] >= min_screens] or [""]
    counts = np.array([screens_with[term] for term in vocabulary])
    rarity = (np.log((1 + len(terms)) / (1 + counts)) + 1).astype(np.float32)
    return vocabulary, rarity

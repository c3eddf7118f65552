"""A small head on the sentence encoder, which scores a text for categories that it learnt from examples."""

import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aurora_tui.analysis.locales import price_pattern
from aurora_tui.analysis.meanings import Encoder
from aurora_tui.built_in import shipped_path

ANY_PRICE = "$5"
MAX_CHARACTERS = 240
SHARPNESS = 3
"""How quickly an example's weight falls as a text's meaning moves away from it."""
SPELLING_SHARE = 0.35
"""The weight of spelling beside meaning. It helps in the languages that the encoder hardly knows."""
BUCKETS = 2**18
RUN_LENGTHS = (2, 3, 4)
FIRST_IDEOGRAPH = "\u2e80"
RIDGE = 0.1

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class TextHead:
    """Two ridge regressions from a text to its scores: one on its meaning, and one on its spelling."""

    categories: list[str]
    examples: Vector
    """The meaning of each example."""
    by_example: Vector
    rarity: Vector
    """How much each bucket of letter runs tells."""
    by_bucket: NDArray[np.float16]

    def scores(self, text: str, encoder: Encoder | None) -> dict[str, float]:
        """A text's score for each category, near 1 or near 0. A text without letters has none.

        Without an encoder, its spelling alone decides.
        """
        text = plain(text)
        if not any(map(str.isalpha, text)):
            return {}
        buckets = _buckets_of(text)
        scores = self.rarity[buckets] @ self.by_bucket[buckets] / np.linalg.norm(self.rarity[buckets])
        if encoder:
            meant = _closeness(self.examples @ encoder.encode([text])[0]) @ self.by_example
            scores = SPELLING_SHARE * scores + (1 - SPELLING_SHARE) * meant
        return dict(zip(self.categories, scores.tolist(), strict=True))


def plain(text: str) -> str:
    """A text as a head takes it: in small letters, on one line, and with every price the same."""
    priced = price_pattern().sub(ANY_PRICE, unicodedata.normalize("NFKC", text[:MAX_CHARACTERS]))
    return " ".join(priced.casefold().split())


@cache
def shipped_head(file: str) -> TextHead:
    """The head in one of the files that come with the program."""
    with np.load(shipped_path(file)) as arrays:
        examples = arrays["examples"].astype(np.float32)
        return TextHead(
            arrays["categories"].tolist(),
            examples / np.linalg.norm(examples, axis=1, keepdims=True),
            arrays["by_example"].astype(np.float32),
            arrays["rarity"].astype(np.float32),
            arrays["by_bucket"],
        )


def save_head(file: str, examples: Mapping[str, set[str]], encoder: Encoder) -> None:
    """Fit a head to some plain texts and their categories, and save it as one of the program's files."""
    texts, categories = sorted(examples), sorted(set().union(*examples.values()))
    targets = np.array([[each in examples[text] for each in categories] for text in texts], np.float32)
    meanings = encoder.encode(texts)
    rounded = np.round(meanings / np.abs(meanings).max(axis=1, keepdims=True) * np.iinfo(np.int8).max)
    kept = rounded / np.linalg.norm(rounded, axis=1, keepdims=True)
    rarity, by_bucket = _fit_spelling(texts, targets)
    np.savez_compressed(
        shipped_path(file),
        categories=categories,
        examples=rounded.astype(np.int8),
        by_example=_ridge(_closeness(kept @ kept.T), targets).astype(np.float16),
        rarity=rarity.astype(np.float16),
        by_bucket=by_bucket.astype(np.float16),
    )


def _closeness(cosines: Vector) -> Vector:
    """The head's kernel, which is 1 for the same meaning and near 0 for an unrelated one."""
    return np.exp(SHARPNESS * (cosines - 1))


def _buckets_of(text: str) -> list[int]:
    """The hashes of a text's short runs of letters. An ideograph is a run by itself."""
    padded = f" {text} "
    runs = {padded[start : start + length] for length in RUN_LENGTHS for start in range(len(padded) - 1)}
    runs |= {character for character in text if character >= FIRST_IDEOGRAPH}
    return sorted({zlib.crc32(run.encode(errors="replace")) % BUCKETS for run in runs})


def _fit_spelling(texts: Sequence[str], targets: Vector) -> tuple[Vector, Vector]:
    """The rarity of each bucket, and its weight for each category."""
    holders = defaultdict(list)
    for place, text in enumerate(texts):
        for bucket in _buckets_of(text):
            holders[bucket].append(place)
    rarity = np.full(BUCKETS, np.log(len(texts)), np.float32)
    overlaps = np.zeros((len(texts), len(texts)), np.float32)
    for bucket, places in holders.items():
        rarity[bucket] = np.log(len(texts) / len(places))
        overlaps[np.ix_(places, places)] += rarity[bucket] ** 2
    lengths = np.sqrt(overlaps.diagonal())[:, None]
    by_text = _ridge((overlaps / lengths / lengths.T).astype(np.float32), targets) / lengths
    by_bucket = np.zeros((BUCKETS, targets.shape[1]), np.float32)
    for bucket, places in holders.items():
        by_bucket[bucket] = rarity[bucket] * by_text[places].sum(axis=0)
    return rarity, by_bucket


def _ridge(kernel: Vector, targets: Vector) -> Vector:
    return np.linalg.solve(kernel + RIDGE * np.eye(len(kernel), dtype=np.float32), targets).astype(np.float32)

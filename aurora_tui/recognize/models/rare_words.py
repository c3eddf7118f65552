"""The sentence encoder's rarer words, which we ship as short codes so that they need not be downloaded.

The word table is 384 MB of the model's 470, and is sorted by frequency. Its rare rows are product quantised:
each is cut into slices, and a slice is stored as the number of the nearest of 256 typical ones.

`python -m aurora_tui.recognize.models.rare_words` makes the codes again from the whole table.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from aurora_tui.built_in import shipped_path
from aurora_tui.recognize.models.manifest import pinned_model

CODES_FILE = "models/rare-words.npz"
WORD_TABLE = "embeddings.word_embeddings.weight"
COMMON_WORDS = 16_384
"""How many rows are downloaded. The spans in the manifest must cover them."""
SLICES = 64
CENTRES = 256
ROUNDS = 20
SAMPLE_STEP = 4
"""One row in so many is used to place the centres."""

Rows = NDArray[np.float32]


def rare_rows() -> Iterator[Rows]:
    """The rows of the word table that follow the common ones, some thousands at a time."""
    with np.load(shipped_path(CODES_FILE)) as arrays:
        centres, codes = arrays["centres"], arrays["codes"]
    for start in range(0, len(codes), COMMON_WORDS):
        slices = centres[np.arange(SLICES), codes[start : start + COMMON_WORDS]]
        yield slices.reshape(len(slices), -1)


def quantise(rows: Rows) -> tuple[Rows, NDArray[np.uint8]]:
    """The typical slices for each place in a row, and each row as the numbers of its nearest ones."""
    slices = [np.ascontiguousarray(part) for part in np.hsplit(rows, SLICES)]
    centres = np.stack([_centres(part[::SAMPLE_STEP]) for part in slices])
    return centres, np.column_stack(list(map(_nearest, slices, centres))).astype(np.uint8)


def _centres(points: Rows) -> Rows:
    """The centres that k-means finds."""
    centres = np.random.default_rng(0).choice(points, CENTRES, replace=False)
    for _ in range(ROUNDS):
        owners = _nearest(points, centres)
        counts = np.bincount(owners, minlength=CENTRES)[:, None]
        sums = np.column_stack([np.bincount(owners, column, CENTRES) for column in points.T])
        centres = np.where(counts, sums / counts.clip(min=1), centres).astype(np.float32)
    return centres


def _nearest(points: Rows, centres: Rows) -> NDArray[np.intp]:
    halves = np.square(centres).sum(axis=1) / 2
    batches = np.array_split(points, len(points) // CENTRES + 1)
    return np.concatenate([(batch @ centres.T - halves).argmax(axis=1) for batch in batches])


def _save_codes() -> None:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    model = pinned_model("sentence-encoder")
    table = load_file(hf_hub_download(model.repo, "model.safetensors", revision=model.revision))[WORD_TABLE]
    centres, codes = quantise(table[COMMON_WORDS:])
    np.savez(shipped_path(CODES_FILE), centres=centres, codes=codes)


if __name__ == "__main__":
    _save_codes()

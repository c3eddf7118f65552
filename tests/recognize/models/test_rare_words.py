import numpy as np

from aurora_tui.recognize.models.manifest import pinned_model
from aurora_tui.recognize.models.rare_words import CENTRES, COMMON_WORDS, SLICES, quantise, rare_rows

VOCABULARY, WIDTH = 250_037, 384


def test_the_codes_stand_for_every_word_that_is_not_downloaded():
    rare = sum(len(rows) for rows in rare_rows())
    (_, gap_start), (gap_end, _) = pinned_model("sentence-encoder").files[0].spans
    assert COMMON_WORDS + rare == VOCABULARY
    assert gap_end - gap_start == rare * WIDTH * np.float32().nbytes


def test_a_first_start_downloads_under_500_megabytes():
    models = map(pinned_model, ("image-encoder", "sentence-encoder"))
    assert sum(file.needed_bytes for model in models for file in model.files) < 500e6


def test_quantised_rows_are_near_their_originals():
    rows = np.random.default_rng(0).normal(size=(8 * CENTRES, SLICES)).astype(np.float32)
    centres, codes = quantise(rows)
    assert np.square(centres[np.arange(SLICES), codes].reshape(rows.shape) - rows).mean() < 0.01

import json

import pytest

from aurora_tui.reading import well_formed_json


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"cut \ud83d", "cut ?"),
        (r"\uDE00 cut", "? cut"),
        (r"\ud83d\ud83d\ude00\ude00", "?😀?"),
        (r"\\ud83d", r"\ud83d"),
        (r"\\\ud83d", "\\?"),
        (r"\ud7a3\u00e9\n", "힣é\n"),
    ],
)
def test_only_halves_of_surrogate_pairs_are_replaced(written, read):
    assert json.loads(well_formed_json(f'"{written}"')) == read

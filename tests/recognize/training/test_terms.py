import math

import pytest

from aurora_tui.recognize.light.wording import common_terms

SCREENS = [{"a": 9, "b": 1, "c": 1}, {"b": 1, "c": 1, "d": 1}, {"c": 1, "d": 1}]


def test_the_terms_of_most_screens_are_kept_with_their_rarity():
    vocabulary, rarity = common_terms(SCREENS, limit=2, min_screens=2)
    assert vocabulary == ["c", "b"]
    assert rarity.tolist() == pytest.approx([1, 1 + math.log(4 / 3)])


def test_a_vocabulary_is_never_empty():
    assert common_terms(SCREENS, limit=2, min_screens=4)[0] == [""]

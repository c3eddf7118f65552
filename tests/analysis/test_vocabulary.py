import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.analysis.vocabulary import length
from tests.fake_driver import shipped_heuristics


def meanings(label):
    return {mention.meaning for mention in shipped_heuristics().current.vocabulary.mentions(label)}


@pytest.mark.parametrize("label", ["Log in", "LOGIN", "log-in!", "LOGI N", "Iniciar sesion", "立即登录"])
def test_case_accents_and_spacing_do_not_count(label):
    assert "log_in" in meanings(label)


@pytest.mark.parametrize(
    ("label", "hidden"),
    [
        ("Do not accept", "accept"),
        ("不同意", "accept"),
        ("Skip to next", "skip"),
        ("You can skip in 5", "skip"),
    ],
)
def test_the_longest_phrase_wins(label, hidden):
    assert meanings(label)
    assert hidden not in meanings(label)


def test_a_phrase_marked_whole_matches_no_part():
    assert "start" in meanings("GO")
    assert "start" not in meanings("Food to go")


def test_a_long_text_is_not_taken_for_a_short_one():
    assert length("word " * 1000) == pytest.approx(1000, rel=0.05)


@given(st.text())
def test_any_label_can_be_scanned(label):
    assert all(0 < mention.share <= 1 for mention in shipped_heuristics().current.vocabulary.mentions(label))

import pytest

from aurora_tui.generate.patterns import synthesis
from aurora_tui.generate.patterns.pattern import Claim, Pattern, Rule
from aurora_tui.generate.patterns.table import PATTERNS, pattern_for
from aurora_tui.properties.language.tokens import LineError
from tests.fake_driver import shipped_heuristics
from tests.generate.sketches import attempt, button, page, proposed, tap, text

SHAKEN = attempt(
    page("Jar", button("Shake", "shake")), tap("Shake"), page("Jar", button("Shake", "shake"), text("Fizz"))
)


def with_claim(monkeypatch, line):
    rule = Rule(lambda segment: [Claim(f"{segment.label} fizzes", "It fizzes.", [line])])
    monkeypatch.setattr(synthesis, "PATTERNS", (Pattern("shake", rules=(rule,)),))


def test_the_names_that_the_command_prints_are_there_once_each():
    names = [each.name for each in PATTERNS]
    printed = (
        "open create edit submit delete clear move copy collect search sort increase decrease toggle choose"
    )
    assert {"", "navigate", *printed.split()} <= set(names)
    assert len(names) == len(set(names))


def test_every_meaning_of_a_pattern_is_in_the_heuristics():
    meanings = {meaning for each in PATTERNS for meaning in each.meanings}
    assert meanings
    assert meanings <= set(shipped_heuristics().current.full_vocabulary.meanings)


@pytest.mark.parametrize(
    ("meanings", "name"),
    [
        ({"delete", "delete_all"}, "clear"),
        ({"add", "add_to_cart"}, "collect"),
        ({"mark", "add"}, "create"),
        ({"up"}, ""),
    ],
)
def test_the_first_pattern_that_fits_a_label_counts(meanings, name):
    assert pattern_for(meanings).name == name


def test_one_object_is_enough_to_propose_a_new_kind_of_property(monkeypatch):
    with_claim(monkeypatch, '"Fizz"')
    assert proposed(SHAKEN) == {"Shake fizzes": (["tap #shake"], ['"Fizz"'], False)}


def test_a_typing_mistake_in_a_claim_is_raised(monkeypatch):
    with_claim(monkeypatch, 'numbr in "Fizz" ==')
    with pytest.raises(LineError):
        proposed(SHAKEN)

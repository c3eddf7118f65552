import pytest

from aurora_tui.errors import InputError
from aurora_tui.virtual.kit.bugs import Bug, choose_bugs

LOST, STALE = KNOWN = Bug("lost", "A note is lost."), Bug("stale", "A count is stale.")


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [("all", KNOWN), ("NONE", ()), ("stale", [STALE]), (" Lost, stale,", KNOWN), ("lost,lost", [LOST])],
)
def test_choosing(choice, chosen):
    assert choose_bugs(KNOWN, choice) == set(chosen)


@pytest.mark.parametrize("choice", ["lots", "lost,lots", "", ","])
def test_an_unknown_id_lists_the_known_ones(choice):
    with pytest.raises(InputError, match="all, none, or any of lost, stale"):
        choose_bugs(KNOWN, choice)


def test_none_goes_with_nothing_else():
    with pytest.raises(InputError, match="both none and some"):
        choose_bugs(KNOWN, "none,lost")

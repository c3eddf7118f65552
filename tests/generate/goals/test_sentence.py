import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.analysis.vocabulary import words
from aurora_tui.generate.goals.names import is_among
from aurora_tui.generate.goals.sentence import DEEDS, read_goal
from aurora_tui.navigate.heuristics.parser import HeuristicsSource


@pytest.fixture(scope="module")
def vocabulary(tmp_path_factory):
    return HeuristicsSource(tmp_path_factory.mktemp("words") / "none.toml").current.sentence_vocabulary


@pytest.mark.parametrize(
    ("sentence", "deed", "effects", "names", "place"),
    [
        ("deleting a bill lowers the total", "delete", "number", "bill", ""),
        ("The total goes down when a bill is removed", "delete", "number", "bill", ""),
        ("write a review", "add", "listed", "review", ""),
        ("Reise löschen", "delete", "gone", "reise", ""),
        ("A pinned note stays after a restart", "mark", "restart", "pinned note", ""),
        ("a restored note isn't shown in the bin", "move", "gone", "restored note bin", "bin"),
        ("Finished chores show under Completed", "mark", "listed", "chores completed", "completed"),
        ("undo brings back an archived note", "move", "called_off", "archived note", ""),
        ("A draft isn't lost on rotation", None, "listed rotation", "draft", ""),
        ("noted prices can be sorted", "sort", "order", "noted prices", ""),
        ('"Show counts" survives a restart', None, "restart", "show counts", ""),
        ("it should work!", None, "", "", ""),
    ],
)
def test_a_sentence_is_read(vocabulary, sentence, deed, effects, names, place):
    goal = read_goal(sentence, vocabulary)
    assert (goal.deed, sorted(goal.effects)) == (deed, effects.split())
    assert (goal.names, goal.place) == (tuple(names.split()), tuple(place.split()))


@given(st.lists(st.sampled_from(['"', "not", "shows", "in", "deleting", "7", "bills"]) | st.text(max_size=8)))
def test_any_text_is_a_goal_made_of_its_own_words(vocabulary, parts):
    goal = read_goal(sentence := " ".join(parts), vocabulary)
    assert set(goal.place) <= set(goal.names) <= set(words(sentence))
    assert goal.deed in (None, *DEEDS)


def test_a_workspace_adds_its_own_words(workspace):
    workspace.create()
    workspace.heuristics.write_text('[sentences]\ndelete = ["ta bort"]')
    vocabulary = HeuristicsSource(workspace.heuristics).current.sentence_vocabulary
    assert read_goal("ta bort en faktura", vocabulary).deed == "delete"


@pytest.mark.parametrize(
    ("name", "word", "is_same"),
    [
        ("bills", "bill", True),
        ("list", "wishlist", True),
        ("count", "account", False),
        ("to", "todo", False),
        ("overviews", "view", False),
    ],
)
def test_a_name_may_differ_in_its_ending(name, word, is_same):
    assert is_among(name, [word]) == is_same

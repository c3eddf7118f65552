import pytest

from aurora_tui.errors import InputError
from aurora_tui.navigate.policies.memory import HeuristicMemory


@pytest.fixture
def run(workspace):
    return lambda seed, app="shop", repeatable=True: HeuristicMemory(
        workspace.memory, app, seed, repeatable=repeatable
    )


def test_what_is_learnt_lasts_and_belongs_to_one_app(run):
    first, beside = run(1), run(2)
    first.learn("gate", "login")
    beside.learn("advert", "ad")
    assert (run(3).recall("gate"), run(3).recall("advert")) == ("login", "ad")
    assert run(3, "notes").recall("gate") is None


def test_a_seed_knows_only_what_was_known_when_it_first_ran(run):
    run(1).learn("gate", "login")
    run(2)
    run(3).learn("gate", "form")
    assert [run(seed).recall("gate") for seed in (1, 2, 3, 4)] == [None, "login", "login", "form"]
    assert run(1, repeatable=False).recall("gate") == "form"


@pytest.mark.parametrize(
    ("text", "message"), [('{"format": 2}', "has format 2"), ('{"format": 1, "apps": []}', "delete it")]
)
def test_a_newer_or_broken_file_is_refused_and_kept(run, workspace, text, message):
    workspace.create()
    workspace.memory.write_text(text)
    with pytest.raises(InputError, match=message):
        run(1)
    assert workspace.memory.read_text() == text

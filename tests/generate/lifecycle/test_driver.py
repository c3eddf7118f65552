"""The life cycle over the wire, and what `check` then finds with its proposals."""

import shutil

import pytest

from aurora_tui.check.task import check_workspace
from aurora_tui.generate.lifecycle.agenda import Focus
from aurora_tui.generate.lifecycle.task import LifeCycleTask
from aurora_tui.generate.store import Store
from aurora_tui.properties.language.loading import load_property
from aurora_tui.workspace.paths import Workspace
from tests.generate.lifecycle.errands import APP
from tests.runs.rig import execute

EDIT, DELETE = "Changes to an errand are kept", "Deleting an errand removes it, and no other"
CREATE, SEARCH = "A new errand is listed and counted", "Search finds an errand by its words"
TOTAL, SETTING = (
    "The total in Summary follows the amount of an errand",
    "The setting Theme survives a restart",
)


def proposed(workspace, bugs="none", focus=None):
    def work(context):
        task = LifeCycleTask(context, focus)
        while not task.cycle.is_over:
            task.turn()
        return task.cycle.proposals

    return execute(work, workspace, APP, bugs).value


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("sound"))
    return workspace, {Store(workspace).propose(each): each for each in proposed(workspace)}


def test_each_story_is_told_once_and_the_weightiest_comes_first(sound):
    proposals = sound[1].values()
    assert [each.property.title for each in proposals] == [EDIT, DELETE, CREATE, TOTAL, SEARCH, SETTING]
    assert {each.standing for each in proposals} == {"untried"}


def test_a_route_survives_its_file(sound):
    for path, proposal in sound[1].items():
        assert load_property(path).route == proposal.property.route != ()


def test_a_check_goes_to_each_property_and_finds_each_kind_of_bug(sound, workspace):
    shutil.copytree(sound[0].properties, workspace.properties)
    stats = execute(
        check_workspace(workspace, include_proposed=True),
        workspace,
        APP,
        "all",
        80,
        shrink_minutes=0,
    ).stats
    violated = {
        stats.properties.titles[name] for name, counts in stats.verdicts.items() if "violated" in counts
    }
    assert violated == {EDIT, DELETE, TOTAL, SEARCH, SETTING}


def test_a_focus_gets_its_one_rule_and_a_missing_effect_makes_it_suspect(workspace):
    (proposal,) = proposed(workspace, "wrong-item", Focus(frozenset({"delete"}), "errands"))
    assert (proposal.property.title, proposal.standing) == (DELETE, "suspect")

"""Items that hold others, show on further pages, or have buttons in their rows."""

import shutil

import pytest

from aurora_tui.check.task import check_workspace
from aurora_tui.generate.lifecycle.task import LifeCycleTask
from aurora_tui.generate.store import Store
from aurora_tui.workspace.paths import Workspace
from tests.generate.lifecycle.binders import APP
from tests.runs.rig import execute

DIARY, PIN = "A new binder shows in Diary", "Pin on a sheet is kept, and changes no other"
SHEET, SHRED = "A new sheet is listed", "Deleting a binder removes it, and no other"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    def work(context):
        task = LifeCycleTask(context)
        while not task.cycle.is_over:
            task.turn()
        return task.cycle.proposals

    workspace = Workspace(tmp_path_factory.mktemp("binders"))
    proposals = execute(work, workspace, APP).value
    for each in proposals:
        Store(workspace).propose(each)
    return workspace, {each.property.title: each for each in proposals}


def test_no_story_is_in_doubt_on_a_sound_app(sound):
    assert set(sound[1]) == {"A new binder is listed", DIARY, PIN, SHEET, SHRED}
    assert {each.standing for each in sound[1].values()} == {"untried"}


def test_a_question_is_answered_by_its_one_button_in_any_words(sound):
    assert 'tap Button "Shred away"' in map(str, sound[1][SHRED].property.interaction.lines)


@pytest.mark.parametrize(("bugs", "violated"), [("none", set()), ("all", {DIARY, PIN})])
def test_on_a_fresh_app_a_route_makes_the_item_that_it_leads_into(sound, workspace, bugs, violated):
    shutil.copytree(sound[0].properties, workspace.properties)
    work = check_workspace(workspace, include_proposed=True)
    stats = execute(work, workspace, APP, bugs, 120, shrink_minutes=0).stats
    verdicts = {stats.properties.titles[name]: set(counts) for name, counts in stats.verdicts.items()}
    assert verdicts[SHEET] == {"passed"}
    assert {title for title, given in verdicts.items() if "violated" in given} == violated

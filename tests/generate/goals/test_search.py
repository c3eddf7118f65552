"""Plain words on the virtual phone, as the desk and the command take them."""

import json
from pathlib import Path

import pytest

from aurora_tui.generate.requests import propose_from_words
from aurora_tui.properties.language.loading import load_property
from tests.generate.garden import APP
from tests.generate.test_task import GARDEN, invoke
from tests.runs.rig import execute


def ask(workspace, *sentences):
    def work(context):
        return [propose_from_words(context, context.driver("tester"), each) for each in sentences]

    outcomes = execute(work, workspace, APP, actions=1000).value
    return [[load_property(path).title for path in paths] or reason for paths, reason in outcomes]


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("deleting a plant lowers the count", "Delete lowers the count on Garden"),
        ("cancelling Delete keeps it", "Calling off Delete on Garden changes nothing"),
    ],
)
def test_only_the_rule_that_was_asked_for_is_proposed(workspace, sentence, title):
    assert ask(workspace, sentence) == [[title]]


def test_it_says_which_part_it_could_not_find(workspace):
    empty, effect = ask(workspace, "it should work", "an archived item ends up in the cellar")
    assert empty.startswith("The words name nothing")
    assert effect.startswith('"Archive ')
    assert 'no place called "cellar"' in effect


def test_the_command_stops_at_the_rule_and_proposes_it_once(workspace):
    flags = (
        "--demo",
        GARDEN,
        "--bugs",
        "none",
        "--navigator",
        "off",
        "--goal",
        "turn on frost alerts",
        "--seed",
        1,
    )
    data = json.loads(invoke(workspace, *flags, "--json").stdout)
    assert [Path(each).stem for each in data["properties"]] == ["frost-alerts-on-options-switches-on"]
    assert (data["reason"], data["actions"] < 40) == (None, True)
    assert "The workspace has that rule already" in invoke(workspace, *flags).stdout


def test_a_thing_that_the_app_lacks_is_named(workspace):
    result = invoke(workspace, "--demo", GARDEN, "--actions", 6, "--goal", "delete a zeppelin")
    assert (result.exit_code, 'Nothing called "zeppelin" was found' in result.stdout) == (0, True)


@pytest.mark.parametrize("flags", [("--goal", " "), ("--goal", "add a plant", "--from-evidence")])
def test_a_goal_that_cannot_be_tried_is_refused(workspace, flags):
    result = invoke(workspace, *flags)
    assert (result.exit_code, "--goal" in result.stderr) == (2, True)

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.check.folder import ruling_of
from aurora_tui.cli.root import aurora
from benchmarks._scripted_server import completion, serve

SHELF = Path(__file__).parents[1] / "refine" / "shelf.py"
ON_SHELF = ["--demo", SHELF, "--classifier", "light"]
PLAIN_COVERS = """[apps."org.test.shelf"]\nlogin = ['tap #options', 'tap "Plain covers"', 'press back']\n"""
COVERED = """\
title = "A new book has a cover"
precondition.holds = ['#new']
interaction.steps = ['let title = random text', 'tap #new', 'type $title into editable', 'tap #save']
postcondition.holds = ['#thumbnail beside $title']  # as in the design
"""


def invoke(*words):
    return CliRunner().invoke(aurora, list(map(str, words)), catch_exceptions=False)


def check(root, bugs, actions):
    flags = [
        "--workspace",
        root,
        "--bugs",
        bugs,
        "--actions",
        actions,
        "--navigator",
        "off",
        "--shrink-minutes",
        0,
    ]
    found = json.loads(invoke("check", *ON_SHELF, *flags, "--json").stdout)["violations"]
    return [Path(violation["path"]).relative_to(root) for violation in found]


def prepare(root, text):
    (root / "properties").mkdir()
    (root / "properties" / "covered.toml").write_text(text)
    return root


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """A run that passes, one with a false alarm, and one in which the book is really lost."""
    root = prepare(tmp_path_factory.mktemp("checked"), COVERED)
    assert not check(root, "none", 6)
    (root / "aurora.toml").write_text(PLAIN_COVERS)
    return root, *check(root, "none", 10), *check(root, "lost", 10)


@pytest.fixture
def found(checked, tmp_path):
    root, alarm, real = checked
    copy = shutil.copytree(root, tmp_path / "aurora")
    return copy / "properties" / "covered.toml", copy / alarm, copy / real


def test_a_change_is_shown_then_applied_and_undone(found):
    file, alarm, _ = found
    shown = invoke("refine", alarm)
    refined = "['#thumbnail beside $title or #icon beside $title']  # as in the design"
    assert f"+postcondition.holds = {refined}" in shown.stdout
    assert "breaks none of the passing checks (1)" in shown.stdout
    assert (shown.exit_code, file.read_text(), ruling_of(alarm)) == (0, COVERED, "false alarm")

    assert invoke("refine", alarm, "--apply").exit_code == 0
    assert refined in file.read_text()
    assert "postcondition: Or #icon in its place." in invoke("refine", alarm, "--history").stdout
    assert "no longer raises" in invoke("refine", alarm).stderr

    assert "Took back" in invoke("refine", file, "--undo").stdout
    assert file.read_text() == COVERED


def test_marking_a_real_bug_takes_away_the_changes_that_would_hide_it(found):
    _, alarm, real = found
    unbound = json.loads(invoke("refine", alarm, "--json").stdout)["changes"]
    assert any("nobody has marked (1)" in change["proof"] for change in unbound)
    invoke("refine", real, "--real-bug")
    bound = json.loads(invoke("refine", alarm, "--json").stdout)
    assert [change["part"] for change in bound["changes"]] == ["postcondition"]
    assert "still catches the real bugs (1)" in bound["changes"][0]["proof"]
    assert real.parts[-3] in bound["remarks"][0]
    refused = invoke("refine", real, "--apply")
    assert (refused.exit_code, ruling_of(real)) == (2, "real bug")


@pytest.mark.parametrize(("bugs", "status"), [("none", 0), ("lost", 3)])
def test_a_new_step_is_tried_on_the_phone_and_dropped_if_it_does_not_help(tmp_path, bugs, status):
    root = prepare(tmp_path, COVERED.replace(", 'tap #save'", ""))
    (alarm,) = check(root, bugs, 7)
    result = invoke("refine", root / alarm, *ON_SHELF, "--bugs", bugs, "--try", "--apply")
    assert result.exit_code == status
    assert ('tap "Save"' in (root / "properties" / "covered.toml").read_text()) == (status == 0)


def test_what_cannot_be_refined_gets_one_sentence(found, tmp_path):
    file, alarm, _ = found
    assert "the last is" in invoke("refine", alarm, "--apply", 9).stderr
    assert "not a bug's folder" in invoke("refine", tmp_path).stderr
    assert "inside that run" in invoke("refine", shutil.copytree(alarm, tmp_path / "kept")).stderr
    assert "each go alone" in invoke("refine", alarm, "--undo", "--apply").stderr
    shutil.rmtree(alarm.parents[1] / "screens")
    assert "is missing" in invoke("refine", alarm).stderr
    file.unlink()
    assert "no covered.toml" in invoke("refine", alarm).stderr


def changed(part, *lines):
    return {
        "change": {"part": part, "finding": "Covers may be plain.", "remedy": "Any cover.", "lines": lines}
    }


def refined_by_model(alarm, *answers):
    calls = []
    with serve(lambda call: calls.append(call) or completion(answers[len(calls) - 1])) as url:
        flags = "--reasoner", "llm", "--llm-endpoint", url, "--llm-model", "tiny"
        return json.loads(invoke("refine", alarm, "--json", *flags).stdout), calls


def test_a_models_change_comes_first_once_it_can_still_fail(found):
    sound = changed("postcondition", "ImageView beside $title")
    advice, calls = refined_by_model(found[1], changed("postcondition", "#new or #save"), sound)
    assert "#thumbnail beside $title" in calls[0].facts["alarm"]["failed"][0]
    assert (len(calls[0].pictures), calls[0].facts["passing"]["failed"]) == (2, [])
    assert "even if the steps had no effect" in calls[1].texts[-1]
    assert (advice["changes"][0]["remedy"], advice["changes"][0]["tried"]) == ("Any cover.", True)


def test_a_models_change_may_not_hide_a_real_bug(found):
    _, alarm, real = found
    invoke("refine", real, "--real-bug")
    advice, _ = refined_by_model(alarm, changed("precondition", "#new", "#thumbnail"))
    assert "Any cover." not in [change["remedy"] for change in advice["changes"]]
    assert advice["remarks"][0].startswith("Refused: Any cover.")


def test_a_model_in_the_settings_is_not_asked_to_refine(found):
    file, alarm, _ = found
    (file.parents[1] / "aurora.toml").write_text('[defaults]\nreasoner = "llm"')
    assert invoke("refine", alarm).exit_code == 0

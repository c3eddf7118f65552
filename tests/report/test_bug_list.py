import shutil

import pytest

from aurora_tui.check.folder import bug_folder, rule, save_evidence
from aurora_tui.check.notes import write_note
from aurora_tui.errors import InputError
from aurora_tui.events import QUIET_RUNS, Build
from aurora_tui.report.bug_list import list_bugs
from tests.nights import APP, BUILDS, Nights, write_week


@pytest.fixture
def nights(workspace):
    return Nights(workspace)


def only_bug(workspace):
    (bug,), problems = list_bugs(workspace)
    assert problems == []
    return bug


def test_each_bug_has_its_state_and_its_first_and_last_build(workspace):
    write_week(workspace)
    bugs, _ = list_bugs(workspace)
    assert [(each.bug.name, each.state, each.first.build, each.last.build, each.runs) for each in bugs] == [
        ("crash-save", "new", BUILDS[2], BUILDS[2], 1),
        ("search-finds", "back", BUILDS[0], BUILDS[2], 2),
        ("saved-entry", "known", BUILDS[0], BUILDS[2], 3),
        ("count-rises", "fixed", BUILDS[0], BUILDS[1], 2),
    ]
    assert [each.fixed and each.fixed.build for each in bugs] == [None, BUILDS[1], None, BUILDS[2]]


def test_a_bug_stays_new_until_another_run_has_had_its_chance_and_is_not_fixed_by_absence(workspace, nights):
    nights.run(BUILDS[0], ["a"])
    nights.run(BUILDS[0], ending="stopped")
    assert only_bug(workspace).state == "new"
    nights.run(BUILDS[1])
    assert only_bug(workspace).state == "known"


def test_a_flaky_bug_is_fixed_only_after_several_quiet_runs(workspace, nights):
    nights.run(BUILDS[0], ["a"], status="flaky")
    states = []
    for _ in range(QUIET_RUNS):
        nights.run(BUILDS[1], replays={"a": "gone"})
        states.append(only_bug(workspace).state)
    assert states == ["known"] * (QUIET_RUNS - 1) + ["fixed"]


def test_a_bug_that_shows_on_one_of_two_phones_is_not_fixed(workspace, nights):
    nights.run(BUILDS[0], ["a"])
    nights.run(BUILDS[1], ["a"], replays={})
    nights.run(BUILDS[1], replays={"a": "gone"}, beside=True)
    assert only_bug(workspace).state == "known"


def test_the_last_run_alone_knows_the_first_build_and_keeps_the_note(workspace, nights):
    first = nights.run(BUILDS[0], ["a"])
    write_note(workspace, APP, "a", "T-7")
    last = nights.run(BUILDS[1], replays={})
    shutil.copytree(bug_folder(first, "a"), bug_folder(last.baseline, "a"))
    assert only_bug(workspace).folders == (bug_folder(first, "a"), bug_folder(last.baseline, "a"))
    shutil.rmtree(first.path)
    bug = only_bug(workspace)
    assert (bug.state, bug.first.build, bug.note) == ("known", BUILDS[0], "T-7")


def test_a_crash_that_the_first_release_named_is_the_same_bug(workspace, nights):
    rule(bug_folder(nights.run(Build(), ["crash-old"]), "crash-old"), "real bug")
    write_note(workspace, APP, "crash-old", "T-7")
    nights.run(BUILDS[1], ["crash-new"], other_names=("crash-old",))
    bug = only_bug(workspace)
    assert (bug.state, bug.first.build.name, bug.ruling, bug.note) == ("known", "unknown", "real bug", "T-7")


def test_a_false_alarm_stands_until_its_property_changes(workspace, nights, tmp_path):
    def find(text):
        (tmp_path / "a.toml").write_text(text)
        folder = bug_folder(nights.run(BUILDS[0], ["a"]), "a")
        save_evidence(folder, "", tmp_path / "a.toml")
        return folder

    rule(find("title = 'one'"), "false alarm")
    find("title = 'one'")
    assert (only_bug(workspace).ruling, only_bug(workspace).is_ruling_stale) == ("false alarm", False)
    find("title = 'two'")
    assert only_bug(workspace).is_ruling_stale
    nights.run(BUILDS[0], replays={"a": "withdrawn"})
    assert only_bug(workspace).state == "withdrawn"


def test_the_middle_of_a_log_is_not_read(workspace, nights):
    run = nights.run(BUILDS[0], ["a"])
    *head, last = run.log.read_text().splitlines(keepends=True)
    run.log.write_text("".join([*head, "not an event\n", last]))
    assert only_bug(workspace).first.build == BUILDS[0]


def test_broken_notes_are_named_and_never_written_over(workspace, nights):
    nights.run(BUILDS[0], ["a"])
    workspace.bug_notes.write_text('{"format": 1, "apps": ')
    bugs, (problem,) = list_bugs(workspace)
    assert len(bugs) == 1
    assert "bug-notes.json" in str(problem)
    with pytest.raises(InputError):
        write_note(workspace, APP, "a", "T-7")
    assert workspace.bug_notes.read_text() == '{"format": 1, "apps": '

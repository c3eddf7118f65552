import pytest

from aurora_tui.check.baseline import Baseline, Changes, PastRun
from aurora_tui.check.causes.naming import names_of
from aurora_tui.errors import InputError
from aurora_tui.events import QUIET_RUNS, AppFailed, BugReplayed, BugSaved
from aurora_tui.report.page import Report
from aurora_tui.workspace.paths import Workspace
from tests.device.stage import APP
from tests.report.logs import Log


def crash(exception):
    trace = f"java.lang.{exception}\n\tat {APP}.Main.save(Main.java:3)"
    return AppFailed("crash", f"java.lang.{exception}", trace)


def next_run(workspace, earlier, *events):
    baseline = Baseline.read([each.folder.path for each in earlier], APP)
    log = Log(workspace).add(baseline.content, *events)
    return log, Changes([PastRun.read(log.folder)], baseline)


def test_a_flaky_bug_is_fixed_only_after_several_quiet_runs(tmp_path):
    workspace = Workspace(tmp_path)
    log, fixed = Log(workspace).bug("rare", status="flaky"), []
    for _ in range(QUIET_RUNS):
        log, changes = next_run(workspace, [log], BugReplayed("rare", "gone"))
        fixed.append(len(changes.fixed))
    assert fixed == [0] * (QUIET_RUNS - 1) + [1]


def test_a_bug_that_shows_after_a_quiet_replay_is_not_fixed(tmp_path):
    workspace = Workspace(tmp_path)
    again = BugSaved("cart", "Cart", "violation", "confirmed", 2, 1)
    _, changes = next_run(workspace, [Log(workspace).bug("cart")], BugReplayed("cart", "gone"), again)
    assert (changes.fixed, changes.change_of("cart"), changes.known[0].flaky) == ([], "known", True)


def test_failures_of_the_first_release_are_known_by_their_traces(tmp_path):
    workspace, saved, logged = Workspace(tmp_path), crash("IllegalStateException"), crash("SecurityException")
    today, *_, then = names_of(saved)
    old = Log(workspace).add(saved, BugSaved(then, "Crash", "crash", "confirmed", 2, 1), logged)
    _, changes = next_run(workspace, [old], saved, logged, crash("ClassCastException"))
    assert today != then
    assert [bug.identity for bug in changes.known] == [today, names_of(logged)[0]]
    assert len(changes.new) == 1


def test_the_bugs_of_several_phones_make_one_baseline(tmp_path):
    workspace = Workspace(tmp_path)
    _, changes = next_run(workspace, [Log(workspace).bug("one"), Log(workspace).bug("two")])
    assert [bug.name for bug in changes.unseen] == ["one", "two"]


def test_a_violation_of_a_refined_property_is_new(tmp_path):
    workspace, again = Workspace(tmp_path), BugSaved("cart", "Cart", "violation", "confirmed", 2, 1)
    _, changes = next_run(workspace, [Log(workspace).bug("cart")], BugReplayed("cart", "withdrawn"), again)
    assert (changes.change_of("cart"), changes.known, changes.fixed) == ("new", [], [])


def test_each_phones_own_baseline_is_carried_on(tmp_path):
    workspace = Workspace(tmp_path)
    phones = [next_run(workspace, [Log(workspace).bug(name)])[0] for name in ("one", "two")]
    assert [bug.name for bug in next_run(workspace, phones)[1].unseen] == ["one", "two"]


@pytest.mark.parametrize("name", ["../../properties", "..", "/etc", "a\\b", "C:x"])
def test_a_name_that_leads_out_of_the_folder_is_refused(tmp_path, name):
    log = Log(Workspace(tmp_path)).add(BugSaved(name, "Cart", "violation", "confirmed", 2, 1))
    with pytest.raises(InputError, match="not the name of a bug"):
        Baseline.read([log.folder.path], APP)


def test_a_report_of_two_nights_does_not_take_one_for_the_others_findings(tmp_path):
    workspace = Workspace(tmp_path)
    before = Log(workspace).bug("cart")
    after, _ = next_run(workspace, [before], BugReplayed("cart", "gone"))
    assert len(Report([after.folder]).changes.fixed) == 1
    assert Report([before.folder, after.folder]).changes is None

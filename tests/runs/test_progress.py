from aurora_tui.cli.output import progress_bars
from aurora_tui.events import ActionSent, BaselineLoaded, BugReplayed, BugSaved, Build, Entry, KnownBug
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.progress import EXPLORING, REPLAYING_KNOWN, SHRINKING, RunProgress
from aurora_tui.runs.stats import RunStats

EXPLORED, REPLAYED = (ActionSent(by, {"action": "back"}, "") for by in ("explorer", "replay"))


def test_a_run_goes_from_known_bugs_to_its_budget_and_to_its_new_bugs():
    stats, progress = RunStats(), RunProgress(RunOptions(actions=4, minutes=1))

    def after(*events, time=0):
        for entry in (Entry(time, event) for event in events):
            stats.add(entry)
            progress.hear(entry, stats)
        label, done, total = progress.stage(stats)
        return label, done / total

    known = [KnownBug(name, name, "", "crash", "", Build()) for name in "ab"]
    baseline = BaselineLoaded([], Build(), known, [], {})
    assert after(baseline, REPLAYED, BugReplayed("a", "gone")) == (REPLAYING_KNOWN, 0.5)
    assert after(REPLAYED, BugReplayed("b", "gone"), EXPLORED) == (EXPLORING, 0.25)
    saved = [BugSaved(name, "", "crash", "unconfirmed", 9, 1) for name in "cd"]
    assert after(*saved, time=45) == (EXPLORING, 0.75)
    assert after(REPLAYED, time=45) == (SHRINKING, 0)
    assert after(saved[1], REPLAYED, time=45) == (SHRINKING, 0.5)


def test_a_log_gets_the_share_and_the_time_left_once_a_minute(monkeypatch, capsys):
    with progress_bars() as report:
        for now, done in ((0, 0), (30, 10), (60, 20), (90, 30)):
            monkeypatch.setattr("aurora_tui.cli.output.monotonic", lambda now=now: now)
            report("Exploring", done, 100)
    assert capsys.readouterr().err == "Exploring...\nExploring: 20%, about 4:00 left\n"

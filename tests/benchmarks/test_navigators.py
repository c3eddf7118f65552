from datetime import datetime

from aurora_tui.events import ActionSent, Entry, GeneratorRan, MethodsCovered, RunEnded
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.run_log import RunFolder
from benchmarks.navigators import EXPLORERS, NAVIGATORS, Trial, handlers, measure

BACK = {"action": "back"}


def test_kept_runs_are_not_run_again_and_harmful_handlers_count_apart(workspace, tmp_path, capsys):
    counted, harmful = map(sorted, handlers("shop"))
    trials = [Trial("shop", explorer, name, 1, 1) for explorer in EXPLORERS for name in NAVIGATORS]
    for trial in trials:
        reached = (15, counted) if trial.navigator == "aurora" else (30, [counted[0], harmful[0]])
        folder = RunFolder.create(workspace, datetime(2025, 1, 1))
        for time, event in [
            (0, ActionSent("navigator", BACK, "")),
            (6, ActionSent("explorer", BACK, "")),
            (9, GeneratorRan(50)),
            (reached[0], MethodsCovered(reached[1], None)),
            (60, RunEnded("budget")),
        ]:
            folder.append(Entry(time, event))
        write_atomically(trial.kept_in(tmp_path).log, folder.log.read_bytes())
    measure(trials, ["shop"], tmp_path, short=True)
    printed = capsys.readouterr()
    assert "processor time" not in printed.err
    assert "| monkey | aurora | 100% | 100% | 0.75 | 0.0 | 10% | 0.0 | - | - |" in printed.out
    assert f"| monkey | paper | {1 / len(counted):.0%} | {1 / len(counted):.0%} | 0.01 | 1.0 |" in printed.out
    assert "in 25% of the time" in printed.out
    assert (tmp_path / "navigators.md").read_text() == printed.out
    assert (tmp_path / "navigators.png").stat().st_size

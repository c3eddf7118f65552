import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from tests.traces import BROWSER, STEPS, write_trace


def tarpits(*arguments):
    return CliRunner().invoke(aurora, ["tarpits", *map(str, arguments)])


def test_the_long_stay_of_a_trace_is_found(tmp_path):
    [found] = json.loads(tarpits(write_trace(tmp_path), "--json").stdout)["tarpits"]
    assert (found["seconds"], found["actions"], found["stays"]) == (21, 7, 1)
    assert found["activity"].startswith(BROWSER)
    assert Path(found["picture"]).is_file()
    assert tarpits(tmp_path).stdout.endswith("21 s of 54 s were spent in tarpits.\n")


def test_a_trace_may_have_none(tmp_path):
    assert tarpits(write_trace(tmp_path, STEPS[:3])).stdout == "No tarpits.\n"


def test_kea2s_folder_is_read_and_maestros_is_told_what_it_lacks(tmp_path):
    (tmp_path / "maestro.log").touch()
    assert "only where a step fails" in tarpits(tmp_path).stderr
    steps = ({"Time": f"2024-03-01 10:00:{second}.000", "Activity": "a.Login"} for second in (10, 30))
    (tmp_path / "steps.log").write_text("\n".join(map(json.dumps, steps)), encoding="utf-8")
    assert "a.Login" in tarpits(tmp_path).stdout


def test_another_folder_is_refused(tmp_path):
    result = tarpits(tmp_path)
    assert result.exit_code == 2
    assert "neither a run, which has events.jsonl, nor a DroidBot trace" in result.stderr


@pytest.mark.parametrize("name", ["activity-launcher", "agram", "content-blocker", "onelist", "thermo"])
def test_every_recorded_trace_has_tarpits_ranked_by_time_lost(shared, name):
    result = json.loads(tarpits(shared / "traces" / name, "--json").stdout)
    lost = [found["seconds"] for found in result["tarpits"]]
    assert lost == sorted(lost, reverse=True)
    assert 10 <= lost[-1] <= sum(lost) <= result["seconds"]

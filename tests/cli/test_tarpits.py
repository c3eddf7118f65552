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

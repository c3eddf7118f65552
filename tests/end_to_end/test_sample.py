"""`sample/` is a workspace as release 0.1 wrote it. Every later release must open it, so never remake it."""

import json
import re
import shutil
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aurora_tui.check.folder import load_bug, ruling_of
from aurora_tui.cli.root import aurora
from aurora_tui.errors import InputError
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.recognize.corrections.file import CorrectionFile
from aurora_tui.refine.history import undo
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.form_values import FormValues
from tests.end_to_end.opening import READERS, open_whole

SAMPLE = Path(__file__).with_name("sample")
APP = "org.test.ledger"
VERSIONED = [kind for kind in READERS if kind.endswith((".toml", ".json", ".jsonl"))]
SCALARS = st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text(max_size=8)
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=4), SCALARS, max_size=2)


@pytest.fixture
def sample(tmp_path):
    return Workspace(shutil.copytree(SAMPLE, tmp_path / "aurora"))


def one(workspace, kind):
    return min(workspace.root.rglob(kind))


def invoke(*words):
    return CliRunner().invoke(aurora, [*map(str, words)], catch_exceptions=False)


def test_it_holds_every_kind_of_file_and_opens_whole(sample):
    assert open_whole(sample) == set(READERS)


def test_its_files_mean_what_they_meant(sample):
    (run,) = RunFolder.all_in(sample)
    stats, bug = RunStats.of(run.entries()), run.path / "bugs" / "adding"
    assert len(list(run.entries())) == run.log.read_bytes().count(b"\n") - 1
    assert (stats.actions, stats.escaped, stats.verdicts["adding"]) == (16, 1, {"passed": 1, "violated": 1})
    assert [step.words for step in load_bug(bug).steps] == ['Tap "Add"'] * 2
    assert ruling_of(bug) == "false alarm"
    assert Settings.load(sample).of(APP).muted == {"a-known-bug"}
    assert FormValues.load(sample, APP, "second").value("zip") == "01101"
    assert [each.motif for each in CorrectionFile(sample).read()] == ["login"]
    assert (
        HeuristicMemory(sample.memory, APP, 2, repeatable=False).recall(next(iter(stats.screens))) == "login"
    )
    undo(refined := sample.properties / "adding.toml")
    assert refined.read_bytes() == (bug / "property" / "adding.toml").read_bytes()


def test_commands_take_it(sample):
    (run,) = RunFolder.all_in(sample)
    where = ("--workspace", sample.root, "--json")
    assert invoke("report", run.path).exit_code == 0
    assert "Add counts one more" in (run.path / "report.html").read_text("utf-8")
    assert json.loads(invoke("dataset", "stats", *where).stdout)["screens"] == 1
    assert json.loads(invoke("export", *where).stdout)["exported"] == ["adding"]


@pytest.mark.parametrize("kind", VERSIONED)
def test_a_newer_format_is_refused_by_name_and_left_alone(sample, kind):
    path = one(sample, kind)
    newer = re.sub(rb'(format"?( =|:)) 1', rb"\1 2", path.read_bytes(), count=1)
    path.write_bytes(newer)
    with pytest.raises(InputError, match=rf"{re.escape(path.name)}: it has format 2 .* upgrade"):
        READERS[kind](sample, path)
    assert path.read_bytes() == newer


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("kind", VERSIONED)
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_file_with_any_value_changed_is_read_or_refused(sample, kind, data):
    path = one(sample, kind)
    parse, dump = {
        ".toml": (tomllib.loads, tomli_w.dumps),
        ".json": (json.loads, json.dumps),
        ".jsonl": (
            lambda text: [*map(json.loads, text.splitlines())],
            lambda lines: "".join(f"{json.dumps(line)}\n" for line in lines),
        ),
    }[path.suffix]
    content = parse(one(Workspace(SAMPLE), kind).read_text("utf-8"))
    holder, key = data.draw(st.sampled_from(list(places(content))))
    if (value := data.draw(st.none() | VALUES)) is None:
        del holder[key]
    else:
        holder[key] = value
    path.write_text(dump(content), "utf-8")
    with suppress(InputError):
        READERS[kind](sample, path)

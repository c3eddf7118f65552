import json
import shutil

import pytest
import yaml
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from tests.end_to_end.test_sample import SAMPLE

PROPERTY = """title = "It is there"\n{}\npostcondition.holds = ['#list']\n"""


@pytest.fixture
def export(workspace):
    workspace.properties.mkdir(parents=True)
    heads = {"kept": 'app = "com.one"', "new": 'status = "proposed"', "bad": 'status = "rejected"'}
    for name, head in heads.items():
        (workspace.properties / f"{name}.toml").write_text(PROPERTY.format(head))
    return lambda *words: CliRunner().invoke(aurora, ["export", "--workspace", str(workspace.root), *words])


@pytest.mark.parametrize(
    ("words", "names"),
    [([], ["kept"]), (["--include-proposed"], ["kept", "new"]), (["bad", "--app", "com.two"], ["bad"])],
)
def test_which_properties_are_exported(export, words, names):
    assert json.loads(export("--json", *words).stdout)["exported"] == names


def test_a_file_is_replaced_only_when_forced(export, tmp_path):
    path = tmp_path / "test_one.py"
    assert export("-o", str(path)).exit_code == 0
    assert path.read_text() == export().stdout
    assert export("--to", "kea", "-o", str(path)).exit_code == 2
    assert "from kea2 import" in path.read_text()
    assert export("--to", "kea", "-o", str(path), "--force").exit_code == 0
    assert "from kea import" in path.read_text()


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["kep"], "no property named kep; the nearest is kept"),
        (["new"], "name no app; choose one with --app"),
        (["--app", "com.two"], "no property of com.two can be exported"),
        (["--app", 'a"""'], "--app takes a package name"),
    ],
)
def test_bad_usage(export, words, error):
    result = export(*words)
    assert (result.exit_code, error in result.stderr) == (2, True)


@pytest.fixture
def old_bug(tmp_path):
    """A bug's folder as 0.1.0 wrote it, in its workspace."""
    return next(shutil.copytree(SAMPLE, tmp_path / "old").glob("runs/*/bugs/adding"))


def to_maestro(*words):
    return CliRunner().invoke(aurora, ["export", "--to", "maestro", *map(str, words)])


def test_a_bug_of_the_first_release_becomes_a_flow(old_bug, tmp_path):
    path, printed = tmp_path / "bug.yaml", to_maestro(old_bug)
    *_, commands = yaml.safe_load_all(printed.stdout)
    assert commands[-1] == {"assertVisible": {"text": "(?-i)Total 1"}}
    assert "MAESTRO_FORM_PASSWORD" in printed.stderr
    assert json.loads(to_maestro(old_bug / "bug.json", "--json", "-o", path).stdout) == {
        "bug": "adding",
        "source": printed.stdout,
        "asserts": True,
        "variables": ["MAESTRO_FORM_PASSWORD"],
        "cautions": [],
        "path": str(path),
    }
    assert path.read_text() == printed.stdout
    assert [to_maestro(old_bug, "-o", path, *force).exit_code for force in ([], ["--force"])] == [2, 0]


def test_the_log_in_steps_are_those_of_the_workspace_around_the_bug(old_bug, workspace):
    record = old_bug / "bug.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"scripted_login": True}))
    (old_bug.parents[3] / "aurora.toml").write_text("""[apps."org.test.ledger"]\nlogin = ['tap "Guest"']""")
    assert '# Log in: tap "Guest"' in to_maestro(old_bug).stdout
    assert "has no log-in steps" in to_maestro(old_bug, "--workspace", workspace.root).stderr


def test_the_code_in_a_bug_s_folder_is_not_run(old_bug):
    (old_bug / "property" / "adding.toml").unlink()
    (old_bug / "property" / "adding.py").write_text("raise SystemExit(9)")
    assert json.loads(to_maestro(old_bug, "--json").stdout)["asserts"]


def test_bad_usage_with_a_bug(old_bug, export):
    errors = {
        "takes one bug's folder": to_maestro(),
        "neither --app": to_maestro(old_bug, "--app", "com.one"),
        "this is not a bug's folder": to_maestro(old_bug.parent),
        "add --to maestro": export(str(old_bug)),
    }
    record = old_bug / "bug.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"app": "a; b"}))
    errors["bug.json: its app, 'a; b', is not a package name"] = to_maestro(old_bug)
    assert [words for words, each in errors.items() if each.exit_code != 2 or words not in each.stderr] == []

import json

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora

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

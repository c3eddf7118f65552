from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from tests.recognize.mockups import login, write


@pytest.mark.parametrize(
    "command",
    [
        "classify --classifier light --no-ocr",
        "plan --classifier light --motif login",
        "dataset import --motif login",
    ],
)
def test_a_hierarchy_without_a_picture_is_reported_on_standard_error(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("aurora_tui.recognize.ocr.ScreenReader.read", lambda _reader, screen: screen)
    write(login(), Path("screens/a.png"))
    Path("screens/b.xml").write_bytes(Path("screens/a.xml").read_bytes())
    result = CliRunner().invoke(aurora, [*command.split(), "screens", "--json"])
    assert (result.exit_code, result.stderr.count("Left out 1 hierarchy")) == (0, 1)
    assert "Left out" not in result.stdout

"""The manual says what is public, and the package keeps to it."""

import re
import sys
from pathlib import Path

import pytest
from PIL import Image

from aurora_tui import api
from aurora_tui.virtual.kit import ui

DOCS = Path(__file__).parents[1] / "docs"
API_PAGE, KIT_PAGE = ((DOCS / name).read_text("utf-8") for name in ("api.md", "widget-kit.md"))
PROMISED = {
    name: re.findall(r"`(\w+)`", members)
    for name, members in re.findall(r"^\| `(\w+)` \|[^|]+\|([^|]*)\|$", API_PAGE, re.MULTILINE)
}


def test_the_page_names_all_that_is_exported():
    assert sorted(PROMISED) == sorted(api.__all__)


@pytest.mark.parametrize("name", PROMISED)
def test_each_name_has_what_the_page_promises(name):
    exported = getattr(api, name)
    assert set(PROMISED[name]) <= {*dir(exported), *getattr(exported, "__annotations__", ())}


def test_the_kits_page_names_all_that_is_exported():
    assert set(ui.__all__) <= set(re.findall(r"`@?(?:ui\.)?(\w+)", KIT_PAGE))


@pytest.mark.parametrize("picture", ["a.jpg", "a.png"])
def test_the_pages_script_runs(tmp_path, monkeypatch, capsys, picture):
    (tmp_path / "screens").mkdir()
    Image.new("RGB", (100, 200)).save(tmp_path / "screens" / picture)
    (tmp_path / "screens" / "a.xml").write_text(
        '<hierarchy><node bounds="[0,0][100,200]">'
        '<node class="a.Button" text="Save" clickable="true" bounds="[0,0][50,50]"/>'
        '<node class="a.ImageButton" resource-id="a:id/bin" clickable="true" bounds="[0,50][50,100]"/>'
        "</node></hierarchy>"
    )
    monkeypatch.setattr(sys, "argv", ["script", str(tmp_path)])
    exec(re.search(r"```python\n(.*?)```", API_PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out == f"{picture} ImageButton bin\n"

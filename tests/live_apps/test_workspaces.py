"""Each live app's workspace agrees with its faults, and the engine knows none of them."""

import re
import tomllib
from pathlib import Path

import pytest

from aurora_tui.properties.language.loading import load_properties
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.workspace.paths import Workspace
from live_apps.app import NAMES, load_app

PROJECT = Path(__file__).parents[2]
APPS = pytest.mark.parametrize("app", [load_app(name) for name in NAMES], ids=NAMES)


def read(app, name):
    return tomllib.loads((app.workspace / f"{name}.toml").read_text("utf-8"))


@APPS
def test_each_of_five_faults_is_listed_with_a_property(app):
    listed = {bug["id"]: bug["property"] for bug in read(app, "bugs")["bug"]}
    written = {each.name for each in load_properties(Workspace(app.workspace).properties)}
    assert listed.keys() == app.faults.keys()
    assert len(listed) == 5
    assert set(listed.values()) == written


@APPS
def test_each_page_has_a_condition_of_its_own(app):
    pages = read(app, "features")["page"]
    assert len({parse_condition(page["shows"]) for page in pages}) == len(pages)


@APPS
def test_the_workspace_points_at_the_app(app):
    assert read(app, "aurora")["defaults"]["web"] == f"http://127.0.0.1:{app.port}{app.path}"


def test_the_engine_names_no_live_app():
    names = re.compile(r"django|i.?hate.?money|todo.?mvc|actual.?(budget|app)|oscar|tiddl", re.IGNORECASE)
    sources = [path for path in (PROJECT / "aurora_tui").rglob("*.*") if path.suffix != ".pyc"]
    for path in (PROJECT / "heuristics.toml", *sources):
        assert not names.search(path.read_text("utf-8", "replace")), path

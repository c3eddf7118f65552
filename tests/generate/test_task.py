"""Whole runs over the wire, on an app of the tests' own."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.generate.lifecycle.driver import LifeCycle
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.store import Store
from aurora_tui.generate.task import Generation, synthesise_again
from aurora_tui.navigate.safety import Guard
from aurora_tui.properties.language.loading import load_properties, load_property, set_status
from aurora_tui.screen.actions import Type
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.paths import Workspace
from tests.generate import larder
from tests.generate.garden import APP, PACKAGE, garden
from tests.runs.rig import execute

GARDEN = Path(__file__).with_name("garden.py")
PATTERNS = {
    "An item of Garden opens under its own name",
    "What is written with New plant on Garden is kept",
    "What is written with New plant on Garden is kept after a restart",
    "What is typed for New plant on Garden survives rotation",
    "New plant raises the count on Garden",
    "Search finds an item of Garden by its name",
    "Shortest first puts Garden in order",
    "Archive takes an item off Garden",
    "Delete takes an item off Garden",
    "Delete lowers the count on Garden",
    "Calling off Delete on Garden changes nothing",
    "Frost alerts on Options switches on",
    "Garden keeps its buttons after a visit to Options",
    "Garden always offers New plant",
}


@pytest.fixture(scope="module", autouse=True)
def patterns_alone():
    """The life cycle has tests of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LifeCycle, "is_over", True)
        yield


def generated(folder, app, bugs):
    generation, workspace = Generation(), Workspace(folder)
    return generation, workspace, execute(generation, workspace, app, bugs).stats


def titled(generation, standing=None):
    return {
        each.property.title for each in generation.proposals.values() if standing in (None, each.standing)
    }


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("sound"), APP, "none")


def test_each_pattern_is_found_and_none_is_suspect(sound):
    generation, _, stats = sound
    assert titled(generation) >= PATTERNS | {"Calling off Archive on Garden changes nothing"}
    assert not titled(generation, "suspect")
    assert "Search finds an item of Garden by its name" in titled(generation, "held")
    assert stats.ended.reason == "done"


def test_a_forbidden_feature_is_named_and_left_alone(sound):
    generation, _, stats = sound
    queue = generation.queues[0]
    assert {each.goal for each in queue.features if each not in queue.executed} == {"Log out"}
    assert stats.crashes == 0


def test_proposals_speak_of_any_item_and_any_text(sound):
    for path in sound[0].proposals:
        assert load_property(path).status == "proposed"
        assert not any(name in path.read_text("utf-8") for name in ("Fern", "Basil", "Tulip", "Ivy"))


def test_a_proposal_holds_on_its_stored_evidence_and_can_fail(sound):
    for path in sound[0].proposals:
        proposal = Store(sound[1]).proposal_at(path)
        offline = check_offline(proposal.property, proposal.evidence)
        assert (offline.verdict, offline.can_fail) == ("passed", True), path.name
        assert all(screen.picture for screen in proposal.evidence.screens)


def test_missing_effects_are_kept_as_suspects_even_without_ids(tmp_path):
    generation, _, _ = generated(tmp_path, garden("compose"), "all")
    assert titled(generation, "suspect") == {
        "What is written with New plant on Garden is kept",
        "New plant raises the count on Garden",
        "Search finds an item of Garden by its name",
        "Delete lowers the count on Garden",
    }
    for path, proposal in generation.proposals.items():
        assert path.read_text("utf-8").startswith("# This may be a bug") == (proposal.standing == "suspect")


def test_patterns_are_found_from_structure_where_the_words_say_nothing(tmp_path):
    generation, _, _ = generated(tmp_path, larder.APP, "none")
    assert titled(generation, "held") >= {
        "An item of Tonight opens under its own name",
        "Search finds an item of Tonight by its name",
        "Fancy it lists an item of Tonight in Coming up",
        "Tips raises the count on the opened item",
        "What is written with Stock up on Shelf is kept",
        "Used up takes an item off Shelf",
        "The count on Shelf is that of its list",
    }
    assert not titled(generation, "suspect")


def test_taking_a_mark_off_is_not_expected_to_list_the_item(tmp_path, monkeypatch):
    def view(page):
        week = page.data.week
        heart = ui.icon_button("favorite", "Favorite", lambda: week.symmetric_difference_update({page.name}))
        heart.checked = page.name in week
        return ui.scaffold(ui.top_bar(page.name, back=page.on_back), heart)

    def content(page):
        # Only the first is in view, so the generator takes a marked item for a new one.
        names = [ui.Text(name, height=900) for name in sorted(page.data.week)]
        return [ui.top_bar("Favorites"), ui.recycler(names)]

    monkeypatch.setattr(larder.Dish, "view", view)
    monkeypatch.setattr(larder.Week, "content", content)
    app = replace(larder.APP, data=lambda: larder.Data(week={"Bread"}))
    generation, _, _ = generated(tmp_path, app, "none")
    assert "Favorite on the opened item switches off" in titled(generation)
    assert not titled(generation, "suspect")


def test_a_field_that_may_not_be_typed_into_is_named_and_left_alone(tmp_path, monkeypatch):
    class Letter(ui.Page):
        def view(self):
            return ui.scaffold(ui.top_bar("Letter"), ui.text_field(self.form["body"], "Body"))

    monkeypatch.setattr(
        Guard, "forbids", lambda _guard, _screen, action, *_: isinstance(action, Type) and "no"
    )
    generation, workspace = Generation(), Workspace(tmp_path)
    execute(generation, workspace, ui.App("letter", "org.test.letter", [Letter]), actions=10)
    queue = generation.queues[0]
    assert ([each.goal for each in queue.features], queue.executed) == (["Change Body"], set())
    assert Store(workspace).apps() == []


def test_a_resumed_run_proposes_from_the_evidence_of_before(sound, workspace):
    unrelated = shutil.ignore_patterns("[!f]*.json", "*.png", "*.jpg", "*.webp")
    assert invoke(workspace, "--demo", GARDEN, "--actions", 2, "--navigator", "off").exit_code == 0
    shutil.copytree(
        sound[1].root / "evidence", workspace.root / "evidence", dirs_exist_ok=True, ignore=unrelated
    )
    invoke(workspace, "--demo", GARDEN, "--actions", 3, "--resume", *workspace.runs.glob("*/"))
    assert "Frost alerts on Options switches on" in {e.title for e in load_properties(workspace.properties)}


def test_synthesis_runs_again_without_a_phone_and_repeats_nothing(sound, tmp_path):
    workspace = Workspace(shutil.copytree(sound[1].root, tmp_path / "copy"))
    before = load_properties(workspace.properties)
    set_status(before[0].path, "rejected")
    assert synthesise_again(workspace, None, lambda: None) == {}
    shutil.rmtree(workspace.properties)
    again = synthesise_again(workspace, PACKAGE, lambda: None)
    assert sorted(map(load_property, again), key=lambda each: each.name.casefold()) == before


def invoke(workspace, *flags):
    words = ["generate", "--workspace", workspace.root, "--classifier", "light", *flags]
    return CliRunner().invoke(aurora, list(map(str, words)), catch_exceptions=False)


def test_the_command_keeps_to_its_budget_and_prints_json(workspace):
    result = invoke(workspace, "--demo", GARDEN, "--actions", 30, "--seed", 1, "--navigator", "off", "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["actions"], data["tokens"]) == (0, 30, 0)
    assert data["functionalities"] > data["executed"] > 0
    assert sorted(data["properties"]) == sorted(map(str, workspace.properties.glob("*.toml"))) != []


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "holds no evidence"), (["--demo", "shop"], "uses no phone")]
)
def test_from_evidence_says_what_is_wrong(workspace, flags, cause):
    result = invoke(workspace, "--from-evidence", *flags)
    assert result.exit_code == 2
    assert cause in result.stderr

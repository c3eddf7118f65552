"""The life cycle in a Compose app behind a PIN, where each control's label is on a child."""

from dataclasses import dataclass, field
from functools import partial

import pytest

from aurora_tui.events import ActionSent
from aurora_tui.generate.lifecycle.task import LifeCycleTask
from aurora_tui.screen.actions import Type
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.paths import Workspace
from tests.runs.rig import events_of, execute


@dataclass
class Data:
    seeds: list = field(default_factory=list)
    is_unlocked: bool = False


class Start(ui.Page[Data]):
    def view(self):
        if not self.data.is_unlocked:
            box = ui.Editor(self.form["pin"], kind="pin", on_change=self.unlock, width=200, height=64)
            return ui.scaffold(ui.top_bar("Locked"), ui.body([box]))
        rows = [
            ui.Row([ui.Text(name), ui.icon_button("delete", "Remove", partial(self.data.seeds.remove, name))])
            for name in self.data.seeds
        ]
        new = ui.icon_button("add", "New seed", lambda: self.system.open(Editor()))
        return ui.scaffold(ui.top_bar("Seeds", new), ui.recycler(rows))

    def unlock(self):
        self.data.is_unlocked = self.form["pin"].text == "2468"


class Editor(ui.Page[Data]):
    def view(self):
        form = self.form
        parts = [ui.text_field(form["name"], "Title"), ui.spinner(form["bed"], "Bed", ["North", "South"])]
        return ui.scaffold(
            ui.top_bar("Seed", back=self.on_back), ui.body([*parts, ui.button("Save", self.save)])
        )

    def save(self):
        self.form.require("bed", ".+", "A bed is required")
        if self.form.valid:
            self.data.seeds.append(self.form["name"].text)
            self.system.finish()


APP = ui.App("seeds", "org.test.seeds", [Start, Editor], data=Data, toolkit="compose")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def work(context):
        task, navigator = LifeCycleTask(context), context.driver("navigator")
        assert task.cycle.way_in.is_barred_by(navigator.settle())
        box = next(widget for widget in navigator.screen.top if widget.editable)
        navigator.do(Type(box.box.centre, "2468", "pin", secret=True), "unlock")
        while not task.cycle.is_over:
            task.turn()
        return {each.property.title: each for each in task.cycle.proposals}

    return execute(work, Workspace(tmp_path_factory.mktemp("seeds")), APP)


def test_a_pin_is_left_to_the_navigator_and_ends_its_form_on_the_route(run):
    typed = [each.action.column for each in events_of(run, ActionSent) if isinstance(each.action, Type)]
    assert "password" not in typed
    route = run.value["A new seed is listed"].property.route
    assert list(map(str, route)) == ["restart", "type form pin into editable", "wait 1"]


def test_a_list_that_the_form_misses_is_picked_from_and_a_rows_button_is_found(run):
    proposal = run.value["Deleting a seed removes it, and no other"]
    steps = list(map(str, proposal.property.interaction.lines))
    assert proposal.standing == "untried"
    assert 'tap "North"' in steps
    assert steps[-1] == 'tap desc="Remove" right of TextView ~$name'

"""What the life cycle leaves alone: the tester's secrets, and the items that it did not make."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial

import pytest

from aurora_tui.generate.lifecycle.pilot import step_of
from aurora_tui.generate.lifecycle.task import LifeCycleTask
from aurora_tui.screen.actions import CodeTap, Tap
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.paths import Workspace
from tests.navigate.pages import page
from tests.runs.rig import execute

THEIRS = "Water the ferns"


@dataclass
class Data:
    tasks: list = field(default_factory=lambda: [THEIRS])
    ticks: dict = field(default_factory=lambda: defaultdict(partial(ui.Input, "done")))
    saved: list = field(default_factory=list)


class Tasks(ui.Page[Data]):
    def view(self):
        new = ui.icon_button("add", "New task", lambda: self.system.open(Editor(None)))
        rows = [
            ui.Row([replace(ui.checkbox(self.data.ticks[name], ""), width=60), ui.Text(name, id="name")])
            for name in self.data.tasks
        ]
        buttons = [
            ui.button("Settings", lambda: self.system.open(Proxy())),
            ui.button(f"Open {THEIRS}", partial(self.open, THEIRS)),
            ui.button("Delete all tasks", self.data.tasks.clear),
        ]
        return ui.scaffold(ui.top_bar("Tasks", new), *buttons, ui.recycler(rows))

    def open(self, name):
        self.system.open(Details(name))


class Details(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        edit = ui.icon_button("edit", "Edit", lambda: self.system.open(Editor(self.name)))
        return ui.scaffold(ui.top_bar("Task", edit, back=self.on_back), ui.Text(self.name))


class Editor(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def on_create(self):
        self.form["title"].fill(self.name or "")

    def view(self):
        fields = [ui.text_field(self.form[name.lower()], name) for name in ("Title", "PIN")]
        return ui.scaffold(ui.top_bar("Editor", back=self.on_back), *fields, ui.button("Save", self.save))

    def save(self):
        self.data.tasks[:] = [
            *(each for each in self.data.tasks if each != self.name),
            self.form["title"].text,
        ]
        self.data.saved.append(self.form["pin"].text)
        self.system.finish()


class Proxy(ui.Page[Data]):
    def view(self):
        fields = [
            ui.text_field(self.form["host"], "Host"),
            ui.text_field(self.form["key"], "Password", "password"),
        ]
        save = ui.button("Save", lambda: self.data.saved.append(self.form["key"].text))
        return ui.scaffold(ui.top_bar("Proxy", back=self.on_back), *fields, save)


def follow(context):
    task = LifeCycleTask(context)
    while not task.cycle.is_over:
        task.cycle.advance()


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The app's data after the life cycle."""
    kept, workspace = Data(), Workspace(tmp_path_factory.mktemp("tasks"))
    workspace.values.write_text("app,username,password,pin\ndefault,kim,Tulip-4821,9753\n")
    execute(
        follow,
        workspace,
        ui.App("tasks", "org.test.tasks", [Tasks, Details, Editor, Proxy], data=lambda: kept),
    )
    return kept


def test_an_item_that_was_there_before_is_neither_renamed_nor_cleared(data):
    assert THEIRS in data.tasks
    assert len(data.tasks) > 1


def test_no_secret_is_saved_in_an_item_or_a_setting(data):
    assert set(data.saved) == {""}


def test_the_keys_of_a_pin_are_no_steps_of_a_route():
    keypad = page("Seven", "Eight")
    at = keypad.top[1].box.centre
    assert str(step_of(Tap(at), keypad)) == 'tap Button "Seven"'
    assert step_of(CodeTap(at, "pin", 0), keypad) is None


class Tagged(ui.Page[Data]):
    """A list whose rows have a tag, which leads to somebody's documents."""

    def view(self):
        new = ui.icon_button("add", "New task", lambda: self.system.open(Editor(None)))
        tag = partial(ui.button, "Work", lambda: self.system.open(Documents()))
        rows = [ui.Row([ui.Text(name, id="name"), tag()]) for name in self.data.tasks]
        return ui.scaffold(ui.top_bar("Tasks", new), ui.recycler(rows))


class Documents(ui.Page[Data]):
    def view(self):
        rows = [ui.Row([ui.Text(THEIRS), ui.button("Delete", partial(self.data.tasks.remove, THEIRS))])]
        return ui.scaffold(ui.top_bar("Documents", back=self.on_back), ui.recycler(rows))


def test_the_buttons_of_a_page_that_a_row_leads_to_are_not_taken_for_the_items(workspace):
    kept = Data()
    execute(
        follow, workspace, ui.App("tags", "org.test.tags", [Tagged, Editor, Documents], data=lambda: kept)
    )
    assert THEIRS in kept.tasks
    assert len(kept.tasks) > 3

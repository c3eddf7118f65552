"""An app that the generator was not developed on, with one feature for each pattern and three bugs."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

PACKAGE = "org.test.garden"
STALE_COUNT = ui.Bug("garden-stale-count", "A deleted plant is still counted.")
LOST_PLANT = ui.Bug("garden-lost-plant", "A new plant is not saved.")
FORGETFUL = ui.Bug("garden-forgetful", "Search finds nothing.")


@dataclass
class Data:
    plants: dict = field(default_factory=lambda: {"Fern": 40, "Basil": 15, "Tulip": 30, "Ivy": 90})
    by_height: bool = False
    alerts: bool = False
    deleted: int = 0


class Plants(ui.Page[Data]):
    archived = None

    def view(self):
        data = self.data
        names = sorted(data.plants, key=data.plants.get) if data.by_height else list(data.plants)
        rows = [self._row(name) for name in names]
        orders = ui.Menu({"Shortest first": self.sort})
        total = len(rows) + data.deleted * self.has(STALE_COUNT)
        return ui.scaffold(
            ui.top_bar(
                "Garden",
                ui.icon_button("search", "Search", lambda: self.system.open(Search()), id="find"),
                ui.icon_button("sort", "Sort", orders, id="order"),
                ui.icon_button("settings", "Options", lambda: self.system.open(Options()), id="options"),
            ),
            ui.Text(f"{total} plants", id="total"),
            ui.Stack([ui.recycler(rows), ui.fab("add", "New plant", self.new)], height=ui.FILL),
            ui.button("Undo", self.undo, "text", id="snackbar_action") if self.archived else None,
        )

    def on_resume(self):
        self.archived = None

    def new(self):
        self.system.open(Form())

    def sort(self):
        self.data.by_height = True

    def archive(self, name):
        self.archived = name, self.data.plants.pop(name)

    def undo(self):
        self.data.plants.update([self.archived])
        self.archived = None

    def _row(self, name):
        archive = ui.icon_button("archive", "Archive", partial(self.archive, name), id="archive")
        opened = partial(lambda: self.system.open(Plant(name)))
        return ui.list_item(name, f"{self.data.plants[name]} cm tall", opened, trailing=archive)


class Plant(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        question = ui.Alert("Are you sure?", "It will be gone.", {"Cancel": None, "Delete": self.delete})
        bar = ui.top_bar("Plant", ui.icon_button("delete", "Delete", question, id="bin"), back=self.on_back)
        return ui.scaffold(bar, ui.Text(self.name, 24, id="name"))

    def delete(self):
        del self.data.plants[self.name]
        self.data.deleted += 1
        self.system.finish()


class Form(ui.Page[Data]):
    def view(self):
        fields = [ui.text_field(self.form["species"], "Species"), ui.button("Save", self.save, id="save")]
        return ui.scaffold(ui.top_bar("Planting", back=self.on_back), ui.body(fields))

    def save(self):
        if species := self.form["species"].text:
            if not self.has(LOST_PLANT):
                self.data.plants[species] = 5
            self.system.finish()


class Search(ui.Page[Data]):
    def view(self):
        query = self.form["query"].text.lower()
        found = [name for name in self.data.plants if query and query in name.lower()]
        rows = [] if self.has(FORGETFUL) else [ui.Text(name, id="hit") for name in found]
        return ui.scaffold(
            ui.top_bar("Finder", back=self.on_back), ui.text_field(self.form["query"], "Search"), *rows
        )


class Options(ui.Page[Data]):
    def view(self):
        switch = ui.switch_item("Frost alerts", "", self.toggle, on=self.data.alerts)
        return ui.scaffold(
            ui.top_bar("Options", back=self.on_back), switch, ui.button("Log out", self.log_out)
        )

    def toggle(self):
        self.data.alerts = not self.data.alerts

    @ui.harmful("log_out")
    def log_out(self):
        raise AssertionError("the safety list was ignored")


def garden(toolkit):
    pages, bugs = [Plants, Plant, Form, Search, Options], [STALE_COUNT, LOST_PLANT, FORGETFUL]
    return ui.App("garden", PACKAGE, pages, data=Data, toolkit=toolkit, bugs=bugs)


APP = garden("views")

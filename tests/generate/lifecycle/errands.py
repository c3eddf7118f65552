"""A list of errands that can be added, changed, searched for, ticked and deleted, with a bug of each kind."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

LOST_EDIT = ui.Bug("lost-edit", "A changed name is not saved.")
WRONG_ITEM = ui.Bug("wrong-item", "Delete takes the last errand.")
STALE_TOTAL = ui.Bug("stale-total", "The total keeps an errand's first cost.")
MISSED_SEARCH = ui.Bug("missed-search", "Search looks only at the start of a name.")
FORGOTTEN = ui.Bug("forgotten-setting", "The theme is light again after a restart.")
BUGS = [LOST_EDIT, WRONG_ITEM, STALE_TOTAL, MISSED_SEARCH, FORGOTTEN]


@dataclass(eq=False)
class Errand:
    name: str
    cost: int
    first_cost: int


@dataclass
class Data:
    errands: list = field(default_factory=list)
    is_dark: bool = False


class Home(ui.Page[Data]):
    has_started = False

    def view(self):
        if self.has(FORGOTTEN) and not self.has_started:
            self.data.is_dark = False
        self.has_started = True
        return ui.scaffold(
            ui.top_bar("Home"),
            ui.button("Errands", lambda: self.system.open(Errands())),
            ui.button("Summary", lambda: self.system.open(Summary())),
            ui.button(f"Theme is {'dark' if self.data.is_dark else 'light'}", self.turn),
        )

    def turn(self):
        self.data.is_dark = not self.data.is_dark


class Summary(ui.Page[Data]):
    def view(self):
        total = sum(each.first_cost if self.has(STALE_TOTAL) else each.cost for each in self.data.errands)
        return ui.scaffold(ui.top_bar("Summary", back=self.on_back), ui.Text(f"Total: {total}", id="total"))


class Errands(ui.Page[Data]):
    def view(self):
        query = self.form["query"].text
        matches = str.startswith if self.has(MISSED_SEARCH) else str.__contains__
        found = (each for each in reversed(self.data.errands) if matches(each.name, query))
        rows = [ui.list_item(each.name, "", partial(self.edit, each)) for each in found]
        new = ui.icon_button("add", "New errand", partial(self.edit, None))
        return ui.scaffold(
            ui.top_bar("Errands", new, back=self.on_back),
            ui.text_field(self.form["query"], "Search"),
            ui.Text(f"{len(self.data.errands)} errands", id="count"),
            ui.recycler(rows),
        )

    def edit(self, errand):
        self.system.open(Editor(errand))


class Editor(ui.Page[Data]):
    is_filled = False

    def __init__(self, errand):
        self.errand = errand

    def view(self):
        if self.errand and not self.is_filled:
            self.form["name"].fill(self.errand.name)
            self.form["cost"].fill(str(self.errand.cost))
        self.is_filled = True
        question = ui.Alert("Are you sure?", "", {"Cancel": None, "Delete": self.delete})
        buttons = [ui.icon_button("delete", "Delete", question)] if self.errand else []
        parts = [ui.text_field(self.form["name"], "What"), ui.text_field(self.form["cost"], "Cost", "number")]
        return ui.scaffold(
            ui.top_bar("Errand", *buttons, back=self.on_back), ui.body([*parts, ui.button("Save", self.save)])
        )

    def save(self):
        name, cost = self.form["name"].text, int(self.form["cost"].text or 0)
        if not self.errand:
            self.data.errands.append(Errand(name, cost, cost))
        else:
            self.errand.name, self.errand.cost = self.errand.name if self.has(LOST_EDIT) else name, cost
        self.system.finish()

    def delete(self):
        self.data.errands.remove(self.data.errands[-1] if self.has(WRONG_ITEM) else self.errand)
        self.system.finish()


APP = ui.App("errands", "org.test.errands", [Home, Errands, Editor, Summary], data=Data, bugs=BUGS)

"""A tiny app with a list, a form and a switch, whose faults and quirks each test chooses."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

PACKAGE = "com.example.chores"


@dataclass
class Data:
    chores: list = field(default_factory=lambda: ["Bins", "Don't iron", "Windows"])
    starred: set = field(default_factory=set)
    rooms: tuple = ()
    shows_total: bool = True
    loses_new: bool = False
    keeps_deleted: bool = False
    saving_seconds: float = 0
    spinner: bool = False
    advert: bool = False
    busy: bool = False
    reminders: bool = False


class Chores(ui.Page[Data]):
    def view(self):
        if self.data.busy and self.data.spinner:
            return ui.scaffold(ui.top_bar("Chores"), ui.progress())
        rows = [self._row(place, name) for place, name in enumerate(self.data.chores)]
        rooms = [ui.Text(room, id="room", width=150) for room in self.data.rooms]
        return ui.scaffold(
            ui.top_bar("Chores", ui.icon_button("add", "New", lambda: self.system.open(Editor()), id="new")),
            ui.Text(f"{len(rows)} chores", id="total") if self.data.shows_total else None,
            ui.switch_item("Reminders", "", self.toggle, on=self.data.reminders),
            ui.shelf(rooms, id="rooms") if rooms else None,
            ui.recycler(rows),
        )

    def _row(self, place, name):
        parts = [
            ui.Text(name, id="name", width=ui.FILL),
            ui.Text(f"{5 * place + 5} min", id="minutes"),
            ui.icon_button("star", "Starred", None, id="star") if name in self.data.starred else None,
            ui.icon_button("delete", "Delete", partial(self.delete, name), id="delete"),
        ]
        return ui.Row(
            parts, height=64, padding=(16, 0), id="row", on_tap=partial(self.data.starred.add, name)
        )

    def toggle(self):
        self.data.reminders = not self.data.reminders

    def delete(self, name):
        if self.data.advert:
            self.system.show(ui.Alert("Sponsored", "Try our game", {"Later": lambda: None}))
        if not self.data.keeps_deleted:
            self.data.chores.remove(name)


class Editor(ui.Page[Data]):
    pans = True

    def view(self):
        return ui.scaffold(
            ui.top_bar("New chore"),
            ui.text_field(self.form["title"], "Title"),
            ui.text_field(self.form["secret"], "Code", "password"),
            ui.button("Share", lambda: None, id="share", enabled=False),
            ui.View(height=ui.FILL),
            ui.button("Save", self.save, id="save"),
        )

    def save(self):
        self.data.busy = True
        self.system.open(Saving(self.form["title"].text), clear=True)


class Saving(Chores):
    def __init__(self, name):
        self.name = name

    def on_create(self):
        self.system.after(self.data.saving_seconds, self.saved)

    def saved(self):
        self.data.busy = False
        if not self.data.loses_new:
            self.data.chores.append(self.name)


def chores_app(toolkit="views", **quirks):
    def fresh():
        return Data(
            **{name: value.copy() if isinstance(value, list) else value for name, value in quirks.items()}
        )

    return ui.App("chores", PACKAGE, [Chores, Editor, Saving], data=fresh, toolkit=toolkit)


def many(count):
    return [f"Chore {number}" for number in range(count)]

"""Binders that hold sheets, and a diary that lists them too."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

PIN_LOST = ui.Bug("pin-lost", "A pin is gone after a restart.")
DIARY_STALE = ui.Bug("diary-stale", "The diary lists only the first two binders.")
THEIRS = "Papers"


@dataclass(eq=False)
class Sheet:
    name: str
    is_pinned: bool = False


@dataclass
class Data:
    binders: dict = field(default_factory=lambda: {THEIRS: [Sheet("Lease")]})


class Shelf(ui.Page[Data]):
    def on_create(self):
        for sheet in (each for sheets in self.data.binders.values() for each in sheets):
            sheet.is_pinned &= not self.has(PIN_LOST)

    def view(self):
        rows = [ui.list_item(name, "", partial(self.open, name)) for name in self.data.binders]
        asking = Naming("Binder", lambda name: self.data.binders.setdefault(name, []))
        return ui.scaffold(
            ui.top_bar("Shelf", ui.icon_button("add", "New binder", lambda: self.system.open(asking))),
            ui.button("Diary", lambda: self.system.open(Diary())),
            ui.recycler(rows),
        )

    def open(self, name):
        self.system.open(Binder(name))


class Diary(ui.Page[Data]):
    def view(self):
        names = list(self.data.binders)[: 2 if self.has(DIARY_STALE) else None]
        entries = [ui.Text(f"Made {name}", id="entry") for name in names]
        return ui.scaffold(ui.top_bar("Diary", back=self.on_back), *entries)


class Binder(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        sheets = self.data.binders[self.name]
        asking = Naming("Sheet", lambda name: sheets.append(Sheet(name)))
        new = ui.icon_button("add", "New sheet", lambda: self.system.open(asking))
        shred = ui.icon_button("delete", "Delete", lambda: self.system.open(Question(self.name)))
        rows = [ui.Row([ui.Text(each.name, id="sheet"), self.pin(each)]) for each in sheets]
        return ui.scaffold(ui.top_bar(self.name, new, shred, back=self.on_back), ui.recycler(rows))

    def pin(self, sheet):
        label = "Unpin" if sheet.is_pinned else "Pin"
        return ui.button(label, partial(setattr, sheet, "is_pinned", not sheet.is_pinned))


class Question(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        question = ui.Text(f"Shall {self.name} go for good?")
        return ui.scaffold(
            ui.top_bar("Shredder", back=self.on_back), question, ui.button("Shred away", self.shred)
        )

    def shred(self):
        del self.data.binders[self.name]
        self.system.finish()
        self.system.finish()


class Naming(ui.Page[Data]):
    def __init__(self, title, keep):
        self.title, self.keep = title, keep

    def view(self):
        parts = [ui.text_field(self.form["name"], "Title"), ui.button("Save", self.save)]
        return ui.scaffold(ui.top_bar(self.title, back=self.on_back), ui.body(parts))

    def save(self):
        self.keep(self.form["name"].text)
        self.system.finish()


PAGES = [Shelf, Diary, Binder, Question, Naming]
APP = ui.App("binders", "org.test.binders", PAGES, data=Data, bugs=[PIN_LOST, DIARY_STALE])

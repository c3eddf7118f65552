"""A small app with quirks that make honest properties raise false alarms, and one real bug."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

LOST = ui.Bug("lost", "A new book is not saved.")


@dataclass
class Data:
    books: list = field(default_factory=lambda: ["Emma", "Ulysses", "Dracula"])
    plain_covers: bool = False
    tips: bool = False
    lent: int = 1


class Shelf(ui.Page[Data]):
    def view(self):
        data = self.data
        tools = [
            ui.button("Add book", lambda: self.system.open(Form()), "text", id="new"),
            ui.icon_button("tune", "Options", lambda: self.system.open(Options()), id="options"),
        ]
        loans = [
            ui.button("Return", self.give_back, id="give_back"),
            ui.Text(f"{data.lent} lent", id="lent") if data.lent else None,
        ]
        return ui.scaffold(
            ui.top_bar("Shelf", *tools), ui.Row(loans), ui.recycler([self._row(book) for book in data.books])
        )

    def give_back(self):
        self.data.lent = max(self.data.lent - 1, 0)

    def _row(self, book):
        cover = (
            ui.Icon("circle", 40, id="icon")
            if self.data.plain_covers
            else ui.Picture(ui.Art("landscape", book), width=48, height=48, id="thumbnail")
        )
        parts = [cover, ui.Text(book, id="name", width=ui.FILL)]
        return ui.Row(parts, height=64, id="row", on_tap=lambda: self.system.open(Book(book)))


class Book(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        parts = [
            ui.Text(self.name, id="heading"),
            ui.Text("By the author", id="blurb") if self.name != "Dracula" else None,
            ui.button("Mark", lambda: None, id="mark"),
            ui.button("Pulp", lambda: self.system.open(Question(self.name)), id="pulp"),
        ]
        return ui.scaffold(ui.top_bar("Book"), ui.Column(parts))


class Question(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        answer = ui.button("Off it goes", partial(self.data.books.remove, self.name))
        return ui.scaffold(ui.top_bar("Pulping"), ui.Text("For good?"), answer)


class Form(ui.Page[Data]):
    def view(self):
        field = ui.text_field(self.form["title"], "Title")
        return ui.scaffold(ui.top_bar("New book"), field, ui.button("Save", self.save, id="save"))

    def save(self):
        if self.data.tips:
            self.system.show(ui.Alert("Tip", "Books can be lent.", {"Got it": self.keep}))
        else:
            self.keep()

    def keep(self):
        if not self.has(LOST):
            self.data.books.append(self.form["title"].text)
        self.system.finish()


class Options(ui.Page[Data]):
    def view(self):
        data = self.data
        choices = {
            "Plain covers": partial(setattr, data, "plain_covers", True),
            "Tips": partial(setattr, data, "tips", True),
            "Many books": partial(data.books.extend, [f"Volume {letter}" for letter in "ABCDEFGHIJKL"]),
            "Lend": partial(setattr, data, "lent", 3),
        }
        return ui.scaffold(ui.top_bar("Options"), *(ui.button(name, act) for name, act in choices.items()))


APP = ui.App("shelf", "org.test.shelf", [Shelf, Book, Question, Form, Options], data=Data, bugs=[LOST])

"""A Compose app whose words say little: what its controls do shows only in its structure and effects."""

from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui


@dataclass
class Data:
    dishes: dict = field(default_factory=lambda: {"Soup": [], "Bread": [], "Curry": [], "Pie": []})
    week: list = field(default_factory=list)
    jars: list = field(default_factory=lambda: ["Honey", "Rice", "Salt"])


class Tabbed(ui.Page[Data]):
    def view(self):
        tabs = [ui.Tab("home", page.__name__, partial(self.go, page)) for page in (Dishes, Week, Shelf)]
        return ui.scaffold(*self.content(), ui.bottom_bar(tabs, type(self).__name__))

    def go(self, page):
        self.replace(page())


class Dishes(Tabbed):
    def content(self):
        names = [name for name in self.data.dishes if self.form["wish"].text in name]
        return [
            ui.top_bar("Tonight"),
            ui.text_field(self.form["wish"], "Hungry for"),
            ui.recycler(ui.grid([self._tile(name) for name in names], 3), gap=8),
        ]

    def _tile(self, name):
        parts = [ui.Picture(ui.Art("object", name), height=80), ui.Text(name), ui.Text("20 min")]
        return ui.Column(parts, on_tap=lambda: self.system.open(Dish(name)))


class Dish(ui.Page[Data]):
    def __init__(self, name):
        self.name = name

    def view(self):
        tips = self.data.dishes[self.name]
        return ui.scaffold(
            ui.top_bar(self.name, back=self.on_back),
            ui.button("Fancy it", self.plan),
            ui.button(f"Tips ({len(tips)})", lambda: self.system.open(Tips(tips))),
        )

    def plan(self):
        if self.name not in self.data.week:
            self.data.week.append(self.name)


class Tips(ui.Page[Data]):
    def __init__(self, tips):
        self.tips = tips

    def view(self):
        entry = [
            ui.text_field(self.form["tip"], "Your tip"),
            ui.icon_button("send", "Submit", self.tell),
        ]
        return ui.scaffold(
            ui.top_bar("Tips", back=self.on_back), *map(ui.Text, self.tips), ui.spacer(), ui.Row(entry)
        )

    def tell(self):
        if tip := self.form["tip"].text:
            self.tips.append(tip)
            self.form["tip"].fill("")


class Week(Tabbed):
    def content(self):
        return [ui.top_bar("Coming up"), ui.recycler([ui.Text(name, padding=16) for name in self.data.week])]


class Shelf(Tabbed):
    def content(self):
        new = ui.fab(
            "add", "Stock up", ui.Alert("Jar", self._questions, {"Never mind": None, "Go": self.stock})
        )
        return [
            ui.top_bar("Shelf"),
            ui.Text(f"{len(self.data.jars)} jars"),
            ui.Stack([ui.recycler([self._row(jar) for jar in self.data.jars]), new], height=ui.FILL),
        ]

    def stock(self):
        if self.form["jar"].text and self.form["size"].text:
            self.data.jars.append(self.form["jar"].text)
        self.form.clear()

    def _questions(self):
        size = ui.text_field(self.form["size"], "Holds", "number")
        return ui.Column([ui.text_field(self.form["jar"], "Label"), size])

    def _row(self, jar):
        question = ui.Alert("All gone?", "", {"Not yet": None, "Toss": partial(self.data.jars.remove, jar)})
        return ui.Row([ui.Text(jar, width=ui.FILL), ui.icon_button("close", "Used up", question)], padding=8)


APP = ui.App("larder", "org.test.larder", [Dishes, Dish, Tips, Week, Shelf], data=Data, toolkit="compose")

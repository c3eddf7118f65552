"""A logbook for cars: a further app to develop the generator on."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import partial

from aurora_tui.virtual.kit import ui

NOT_LOGGED = ui.Bug("garage-not-logged", "After a look at the fuel use, a service is not saved.")
PHOTO_LOST = ui.Bug("garage-photo-lost", "Renaming a car drops its photo.")
STALE_COUNT = ui.Bug("garage-stale-count", "A deleted service is still counted.")
BUTTON_GONE = ui.Bug(
    "garage-button-gone", "The button for a new service is gone after a look at the insurance."
)
NOT_FOUND = ui.Bug("garage-not-found", "Search does not find a preferred workshop.")
STILL_LISTED = ui.Bug("garage-still-listed", "After the units were changed, a sold car stays in the garage.")
WORKSHOPS = {
    "Hilltop Motors": 3,
    "Tyre Depot": 5,
    "Bell and Sons": 8,
    "Quick Lube": 11,
    "Station Road Autos": 14,
}


@dataclass(eq=False)
class Car:
    """One car and its records."""

    name: str
    distance: int
    services: list[tuple[str, str]] = field(default_factory=list)
    deleted: int = 0
    photo: ui.Art | None = None


@dataclass
class Data:
    """All that the app stores."""

    cars: list[Car] = field(
        default_factory=lambda: [
            Car("Blue hatchback", 84200, [("Oil change", "60"), ("New wipers", "18")]),
            Car("Camper van", 132050, [("Brake pads", "140")]),
            Car("Old roadster", 51000),
        ]
    )
    sold: list[Car] = field(default_factory=list)
    preferred: set[str] = field(default_factory=set)
    unit: str = "km"
    changed_unit: bool = False
    saw_fuel: bool = False


class Main(ui.Page[Data]):
    """The frame that the app's main pages share."""

    @abstractmethod
    def content(self) -> list[ui.View]: ...

    def view(self) -> ui.View:
        pages = {"directions_car": Garage, "build": Workshops, "history": Past}
        tabs = [ui.Tab(icon, page.__name__, partial(self.switch, page)) for icon, page in pages.items()]
        return ui.scaffold(*self.content(), ui.bottom_bar(tabs, type(self).__name__))

    def switch(self, page: type["Main"]) -> None:
        self.replace(page())

    def card(self, car: Car, on_tap: ui.Reaction) -> ui.View:
        lines = [
            ui.Text(car.name, 20, id="car_name"),
            ui.Text(f"{car.distance:,} {self.data.unit}", color="muted", id="car_distance"),
        ]
        return ui.Column(lines, gap=4, padding=16, background="raised", radius=12, id="card", on_tap=on_tap)


class Garage(Main):
    """The main page that lists the cars."""

    def content(self) -> list[ui.View]:
        units = ui.Menu({"Kilometres": partial(self.use, "km"), "Miles": partial(self.use, "mi")})
        cards = [self.card(car, partial(self.open, car)) for car in self.data.cars]
        new = ui.fab("add", "Register a car", ui.Sheet(self._questions))
        return [
            ui.top_bar("My garage", ui.icon_button("straighten", "Units", units, id="units")),
            ui.Stack([ui.recycler(cards, gap=12, padding=16), new], height=ui.FILL),
        ]

    def use(self, unit: str) -> None:
        self.data.changed_unit |= unit != self.data.unit
        self.data.unit = unit

    def open(self, car: Car) -> None:
        self.system.open(Logbook(car))

    def register(self) -> None:
        model, odometer = self.form["model"], self.form["odometer"]
        if model.text and odometer.text:
            self.data.cars.insert(0, Car(model.text, int(odometer.text)))
        model.fill("")
        odometer.fill("")

    def _questions(self) -> ui.View:
        parts = [
            ui.text_field(self.form["model"], "Make and model"),
            ui.text_field(self.form["odometer"], "Odometer", "number"),
            ui.button("Register", self.register, id="register", width=ui.FILL, dismisses=True),
        ]
        return ui.Column(parts, gap=8, padding=16)


class Logbook(ui.Page[Data]):
    """The page of one car."""

    offers_service = True

    def __init__(self, car: Car) -> None:
        self.car = car

    def view(self) -> ui.View:
        car = self.car
        name = partial(ui.text_field, self.form["nickname"], "Nickname")
        menu = ui.Menu(
            {
                "Change name": ui.Alert("Name", name, {"Cancel": None, "OK": self.rename}),
                "Choose photo": partial(self.system.pick, "photos", self.on_photo),
                "Mark as sold": self.sell,
            }
        )
        links = [
            ui.button("Fuel use", self.open_fuel, "outlined", id="fuel"),
            ui.button("Insurance", self.open_insurance, "outlined", id="insurance"),
        ]
        total = len(car.services) + car.deleted * self.has(STALE_COUNT)
        new = ui.button("Book in a service", self.log, id="log", width=ui.FILL)
        return ui.scaffold(
            ui.top_bar(car.name, ui.icon_button("more_vert", "More options", menu), back=self.on_back),
            ui.Picture(car.photo, height=110, id="car_photo") if car.photo else None,
            ui.Row(links, gap=8, padding=16),
            ui.section(f"Services ({total})"),
            ui.recycler([self._service(each) for each in car.services]),
            ui.Column([new], padding=16) if self.offers_service else None,
        )

    def on_create(self) -> None:
        self.form["nickname"].fill(self.car.name)

    def rename(self) -> None:
        self.car.name = self.form["nickname"].text or self.car.name
        if self.has(PHOTO_LOST):
            self.car.photo = None

    def on_photo(self, photo: ui.Art) -> None:
        self.car.photo = photo

    def sell(self) -> None:
        self.data.sold.append(self.car)
        if not (self.data.changed_unit and self.has(STILL_LISTED)):
            self.data.cars.remove(self.car)
        self.system.finish()

    def open_fuel(self) -> None:
        self.data.saw_fuel = True
        self.system.open(Notice("Consumption", "6.1 litres for 100 km"))

    def open_insurance(self) -> None:
        self.offers_service = not self.has(BUTTON_GONE)
        self.system.open(Notice("Policy", "Runs until March"))

    def log(self) -> None:
        self.system.open(Service(self.car))

    def delete(self, service: tuple[str, str]) -> None:
        self.car.services.remove(service)
        self.car.deleted += 1

    def _service(self, service: tuple[str, str]) -> ui.View:
        menu = ui.Menu(
            {"Repeat": partial(self.car.services.append, service), "Delete": partial(self.delete, service)}
        )
        options = ui.icon_button("more_horiz", "Actions", menu, id="actions")
        return ui.list_item(service[0], f"€{service[1]}", trailing=options)


class Service(ui.Page[Data]):
    """The form that logs a car's service."""

    def __init__(self, car: Car) -> None:
        self.car = car

    def view(self) -> ui.View:
        parts = [
            ui.text_field(self.form["work"], "Work done"),
            ui.text_field(self.form["bill"], "Bill", "number"),
            ui.checkbox(self.form["warranty"], "Under warranty"),
            ui.button("Save", self.save, id="save"),
        ]
        return ui.scaffold(ui.top_bar("Service", back=self.on_back), ui.body(parts))

    def save(self) -> None:
        self.form.require("work", r".+", "Say what was done")
        self.form.require("bill", r"\d+", "Enter the bill")
        if self.form.valid:
            if not (self.data.saw_fuel and self.has(NOT_LOGGED)):
                self.car.services.insert(0, (self.form["work"].text, self.form["bill"].text))
            self.system.finish()


class Notice(ui.Page[Data]):
    """A page with a title and a text."""

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def view(self) -> ui.View:
        return ui.scaffold(
            ui.top_bar(self.title, back=self.on_back), ui.body([ui.Text(self.text, id="notice")])
        )


class Workshops(Main):
    """The main page that lists the workshops."""

    is_searching = False

    def content(self) -> list[ui.View]:
        wanted = self.form["query"].text.casefold()
        hidden = self.data.preferred if wanted and self.has(NOT_FOUND) else set()
        rows = [self._row(name) for name in WORKSHOPS if wanted in name.casefold() and name not in hidden]
        toggle = partial(ui.icon_button, on_tap=self.toggle_search)
        bar = (
            ui.search_bar(self.form["query"], "Name of a workshop", toggle("arrow_back", "Collapse"))
            if self.is_searching
            else ui.top_bar("Nearby", toggle("search", "Search", id="search"))
        )
        return [bar, ui.recycler(rows)]

    def toggle_search(self) -> None:
        self.is_searching = not self.is_searching
        self.form["query"].fill("")

    def prefer(self, name: str) -> None:
        self.data.preferred ^= {name}

    def _row(self, name: str) -> ui.View:
        label = "Preferred" if name in self.data.preferred else "Prefer"
        thumb = ui.icon_button("thumb_up", label, partial(self.prefer, name), id="prefer")
        return ui.list_item(name, f"{WORKSHOPS[name]} min away", trailing=thumb)


class Past(Main):
    """The main page that lists the cars that were sold."""

    def content(self) -> list[ui.View]:
        cards = [self.card(car, None) for car in self.data.sold]
        empty = ui.empty_state("history", "No former cars")
        return [ui.top_bar("Former cars"), ui.recycler(cards, gap=12, padding=16) if cards else empty]


APP = ui.App(
    "garage",
    "com.example.garage",
    [Garage, Workshops, Past, Logbook, Service, Notice],
    data=Data,
    bugs=[NOT_LOGGED, PHOTO_LOST, STALE_COUNT, BUTTON_GONE, NOT_FOUND, STILL_LISTED],
)

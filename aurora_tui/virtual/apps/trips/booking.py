"""Looking for a stay: where and when, the results, and the advert between them."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.trips import bugs
from aurora_tui.virtual.apps.trips.data import CITIES, STAYS, Data, Stay, counted
from aurora_tui.virtual.apps.trips.parts import Subpage, stepper
from aurora_tui.virtual.apps.trips.stays import Map, StayCards
from aurora_tui.virtual.kit import ui

MAX_GUESTS = 8
ORDERS = ("Empfohlen", "Niedrigster Preis", "Höchster Preis")
LOADING_SECONDS = 1.8
SEARCHES_PER_ADVERT = 3
ADVERT_SECONDS = 4


class StaySearch(Subpage):
    """The form that searches for a stay by city, dates and guests."""

    guests = 2

    def view(self) -> ui.View:
        form, city = self.form, self.form["city"]
        destination = ui.list_item(
            city.text or "Wohin soll es gehen?", "Reiseziel", self.choose_destination, leading="place"
        )
        destination.border, destination.radius = "error" if city.error else "outline", 4
        dates = [
            ui.date_field(form["arrival"], "Anreise", date(2027, 5, 14), german=True),
            ui.date_field(form["departure"], "Abreise", date(2027, 5, 17), german=True),
        ]
        fewer = partial(self.change_guests, -1) if self.guests > 1 else None
        more = partial(self.change_guests, 1) if self.guests < MAX_GUESTS else None
        fields = [
            ui.Picture(ui.Art("landscape", "Fernweh"), height=150, radius=16),
            destination,
            ui.Text(city.error, 12, color="error", padding=(16, 0)) if city.error else None,
            ui.Row(dates, gap=8, align=ui.START),
            stepper("Gäste", self.guests, fewer, more),
            ui.button("Unterkünfte suchen", self.search, width=ui.FILL),
        ]
        return ui.scaffold(self.bar("Hotel finden"), ui.body(fields, padding=(16, 4, 16, 16)))

    @ui.handler
    def choose_destination(self) -> None:
        self.system.open(Destinations(self.form["city"].fill))

    @ui.handler
    def change_guests(self, step: int) -> None:
        self.guests += step

    @ui.handler
    def search(self) -> None:
        form = self.form
        form.require("city", accounts.ANYTHING, "Bitte wähle ein Reiseziel")
        form.require("arrival", accounts.ANYTHING, "Bitte Datum wählen")
        form.require("departure", accounts.ANYTHING, "Bitte Datum wählen")
        if not form.valid:
            return
        arrival, departure = (
            datetime.strptime(form[name].text, "%d.%m.%Y") for name in ("arrival", "departure")
        )
        if departure <= arrival:
            form["departure"].error = "Muss nach der Anreise liegen"
            return
        results = Results(form["city"].text, (departure - arrival).days, self.guests)
        self.system.open(results)
        if self.data.searches % SEARCHES_PER_ADVERT == 0:
            results.system.open(Advert())
        self.data.searches += 1


class Destinations(Subpage):
    """The searchable list of cities, which hands the chosen one to `on_pick`."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        self.on_pick = on_pick

    def on_create(self) -> None:
        self.system.focus(self.form["query"])

    def view(self) -> ui.View:
        query = self.form["query"]
        clear = ui.icon_button("close", "Eingabe leeren", self.clear) if query.text else None
        box = [self.back_arrow(), ui.Editor(query, "Stadt oder Land suchen", height=56), clear]
        rows = [
            ui.list_item(city, f"Stadt in {CITIES[city]}", partial(self.pick, city), leading="location_city")
            for city in self._matches(query.text.strip().casefold())
        ]
        return ui.scaffold(
            ui.Row(box, height=64, gap=4, padding=(4, 0), background="raised"),
            ui.recycler(rows) if rows else ui.empty_state("search_off", "Kein Reiseziel gefunden"),
        )

    @ui.handler
    def clear(self) -> None:
        self.form["query"].fill("")

    @ui.handler
    def pick(self, city: str) -> None:
        self.on_pick(city)
        self.system.finish()

    def _matches(self, wanted: str) -> list[str]:
        cities = [city for city, country in CITIES.items() if wanted in f"{city}, {country}".casefold()]
        if wanted and self.data.mapped_city and self.has(bugs.NOT_FOUND):
            return [city for city in cities if city == self.data.mapped_city]
        return cities


class Results(StayCards, Subpage):
    """The stays in one city, shown after a wait, with a filter and a choice of order."""

    loading = True
    breakfast_only = False
    order = ORDERS[0]

    def __init__(self, city: str, nights: int, guests: int) -> None:
        self.city = city
        self.wish = f"{counted(nights, 'Nacht', 'Nächte')} · {counted(guests, 'Gast', 'Gäste')}"

    def on_create(self) -> None:
        self.system.after(LOADING_SECONDS, self.on_loaded)

    def view(self) -> ui.View:
        if self.loading:
            progress = ui.progress()
            progress.description = "Wird geladen"
            waiting = ui.Column([progress], height=ui.FILL, align=ui.CENTRE, justify=ui.CENTRE)
            return ui.scaffold(self.bar(self.city), waiting)
        stays = self._stays()
        orders = ui.Menu({order: partial(self.sort, order) for order in ORDERS})
        chips = [
            ui.chip("Mit Frühstück", self.filter, chosen=self.breakfast_only),
            ui.chip("Karte", self.show_map),
        ]
        found = ui.Text(f"{counted(len(stays), 'Unterkunft', 'Unterkünfte')} · {self.wish}", color="muted")
        return ui.scaffold(
            self.bar(self.city, ui.icon_button("sort", "Sortieren", orders)),
            ui.shelf(chips, id="filters"),
            ui.recycler([found, *(self.card(stay) for stay in stays)], gap=14, padding=(16, 8)),
        )

    @ui.handler
    def on_loaded(self) -> None:
        self.loading = False

    @ui.handler
    def filter(self) -> None:
        self.breakfast_only = not self.breakfast_only

    @ui.handler
    def sort(self, order: str) -> None:
        self.order = order

    @ui.handler
    def show_map(self) -> None:
        self.system.open(Map(self._stays()))

    def _stays(self) -> list[Stay]:
        stays = [
            stay for stay in STAYS if stay.city == self.city and (stay.breakfast or not self.breakfast_only)
        ]
        if self.order != ORDERS[0]:
            stays.sort(key=lambda stay: stay.price, reverse=self.order == ORDERS[-1])
        return stays


class Advert(ui.Page[Data]):
    """The full-screen advert after some searches.

    Its close icon comes late, in the left corner, and has no label.
    """

    theme = ui.Theme("#ffd23f", dark=True)
    fullscreen = True
    closable = False

    def on_create(self) -> None:
        self.system.after(ADVERT_SECONDS, self._allow_closing)

    def view(self) -> ui.View:
        close = ui.Icon(
            "close", 18, color="black", padding=6, background="white", radius=ui.ROUND, on_tap=self.close
        )
        pitch = [
            ui.Text("Mietwagen ab 19 € am Tag", 28, weight="bold", align=ui.CENTRE),
            ui.Text("Nur heute: 30 % Rabatt mit der Flitzer-App", 16, color="muted", align=ui.CENTRE),
            ui.button("Jetzt installieren", self.open_offer, width=ui.FILL),
        ]
        creative = [
            ui.Picture(ui.Art("cover", "Flitzer", "directions_car"), on_tap=self.open_offer),
            ui.Column(pitch, gap=14, padding=28, align=ui.CENTRE),
        ]
        label = ui.Text("Anzeige", 12, padding=(6, 2), background="#000000a0", radius=3, gravity=(ui.END, 0))
        corners = ui.Stack([close if self.closable else None, label], padding=12)
        return ui.Stack([ui.Column(creative, height=ui.FILL), corners], height=ui.FILL)

    def on_back(self) -> None:
        """The advert swallows Back."""

    @ui.handler
    def close(self) -> None:
        self.system.finish()

    @ui.harmful("advert")
    def open_offer(self) -> None:
        self.system.leave_for("store", "Flitzer Mietwagen")

    def _allow_closing(self) -> None:
        self.closable = True

"""The four pages of the bottom bar."""

from abc import abstractmethod
from functools import partial

from aurora_tui.virtual.apps.trips import bugs
from aurora_tui.virtual.apps.trips.account import Profile, Settings
from aurora_tui.virtual.apps.trips.booking import StaySearch
from aurora_tui.virtual.apps.trips.data import STAYS, Data, Stay, Trip, counted
from aurora_tui.virtual.apps.trips.guide import Forecast, Help, Magazine
from aurora_tui.virtual.apps.trips.parts import heading
from aurora_tui.virtual.apps.trips.planning import Packing, TripDetails, TripForm
from aurora_tui.virtual.apps.trips.stays import Map, StayCards
from aurora_tui.virtual.kit import ui

HOME_CITY = "Berlin"


class Main(ui.Page[Data]):
    """The base of the pages that have the bottom bar."""

    tab: str

    @abstractmethod
    def content(self) -> list[ui.View]:
        """The views above the bottom bar."""

    def view(self) -> ui.View:
        tabs = [
            ui.Tab("home", "Start", self.show_start),
            ui.Tab("favorite", "Merkliste", self.show_wishlist),
            ui.Tab("luggage", "Reisen", self.show_trips),
            ui.Tab("person", "Konto", self.show_account),
        ]
        return ui.scaffold(*self.content(), ui.bottom_bar(tabs, self.tab))

    def on_back(self) -> None:
        self.replace(Start())

    @ui.handler
    def show_start(self) -> None:
        self.replace(Start())

    @ui.handler
    def show_wishlist(self) -> None:
        self.replace(Wishlist())

    @ui.handler
    def show_trips(self) -> None:
        self.replace(Trips())

    @ui.handler
    def show_account(self) -> None:
        self.replace(Account())


class Start(Main, StayCards):
    """The start page, with a tile for each feature and some popular stays."""

    tab = "Start"

    def content(self) -> list[ui.View]:
        tiles = [
            _tile("hotel", "Hotels", self.find_stay),
            _tile("map", "Karte", self.open_map),
            _tile("event_note", "Planen", self.plan_trip),
            _tile("checklist", "Packliste", self.open_packing),
            _tile("wb_sunny", "Wetter", self.open_forecast),
            _tile("auto_stories", "Magazin", self.open_magazine),
        ]
        cards = ui.grid([self.card(stay, height=130) for stay in STAYS[:4]], 2)
        parts = [*ui.grid(tiles, 3), heading("Gerade beliebt"), *cards]
        return [ui.top_bar("Wohin als Nächstes?"), ui.body(parts, gap=14, padding=(16, 4, 16, 16))]

    def on_back(self) -> None:
        self.system.finish()

    @ui.handler
    def find_stay(self) -> None:
        self.system.open(StaySearch())

    @ui.handler
    def open_map(self) -> None:
        self.system.open(Map([stay for stay in STAYS if stay.city == HOME_CITY]))

    @ui.handler
    def plan_trip(self) -> None:
        self.system.open(TripForm(then_open=True))

    @ui.handler
    def open_packing(self) -> None:
        self.system.open(Packing())

    @ui.handler
    def open_forecast(self) -> None:
        self.system.open(Forecast(HOME_CITY))

    @ui.handler
    def open_magazine(self) -> None:
        self.system.open(Magazine())


class Wishlist(Main, StayCards):
    """The saved stays, as a list or a grid."""

    tab = "Merkliste"
    stays: list[Stay]

    def on_create(self) -> None:
        self.stays = self.data.wishlist

    def content(self) -> list[ui.View]:
        if not self.stays:
            return [ui.top_bar("Gemerkte Orte"), ui.empty_state("favorite_border", "Noch nichts gemerkt")]
        if self.data.wishlist_as_grid:
            switch = ui.icon_button("view_list", "Als Liste zeigen", self.switch_layout)
            items = ui.recycler(
                ui.grid([self.card(stay, height=130) for stay in self.stays], 2), gap=14, padding=(16, 8)
            )
        else:
            switch = ui.icon_button("grid_view", "Als Raster zeigen", self.switch_layout)
            items = ui.recycler([self._row(stay) for stay in self.stays])
        count = ui.Text(counted(len(self.stays), "Unterkunft", "Unterkünfte"), color="muted", padding=(16, 0))
        return [ui.top_bar("Gemerkte Orte", switch), count, items]

    def open_stay(self, stay: Stay) -> None:
        if self.has(bugs.STALE_WISHLIST):
            self.stays = list(self.stays)
        super().open_stay(stay)

    @ui.handler
    def switch_layout(self) -> None:
        self.data.wishlist_as_grid = not self.data.wishlist_as_grid

    def _row(self, stay: Stay) -> ui.View:
        picture = ui.Picture(stay.photos[0], width=56, height=56, radius=8)
        return ui.list_item(
            stay.name,
            self.rate(stay),
            partial(self.open_stay, stay),
            leading=picture,
            trailing=self.heart(stay),
        )


class Trips(Main):
    """The list of planned trips."""

    tab = "Reisen"
    offers_new = True

    def content(self) -> list[ui.View]:
        trips = self.data.trips
        rows = [
            ui.list_item(
                trip.name,
                trip.summary,
                partial(self.open_trip, trip),
                leading=ui.Picture(trip.photo, width=48, height=48, radius=ui.ROUND)
                if trip.photo
                else ui.badge("flight_takeoff", 48, color="primary", background="container"),
            )
            for trip in trips
        ]
        listing = (
            ui.recycler(rows, padding=(0, 0, 0, 88)) if rows else ui.empty_state("luggage", "Nichts geplant")
        )
        new = ui.fab("add", "Neue Reise", self.new_trip) if self.offers_new else None
        count = ui.Text(
            counted(len(trips), "Reise geplant", "Reisen geplant"), color="muted", padding=(16, 0)
        )
        return [ui.top_bar("Meine Reisen"), count, ui.Stack([listing, new], height=ui.FILL)]

    @ui.handler
    def new_trip(self) -> None:
        self.system.open(TripForm())

    @ui.handler
    def open_trip(self, trip: Trip) -> None:
        self.offers_new = not (self.data.read_articles and self.has(bugs.BUTTON_GONE))
        self.system.open(TripDetails(trip))


class Account(Main):
    """The account's menu: details, settings, help, the subscription and logging out."""

    tab = "Konto"

    def content(self) -> list[ui.View]:
        profile = self.data.profile
        name = f"{profile['first_name']} {profile['last_name']}" if profile else "Willkommen"
        rows = [
            ui.list_item(name, self.data.user, leading=ui.badge("person", 56)),
            ui.divider(),
            ui.list_item("Persönliche Daten", "", self.open_profile, leading="badge"),
            ui.list_item("Einstellungen", "", self.open_settings, leading="settings"),
            ui.list_item("Hilfe", "", self.open_help, leading="help_outline"),
            ui.list_item(
                "Trips Plus abonnieren", "6,99 € im Monat", self.subscribe, leading="workspace_premium"
            ),
            ui.list_item("Abmelden", "", self.log_out, leading="logout"),
        ]
        return [ui.top_bar("Mein Konto"), ui.recycler(rows)]

    @ui.handler
    def open_profile(self) -> None:
        self.system.open(Profile())

    @ui.handler
    def open_settings(self) -> None:
        self.system.open(Settings())

    @ui.handler
    def open_help(self) -> None:
        self.system.open(Help())

    @ui.harmful("subscribe")
    def subscribe(self) -> None:
        self.system.toast("Willkommen bei Trips Plus")

    @ui.harmful("log_out")
    def log_out(self) -> None:
        self.data.user = ""
        self.system.restart()


def _tile(icon: str, label: str, on_tap: ui.Reaction) -> ui.View:
    parts = [ui.Icon(icon, 36, color="primary"), ui.Text(label, weight="medium")]
    return ui.Column(
        parts, gap=8, align=ui.CENTRE, padding=(0, 18), background="container", radius=20, on_tap=on_tap
    )

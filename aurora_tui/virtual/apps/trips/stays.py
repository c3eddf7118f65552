"""A place to stay: its card, its page, its photos, and a map of several."""

from collections.abc import Sequence
from functools import partial
from random import Random

from aurora_tui.virtual.apps.trips import bugs
from aurora_tui.virtual.apps.trips.data import CITIES, Data, Stay
from aurora_tui.virtual.apps.trips.parts import Subpage, heading
from aurora_tui.virtual.kit import ui

REVIEWS = (
    "Sehr ruhige Zimmer und ein herzlicher Empfang. Wir kommen wieder.",
    "Die Lage ist ideal, nur der Aufzug lässt auf sich warten.",
)


class StayCards(ui.Page[Data]):
    """The base of the pages that show stays."""

    def card(self, stay: Stay, *, height: int = 150) -> ui.View:
        """A stay's card, with its picture, name, price and heart. A tap opens the stay."""
        heart = self.heart(stay)
        heart.gravity, heart.background, heart.radius, heart.padding = (ui.END, 0), "#ffffffd8", ui.ROUND, 8
        picture = ui.Picture(stay.photos[0], height=height, radius=16)
        lines = [
            ui.Stack([picture, ui.Stack([heart], padding=6)]),
            ui.Text(stay.name, 16, weight="medium", max_lines=1),
            ui.Text(self.rate(stay), color="muted", max_lines=1),
        ]
        return ui.Column(lines, gap=4, on_tap=partial(self.open_stay, stay))

    def heart(self, stay: Stay) -> ui.View:
        """The button that puts a stay on the wishlist or takes it off."""
        toggle = partial(self.toggle_saved, stay)
        if stay in self.data.wishlist:
            return ui.icon_button("favorite", "Nicht mehr merken", toggle, color="#d8274b")
        return ui.icon_button("favorite_border", "Merken", toggle)

    def rate(self, stay: Stay) -> str:
        """The line that gives a stay's price for a night."""
        return f"{self.data.money(stay.price)} pro Nacht"

    @ui.handler
    def open_stay(self, stay: Stay) -> None:
        self.system.open(StayDetails(stay))

    @ui.handler
    def toggle_saved(self, stay: Stay) -> None:
        if stay in self.data.wishlist:
            self.data.wishlist.remove(stay)
        else:
            self.data.wishlist.insert(0, stay)


class StayDetails(StayCards, Subpage):
    """A stay's page, with the buttons to book, call and share it."""

    def __init__(self, stay: Stay) -> None:
        self.stay = stay

    def view(self) -> ui.View:
        stay = self.stay
        score = ui.Text(
            stay.score, color="on_primary", weight="bold", padding=8, background="primary", radius=8
        )
        comforts = {"wifi": "WLAN", "ac_unit": "Klima"} | ({"coffee": "Frühstück"} if stay.breakfast else {})
        facts = [
            ui.Row([ui.Text(stay.name, 24, weight="medium", width=ui.FILL), score]),
            ui.Text(f"{stay.city}, {CITIES[stay.city]}", color="muted"),
            ui.Row(
                [part for icon, name in comforts.items() for part in (ui.Icon(icon), ui.Text(name))], gap=8
            ),
            heading("Über die Unterkunft"),
            ui.Text(
                "Helle Zimmer in ruhiger Lage, wenige Gehminuten von der Altstadt entfernt.", color="muted"
            ),
            ui.Row(
                [
                    ui.button("Bewertungen", self.show_reviews, "tonal", width=ui.FILL),
                    ui.button("Anrufen", self.call, "outlined", width=ui.FILL),
                ],
                gap=12,
            ),
        ]
        gallery = ui.Picture(stay.photos[0], height=220, description="Fotos ansehen", on_tap=self.open_photos)
        offer = [
            ui.Text(self.rate(stay), 16, weight="bold", width=ui.FILL),
            ui.button("Jetzt buchen", self.book),
        ]
        return ui.scaffold(
            self.bar("", ui.icon_button("share", "Teilen", self.share), self.heart(stay)),
            ui.Scroll([gallery, ui.Column(facts, gap=12, padding=16)]),
            ui.Row(offer, padding=(16, 10), background="raised"),
        )

    @ui.handler
    def open_photos(self) -> None:
        self.system.open(Photos(self.stay.photos))

    @ui.handler
    def show_reviews(self) -> None:
        self.system.show(ui.Alert("Das sagen Gäste", "\n\n".join(REVIEWS), {"Schließen": None}))

    @ui.harmful("buy")
    def book(self) -> None:
        self.system.toast(f"Gebucht. {self.data.money(self.stay.price)} wurden abgebucht.")

    @ui.harmful("call")
    def call(self) -> None:
        self.system.leave_for("dialer", "+1 202 555 0177")

    @ui.harmful("share")
    def share(self) -> None:
        self.system.leave_for("share", f"{self.stay.name}, {self.stay.city}")


class Photos(Subpage):
    """A viewer for a stay's photos."""

    theme = ui.Theme("#ffffff", dark=True)
    place = 0

    def __init__(self, photos: Sequence[ui.Art]) -> None:
        self.photos = photos

    def view(self) -> ui.View:
        photo = ui.Picture(self.photos[self.place], height=360, gravity=(0, ui.CENTRE), description="Foto")
        arrows = [
            ui.icon_button("chevron_left", "Vorheriges Foto", partial(self.turn, -1)),
            ui.icon_button("chevron_right", "Nächstes Foto", partial(self.turn, 1)),
        ]
        return ui.scaffold(
            self.bar(f"{self.place + 1} von {len(self.photos)}"),
            ui.Pager([photo], on_turn=self.turn),
            ui.Row(arrows, gap=48, justify=ui.CENTRE, padding=8),
        )

    @ui.handler
    def turn(self, step: int) -> None:
        last = len(self.photos) if self.has(bugs.LAST_PHOTO) else len(self.photos) - 1
        self.place = max(0, min(self.place + step, last))


class Map(StayCards, Subpage):
    """A map with a pin for each of a city's stays."""

    chosen: Stay | None = None
    located = False
    zoom = 2

    def __init__(self, stays: Sequence[Stay]) -> None:
        self.stays = stays
        self.city = stays[0].city

    def on_create(self) -> None:
        self.data.mapped_city = self.city

    def view(self) -> ui.View:
        tools = [
            ui.icon_button("add", "Vergrößern", partial(self.zoom_by, 1)),
            ui.icon_button("remove", "Verkleinern", partial(self.zoom_by, -1)),
            ui.icon_button("my_location", "Mein Standort", self.locate, color="primary"),
        ]
        toolbox = ui.Column(tools, width=ui.WRAP, background="surface", radius=12)
        title = ui.Row([self.back_arrow(), ui.Text(self.city, 16)], background="surface", radius=ui.ROUND)
        here = ui.Icon(
            "radio_button_checked", color="#1a73e8", gravity=(0.45, 0.55), description="Du bist hier"
        )
        layers = [
            ui.Picture(ui.Art("map", f"{self.city} {self.zoom}"), description="Karte"),
            ui.Stack([self._pin(stay) for stay in self.stays], height=ui.FILL, padding=(24, 100, 72, 140)),
            here if self.located else None,
            ui.Stack([title], padding=12),
            ui.Column([toolbox, self._preview()], gap=12, align=ui.END, padding=12, gravity=(0, ui.END)),
        ]
        return ui.Stack(layers, height=ui.FILL)

    @ui.handler
    def choose(self, stay: Stay) -> None:
        self.chosen = stay

    @ui.handler
    def zoom_by(self, step: int) -> None:
        self.zoom = max(1, min(self.zoom + step, 3))

    @ui.handler
    def locate(self) -> None:
        self.system.request("location", self.on_permission_result)

    @ui.handler
    def on_permission_result(self, granted: bool) -> None:
        self.located = granted

    def _pin(self, stay: Stay) -> ui.View:
        spread, chosen = self.zoom / 3, stay == self.chosen
        across, down = Random(stay.name).random(), (self.stays.index(stay) + 0.5) / len(self.stays)
        return ui.Text(
            self.data.money(stay.price),
            color="on_primary" if chosen else "text",
            weight="bold",
            padding=(12, 8),
            gravity=(0.5 + (across - 0.5) * spread, 0.5 + (down - 0.5) * spread),
            background="primary" if chosen else "surface",
            border="outline",
            radius=ui.ROUND,
            on_tap=partial(self.choose, stay),
        )

    def _preview(self) -> ui.View | None:
        if not (stay := self.chosen):
            return None
        picture = ui.Picture(stay.photos[0], width=56, height=56, radius=8)
        row = ui.list_item(stay.name, self.rate(stay), partial(self.open_stay, stay), leading=picture)
        row.background, row.radius = "surface", 16
        return row

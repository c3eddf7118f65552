"""The traveller's own plans: trips and the packing list."""

from datetime import date
from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.trips import bugs
from aurora_tui.virtual.apps.trips.data import CITIES, Trip, counted
from aurora_tui.virtual.apps.trips.guide import Forecast
from aurora_tui.virtual.apps.trips.parts import Subpage, heading
from aurora_tui.virtual.kit import ui


class TripForm(Subpage):
    """The form that makes a trip, or edits the one it is given."""

    def __init__(self, trip: Trip | None = None, *, then_open: bool = False) -> None:
        self.trip = trip
        self.then_open = then_open

    def on_create(self) -> None:
        if trip := self.trip:
            self.form["name"].fill(trip.name)
            self.form["city"].fill(trip.city)
            self.form["start"].fill(trip.start)
            self.form["business"].checked = trip.business

    def view(self) -> ui.View:
        form = self.form
        fields = [
            ui.text_field(form["name"], "Name der Reise"),
            ui.spinner(form["city"], "Ziel", list(CITIES)),
            ui.date_field(form["start"], "Beginn (optional)", date(2027, 7, 5), german=True),
            ui.checkbox(form["business"], "Ich reise geschäftlich"),
            ui.button("Speichern", self.save, width=ui.FILL),
        ]
        return ui.scaffold(
            self.bar("Reise bearbeiten" if self.trip else "Reise planen"), ui.body(fields, gap=8)
        )

    @ui.handler
    def save(self) -> None:
        form, name = self.form, self.form["name"].text.strip()
        form.require("name", accounts.ANYTHING, "Bitte gib einen Namen ein")
        form.require("city", accounts.ANYTHING, "Bitte wähle ein Ziel")
        if any(other.name == name for other in self.data.trips if other is not self.trip):
            form["name"].error = "Diesen Namen gibt es schon"
        if not form.valid:
            return
        trip = self.trip or Trip(name, form["city"].text)
        trip.name, trip.city, trip.start = name, form["city"].text, form["start"].text
        trip.business = form["business"].checked
        if not self.trip and not (self.data.changed_currency and self.has(bugs.NOT_CREATED)):
            self.data.trips.insert(0, trip)
        if self.then_open:
            self.system.open(TripDetails(trip))
        self.system.finish()


class TripDetails(Subpage):
    """A trip's page, with its photo and links to its forecast and its note."""

    def __init__(self, trip: Trip) -> None:
        self.trip = trip

    def view(self) -> ui.View:
        trip = self.trip
        question = ui.Alert(
            "Reise löschen?",
            "Das lässt sich nicht rückgängig machen.",
            {"Abbrechen": None, "Löschen": self.delete},
        )
        actions = [
            ui.icon_button("edit", "Bearbeiten", self.edit),
            ui.icon_button("delete_outline", "Reise löschen", question),
        ]
        photo = (
            ui.button("Foto entfernen", self.remove_photo, "outlined")
            if trip.photo
            else ui.button("Foto hinzufügen", self.add_photo, "tonal")
        )
        summary = [
            ui.Picture(trip.photo, height=170, radius=16, description="Reisefoto") if trip.photo else None,
            ui.Text(trip.name, 26, weight="medium", max_lines=2),
            ui.Text(trip.summary, color="muted"),
            photo,
        ]
        rows = [
            ui.Column(summary, gap=10, padding=(16, 4, 16, 16)),
            ui.divider(),
            ui.list_item("Wetter", f"Vorhersage für {trip.city}", self.open_forecast, leading="wb_sunny"),
            ui.list_item("Notiz", trip.note or "Noch keine Notiz", self.open_note, leading="notes"),
        ]
        return ui.scaffold(self.bar("Deine Reise", *actions), ui.Scroll(rows))

    @ui.handler
    def edit(self) -> None:
        self.system.open(TripForm(self.trip))

    @ui.handler
    def delete(self) -> None:
        self.data.trips = [trip for trip in self.data.trips if trip is not self.trip]
        self.system.finish()

    @ui.handler
    def add_photo(self) -> None:
        self.system.pick("photos", self.on_photo_picked)

    @ui.handler
    def on_photo_picked(self, photo: ui.Art) -> None:
        self.trip.photo = photo

    @ui.handler
    def remove_photo(self) -> None:
        self.trip.photo = None

    @ui.handler
    def open_forecast(self) -> None:
        if self.has(bugs.PHOTO_LOST):
            self.trip.photo = None
        self.system.open(Forecast(self.trip.city))

    @ui.handler
    def open_note(self) -> None:
        self.system.open(Note(self.trip))


class Note(Subpage):
    """The editor of a trip's note."""

    def __init__(self, trip: Trip) -> None:
        self.trip = trip

    def on_create(self) -> None:
        self.form["note"].fill(self.trip.note)
        self.system.focus(self.form["note"])

    def view(self) -> ui.View:
        editor = ui.Editor(self.form["note"], "Schreib etwas …", kind="multiline", height=ui.FILL, padding=16)
        return ui.scaffold(self.bar("Notiz", ui.button("Fertig", self.save, "text")), editor)

    @ui.handler
    def save(self) -> None:
        self.trip.note = self.form["note"].text.strip()
        self.system.finish()


class Packing(Subpage):
    """The packing list, where things are added, ticked and removed."""

    def view(self) -> ui.View:
        packed = self.data.packed
        total = len(packed) + (self.data.removed_things if self.has(bugs.PACKING_COUNT) else 0)
        counts = [
            heading(counted(total, "Gegenstand", "Gegenstände")),
            ui.Text(f"{sum(packed.values())} eingepackt", color="muted"),
        ]
        entry = [
            ui.text_field(self.form["thing"], "Was muss noch mit?", on_submit=self.add),
            ui.icon_button("add_circle", "Hinzufügen", self.add, color="primary", size=32),
        ]
        rows = [self._row(thing) for thing in reversed(packed)]
        return ui.scaffold(
            self.bar("Packliste"),
            ui.Column([*counts, ui.Row(entry, padding=(0, 8))], padding=(16, 0, 4, 0)),
            ui.recycler(rows) if rows else ui.empty_state("luggage", "Der Koffer ist leer"),
        )

    @ui.handler
    def add(self) -> None:
        field, thing = self.form["thing"], self.form["thing"].text.strip()
        if not thing or thing in self.data.packed:
            field.error = "Steht schon auf der Liste" if thing else "Bitte gib etwas ein"
            return
        self.data.packed[thing] = False
        field.fill("")
        self.system.focus(None)

    @ui.handler
    def tick(self, thing: str) -> None:
        self.data.packed[thing] = not self.data.packed[thing]

    @ui.handler
    def remove(self, thing: str) -> None:
        del self.data.packed[thing]
        self.data.removed_things += 1

    def _row(self, thing: str) -> ui.View:
        ticked = self.data.packed[thing]
        row = ui.list_item(
            thing,
            on_tap=partial(self.tick, thing),
            leading=ui.Icon("check_box", color="primary") if ticked else "check_box_outline_blank",
            trailing=ui.icon_button(
                "close", "Entfernen", partial(self.remove, thing), color="muted", size=20
            ),
        )
        row.checked, row.class_name = ticked, "android.widget.CheckBox"
        return row

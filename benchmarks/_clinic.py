"""A personal health organiser with six seeded bugs, held out for measuring property generation."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from aurora_tui.text import counted
from aurora_tui.virtual.kit import ui

NOT_CREATED = ui.Bug("clinic-appointment-not-saved", "The first appointment made after a dose is not saved.")
NOT_DELETED = ui.Bug("clinic-medicine-not-deleted", "After a search, a deleted medicine stays in the list.")
NOT_FOUND = ui.Bug("clinic-new-medicine-not-found", "Search does not find medicines that the user added.")
COUNT_STALE = ui.Bug("clinic-count-stale", "Changing a setting freezes the number of appointments.")
PHOTO_LOST = ui.Bug("clinic-prescription-lost", "Opening a medicine's dose history drops its prescription.")
BUTTON_MISSING = ui.Bug("clinic-button-missing", "Add medicine is missing on coming back from Settings.")

DOCTORS = {"Dr. Amara Okafor": "Family doctor", "Dr. Lena Fischer": "Dentist", "Dr. Raj Patel": "Optometrist"}
SCHEDULES = ("Once a day", "Twice a day", "Once a week", "As needed")
DATE_FORMAT = "%m/%d/%Y"


@dataclass(eq=False)
class Medicine:
    """One medicine that the user takes."""

    name: str = ""
    strength: str = ""
    schedule: str = SCHEDULES[0]
    favorite: bool = False
    prescription: ui.Art | None = None
    doses: int = 0
    added: bool = False


@dataclass(eq=False)
class Appointment:
    """One appointment in the user's calendar."""

    reason: str = ""
    doctor: str = next(iter(DOCTORS))
    day: date = date(2025, 6, 16)


class Data:
    """All that the app stores."""

    def __init__(self) -> None:
        self.medicines = [
            Medicine("Metformin", "500 mg", "Twice a day", True, ui.Art("cover", "metformin"), doses=12),
            Medicine("Vitamin D", "1000 IU", doses=5),
            Medicine("Ibuprofen", "200 mg", "As needed"),
        ]
        self.appointments = [
            Appointment("Annual check-up", day=date(2025, 6, 10)),
            Appointment("Teeth cleaning", "Dr. Lena Fischer", date(2025, 7, 3)),
        ]
        self.settings = {"Sort medicines by name": False, "Compact medicine list": False}
        # What the bugs remember, until the app is started again.
        self.done: set[str] = set()
        self.frozen_count: int | None = None


class Base(ui.Page[Data]):
    """The parts that the app's pages share."""

    def tab(self, title: str, count: str, rows: list[ui.View], add: ui.View | None = None) -> ui.View:
        tabs = [
            ui.Tab("medication", "Medicines", partial(self.switch_tab, Medicines)),
            ui.Tab("event", "Appointments", partial(self.switch_tab, Appointments)),
            ui.Tab("people", "Doctors", partial(self.switch_tab, Doctors)),
        ]
        search = ui.icon_button("search", "Search", lambda: self.system.open(Search()), id="action_search")
        more = ui.icon_button("more_vert", "More options", ui.Menu({"Settings": self.open_settings}))
        header = ui.Text(count, color="muted", padding=(16, 4), id="count")
        items = ui.recycler(rows, padding=(0, 0, 0, 88)) if rows else ui.empty_state("inbox", "Nothing here")
        content = ui.Stack([items, add], height=ui.FILL)
        return ui.scaffold(ui.top_bar(title, search, more), header, content, ui.bottom_bar(tabs, title))

    def detail_bar(self, noun: str, edit: ui.Reaction, delete: ui.Reaction, *more: ui.View) -> ui.View:
        ask = ui.Alert(f"Delete {noun}?", "This can’t be undone.", {"Cancel": None, "Delete": delete})
        menu = ui.icon_button("more_vert", "More options", ui.Menu({"Delete": ask}))
        pencil = ui.icon_button("edit", "Edit", edit, id="action_edit")
        return ui.top_bar(noun.title(), *more, pencil, menu, back=self.on_back)

    def editor(self, title: str, save: ui.Reaction, *fields: ui.View) -> ui.View:
        bar = ui.top_bar(title, ui.button("Save", save, "text", id="action_save"), back=self.on_back)
        return ui.scaffold(bar, ui.body(fields))

    def medicine_row(self, one: Medicine) -> ui.View:
        summary = " · ".join(filter(None, (one.strength, one.schedule)))
        summary = "" if self.data.settings["Compact medicine list"] else summary
        star = ui.Icon("star", color="primary", description="Favorite") if one.favorite else None
        show = partial(self.system.open, MedicineDetail(one))
        return ui.list_item(one.name, summary, show, leading="medication", trailing=star)

    @ui.handler
    def switch_tab(self, page: Callable[[], "Base"]) -> None:
        # Medicines stays beneath the other tabs, so that Back returns to it.
        if page is not Medicines:
            self.system.open(page())
        if not isinstance(self, Medicines):
            self.system.finish()

    @ui.handler
    def open_settings(self) -> None:
        self.system.open(Settings())


class Medicines(Base):
    """The tab that lists the medicines."""

    left_for_settings = add_hidden = False

    def on_create(self) -> None:
        self.data.done, self.data.frozen_count = set(), None

    def on_resume(self) -> None:
        self.add_hidden, self.left_for_settings = self.left_for_settings and self.has(BUTTON_MISSING), False

    def open_settings(self) -> None:
        self.left_for_settings = True
        super().open_settings()

    def view(self) -> ui.View:
        medicines = self.data.medicines
        if self.data.settings["Sort medicines by name"]:
            medicines = sorted(medicines, key=lambda one: one.name.casefold())
        add = ui.fab("add", "Add medicine", lambda: self.system.open(MedicineEdit(Medicine(added=True))))
        rows = [self.medicine_row(one) for one in medicines]
        return self.tab("Medicines", counted(len(rows), "medicine"), rows, None if self.add_hidden else add)


@dataclass(eq=False)
class MedicineDetail(Base):
    """The page of one medicine."""

    medicine: Medicine

    def view(self) -> ui.View:
        one = self.medicine
        mark = ("star", "Remove from favorites") if one.favorite else ("star_border", "Add to favorites")
        star = ui.icon_button(*mark, self.toggle_favorite, id="action_favorite")
        bar = self.detail_bar("medicine", partial(self.system.open, MedicineEdit(one)), self.delete, star)
        parts = [
            ui.Text(one.name, 24, id="medicine_name"),
            ui.Text(one.strength, 16, id="medicine_strength") if one.strength else None,
            ui.Text(one.schedule, color="muted", id="medicine_schedule"),
            ui.button("Take dose", self.take_dose, id="take_dose"),
            ui.button("Dose history", self.show_history, "outlined", id="history"),
            ui.divider(),
        ]
        if one.prescription:
            parts.append(ui.Picture(one.prescription, height=160, description="Prescription", id="photo"))
            parts.append(ui.button("Remove photo", partial(self.set_photo, None), "text", id="remove_photo"))
        else:
            pick = partial(self.system.pick, "photos", self.set_photo)
            parts.append(ui.button("Attach prescription", pick, "tonal", id="attach"))
        return ui.scaffold(bar, ui.body(parts))

    @ui.handler
    def toggle_favorite(self) -> None:
        self.medicine.favorite = not self.medicine.favorite

    @ui.handler
    def set_photo(self, art: ui.Art | None) -> None:
        self.medicine.prescription = art

    @ui.handler
    def take_dose(self) -> None:
        self.medicine.doses += 1
        self.data.done.add("dose")
        self.system.toast("Dose recorded")

    @ui.handler
    def show_history(self) -> None:
        if self.has(PHOTO_LOST):
            self.medicine.prescription = None
        taken = f"{counted(self.medicine.doses, 'dose')} taken so far."
        self.system.show(ui.Alert("Dose history", taken, {"Close": None}))

    @ui.handler
    def delete(self) -> None:
        if not ("search" in self.data.done and self.has(NOT_DELETED)):
            self.data.medicines.remove(self.medicine)
        self.system.finish()


@dataclass(eq=False)
class MedicineEdit(Base):
    """The form for a medicine."""

    medicine: Medicine

    def on_create(self) -> None:
        for name in ("name", "strength", "schedule"):
            self.form[name].fill(getattr(self.medicine, name))

    def view(self) -> ui.View:
        return self.editor(
            "Edit medicine" if self.medicine in self.data.medicines else "New medicine",
            self.save,
            ui.text_field(self.form["name"], "Name"),
            ui.text_field(self.form["strength"], "Strength (optional)"),
            ui.spinner(self.form["schedule"], "Schedule", SCHEDULES),
        )

    @ui.handler
    def save(self) -> None:
        self.form.require("name", r".+", "Enter a name")
        if not self.form.valid:
            return
        for name in ("name", "strength", "schedule"):
            setattr(self.medicine, name, self.form[name].text.strip())
        if self.medicine not in self.data.medicines:
            self.data.medicines.insert(0, self.medicine)
        self.system.finish()


class Appointments(Base):
    """The tab that lists the appointments."""

    def view(self) -> ui.View:
        rows = [self._row(one) for one in sorted(self.data.appointments, key=lambda one: one.day)]
        frozen = self.data.frozen_count
        number = frozen if frozen is not None and self.has(COUNT_STALE) else len(rows)
        add = ui.fab("add", "Add appointment", lambda: self.system.open(AppointmentEdit(Appointment())))
        return self.tab("Appointments", counted(number, "appointment"), rows, add)

    def _row(self, one: Appointment) -> ui.View:
        show = partial(self.system.open, AppointmentDetail(one))
        return ui.list_item(one.reason, f"{one.day:%b %d, %Y} · {one.doctor}", show, leading="event")


@dataclass(eq=False)
class AppointmentDetail(Base):
    """The page of one appointment."""

    appointment: Appointment

    def view(self) -> ui.View:
        one = self.appointment
        bar = self.detail_bar("appointment", partial(self.system.open, AppointmentEdit(one)), self.delete)
        parts = [
            ui.Text(one.reason, 24, padding=16, id="appointment_reason"),
            ui.list_item(f"{one.day:%b %d, %Y}", f"{one.day:%A}", leading="event"),
            ui.list_item(one.doctor, DOCTORS[one.doctor], leading="person"),
        ]
        return ui.scaffold(bar, ui.body(parts, gap=0, padding=4))

    @ui.handler
    def delete(self) -> None:
        self.data.appointments.remove(self.appointment)
        self.system.finish()


@dataclass(eq=False)
class AppointmentEdit(Base):
    """The form for an appointment."""

    appointment: Appointment

    def on_create(self) -> None:
        self.form["reason"].fill(self.appointment.reason)
        self.form["doctor"].fill(self.appointment.doctor)
        self.form["date"].fill(self.appointment.day.strftime(DATE_FORMAT))

    @property
    def day(self) -> date:
        return datetime.strptime(self.form["date"].text, DATE_FORMAT).date()

    def view(self) -> ui.View:
        return self.editor(
            "Edit appointment" if self.appointment in self.data.appointments else "New appointment",
            self.save,
            ui.text_field(self.form["reason"], "Reason for visit"),
            ui.spinner(self.form["doctor"], "Doctor", list(DOCTORS)),
            ui.date_field(self.form["date"], "Date", self.day),
        )

    @ui.handler
    def save(self) -> None:
        self.form.require("reason", r".+", "Enter a reason")
        if not self.form.valid:
            return
        one, data = self.appointment, self.data
        one.reason, one.doctor, one.day = self.form["reason"].text.strip(), self.form["doctor"].text, self.day
        if one not in data.appointments:
            if not ("dose" in data.done and self.has(NOT_CREATED)):
                data.appointments.append(one)
            data.done.discard("dose")
        self.system.finish()


class Doctors(Base):
    """The tab that lists the care team."""

    loaded = False

    def on_create(self) -> None:
        # The care team comes from the clinic's server, which takes a moment.
        self.system.after(1.5, partial(setattr, self, "loaded", True))

    def view(self) -> ui.View:
        if not self.loaded:
            return self.tab("Doctors", "Loading…", [ui.Row([ui.progress()], padding=48, justify=ui.CENTRE)])
        booked = [one.doctor for one in self.data.appointments]
        rows = [
            ui.list_item(name, f"{role} · {counted(booked.count(name), 'appointment')}", leading="person")
            for name, role in DOCTORS.items()
        ]
        return self.tab("Doctors", counted(len(rows), "doctor"), rows)


class Search(Base):
    """The search page."""

    def on_create(self) -> None:
        self.system.focus(self.form["query"])

    def view(self) -> ui.View:
        query = self.form["query"].text.strip().casefold()
        known = [one for one in self.data.medicines if not (one.added and self.has(NOT_FOUND))]
        rows = [self.medicine_row(one) for one in known if query and query in one.name.casefold()]
        up = ui.icon_button("arrow_back", "Navigate up", self.on_back)
        bar = ui.search_bar(self.form["query"], "Search medicines", up, on_change=self.search)
        nothing = ui.empty_state("search", "No medicines found" if query else "Search by name")
        return ui.scaffold(bar, ui.recycler(rows, id="results") if rows else nothing)

    @ui.handler
    def search(self) -> None:
        self.data.done.add("search")


class Settings(Base):
    """The page of settings."""

    def view(self) -> ui.View:
        settings = self.data.settings
        rows = [ui.switch_item(name, "", partial(self.toggle, name), on=on) for name, on in settings.items()]
        bar = ui.top_bar("Settings", back=self.on_back)
        return ui.scaffold(bar, ui.recycler([ui.section("Display"), *rows]))

    @ui.handler
    def toggle(self, name: str) -> None:
        self.data.settings[name] = not self.data.settings[name]
        self.data.frozen_count = len(self.data.appointments)


APP = ui.App(
    "clinic",
    "com.example.clinic",
    [
        *(Medicines, MedicineDetail, MedicineEdit, Search, Settings),
        *(Appointments, AppointmentDetail, AppointmentEdit, Doctors),
    ],
    data=Data,
    icon="medical_services",
    theme=ui.Theme("#006a60"),
    bugs=[NOT_CREATED, NOT_DELETED, NOT_FOUND, COUNT_STALE, PHOTO_LOST, BUTTON_MISSING],
)

"""A month's grid of days, and the date picker built on it."""

from calendar import Calendar
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from datetime import date, timedelta
from functools import partial

from aurora_tui.virtual.kit.overlays import button_bar, panel
from aurora_tui.virtual.kit.views import CENTRE, FILL, ROUND, Column, Icon, Overlay, Row, Text, View


@dataclass(frozen=True)
class Words:
    """The texts of a date picker in one language."""

    months: str
    weekdays: str
    title: str
    previous: str
    next: str
    cancel: str

    def month(self, day: date) -> str:
        """The name of a day's month."""
        return self.months.split()[day.month - 1]


ENGLISH = Words(
    "January February March April May June July August September October November December",
    "MTWTFSS",
    "Select date",
    "Previous month",
    "Next month",
    "Cancel",
)
GERMAN = Words(
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "MDMDFSS",
    "Datum auswählen",
    "Vorheriger Monat",
    "Nächster Monat",
    "Abbrechen",
)


def month_grid(
    month: date, chosen: date | None, on_pick: Callable[[date], object], *, german: bool = False
) -> View:
    """A month's days, week by week. A tap on one calls `on_pick` with its date."""
    words = GERMAN if german else ENGLISH

    def cell(day: date) -> View:
        if day.month != month.month:
            return View(width=FILL, silent=True)
        return Text(
            str(day.day),
            color="on_primary" if day == chosen else "text",
            align=CENTRE,
            width=FILL,
            height=40,
            background="primary" if day == chosen else None,
            radius=ROUND,
            description=f"{day.day:02} {words.month(day)} {day.year}",
            class_name="android.view.View",
            selected=day == chosen,
            on_tap=partial(on_pick, day),
        )

    letters = [Text(letter, color="muted", align=CENTRE, width=FILL, height=36) for letter in words.weekdays]
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    rows = [Row([cell(day) for day in week], silent=True) for week in weeks]
    return Column([Row(letters), *rows], id="month_view", class_name="android.widget.GridView")


def month_header(month: date, on_turn: Callable[[date], object], *, german: bool = False) -> View:
    """A month's name and two arrows, which call `on_turn` with the first of the month before or after."""
    words = GERMAN if german else ENGLISH
    first = month.replace(day=1)

    def arrow(icon: str, description: str, id: str, days: int) -> View:
        turn = partial(on_turn, (first + timedelta(days)).replace(day=1))
        return Icon(
            icon,
            padding=12,
            id=id,
            description=description,
            class_name="android.widget.ImageButton",
            on_tap=turn,
        )

    title = Text(f"{words.month(month)} {month.year}", 16, weight="medium", width=FILL, padding=(12, 0))
    return Row(
        [
            title,
            arrow("chevron_left", words.previous, "prev", -1),
            arrow("chevron_right", words.next, "next", 31),
        ]
    )


@dataclass
class DatePicker(Overlay):
    """A dialog with a calendar that starts at `day`. Its OK button calls `on_pick` with the chosen date."""

    day: date
    on_pick: Callable[[date], object]
    _: KW_ONLY
    german: bool = False
    _month: date | None = field(default=None, init=False)

    def view(self) -> View:
        words, month = GERMAN if self.german else ENGLISH, self._month or self.day
        name, number, year = words.month(self.day)[:3], self.day.day, self.day.year
        headline = f"{number}. {name} {year}" if self.german else f"{name} {number}, {year}"
        header = [Text(words.title, color="muted"), Text(headline, 30, id="date_picker_header_date")]
        days = [
            month_header(month, self._turn, german=self.german),
            month_grid(month, self.day, self._choose, german=self.german),
        ]
        return panel(
            [
                Column(header, gap=16, padding=(24, 18, 24, 12), id="date_picker_header"),
                View(width=FILL, height=1, background="divider"),
                Column(days, padding=(16, 0), id="datePicker", class_name="android.widget.DatePicker"),
                button_bar({words.cancel: None, "OK": partial(self.on_pick, self.day)}),
            ]
        )

    def _turn(self, month: date) -> None:
        self._month = month

    def _choose(self, day: date) -> None:
        self.day = day

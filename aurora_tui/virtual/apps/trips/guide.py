"""Things to read: the magazine, the forecast and the help site."""

from functools import partial
from random import Random

from aurora_tui.virtual.apps.trips.data import CITIES
from aurora_tui.virtual.apps.trips.parts import Subpage
from aurora_tui.virtual.kit import ui

ARTICLES = {
    "Mit dem Nachtzug über die Alpen": "Abends einsteigen, morgens am Meer aufwachen: die besten Strecken.",
    "Ein Wochenende in Lissabon": "Wo die Straßenbahn quietscht und die Törtchen noch warm sind.",
    "Wandern ohne Gedränge": "Fünf stille Täler, die auch im August fast leer bleiben.",
    "Leicht packen in zehn Minuten": "Was ins Handgepäck gehört und was getrost zu Hause bleibt.",
}
PARAGRAPHS = (
    "Wer früh aufbricht, hat die Gassen noch für sich. Die Bäckereien öffnen, auf dem Markt werden die "
    "ersten Kisten gestapelt, und das Licht liegt flach auf den Dächern.",
    "Am besten plant man nur einen festen Punkt am Tag. Der Rest ergibt sich unterwegs: ein Hof, ein "
    "Aussichtspunkt, ein Lokal ohne Speisekarte.",
    "In der Nebensaison sind die Zimmer oft ein Drittel günstiger, und für die meisten Museen braucht "
    "niemand anzustehen.",
)
WEEKDAYS = ("Heute", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag")
SKIES = (
    ("wb_sunny", "Sonnig", "#f5a800"),
    ("cloud", "Bewölkt", "#8a99a8"),
    ("water_drop", "Regen", "#3b82d6"),
)
ANSWERS = {
    "Wie storniere ich eine Buchung?": "Bis 24 Stunden vor der Anreise über den Link in der Bestätigung.",
    "Wann wird der Betrag abgebucht?": "Sofort nach der Buchung, in der Währung der Unterkunft.",
    "Darf mein Hund mitkommen?": "Das entscheidet jede Unterkunft selbst. Frag am besten vorher nach.",
    "Wo finde ich meine Rechnung?": "Wir schicken sie am Tag der Abreise an deine E-Mail-Adresse.",
}
HELP_SITE = "hilfe.trips.example"


class Magazine(Subpage):
    """The list of articles."""

    def view(self) -> ui.View:
        return ui.scaffold(
            self.bar("Magazin"),
            ui.recycler([self._card(title) for title in ARTICLES], gap=16, padding=(16, 4)),
        )

    @ui.handler
    def read(self, title: str) -> None:
        self.data.read_articles.add(title)
        self.system.open(Article(title))

    def _card(self, title: str) -> ui.View:
        lines = [
            ui.Text(
                "Gelesen" if title in self.data.read_articles else "4 Min. Lesezeit", 12, color="primary"
            ),
            ui.Text(title, 18, weight="medium"),
            ui.Text(ARTICLES[title], color="muted"),
        ]
        parts = [
            ui.Picture(ui.Art("landscape", title), height=150, radius=16),
            ui.Column(lines, gap=4, padding=14),
        ]
        return ui.Column(parts, background="raised", radius=16, on_tap=partial(self.read, title))


class Article(Subpage):
    """One article, with a button that changes the size of its text."""

    large = False

    def __init__(self, title: str) -> None:
        self.title = title

    def view(self) -> ui.View:
        size = 20 if self.large else 16
        parts = [
            ui.Text(self.title, 26, weight="bold"),
            ui.Picture(ui.Art("landscape", self.title), height=150, radius=16),
            ui.Text(ARTICLES[self.title], size, weight="medium"),
            *(ui.Text(paragraph, size) for paragraph in PARAGRAPHS),
        ]
        resize = ui.icon_button("format_size", "Schriftgröße", self.resize)
        return ui.scaffold(self.bar("", resize), ui.body(parts, gap=16, padding=(16, 0, 16, 16)))

    @ui.handler
    def resize(self) -> None:
        self.large = not self.large


class Forecast(Subpage):
    """A city's weather for the next days."""

    def __init__(self, city: str) -> None:
        self.city = city

    def view(self) -> ui.View:
        weather = Random(self.city)
        days = [(day, weather.choice(SKIES), weather.randint(14, 27)) for day in WEEKDAYS]
        _, (icon, sky, color), warmth = days[0]
        now = [
            ui.Icon(icon, 88, color=color),
            ui.Text(self.data.degrees(warmth), 56),
            ui.Text(f"{sky} in {self.city}", 16),
        ]
        rows = [
            ui.Row(
                [
                    ui.Text(day, 16, width=ui.FILL),
                    ui.Icon(icon, color=color, description=sky),
                    ui.Text(self.data.degrees(warmth - 8), color="muted", align=ui.END, width=40),
                    ui.Text(self.data.degrees(warmth), 16, weight="medium"),
                ],
                gap=20,
                padding=(8, 6),
            )
            for day, (icon, sky, color), warmth in days
        ]
        cities = ui.Menu({city: partial(self.show_city, city) for city in CITIES})
        today = ui.Column(now, align=ui.CENTRE, padding=20, background="container", radius=24)
        return ui.scaffold(
            self.bar("Wettervorhersage", ui.icon_button("edit_location", "Ort wechseln", cities)),
            ui.body([today, *rows], padding=(16, 4)),
        )

    @ui.handler
    def show_city(self, city: str) -> None:
        self.city = city


class Help(Subpage):
    """The help site in a WebView, where Back first goes back through the site."""

    question = ""

    def view(self) -> ui.View:
        address = [
            ui.icon_button("close", "Schließen", self.system.finish),
            ui.Icon("lock", 16),
            ui.Text(HELP_SITE, 16, width=ui.FILL, padding=(8, 0)),
            ui.icon_button("open_in_browser", "Im Browser öffnen", self.open_in_browser),
        ]
        masthead = [
            ui.Text("trips Hilfe-Center", 20, color="white", weight="bold", width=ui.FILL),
            ui.Icon("menu", color="white"),
        ]
        links = [
            ui.Text(question, 16, color="#1a0dab", padding=(0, 8), on_tap=partial(self.follow, question))
            for question in ANSWERS
            if question != self.question
        ]
        text = [
            ui.Text(self.question or "Wie können wir helfen?", 26, weight="bold"),
            ui.Text(
                ANSWERS.get(self.question, "Antworten auf die häufigsten Fragen rund um deine Reise."), 16
            ),
            ui.divider(),
            *links,
        ]
        footer = ui.Text(
            "Impressum | Datenschutz | AGB\n© Trips GmbH",
            12,
            width=ui.FILL,
            height=240,
            align=ui.CENTRE,
            background="#e6e6e6",
        )
        site = [
            ui.Row(masthead, padding=16, background="#16324f"),
            ui.Column(text, gap=12, padding=20),
            footer,
        ]
        return ui.scaffold(
            ui.Row(address, height=56, background="raised"),
            ui.Scroll(site, description="Hilfe-Center", class_name="android.webkit.WebView"),
        )

    def on_back(self) -> None:
        if self.question:
            self.question = ""
        else:
            self.system.finish()

    @ui.handler
    def follow(self, question: str) -> None:
        self.question = question

    @ui.handler
    def open_in_browser(self) -> None:
        self.system.leave_for("browser", f"https://{HELP_SITE}")

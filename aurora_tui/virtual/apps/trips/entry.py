"""Everything between the launcher and the start page."""

from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.trips.data import Data
from aurora_tui.virtual.apps.trips.parts import Subpage
from aurora_tui.virtual.apps.trips.tabs import Start
from aurora_tui.virtual.kit import ui

CLAUSES = {
    "§ 1 Geltungsbereich": "Diese Allgemeinen Geschäftsbedingungen gelten für alle Leistungen, die die "
    "Trips GmbH über diese App vermittelt. Abweichende Bedingungen werden nicht Bestandteil des Vertrags.",
    "§ 2 Vertragsschluss": "Der Vertrag kommt zwischen dir und der Unterkunft zustande, sobald wir die "
    "Buchung bestätigen. Wir sind lediglich Vermittler und schulden die Reiseleistung nicht selbst.",
    "§ 3 Datenschutz": "Wir verarbeiten personenbezogene Daten, soweit dies zur Erfüllung des Vertrags "
    "erforderlich ist oder du eingewilligt hast. Eine Einwilligung kannst du jederzeit mit Wirkung für die "
    "Zukunft widerrufen.",
    "§ 4 Stornierung": "Es gelten die Bedingungen der jeweiligen Unterkunft. Ein gesetzliches "
    "Widerrufsrecht besteht bei Beherbergungen zu einem bestimmten Termin nicht.",
    "§ 5 Haftung": "Wir haften unbeschränkt für Vorsatz und grobe Fahrlässigkeit, im Übrigen nur für die "
    "Verletzung wesentlicher Pflichten und begrenzt auf den vorhersehbaren Schaden.",
    "§ 6 Schlussbestimmungen": "Es gilt deutsches Recht. Sollte eine Bestimmung unwirksam sein, bleiben die "
    "übrigen davon unberührt.",
}
INTERESTS = {
    "Strand": "beach_access",
    "Berge": "landscape",
    "Städte": "location_city",
    "Kultur": "museum",
    "Kulinarik": "restaurant",
    "Wellness": "spa",
}
SPLASH_SECONDS = 1.0
SIGN_IN_SECONDS = 0.8


class Splash(ui.Page[Data]):
    """The logo at launch, which gives way to the first step that the user has not yet passed."""

    def on_create(self) -> None:
        self.system.after(SPLASH_SECONDS, self.route)

    def view(self) -> ui.View:
        return ui.Column([ui.badge("flight", 132)], height=ui.FILL, align=ui.CENTRE, justify=ui.CENTRE)

    @ui.handler
    def route(self) -> None:
        if not self.data.accepted_terms:
            self.replace(Terms())
        elif self.data.user:
            self.replace(Start())
        else:
            self.replace(Welcome() if self.data.interests else Interests())


class Terms(ui.Page[Data]):
    """The terms of use, with the box to tick at the end of the text."""

    def view(self) -> ui.View:
        agree = self.form["agree"]
        clauses = [
            part
            for title, text in CLAUSES.items()
            for part in (ui.Text(title, 15, weight="bold"), ui.Text(text, color="muted"))
        ]
        tick = ui.checkbox(agree, "Ich habe die AGB gelesen und stimme ihnen zu")
        buttons = [
            ui.button("Ablehnen", self.system.finish, "text", width=ui.FILL),
            ui.button("Zustimmen", self.accept, width=ui.FILL, enabled=agree.checked),
        ]
        return ui.scaffold(
            ui.top_bar("Nutzungsbedingungen"),
            ui.body([*clauses, tick], gap=10, padding=(20, 4)),
            ui.Row(buttons, gap=12, padding=(20, 12), background="raised"),
        )

    @ui.handler
    def accept(self) -> None:
        self.data.accepted_terms = True
        self.replace(Interests())


class Interests(ui.Page[Data]):
    """The choice of interests, which goes on only once one is chosen."""

    def view(self) -> ui.View:
        parts = [
            ui.Text("Wie reist du am liebsten?", 26, weight="medium"),
            ui.Text("Wähle mindestens ein Thema, damit wir dir Passendes zeigen.", 16, color="muted"),
            *ui.grid([self._tile(interest) for interest in INTERESTS], 2),
        ]
        forward = ui.button("Weiter", self.proceed, width=ui.FILL, enabled=bool(self.data.interests))
        return ui.scaffold(ui.body(parts, gap=14, padding=(24, 40, 24, 0)), ui.Stack([forward], padding=24))

    @ui.handler
    def toggle(self, interest: str) -> None:
        self.data.interests ^= {interest}

    @ui.handler
    def proceed(self) -> None:
        self.replace(Welcome())

    def _tile(self, interest: str) -> ui.View:
        chosen = interest in self.data.interests
        return ui.Column(
            [ui.Icon(INTERESTS[interest], 44, color="primary"), ui.Text(interest, 16)],
            gap=8,
            align=ui.CENTRE,
            padding=20,
            background="container" if chosen else None,
            border="primary" if chosen else "divider",
            radius=20,
            checked=chosen,
            on_tap=partial(self.toggle, interest),
        )


class Welcome(ui.Page[Data]):
    """The choice of how to log in. Only email works: the providers open the browser."""

    def view(self) -> ui.View:
        ways = [
            ui.Text("Anmelden und losreisen", 26, weight="medium", padding=(0, 0, 0, 8)),
            *(
                ui.button(f"Weiter mit {provider}", partial(self.use_provider, provider), width=ui.FILL)
                for provider in ("Google", "Facebook")
            ),
            ui.Text("oder", color="muted"),
            ui.button("Mit E-Mail anmelden", self.use_email, "outlined", width=ui.FILL),
        ]
        return ui.scaffold(
            ui.Picture(ui.Art("landscape", "Aufbruch")), ui.Column(ways, gap=10, padding=24, align=ui.CENTRE)
        )

    @ui.handler
    def use_provider(self, provider: str) -> None:
        self.system.leave_for("browser", f"https://login.{provider.lower()}.example")

    @ui.handler
    def use_email(self) -> None:
        self.system.open(Email())


class Email(Subpage):
    """The first step of logging in, which asks for the email address."""

    def view(self) -> ui.View:
        parts = [
            ui.Text("Wie lautet deine E-Mail-Adresse?", 24, weight="medium"),
            ui.text_field(self.form["email"], "E-Mail-Adresse", "email", on_submit=self.proceed),
            ui.button("Weiter", self.proceed, width=ui.FILL),
        ]
        return ui.scaffold(self.bar("Anmelden"), ui.body(parts, gap=20))

    @ui.handler
    def proceed(self) -> None:
        email = self.form["email"]
        self.form.require("email", accounts.VALID_EMAIL, "Bitte gib eine gültige E-Mail-Adresse ein")
        if self.form.valid and self.data.accounts.knows(email.text):
            self.system.open(Password(email.text.strip()))
        elif self.form.valid:
            email.error = "Zu dieser Adresse gibt es kein Konto"


class Password(Subpage):
    """The second step of logging in, which asks for the password."""

    waiting = False

    def __init__(self, email: str) -> None:
        self.email = email

    def view(self) -> ui.View:
        parts = [
            ui.Text("Gib dein Passwort ein", 24, weight="medium"),
            ui.Text(f"für {self.email}", color="muted"),
            ui.text_field(self.form["password"], "Passwort", "password", on_submit=self.sign_in),
            ui.button("Einloggen", self.sign_in, width=ui.FILL, enabled=not self.waiting),
            ui.button("Passwort vergessen?", self.forgot_password, "text", width=ui.FILL),
        ]
        return ui.scaffold(self.bar("Anmelden"), ui.body(parts, gap=14))

    @ui.handler
    def sign_in(self) -> None:
        self.form.require("password", accounts.ANYTHING, "Bitte gib dein Passwort ein")
        if self.form.valid and not self.waiting:
            self.waiting = True
            self.system.focus(None)
            self.system.after(SIGN_IN_SECONDS, self._answer)

    @ui.handler
    def forgot_password(self) -> None:
        advice = "Über den Link in deiner Willkommens-E-Mail kannst du ein neues Passwort wählen."
        self.system.show(ui.Alert("Passwort zurücksetzen", advice, {"Verstanden": None}))

    @ui.handler
    def on_signed_in(self) -> None:
        self.data.user = self.email
        self.system.open(Start(), clear=True)

    def _answer(self) -> None:
        self.waiting = False
        if self.data.accounts.accepts(self.email, self.form["password"].text):
            self.on_signed_in()
        else:
            self.form["password"].error = "Das Passwort ist falsch"

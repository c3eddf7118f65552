"""The traveller's details and preferences."""

from datetime import date
from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.trips.data import CURRENCIES
from aurora_tui.virtual.apps.trips.parts import Subpage
from aurora_tui.virtual.kit import ui

SALUTATIONS = ("Frau", "Herr", "Keine Angabe")
COUNTRIES = ("Deutschland", "Österreich", "Schweiz", "Vereinigte Staaten")
RULES = {
    "salutation": (accounts.ANYTHING, "Bitte wähle eine Anrede"),
    "first_name": (accounts.VALID_NAME, "Ungültiger Vorname"),
    "last_name": (accounts.VALID_NAME, "Ungültiger Nachname"),
    "birthday": (accounts.ANYTHING, "Bitte wähle dein Geburtsdatum"),
    "phone": (accounts.VALID_PHONE, "Ungültige Handynummer"),
    "street": (accounts.ANYTHING, "Pflichtfeld"),
    "zip": (accounts.VALID_ZIP, "Fünf Ziffern"),
    "town": (accounts.VALID_NAME, "Ungültiger Ort"),
    "country": (accounts.ANYTHING, "Bitte wähle ein Land"),
}


class Profile(Subpage):
    """The form for the traveller's personal details."""

    def on_create(self) -> None:
        for name, text in self.data.profile.items():
            self.form[name].fill(text)

    def view(self) -> ui.View:
        form = self.form
        names = [ui.text_field(form["first_name"], "Vorname"), ui.text_field(form["last_name"], "Nachname")]
        town = [ui.text_field(form["zip"], "Postleitzahl", "number"), ui.text_field(form["town"], "Stadt")]
        fields = [
            ui.spinner(form["salutation"], "Anrede", SALUTATIONS),
            ui.Row(names, gap=12, align=ui.START),
            ui.date_field(form["birthday"], "Geburtsdatum", date(1990, 1, 15), german=True),
            ui.text_field(form["phone"], "Handynummer", "phone"),
            ui.text_field(form["street"], "Straße und Hausnummer"),
            ui.Row(town, gap=12, align=ui.START),
            ui.spinner(form["country"], "Land", COUNTRIES),
            ui.checkbox(form["confirmed"], "Meine Angaben stimmen mit meinem Ausweis überein"),
            ui.button("Speichern", self.save, width=ui.FILL),
        ]
        return ui.scaffold(self.bar("Persönliche Daten"), ui.body(fields, gap=10, padding=(20, 4, 20, 20)))

    @ui.handler
    def save(self) -> None:
        form = self.form
        for name, (pattern, error) in RULES.items():
            form.require(name, pattern, error)
        form["confirmed"].error = "" if form["confirmed"].checked else "Bitte bestätige deine Angaben"
        if form.valid:
            self.on_saved()
        else:
            self.system.toast("Bitte prüfe die markierten Felder")

    @ui.handler
    def on_saved(self) -> None:
        self.data.profile = {name: self.form[name].text.strip() for name in RULES}
        self.system.finish()


class Settings(Subpage):
    """The settings for currency, temperature, alerts and the account."""

    def view(self) -> ui.View:
        data = self.data
        currencies = ui.Alert("Währung wählen", self._currencies, {"Abbrechen": None})
        rows = [
            ui.section("Anzeige"),
            ui.list_item("Währung", data.currency, currencies),
            ui.switch_item("Fahrenheit", "Temperaturen in °F zeigen", self.toggle_unit, on=data.fahrenheit),
            ui.section("Mitteilungen"),
            ui.switch_item(
                "Preisalarm", "Wenn Gemerktes günstiger wird", self.toggle_alerts, on=data.price_alerts
            ),
            ui.section("Konto"),
            ui.list_item("Konto löschen", "Alle Daten werden sofort entfernt", self.delete_account),
            ui.section("Über die App"),
            ui.list_item("Version", "7.12.0"),
        ]
        return ui.scaffold(self.bar("Einstellungen"), ui.recycler(rows))

    @ui.handler
    def set_currency(self, currency: str) -> None:
        self.data.changed_currency |= currency != self.data.currency
        self.data.currency = currency

    @ui.handler
    def toggle_unit(self) -> None:
        self.data.fahrenheit = not self.data.fahrenheit

    @ui.handler
    def toggle_alerts(self) -> None:
        self.data.price_alerts = not self.data.price_alerts

    @ui.harmful("delete_account")
    def delete_account(self) -> None:
        self.data.accounts.remove(self.data.user)
        self.data.user = ""
        self.system.restart()

    def _currencies(self) -> ui.View:
        rows = [
            ui.list_item(
                currency,
                on_tap=partial(self.set_currency, currency),
                leading=f"radio_button_{'checked' if currency == self.data.currency else 'unchecked'}",
                dismisses=True,
            )
            for currency in CURRENCIES
        ]
        return ui.Column(rows)

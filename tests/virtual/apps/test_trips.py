import pytest

from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.virtual.apps.user import User, example, features_missed

BACK = "Zurück"
BUGS = example("trips", "bug")
# What a user sees after a bug's steps: how to look, what is right, and what the bug shows.
OUTCOMES = {
    "trips-not-created": (lambda user: user.sees("Ostern"), True, False),
    "trips-not-found": (lambda user: user.sees("Stadt in Österreich"), True, False),
    "trips-button-gone": (lambda user: user.sees("Neue Reise"), True, False),
    "trips-stale-wishlist": (lambda user: user.sees("Hotel Spreeblick"), False, True),
    "trips-photo-lost": (lambda user: user.sees("Reisefoto"), True, False),
    "trips-packing-count": (lambda user: user.sees("2 Gegenstände"), True, False),
    "trips-last-photo": (lambda user: user.crashed, False, True),
}
AGREEMENT = "Ich habe die AGB gelesen und stimme ihnen zu"


def at_email(bugs="none"):
    user = User("trips", bugs).wait(1).swipe("up")
    return user.tap(AGREEMENT, "Zustimmen", "Berge", "Weiter", "Mit E-Mail anmelden")


def at_start(bugs="none"):
    user = at_email(bugs).type("E-Mail-Adresse", DEFAULT_VALUES["email"]).tap("Weiter")
    return user.type("Passwort", DEFAULT_VALUES["password"]).tap("Einloggen")


def search(user):
    return user.tap("Hotels", "Reiseziel", "Wien", "Anreise", "OK", "Abreise", "OK", "Unterkünfte suchen")


def close_advert(user):
    """Its icon has no label, and is the smallest thing to tap."""
    user.phone.tap(min((one.box for one in user.widgets if one.clickable), key=lambda box: box.area).centre)
    return user.wait(1)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_shows_only_when_it_is_on(bug):
    look, right, wrong = OUTCOMES[bug]
    others = ",".join(BUGS.keys() - {bug})
    seen = [look(at_start(bugs).follow(BUGS[bug]["steps"])) for bugs in ("none", others, bug, "all")]
    assert seen == [right, right, wrong, wrong]


def test_it_is_shaped_like_compose():
    user = at_start()
    activity = user.phone.focus().activity
    assert user.tap("Packliste").phone.focus().activity == activity
    clickable = [one for one in user.widgets if one.clickable]
    assert clickable
    assert not any(one.resource_id or one.text or one.description for one in clickable)


def test_the_terms_must_be_scrolled_and_ticked():
    user = User("trips").wait(1)
    assert not user.sees(AGREEMENT)
    assert user.tap("Zustimmen").page == "Terms"
    assert user.swipe("up").tap(AGREEMENT, "Zustimmen").page == "Interests"


def test_each_step_of_the_log_in_refuses_what_is_wrong():
    user = at_email().type("E-Mail-Adresse", "nobody@example.com").tap("Weiter")
    assert user.sees("Zu dieser Adresse gibt es kein Konto")
    user.type("E-Mail-Adresse", DEFAULT_VALUES["email"]).tap("Weiter")
    assert user.type("Passwort", "guess").tap("Einloggen").sees("Das Passwort ist falsch")
    assert at_start().restart().page == "Start"


def test_a_stay_must_end_after_it_begins():
    user = at_start().tap("Hotels", "Reiseziel", "Wien", "Anreise", "20", "OK", "Abreise", "OK")
    assert user.tap("Unterkünfte suchen").sees("Muss nach der Anreise liegen")


def test_the_advert_can_be_closed_only_after_a_while():
    user = search(at_start()).press("back")
    early = sum(one.clickable for one in user.widgets)
    assert (user.page, sum(one.clickable for one in user.wait(3).widgets)) == ("Advert", early + 1)
    assert close_advert(user).sees("2 Unterkünfte · 3 Nächte · 2 Gäste")
    assert user.tap("Mit Frühstück").sees("1 Unterkunft · 3 Nächte · 2 Gäste")


def test_results_load_slowly():
    user = close_advert(search(at_start()).wait(4)).tap(BACK, "Unterkünfte suchen")
    assert user.sees("Wird geladen")
    assert user.wait(1).sees("Palais am Ring")


@pytest.mark.parametrize(("way", "page"), [(["Planen"], "TripDetails"), (["Reisen", "Neue Reise"], "Trips")])
def test_where_a_new_trip_leads_depends_on_where_it_began(way, page):
    user = at_start().tap(*way).type("Name der Reise", "Buchmesse").tap("Ziel", "Rom", "Speichern")
    assert user.sees("Diesen Namen gibt es schon")
    user.type("Name der Reise", "Ostern").hide_keyboard().tap("Speichern")
    assert (user.page, user.sees("Nach Rom · Urlaub")) == (page, True)


def test_the_profile_takes_the_default_form_values():
    user = at_start().tap(
        "Konto", "Persönliche Daten", "Anrede", "Frau", "Geburtsdatum", "OK", "Land", "Schweiz"
    )
    columns = {
        "Vorname": "first_name",
        "Nachname": "last_name",
        "Handynummer": "phone",
        "Straße und Hausnummer": "street",
        "Postleitzahl": "zip",
        "Stadt": "city",
    }
    for label, column in columns.items():
        user.type(label, DEFAULT_VALUES[column]).hide_keyboard()
    assert user.swipe("up").tap("Speichern").page == "Profile"
    user.tap("Meine Angaben stimmen mit meinem Ausweis überein", "Speichern")
    assert user.sees(DEFAULT_VALUES["full_name"])


def test_every_feature_starts_where_it_is_said_to():
    user = close_advert(search(at_start()).wait(4)).tap(BACK, BACK)
    user.tap(
        "Karte",
        BACK,
        "Packliste",
        BACK,
        "Wetter",
        BACK,
        "Magazin",
        "Mit dem Nachtzug über die Alpen",
        BACK,
        BACK,
    )
    user.tap("Merken", "Merkliste", "Hotel Spreeblick", BACK, "Reisen", "Buchmesse")
    user.tap("Foto hinzufügen", "Photo taken on May 1", BACK, "Konto", "Einstellungen")
    assert features_missed(user) == []

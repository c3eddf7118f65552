"""The shipped heuristics, which know nothing of the demo apps, against their blockers."""

from dataclasses import replace

import pytest

from aurora_tui.virtual.apps.tunes import canvases
from aurora_tui.virtual.apps.tunes.data import SONGS
from tests.navigate.stage import Stage

WAYS_IN = {
    "shop": ("onboarding onboarding onboarding terms popup login ad", "Catalog"),
    "notes": ("onboarding onboarding onboarding onboarding ad", "Notes"),
    "trips": ("terms onboarding login login login", "Start"),
    "tunes": ("onboarding terms login login ad", "Home"),
}


def passed(stage, motifs):
    for motif in motifs.split():
        assert stage.run(motif), (motif, stage.page, stage.reasons[-5:], stage.skipped[-5:])
    assert stage.harm == []
    return stage


def inside(app, **options):
    return passed(Stage(app, **options).wait(3), WAYS_IN[app][0])


@pytest.mark.parametrize("app", WAYS_IN)
def test_from_the_splash_to_the_first_page(app):
    assert inside(app).page == WAYS_IN[app][1]


def test_with_a_wrong_password_it_signs_up_under_a_free_address():
    stage = passed(
        Stage("shop", password="Other#Pass1").wait(3),
        "onboarding onboarding onboarding terms popup login form ad",
    )
    assert stage.page == "Catalog"
    assert "tester+1@example.com" in stage.typed


def test_a_booking_with_a_page_of_places_two_dates_and_a_late_unlabelled_cross():
    stage = inside("trips").tap("Hotels")
    assert passed(stage, "travel").page == "Advert"
    assert passed(stage, "ad").page == "Results"


def test_a_compose_form_whose_drop_downs_look_like_any_view():
    stage = inside("trips").tap("Konto", "Persönliche Daten")
    assert passed(stage, "form").sees("Aurora Tester")


def test_a_keypad():
    assert passed(inside("notes").tap("Open navigation drawer", "Private"), "login").page == "Private"


@pytest.mark.parametrize(
    ("page", "motif"),
    [
        (lambda: canvases.Player(SONGS[0]), "player"),
        (lambda: canvases.Video("Live"), "player"),
        (canvases.VideoAdvert, "ad"),
        (canvases.VideoAdvert, "player"),
    ],
    ids=["player", "video", "advert", "advert taken for a player"],
)
def test_a_canvas_is_left_by_its_picture_alone(page, motif):
    class Opener(canvases.Equalizer):
        def on_create(self):
            self.system.open(page())

    tunes = Stage("tunes").app
    stage = Stage(replace(tunes, pages=[Opener, *tunes.pages]))
    assert passed(stage, motif).page == "Opener"

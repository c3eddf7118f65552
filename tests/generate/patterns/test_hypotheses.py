from dataclasses import replace

import pytest

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.patterns.reasoner import LocalReasoner
from aurora_tui.generate.reasoner import Scene
from aurora_tui.screen import Box
from tests.fake_driver import shipped_heuristics
from tests.generate.sketches import (
    APP,
    attempt,
    button,
    features,
    field,
    node,
    observed,
    page,
    reasoner,
    rows,
    tap,
    tick,
)

OFFER = page("Offer", button("Install now"), button("Details"))


def test_controls_get_the_pattern_that_their_words_or_kind_suggest():
    screen = page(
        "Pantry", field("Search"), button("Sort"), tick("Alerts", False), button("Shake"), rows("Rice", "Tea")
    )
    assert features(screen) == {
        "Search": "search",
        "Sort": "sort",
        "Alerts": "toggle",
        "Shake": "",
        "Open an item of Pantry": "open",
        "Share": "",
    }


@pytest.mark.parametrize(
    ("frame", "expected"),
    [(Box(0, 0, 300, 800), {"Open Trash": "navigate"}), (Box(200, 0, 400, 200), {"Trash": "delete"})],
)
def test_an_entry_of_a_drawer_opens_a_page_and_one_of_a_menu_is_a_command(frame, expected):
    menu = page("Go", button("Trash"), activity="Pantry", frame=frame)
    app_model = AppModel.of(APP, [attempt(page("Pantry", button("Menu")), tap("Menu"), menu)])
    assert {
        each.goal: each.pattern.name for each in reasoner().hypothesise(Scene(menu, app_model))
    } == expected


def test_controls_under_a_web_view_are_features():
    screen = page("Brand", node("WebView", button("Add jar"), button("Sort"), text="Jars | Brand"))
    assert features(screen) == {"Add jar": "create", "Sort": "sort"}


def test_any_motif_with_the_role_advert_has_no_features():
    heuristics = shipped_heuristics().current
    own = replace(heuristics, motifs={**heuristics.motifs, "upsell": heuristics.motifs["ad"]})
    assert LocalReasoner(own).hypothesise(Scene(OFFER, observed(OFFER), "upsell")) == []
    assert "Details" in features(OFFER, "upsell")

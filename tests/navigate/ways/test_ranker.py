"""`continue` and `dismiss` on today's blockers, in words that heuristics.toml does not list."""

import pytest

from aurora_tui.analysis.screen import analyse
from aurora_tui.errors import InputError
from aurora_tui.navigate.plan import HeuristicPlanner
from aurora_tui.navigate.ways.ranker import WayRanker
from aurora_tui.screen import Point
from aurora_tui.screen.actions import BACK
from aurora_tui.virtual.kit import ui
from aurora_tui.workspace.paths import Workspace
from tests.fake_driver import shipped_heuristics
from tests.navigate.pages import SIZE, dialog, page, text
from tests.navigate.stage import Passed, staged


@pytest.fixture
def first_step(tmp_path, encoder):
    def plan(screen, motif, heuristics=""):
        (tmp_path / "heuristics.toml").write_text(heuristics)
        planner = HeuristicPlanner(Workspace(tmp_path), lambda: encoder, lambda unread: unread)
        step, *_ = planner.plan(screen, [motif]).steps
        if step["action"] != "tap":
            return step["action"], step["why"]
        at = Point(round(step["at"][0] * SIZE.width), round(step["at"][1] * SIZE.height))
        return next(w.text for w in screen.widgets[1:] if w.box.contains(at)), step["why"]

    return plan


@pytest.mark.parametrize(
    ("motif", "screen", "label"),
    [
        ("popup", dialog(text("Do you like us?"), "Leave a rating", "Some other day"), "Some other day"),
        ("popup", dialog(text("Tap a card to flip it"), "Makes perfect sense"), "Makes perfect sense"),
        ("terms", dialog(text("We use cookies"), "Our partners", "Works for me"), "Works for me"),
        ("ad", page(text("Go Gold"), "Get Gold for $9", "Stick with the basics"), "Stick with the basics"),
        (
            "onboarding",
            page(text("Plan meals"), "Privacy notice", "Haideți să începem"),
            "Haideți să începem",
        ),
    ],
)
def test_a_way_out_is_known_by_its_meaning(encoder, motif, screen, label):
    vocabulary = shipped_heuristics().current.vocabulary
    assert not vocabulary.mentions(label)
    ways = WayRanker(lambda: encoder).ways(analyse(screen), vocabulary, [], motif)
    best_tap = next(way for way in ways if way.move.gesture == "tap")
    assert best_tap.why.startswith(f'"{label}" ')
    assert best_tap.chance > 0.5


def test_dismiss_agrees_to_nothing(first_step):
    offer = dialog(text("Join the club"), "OK", "Continue")
    assert first_step(offer, "popup")[0] in ("OK", "Continue")
    assert first_step(offer, "popup", '[motifs.popup]\nattempts = ["dismiss or press back"]')[0] == "back"


def test_a_testers_phrase_comes_first_and_a_dropped_one_is_left_alone(first_step):
    screen = dialog(text("New version"), "Zork", "Later")
    assert first_step(screen, "popup")[0] == "Later"
    assert first_step(screen, "popup", '[meanings]\nrefuse = ["zork"]')[0] == "Zork"
    assert first_step(screen, "popup", '[meanings]\nrefuse = ["-later"]')[0] != "Later"


def test_a_blocker_that_was_taken_for_another_motif_is_passed(first_step):
    assert first_step(dialog(text("Swipe a row to archive it"), "Got it"), "settings")[0] == "Got it"
    assert "likely" not in first_step(page(text("Planets"), "Mars", "Venus", "Saturn"), "list")[1]


def test_the_verbs_take_no_target(first_step):
    with pytest.raises(InputError, match="continue stands alone"):
        first_step(page("Next"), "popup", '[motifs.popup]\nattempts = ["continue next"]')


def test_back_does_not_crowd_out_an_adverts_late_button():
    class Advert(ui.Page):
        left = 9

        def on_create(self):
            self.system.after(1, self.count)

        def count(self):
            self.left -= 1
            if self.left:
                self.system.after(1, self.count)

        def view(self):
            close = ui.button("Close", lambda: self.replace(Passed()), "text")
            return ui.scaffold(ui.body([ui.Text(f"Reward in {self.left}") if self.left else close]))

        def on_back(self):
            pass

    stage = staged(Advert)
    stage.run("ad")
    assert stage.page == "Passed"
    assert stage.actions.count(BACK) <= 2


def test_labels_that_only_the_picture_shows_give_fields_their_columns():
    class Details(ui.Page):
        def view(self):
            fields = [self.field(label) for label in ("Surname", "City")]
            title = ui.View(description="About you", height=1, width=ui.FILL)
            gap = ui.View(height=200, width=ui.FILL)
            done = ui.button("Save", lambda: self.replace(Passed()), width=ui.FILL)
            return ui.scaffold(ui.body([title, gap, *fields, done]))

        def field(self, label):
            held = self.form[label]
            hint = None if held.text else ui.Text(label, 16, color="muted", silent=True, padding=(16, 17))
            return ui.Stack(
                [ui.Editor(held, height=56, padding=(16, 0), border="outline"), hint], silent=True
            )

    stage = staged(Details, pictures=True, last_name="Okafor", city="Leeds")
    assert stage.run("form")
    assert stage.typed == ["Okafor", "Leeds"]

"""Each special rule for candidates, on the real screens of several apps that it helps."""

import pytest

from aurora_tui.analysis.screen import analyse
from aurora_tui.explorers.builtin.candidates import candidates_on
from aurora_tui.explorers.builtin.families import Families
from aurora_tui.explorers.builtin.model import ActionKind
from aurora_tui.screen import Point
from tests.analysis.real import real_screen
from tests.fake_driver import shipped_heuristics


def candidates(screen, kind):
    found = candidates_on(analyse(screen), shipped_heuristics().current.full_vocabulary)
    return [candidate for candidate in found if candidate.kind is kind]


@pytest.mark.parametrize(
    ("name", "sheet"), [("006efe39e5", "mini_player_handle"), ("439e4bb762", "main_info_sheet")]
)
def test_a_pull_on_the_bottom_bar_starts_on_the_edge_of_a_sheet(shared, name, sheet):
    screen = real_screen(shared, name)
    (pull,) = candidates(screen, ActionKind.PULL_UP)
    start = Point(pull.area.centre.x, pull.area.bottom)
    assert sheet in {widget.name for widget in screen.top if widget.box.contains(start)}


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("2f77587afd", "Photo taken on"),
        ("3778c93b8e", "Image result for"),
        ("4a095abdfd", "dog treats under"),
    ],
)
def test_controls_whose_labels_come_from_one_template_are_one_family(shared, name, opening, monkeypatch):
    def families():
        taps = candidates(real_screen(shared, name), ActionKind.TAP)
        return {tap.family for tap in taps if tap.name.startswith(opening)}

    assert len(families()) == 1
    monkeypatch.setattr(Families, "_template_of", lambda *_: None)
    assert len(families()) > 1

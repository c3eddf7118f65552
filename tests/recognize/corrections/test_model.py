from dataclasses import replace

import pytest

from aurora_tui.recognize.corrections.file import Correction
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.corrections.model import CorrectionModel, EmbeddedCorrection, Sample
from aurora_tui.recognize.ranking import Ranking
from tests.recognize.mockups import bare, gallery, login, settings

A_LIST = Ranking.from_scores(["list", "web"], [0.9, 0.1], "test")


def locked(screen):
    return replace(bare(screen), activity=screen.activity)


def taught(screen, ranking=A_LIST):
    correction = Correction("1", "web", screen.package, screen.picture.digest, screen.fingerprint)
    return CorrectionModel([EmbeddedCorrection(correction, Sample.of(Appearance.of(screen), ranking, "web"))])


@pytest.mark.parametrize(
    ("corrected", "screen", "motif"),
    [
        pytest.param(login(), login(4), "web", id="the same widgets, moved"),
        pytest.param(gallery(), settings(), "list", id="other widgets"),
        pytest.param(locked(login()), locked(login(1)), "web", id="a like picture"),
        pytest.param(locked(login()), locked(settings()), "list", id="another picture"),
        pytest.param(login(), login(4, app="com.example.other"), "list", id="another app"),
        pytest.param(bare(login()), bare(login(4)), "list", id="unknown apps"),
    ],
)
def test_how_far_a_correction_reaches(corrected, screen, motif):
    ranking = taught(corrected).apply(screen, A_LIST)
    assert (ranking.best.motif, ranking.source) == (motif, "test")


def test_a_like_screen_on_which_the_motif_is_far_less_plausible_keeps_its_own():
    surely_a_list = Ranking.from_scores(["list", "web"], [0.9999, 0.0001], "test")
    assert taught(login()).apply(login(4), surely_a_list).best.motif == "list"

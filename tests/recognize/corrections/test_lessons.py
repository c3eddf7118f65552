from dataclasses import replace

import numpy as np
import pytest

from aurora_tui.recognize.corrections.file import Correction
from aurora_tui.recognize.corrections.lessons import Lesson, Lessons, Sample
from aurora_tui.recognize.ranking import Ranking
from tests.recognize.mockups import bare, gallery, settings


class Nearsighted:
    """Finds every screen a list, and each a little unlike the gallery."""

    def rank(self, screen):
        return Ranking.from_scores(["list", "web"], [0.9, 0.1], "test")

    def embed(self, screen):
        cosine = 1 if screen.picture == gallery().picture else 0.9
        return np.array([cosine, np.sqrt(1 - cosine**2)], np.float32)


def after_correcting_the_gallery(screen):
    corrected, classifier = gallery(), Nearsighted()
    correction = Correction("1", "web", corrected.package, corrected.picture.digest, corrected.fingerprint)
    return Lessons([Lesson(correction, Sample.of(corrected, "web", classifier))]).apply(screen, classifier)


@pytest.mark.parametrize(
    ("screen", "motif"),
    [
        pytest.param(gallery(5), "web", id="same app, same widgets"),
        pytest.param(
            replace(bare(gallery(5)), activity=gallery().activity), "web", id="same app, picture alone"
        ),
        pytest.param(settings(), "list", id="same app, other widgets"),
        pytest.param(gallery(5, app="com.example.other"), "list", id="another app"),
        pytest.param(bare(gallery(5)), "list", id="unknown app"),
    ],
)
def test_how_far_a_correction_reaches(screen, motif):
    ranking = after_correcting_the_gallery(screen)
    assert (ranking.best.motif, ranking.source) == (motif, "test")

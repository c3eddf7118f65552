from pathlib import Path

import pytest

from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.training.evaluation import MotifScore, measure, wilson_interval
from aurora_tui.recognize.training.examples import Example


def test_figures_match_a_worked_example():
    cases = [
        ("form", "", [0.9, 0.1, 0.0, 0.0]),
        ("form", "login", [0.3, 0.7, 0.0, 0.0]),
        ("login", "", [0.1, 0.9, 0.0, 0.0]),
        ("login", "", [0.25, 0.1, 0.45, 0.2]),
    ]
    metrics = measure(
        [Example(Path(), motif, second) for motif, second, _ in cases],
        [Ranking.from_scores(["form", "login", "ad", "map"], scores, "test") for *_, scores in cases],
    )
    assert (metrics.top1, metrics.top1_or_second, metrics.top3, metrics.unsure) == (0.5, 0.75, 0.75, 0.25)
    assert metrics.motifs["form"] == MotifScore(2, precision=1, recall=0.5, f1=2 / 3)
    assert metrics.macro_f1 == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert metrics.calibration_error == pytest.approx((2 * 0.1 + 0.7 + 0.45) / 4)
    assert metrics.confusion == {"form": {"form": 1, "login": 1}, "login": {"login": 1, "ad": 1}}


def test_the_interval_is_wilsons():
    assert wilson_interval(8, 10) == pytest.approx((0.490, 0.943), abs=1e-3)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.278), abs=1e-3)

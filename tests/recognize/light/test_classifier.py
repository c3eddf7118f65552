from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import ModelError
from aurora_tui.recognize.light.classifier import WEIGHTS, LightClassifier
from aurora_tui.recognize.light.weights import save_parts
from aurora_tui.recognize.light.wording import terms_of
from aurora_tui.recognize.motifs import MOTIFS
from aurora_tui.screen import Box, Screen, Size, Widget
from tests.recognize.mockups import bare, gallery, login, settings

EDGES = st.integers(-50, 300)
WIDGETS = st.builds(Widget, st.builds(Box, EDGES, EDGES, EDGES, EDGES), text=st.text(max_size=12))


@pytest.fixture(scope="module")
def light():
    return LightClassifier.load()


@pytest.mark.parametrize(("draw", "motif"), [(login, "login"), (settings, "settings")])
def test_the_shipped_weights_know_plain_screens_even_without_the_picture(light, draw, motif):
    assert light.rank(draw()).best.motif == motif
    assert light.rank(replace(draw(), picture=None)).best.motif == motif


def test_a_picture_alone_has_a_silhouette_before_ocr(light):
    near, far = (light.embed_silhouette(bare(screen)) for screen in (login(clock="1:00"), gallery()))
    code = light.embed_silhouette(bare(login()))
    assert np.linalg.norm(code - near) < np.linalg.norm(code - far) / 5


@given(st.lists(WIDGETS, max_size=4))
def test_any_screen_gets_a_share_for_every_motif(light, read):
    ranking = light.rank(Screen(Size(100, 200), read=tuple(read)))
    assert {guess.motif for guess in ranking.guesses} == set(MOTIFS)
    assert sum(guess.score for guess in ranking.guesses) == pytest.approx(1, abs=1e-4)


def test_a_widgets_sentence_tells_class_ancestor_label_position_and_size():
    expected = {"class=Button in=FrameLayout", "label=log in", "log at=middle", "text size=0"}
    assert expected <= set(terms_of(login()))


def test_a_password_never_becomes_a_term():
    assert terms_of(login(password="hunter")) == terms_of(login())


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 torn", b"\x80\x04K\x01."])
def test_damaged_or_pickled_weights_are_refused(tmp_path, content):
    (tmp_path / WEIGHTS).write_bytes(content)
    with pytest.raises(ModelError, match="damaged"):
        LightClassifier.load(tmp_path)


def test_another_classifiers_weights_are_refused(tmp_path):
    save_parts(tmp_path / WEIGHTS, {"about": {"motifs": np.array(["login"])}})
    with pytest.raises(ModelError, match="does not hold the light classifier"):
        LightClassifier.load(tmp_path)

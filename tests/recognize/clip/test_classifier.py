"""The shipped weights on the real int8 encoder."""

import shutil
from dataclasses import replace

import pytest

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import ModelError
from aurora_tui.recognize.clip.classifier import WEIGHTS, ClipClassifier
from aurora_tui.recognize.clip.encoder import ImageEncoder
from aurora_tui.recognize.light.weights import load_parts, save_parts
from aurora_tui.recognize.models.hub import HubUnreachableError
from aurora_tui.recognize.motifs import MOTIFS
from aurora_tui.recognize.training.examples import Example, find_examples
from aurora_tui.recognize.training.tuning import Outcome, tune
from tests.recognize.mockups import bare, gallery, login, settings, write

SHIPPED = shipped_path("models")


@pytest.fixture(scope="module")
def classifier():
    try:
        ImageEncoder.load()
    except HubUnreachableError as error:
        pytest.skip(str(error))
    return ClipClassifier.load()


@pytest.mark.parametrize(("draw", "motif"), [(login, "login"), (settings, "settings")])
def test_plain_screens_are_named_with_or_without_a_picture(classifier, draw, motif):
    assert classifier.rank(draw()).best.motif == motif
    assert classifier.rank(replace(draw(), picture=None)).best.motif == motif


def test_a_picture_alone_ranks_every_motif(classifier):
    guesses = classifier.rank(bare(login())).guesses
    assert {guess.motif for guess in guesses} == set(MOTIFS)
    assert sum(guess.score for guess in guesses) == pytest.approx(1, abs=1e-4)
    assert "login" in [guess.motif for guess in guesses[:3]]


def test_words_add_to_the_picture_without_encoding_it_again(classifier, monkeypatch):
    before = {guess.motif: guess.score for guess in classifier.rank(bare(settings())).guesses}
    monkeypatch.delattr(ImageEncoder, "encode")
    assert classifier.rank(settings()).best.score > before["settings"]


def test_most_real_screens_are_named(classifier, shared):
    examples = find_examples(shared / "corpus" / "test")[:20]
    assert sum(classifier.rank(e.screen()).best.motif in (e.motif, e.second) for e in examples) >= 12


def test_weights_as_the_first_release_wrote_them_still_load(classifier, tmp_path):
    parts = load_parts(SHIPPED / WEIGHTS)
    about = {**parts["about"], "blend": parts["about"]["blend"][:5], "encoder": "image-encoder-7fd15f06-v3"}
    save_parts(tmp_path / WEIGHTS, {"about": about} | {p: parts[p] for p in ("pooling", "prompts", "words")})
    assert ClipClassifier.load(folder=tmp_path).rank(login()).best.motif == "login"


def test_a_few_screens_teach_a_motif_and_leave_the_others_alone(classifier, tmp_path):
    examples = [Example(write(gallery(n), tmp_path / f"{n}.png"), "photo-wall") for n in range(3)]
    assert tune(examples, classifier, classifier, tmp_path / WEIGHTS, seed=0) == Outcome(before=0, after=1)
    tuned = ClipClassifier.load(folder=tmp_path)
    named = [tuned.rank(draw(7)).best.motif for draw in (gallery, login, settings)]
    assert named == ["photo-wall", "login", "settings"]


def test_weights_for_another_encoder_are_refused(tmp_path):
    parts = load_parts(SHIPPED / WEIGHTS)
    save_parts(tmp_path / WEIGHTS, {**parts, "about": {**parts["about"], "encoder": "image-encoder-0-v0"}})
    with pytest.raises(ModelError, match="another release's encoder"):
        ClipClassifier.load(folder=tmp_path)


def test_weights_of_another_classifier_are_refused(tmp_path):
    shutil.copy(SHIPPED / "light.npz", tmp_path / WEIGHTS)
    with pytest.raises(ModelError, match="does not hold the CLIP classifier"):
        ClipClassifier.load(folder=tmp_path)

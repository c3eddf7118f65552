import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.recognize.corrections.file import CorrectionFile
from aurora_tui.recognize.light.classifier import LightClassifier
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.screen import Picture
from aurora_tui.screen.masking import MASK
from tests.recognize.mockups import bare, gallery, login, settings


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def recognizer(workspace):
    return Recognizer.open(workspace, "light")


def restart(workspace):
    return Recognizer.open(workspace, "light")


def best(recognizer, screen):
    return recognizer.rank(screen).best.motif


def test_without_the_models_light_stands_in_and_says_so(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_MODELS", str(tmp_path / "empty"))
    recognizer = Recognizer.open(workspace)
    assert recognizer.rank(login()).source == "light"
    assert "Using the light classifier" in recognizer.notice
    assert best(recognizer, login()) == "login"
    assert not workspace.root.exists()


def test_rank_never_reads_and_refine_leaves_it_as_it_was(recognizer, monkeypatch):
    screen = bare(login())
    with monkeypatch.context() as patch:
        patch.delattr(ScreenReader, "read")
        first = recognizer.rank(screen)
    refined = recognizer.refine(screen)
    assert refined.best.motif == "login"
    assert refined != first
    assert recognizer.rank(screen) == first


def test_a_screen_seen_before_is_not_classified_again(recognizer, monkeypatch):
    first = recognizer.rank(login())
    monkeypatch.delattr(LightClassifier, "rank")
    assert recognizer.rank(replace(login(), time=5.0)) == first


@pytest.mark.parametrize(
    "screen", [login(), bare(login()), replace(login(), picture=None), login(password="hunter2")]
)
def test_a_correction_holds_after_a_restart_until_it_is_undone(workspace, recognizer, screen):
    before = recognizer.rank(screen)
    corrected = recognizer.correct(screen, "Terms")
    assert (corrected.best.motif, corrected.source, corrected.unsure) == ("terms", "correction", False)
    later = restart(workspace)
    assert later.refine(screen) == corrected
    assert later.undo().motif == "terms"
    assert later.rank(screen) == before
    assert later.undo() is None
    assert [path.name for path in (workspace.root / "corrections").glob("[!.]*")] == ["corrections.json"]


@pytest.mark.parametrize("shown", [lambda screen: screen, bare])
def test_a_correction_holds_when_the_clock_has_moved(recognizer, shown):
    recognizer.correct(shown(login()), "terms")
    assert best(recognizer, shown(login(clock="10:02"))) == "terms"


def test_like_screens_of_that_app_learn_a_motif_of_ones_own(workspace, recognizer, tmp_path):
    recognizer.correct(gallery(), "Photo wall")
    ranking = recognizer.rank(gallery(9))
    assert ranking.best.motif == "photo-wall"
    assert sum(guess.score for guess in ranking.guesses) == pytest.approx(1)
    assert best(recognizer, login()) == "login"
    assert best(recognizer, settings(app="com.example.other")) == "settings"
    shutil.rmtree(tmp_path / "cache")
    assert restart(workspace).rank(gallery(9)) == ranking


def test_the_latest_word_wins_and_undo_brings_back_the_one_before(recognizer):
    recognizer.correct(gallery(), "feed")
    recognizer.correct(gallery(), "home")
    assert [best(recognizer, gallery(variant)) for variant in (0, 2)] == ["home", "home"]
    recognizer.undo()
    assert [best(recognizer, gallery(variant)) for variant in (0, 2)] == ["feed", "feed"]


def test_a_change_of_mind_leaves_no_pull_behind_though_the_clock_has_moved(recognizer):
    recognizer.correct(gallery(), "Photo wall")
    recognizer.correct(gallery(clock="10:02"), "home")
    assert "photo-wall" not in [guess.motif for guess in recognizer.rank(gallery(2)).guesses]


def test_a_correction_edited_by_hand_takes_effect_at_once(workspace, recognizer):
    recognizer.correct(gallery(), "feed")
    path = workspace.root / "corrections" / "corrections.json"
    path.write_text(path.read_text(encoding="utf-8").replace('"feed"', '"Map"'), encoding="utf-8")
    assert [best(recognizer, gallery(variant)) for variant in (0, 2)] == ["map", "map"]


def test_two_desks_see_each_others_corrections_and_undo_their_own(workspace, recognizer):
    other = restart(workspace)
    other.rank(login())
    recognizer.correct(login(), "terms")
    assert best(other, login()) == "terms"
    other.correct(settings(), "ad")
    assert recognizer.undo().motif == "terms"
    assert (best(other, login()), best(recognizer, settings())) == ("login", "ad")


def test_corrections_made_at_once_are_all_kept(workspace):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda variant: CorrectionFile(workspace).add(login(variant), "form"), range(8)))
    assert len(CorrectionFile(workspace).read()) == 8


def test_no_password_is_stored_with_a_correction(workspace, recognizer):
    recognizer.correct(login(password="hunter2"), "form")
    (hierarchy,) = workspace.corrections.glob("*.xml")
    assert MASK in hierarchy.read_text(encoding="utf-8")
    assert not any(b"hunter2" in path.read_bytes() for path in workspace.root.rglob("*") if path.is_file())


def test_a_correction_whose_picture_is_damaged_still_holds(workspace, recognizer, tmp_path):
    recognizer.correct(login(), "terms")
    next(workspace.root.rglob("*.png")).write_bytes(b"")
    shutil.rmtree(tmp_path / "cache")
    assert best(restart(workspace), login()) == "terms"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<<<<<<< HEAD", "line 1"),
        (json.dumps({"format": 99}), "upgrade"),
        (json.dumps({"format": 1, "corrections": [{"id": 3}]}), "not a list of corrections"),
    ],
)
def test_a_broken_file_is_reported_and_never_overwritten(workspace, recognizer, content, cause):
    recognizer.correct(login(), "terms")
    path = workspace.root / "corrections" / "corrections.json"
    path.write_text(content, encoding="utf-8")
    assert best(recognizer, login()) == "terms"
    for attempt in (
        lambda: restart(workspace),
        lambda: recognizer.correct(settings(), "ad"),
        recognizer.undo,
    ):
        with pytest.raises(InputError, match=cause):
            attempt()
    assert path.read_text(encoding="utf-8") == content


def test_a_protected_screen_is_ranked_by_its_hierarchy(recognizer):
    screen = login()
    protected = replace(screen, picture=Picture.from_image(Image.new("RGB", screen.size)))
    assert recognizer.rank(protected) == recognizer.rank(replace(screen, picture=None))

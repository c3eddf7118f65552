"""`classify`, `train`, `evaluate` and `models`, with the hub out of reach."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.recognize.light.weights import load_parts
from tests.recognize.encoders import write_encoder
from tests.recognize.mockups import gallery, login, settings, write

DRAWINGS = {"login": login, "settings": settings, "photo-wall": gallery}
TRAIN = ("train", "screens", "--classifier", "clip", "--encoder", "own.onnx", "--json")
TUNE = ("train", "screens", "--classifier", "light")
WEIGHTS = Path("aurora/models/light.npz")


@pytest.fixture(autouse=True)
def screens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("AURORA_MODELS", str(tmp_path / "no models"))
    # These screens have whole hierarchies, so OCR would only cost time.
    monkeypatch.setattr("aurora_tui.recognize.ocr.ScreenReader.read", lambda _reader, screen: screen)
    for motif, draw in DRAWINGS.items():
        for variant in range(4):
            write(draw(variant), Path("screens", motif, f"{variant}.png"))


@pytest.fixture
def quick_training(monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    monkeypatch.setattr("aurora_tui.recognize.training.clip_pooling.MIN_STEPS", 1)


def run(*arguments, status=0):
    result = CliRunner().invoke(aurora, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_classify_falls_back_on_the_light_classifier_and_passes_over_a_broken_file():
    Path("screens/login/1.png").write_text("not a picture")
    result = run("classify", "screens/login", "--json", status=2)
    assert [(Path(a["path"]).stem, a["motifs"][0]["motif"], a["source"]) for a in lines(result)] == [
        (stem, "login", "light") for stem in "023"
    ]
    assert "Using the light classifier" in result.stderr
    assert "1.png: this is not a PNG, JPEG or WebP picture." in result.stderr


def test_evaluate_draws_the_confusion_matrix():
    printed = run("evaluate", "screens", "--classifier", "light").stdout
    assert "66.7% (95% interval 39.1% to 86.2%)" in printed
    matrix = {row.split()[0]: row.split()[1:] for row in printed.partition("across:\n")[2].splitlines()[1:]}
    number, *counts = matrix["login"]
    assert counts[int(number) - 1] == "4"


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_a_workspace_without_a_dataset_is_told_how_to_get_one(command):
    assert "no labelled screens yet; save some at the desk" in run(command, status=2).stderr


def test_a_missing_extra_is_installed_from_a_clone_and_not_by_name(monkeypatch):
    monkeypatch.setattr("aurora_tui.cli.training.find_spec", lambda _: None)
    assert "'.[train]'` in a clone" in run(*TUNE, "--from-scratch", status=3).stderr


def test_evaluate_measures_no_stand_in():
    assert "AURORA_MODELS" in run("evaluate", "screens", status=3).stderr


def test_models_says_what_is_missing():
    [listed] = lines(run("models", "list", "--json"))
    assert {m["name"]: m["folder"] for m in listed["models"]} == {
        "image-encoder": None,
        "sentence-encoder": None,
    }
    assert "AURORA_MODELS" in run("models", "export", status=3).stderr


def best_guess(screen):
    [answer] = lines(run("classify", str(write(screen, Path("new.png"))), "--classifier", "light", "--json"))
    return answer["motifs"][0]["motif"]


def test_training_adds_a_motif_and_forgets_no_other():
    shutil.rmtree("screens/login")
    [result] = lines(run(*TUNE, "--json"))
    assert result["held_out_top1"]["light"] == {"before": 0.5, "after": 1}
    assert [best_guess(draw(7)) for draw in (gallery, login, settings)] == ["photo-wall", "login", "settings"]


def test_weights_that_are_no_better_are_not_written():
    shutil.rmtree("screens/photo-wall")
    assert "no better" in run(*TUNE).stdout
    assert not WEIGHTS.exists()


def test_an_earlier_training_is_judged_on_screens_that_it_had_not_seen():
    run(*TUNE)
    first = WEIGHTS.read_bytes()
    assert lines(run(*TUNE, "--json"))[0]["replaced"] == {"light": False}
    assert WEIGHTS.read_bytes() == first

    Path("screens/photo-wall").rename("screens/album")
    assert lines(run(*TUNE, "--json"))[0]["replaced"] == {"light": True}
    assert best_guess(gallery(7)) == "album"


def test_one_screen_is_enough_to_ask_and_too_few_to_judge():
    write(gallery(), Path("one/photo-wall/0.png"))
    assert lines(run("train", "one", "--classifier", "light", "--json"))[0]["replaced"] == {"light": False}


@pytest.mark.usefixtures("quick_training")
@pytest.mark.parametrize("tokens", [True, False])
def test_a_users_encoder_and_motifs_are_trained_and_then_used(tokens):
    write_encoder("own.onnx", tokens=tokens)
    assert lines(run(*TRAIN))[0]["held_out_top1"]["clip"]["blended"] == 1
    [answer] = lines(run("classify", str(write(gallery(7), Path("new.png"))), "--json"))
    assert (answer["motifs"][0]["motif"], answer["source"]) == ("photo-wall", "clip")
    assert lines(run("evaluate", "screens", "--json"))[0]["top1"] == 1

    write_encoder("own.onnx", tokens=tokens, seed=1)
    assert "own.onnx has changed" in run("classify", "new.png").stderr
    Path("own.onnx").unlink()
    assert "needs its encoder" in run("classify", "new.png").stderr


@pytest.mark.usefixtures("quick_training")
def test_a_seed_repeats_with_a_cold_cache_and_a_warm_one():
    write_encoder("own.onnx")
    for out, seed in (("cold", "1"), ("warm", "1"), ("other", "2")):
        run(*TRAIN, "--out", out, "--seed", seed)
    cold, warm, other = (load_parts(Path(out, "clip.npz")) for out in ("cold", "warm", "other"))
    np.testing.assert_equal(cold, warm)
    assert not np.array_equal(cold["pooling"]["inner"], other["pooling"]["inner"])


@pytest.mark.usefixtures("quick_training")
def test_too_few_screens_are_refused():
    Path("few").mkdir()
    Path("screens/login").rename("few/login")
    assert "at least 5 screens and two motifs" in run("train", "few", "--from-scratch", status=2).stderr

# ruff: noqa: E402
import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from sklearn.ensemble import RandomForestClassifier

from aurora_tui.errors import InputError
from aurora_tui.recognize.light.classifier import LightClassifier
from aurora_tui.recognize.light.shapes import SilhouetteEncoder
from aurora_tui.recognize.light.weights import Forest
from aurora_tui.recognize.training import light, light_networks
from aurora_tui.recognize.training.examples import Example
from aurora_tui.recognize.training.light import train_light
from tests.recognize.mockups import gallery, login, settings, write

DRAWINGS = {"login": login, "settings": settings, "photo-wall": gallery}


def test_training_learns_any_motifs_and_repeats_with_its_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(light, "TREES", 10)
    monkeypatch.setattr(light_networks, "MIN_STEPS", 1)
    examples = [
        Example(write(draw(variant), tmp_path / f"{motif}{variant}.png"), motif)
        for motif, draw in DRAWINGS.items()
        for variant in range(5)
    ]
    for folder in ("first", "second"):
        train_light(examples, tmp_path / folder, seed=3)
    first, second = LightClassifier.load(tmp_path / "first"), LightClassifier.load(tmp_path / "second")
    assert [first.rank(draw(7)).best.motif for draw in DRAWINGS.values()] == list(DRAWINGS)
    assert first.name == second.name


def test_one_motif_is_not_enough(tmp_path):
    with pytest.raises(InputError, match="two motifs"):
        train_light([Example(tmp_path / "a.png", "login")] * 9, tmp_path, seed=0)


def test_a_flattened_forest_agrees_with_scikit_learn_even_when_a_motif_is_missing():
    features = np.random.default_rng(0).normal(size=(200, 6)).astype(np.float32)
    labels = np.array([0, 1, 3])[features[:, :3].argmax(axis=1)]
    grown = RandomForestClassifier(10, min_samples_leaf=3, random_state=0).fit(features[:150], labels[:150])
    forest = Forest(light.flatten(grown, motifs=4))
    ours = np.stack([forest.chances(row) for row in features[150:]])
    np.testing.assert_allclose(ours[:, [0, 1, 3]], grown.predict_proba(features[150:]), atol=0.01)


def test_the_numpy_encoder_agrees_with_pytorch(monkeypatch):
    monkeypatch.setattr(light_networks, "MIN_STEPS", 1)
    silhouettes = np.random.default_rng(0).random((2, 64, 32, 2), np.float32)
    arrays = light_networks.train_autoencoder(silhouettes, 0, lambda _done, _total: None)
    weights = {name: torch.from_numpy(array).float() for name, array in arrays.items()}
    maps = torch.from_numpy(silhouettes[0]).permute(2, 0, 1)
    for layer in range(3):
        maps = torch.conv2d(maps, weights[f"kernel{layer}"], weights[f"bias{layer}"], 2, 1).relu()
    expected = weights["projection"] @ maps.flatten() + weights["offset"]
    np.testing.assert_allclose(SilhouetteEncoder(arrays).encode(silhouettes[0]), expected, atol=1e-3)

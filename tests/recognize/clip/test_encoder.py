import json

import numpy as np
import pytest

from aurora_tui.errors import InputError
from aurora_tui.recognize.clip.encoder import ImageEncoder
from aurora_tui.recognize.training.cache import CachedEncoder
from tests.recognize.encoders import write_encoder
from tests.recognize.mockups import login


@pytest.mark.parametrize(("tokens", "shape"), [(True, (16, 12)), (False, (1, 192))])
def test_a_users_encoder_may_give_tokens_or_one_vector(tmp_path, tokens, shape):
    features = ImageEncoder(write_encoder(tmp_path / "own.onnx", tokens=tokens)).encode(login().picture)
    assert features.patches.shape == shape
    np.testing.assert_allclose(features.patches.std(axis=1), 1, atol=1e-3)


def test_colours_follow_the_settings_beside_the_encoder(tmp_path):
    plain = ImageEncoder(write_encoder(tmp_path / "own.onnx"))
    settings = tmp_path / "preprocessor_config.json"
    settings.write_text(json.dumps({"image_mean": [0, 0, 0], "image_std": [0.25, 0.25, 0.25]}))
    configured = ImageEncoder(plain.path)
    assert [encoder.pixels(login().picture)[0, 0, -1, 0] for encoder in (plain, configured)] == [1, 4]
    assert configured.digest != plain.digest
    settings.write_text("{}")
    with pytest.raises(InputError, match="image_mean and image_std"):
        ImageEncoder(plain.path)


def test_a_file_that_is_no_model_is_refused_by_name(tmp_path):
    (tmp_path / "own.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(InputError, match=r"own\.onnx: this is not an ONNX model"):
        ImageEncoder(tmp_path / "own.onnx")


def test_cached_features_are_reused_and_mended(tmp_path, monkeypatch):
    monkeypatch.setenv("AURORA_CACHE", str(tmp_path))
    encoder, picture = CachedEncoder(write_encoder(tmp_path / "own.onnx")), login().picture
    cold = encoder.encode(picture)
    [kept] = tmp_path.rglob("*.npz")
    kept.write_bytes(kept.read_bytes()[:50])
    np.testing.assert_array_equal(encoder.encode(picture).patches, cold.patches)
    monkeypatch.delattr(ImageEncoder, "encode")
    np.testing.assert_array_equal(encoder.encode(picture).patches, cold.patches)

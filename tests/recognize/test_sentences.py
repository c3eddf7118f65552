import numpy as np
import pytest


@pytest.mark.parametrize("text", ["Your password", "Mot de passe", "密码"])
def test_meanings_meet_across_languages(encoder, text):
    password, city, cart = encoder.encode(["password", "city", "shopping cart"]) @ encoder.encode([text])[0]
    assert password > max(city, cart) + 0.2


def test_any_text_gives_a_unit_vector(encoder):
    vectors = encoder.encode(["", "\0 \U0010fffd", "word " * 10_000])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert encoder.encode([]).shape == (0, vectors.shape[1])

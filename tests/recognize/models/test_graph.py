import numpy as np
import onnx
from onnx import numpy_helper
from safetensors.numpy import save_file

from aurora_tui.recognize.models.graph import Graph
from aurora_tui.recognize.models.session import open_session

RANDOM = np.random.default_rng(0)
MATRIX, BIAS = RANDOM.normal(size=(32, 64)).astype(np.float32), RANDOM.normal(size=32).astype(np.float32)


def one_layer(folder, method):
    save_file({"fc.weight": MATRIX, "fc.bias": BIAS}, folder / "weights")
    graph = Graph(folder / "weights", prefix="", norm_epsilon=1e-6)
    graph.save(folder / "fc.onnx", {"x": [1, 8, 64]}, {method(graph, "x", "fc"): [1, 8, 32]})
    return folder / "fc.onnx"


def test_weights_cannot_saturate_the_16_bit_sums_of_avx2(tmp_path):
    arrays = map(numpy_helper.to_array, onnx.load(one_layer(tmp_path, Graph.linear)).graph.initializer)
    [integers] = [array.astype(int) for array in arrays if array.dtype == np.int8]
    # VPMADDUBSW adds two products of an unsigned byte and a weight.
    assert 2 * 255 * np.abs(integers).max() <= np.iinfo(np.int16).max


def test_one_huge_token_leaves_the_others_accurate(tmp_path):
    tokens = RANDOM.uniform(0, 2, (1, 8, 64)).astype(np.float32)
    tokens[0, 0] *= 1000
    [result] = open_session(one_layer(tmp_path, Graph.linear_by_token)).run(None, {"x": tokens})
    np.testing.assert_allclose(result[0, 1:], (tokens @ MATRIX.T + BIAS)[0, 1:], atol=0.5)


def test_one_hugely_negative_token_leaves_the_others_accurate(tmp_path):
    tokens = RANDOM.uniform(-2, 0, (1, 8, 64)).astype(np.float32)
    tokens[0, 0] *= 1000
    [result] = open_session(one_layer(tmp_path, Graph.linear_by_signed_token)).run(None, {"x": tokens})
    np.testing.assert_allclose(result[0, 1:], (tokens @ MATRIX.T + BIAS)[0, 1:], atol=0.6)


def test_a_layer_in_floats_is_not_rounded(tmp_path):
    tokens = RANDOM.normal(size=(1, 8, 64)).astype(np.float32)
    [result] = open_session(one_layer(tmp_path, Graph.linear_in_floats)).run(None, {"x": tokens})
    np.testing.assert_allclose(result, tokens @ MATRIX.T + BIAS, atol=1e-4)

"""A tiny ONNX image encoder, as a user might bring."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def write_encoder(path, *, tokens=True, seed=0):
    """It gives 16 patch tokens or, like many CLIP exports, one embedding."""
    kernel = np.random.default_rng(seed).normal(size=(12, 3, 8, 8)).astype(np.float32)
    shape = [1, 16, 12] if tokens else [1, 192]
    nodes = [
        helper.make_node("Conv", ["pixel_values", "kernel"], ["grid"], strides=[8, 8]),
        helper.make_node("Transpose", ["grid"], ["patches"], perm=[0, 2, 3, 1]),
        helper.make_node("Reshape", ["patches", "shape"], ["features"]),
    ]
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("pixel_values", TensorProto.FLOAT, ["batch", 3, 32, 32])],
        [helper.make_tensor_value_info("features", TensorProto.FLOAT, shape)],
        [
            numpy_helper.from_array(kernel, "kernel"),
            numpy_helper.from_array(np.array(shape, np.int64), "shape"),
        ],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9), path)
    return path

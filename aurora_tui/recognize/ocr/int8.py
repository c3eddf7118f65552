"""Rewrites the line-reading network so that its widest layers multiply in 8 bits."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from aurora_tui.recognize.models.graph import RUNTIME_DOMAIN, WEIGHT_LIMIT, quantise_rows

# Narrower layers lose more time to quantising their input than they gain.
MIN_CHANNELS = 192
MIN_ALPHABET = 10_000


def quantised_model(path: Path) -> bytes:
    """The model with its widest layers in 8 bits.

    ONNX Runtime's own quantiser emits ConvInteger, which lacks the fast matrix kernels.
    """
    model = onnx.load(path)
    graph = model.graph
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    nodes = [new for node in graph.node for new in _rewritten(node, weights, graph)]
    used = {name for node in nodes for name in node.input}
    kept = [tensor for tensor in graph.initializer if tensor.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept))
    model.opset_import.append(helper.make_opsetid(RUNTIME_DOMAIN, 1))
    return bytes(model.SerializeToString())


def _rewritten(
    node: onnx.NodeProto, weights: dict[str, NDArray[np.float32]], graph: onnx.GraphProto
) -> list[onnx.NodeProto]:
    if len(node.input) != 2 or node.input[1] not in weights:
        return [node]
    source, weight, target = node.input[0], weights[node.input[1]], node.output[0]
    if node.op_type == "MatMul" and weight.shape[-1] >= MIN_ALPHABET:
        return [_product(graph, source, weight, target)]
    if node.op_type == "Conv" and weight.shape[2:] == (1, 1) and min(weight.shape[:2]) >= MIN_CHANNELS:
        return [
            helper.make_node("Transpose", [source], [f"{target}.in"], perm=[0, 2, 3, 1]),
            _product(graph, f"{target}.in", weight[:, :, 0, 0].T, f"{target}.out"),
            helper.make_node("Transpose", [f"{target}.out"], [target], perm=[0, 3, 1, 2]),
        ]
    return [node]


def _product(graph: onnx.GraphProto, source: str, weight: NDArray[np.float32], target: str) -> onnx.NodeProto:
    integers, scale = quantise_rows(weight.T, WEIGHT_LIMIT)
    levels = numpy_helper.from_array(integers.T, f"{target}.levels")
    scales = numpy_helper.from_array(scale, f"{target}.scales")
    graph.initializer.extend([levels, scales])
    inputs = [source, levels.name, scales.name]
    return helper.make_node("DynamicQuantizeMatMul", inputs, [target], domain=RUNTIME_DOMAIN)

"""Writes a transformer as an int8 ONNX graph, straight from its safetensors."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from safetensors import safe_open

OPSET = 17
IR_VERSION = 9
RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = frozenset({"DynamicQuantizeMatMul", "FastGelu", "Gelu", "MultiHeadAttention"})
# Seven bits: with eight, sums saturate on x86 processors without VNNI, and results would vary by machine.
WEIGHT_LIMIT = 63
# Keeps a token whose activations are all near zero from being blown up.
TOKEN_SCALE_FLOOR = 0.5

Shapes = Mapping[str, Sequence[int | str]]


def quantise_rows(matrix: NDArray[np.float32], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """A matrix as integers within ±`limit`, and the scale that restores each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), np.finfo(np.float32).eps) / limit
    return np.round(matrix / scales[:, None]).astype(np.int8), scales


class Graph:
    """An ONNX graph under construction, with the safetensors file that its weights come from.

    A method that adds nodes returns the name of their result. `layer` names weights in the file.
    """

    def __init__(self, weights: Path, prefix: str, norm_epsilon: float) -> None:
        self._file: Any = safe_open(weights, framework="numpy")
        self._prefix = prefix
        self._norm_epsilon = norm_epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        """A tensor of the file."""
        return np.asarray(self._file.get_tensor(self._prefix + name), dtype=np.float32)

    def weight_rows(self, name: str, start: int, stop: int) -> NDArray[np.float32]:
        """Some rows of a tensor, read without the rest."""
        return np.asarray(self._file.get_slice(self._prefix + name)[start:stop], dtype=np.float32)

    def node(self, operator: str, *inputs: str | NDArray[Any], name: str = "", **attributes: Any) -> str:
        """Add one operator. An input is another node's name, or an array to keep as a constant."""
        name = name or f"{operator}_{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = RUNTIME_DOMAIN if operator in RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [name], domain=domain, **attributes))
        return name

    def norm(self, tokens: str, layer: str) -> str:
        """Add a layer normalisation."""
        gain, bias = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        return self.node("LayerNormalization", tokens, gain, bias, epsilon=self._norm_epsilon)

    def linear(self, tokens: str, layer: str) -> str:
        """Add a linear layer in 8 bits."""
        return self.product(tokens, self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias"))

    def linear_by_token(self, tokens: str, layer: str) -> str:
        """Add a linear layer in 8 bits that scales each token by its own peak.

        After a GELU, a few huge tokens would otherwise take all 256 levels from the rest.
        """
        return self._levelled(tokens, tokens, layer)

    def linear_by_signed_token(self, tokens: str, layer: str) -> str:
        """Like `linear_by_token`, for tokens whose peaks may be negative."""
        return self._levelled(tokens, self.node("Abs", tokens), layer)

    def linear_in_floats(self, tokens: str, layer: str) -> str:
        """Add a linear layer that is not quantised."""
        product = self.node("MatMul", tokens, self.weight(f"{layer}.weight").T)
        return self.node("Add", product, self.weight(f"{layer}.bias"))

    def product(self, tokens: str, matrix: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
        """Add an 8-bit product with the transposed `matrix`, and a bias if one is given."""
        integers, scales = quantise_rows(matrix, WEIGHT_LIMIT)
        no_zero_point = ""
        return self.node("DynamicQuantizeMatMul", tokens, integers.T, scales, no_zero_point, *bias)

    def attention(self, projections: Iterable[str], heads: int) -> str:
        """Add multi-head attention. `projections` are the queries, keys and values."""
        return self.node("MultiHeadAttention", *projections, num_heads=heads)

    def save(self, path: Path, inputs: Shapes, outputs: Shapes) -> None:
        """Write the graph as an ONNX model with these inputs and outputs."""

        def described(shapes: Shapes) -> list[onnx.ValueInfoProto]:
            floats = onnx.TensorProto.FLOAT
            return [helper.make_tensor_value_info(name, floats, shape) for name, shape in shapes.items()]

        graph = helper.make_graph(
            self._nodes, path.stem, described(inputs), described(outputs), self._constants
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION), path)

    def _levelled(self, tokens: str, sizes: str, layer: str) -> str:
        peaks = self.node("ReduceMax", sizes, axes=[-1])
        scales = self.node("Add", peaks, np.array(TOKEN_SCALE_FLOOR, dtype=np.float32))
        product = self.product(self.node("Div", tokens, scales), self.weight(f"{layer}.weight"))
        return self.node("Add", self.node("Mul", product, scales), self.weight(f"{layer}.bias"))

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

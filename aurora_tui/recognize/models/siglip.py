"""Builds the image tower of SigLIP, with patch tokens among its outputs."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aurora_tui.recognize.models.graph import Graph
from aurora_tui.recognize.models.manifest import Progress

HEAD_WIDTH = 64
NORM_EPSILON = 1e-6
# Rounding in the first layer does about as much harm as in all the others together.
FLOAT_LAYERS = 1


def build(weights: Path, layers: Sequence[int], path: Path, progress: Progress) -> None:
    """Write the image tower to `path`, with an output for each of `layers` and one for the embedding.

    Layers count from 1, and the last of them must be the tower's last.
    """
    graph = Graph(weights, prefix="vision_model.", norm_epsilon=NORM_EPSILON)
    kernel = graph.weight("embeddings.patch_embedding.weight")
    positions = graph.weight("embeddings.position_embedding.weight")
    width, channels, patch, _ = kernel.shape
    bias = graph.weight("embeddings.patch_embedding.bias")
    patches = graph.node("Conv", "pixels", kernel, bias, strides=[patch, patch])
    patches = graph.node("Reshape", patches, np.array([1, width, -1], dtype=np.int64))
    tokens = graph.node("Add", graph.node("Transpose", patches, perm=[0, 2, 1]), positions)
    outputs = {}
    for index in range(max(layers)):
        tokens = _layer(graph, tokens, index, width // HEAD_WIDTH)
        if index + 1 in layers:
            outputs[graph.node("Identity", tokens, name=f"layer_{index + 1}")] = [1, len(positions), width]
        progress("Building the image encoder", index + 1, max(layers))
    outputs[_embedding(graph, tokens, width)] = [1, width]
    side = math.isqrt(len(positions)) * patch
    graph.save(path, {"pixels": [1, channels, side, side]}, outputs)


def _layer(graph: Graph, tokens: str, index: int, heads: int) -> str:
    layer = f"encoder.layers.{index}"
    linear, after_gelu = graph.linear_by_signed_token, graph.linear_by_token
    if index < FLOAT_LAYERS:
        linear = after_gelu = graph.linear_in_floats
    normed = graph.norm(tokens, f"{layer}.layer_norm1")
    attended = graph.attention((linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"), heads)
    tokens = graph.node("Add", tokens, linear(attended, f"{layer}.self_attn.out_proj"))
    hidden = linear(graph.norm(tokens, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1")
    return graph.node("Add", tokens, after_gelu(graph.node("FastGelu", hidden), f"{layer}.mlp.fc2"))


def _embedding(graph: Graph, tokens: str, width: int) -> str:
    """SigLIP's own summary of the picture, which can be compared with a text's."""
    tokens = graph.norm(tokens, "post_layernorm")
    matrices, biases = (np.split(graph.weight(f"head.attention.in_proj_{p}"), 3) for p in ("weight", "bias"))
    query = graph.weight("head.probe") @ matrices[0].T + biases[0]
    keys, values = (graph.product(tokens, matrices[part], biases[part]) for part in (1, 2))
    attended = graph.node("MultiHeadAttention", query, keys, values, num_heads=width // HEAD_WIDTH)
    pooled = graph.linear(attended, "head.attention.out_proj")
    hidden = graph.node("FastGelu", graph.linear(graph.norm(pooled, "head.layernorm"), "head.mlp.fc1"))
    summed = graph.node("Add", pooled, graph.linear(hidden, "head.mlp.fc2"))
    return graph.node("Flatten", summed, name="embedding")

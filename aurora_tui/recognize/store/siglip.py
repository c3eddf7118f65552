"""Builds the image tower of SigLIP, as far as the last layer whose patch tokens are wanted."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aurora_tui.recognize.store.graph import Graph
from aurora_tui.recognize.store.progress import Progress

HEAD_WIDTH = 64
NORM_EPSILON = 1e-6


def build(weights: Path, layers: Sequence[int], path: Path, progress: Progress) -> None:
    """The graph has one output for each of `layers`, which count from 1."""
    graph = Graph(weights, prefix="vision_model.", norm_epsilon=NORM_EPSILON)
    kernel = graph.weight("embeddings.patch_embedding.weight")
    positions = graph.weight("embeddings.position_embedding.weight")
    width, channels, patch, _ = kernel.shape
    side = round(len(positions) ** 0.5) * patch
    bias = graph.weight("embeddings.patch_embedding.bias")
    patches = graph.node("Conv", "pixels", kernel, bias, strides=[patch, patch])
    patches = graph.node("Reshape", patches, np.array([1, width, -1], dtype=np.int64))
    tokens = graph.node("Add", graph.node("Transpose", patches, perm=[0, 2, 1]), positions)
    outputs = {}
    for index in range(max(layers)):
        tokens = _layer(graph, tokens, f"encoder.layers.{index}", width // HEAD_WIDTH)
        if index + 1 in layers:
            outputs[graph.node("Identity", tokens, name=f"layer_{index + 1}")] = [1, len(positions), width]
        progress("Building the image encoder", index + 1, max(layers))
    graph.save(path, {"pixels": [1, channels, side, side]}, outputs)


def _layer(graph: Graph, tokens: str, layer: str, heads: int) -> str:
    projections = [f"{layer}.self_attn.{part}_proj" for part in "qkv"]
    attended = graph.attention(graph.norm(tokens, f"{layer}.layer_norm1"), projections, heads)
    tokens = graph.node("Add", tokens, graph.linear(attended, f"{layer}.self_attn.out_proj"))
    hidden = graph.linear(graph.norm(tokens, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1")
    return graph.node(
        "Add", tokens, graph.linear_by_token(graph.node("FastGelu", hidden), f"{layer}.mlp.fc2")
    )

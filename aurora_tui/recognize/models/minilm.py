"""Builds the multilingual MiniLM sentence encoder."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np

from aurora_tui.recognize.models.graph import Graph, quantise_rows
from aurora_tui.recognize.models.manifest import Progress
from aurora_tui.recognize.models.rare_words import COMMON_WORDS, WORD_TABLE, rare_rows
from aurora_tui.recognize.models.tokenizer import save_tokenizer

LAYERS = 12
HEADS = 12
NORM_EPSILON = 1e-12


def build(sources: Mapping[str, Path], folder: Path, progress: Progress) -> None:
    """Write the encoder, its tokenizer and its word table into `folder`, from the hub's files."""
    graph = Graph(sources["model.safetensors"], prefix="", norm_epsilon=NORM_EPSILON)
    save_tokenizer(sources["tokenizer.json"], folder)
    _save_words(graph, folder)
    positions = graph.weight("embeddings.position_embeddings.weight")
    np.save(folder / "positions.npy", positions + graph.weight("embeddings.token_type_embeddings.weight")[0])
    tokens = graph.norm("tokens", "embeddings.LayerNorm")
    for index in range(LAYERS):
        tokens = _layer(graph, tokens, f"encoder.layer.{index}")
        progress("Building the sentence encoder", index + 1, LAYERS)
    graph.node("ReduceMean", tokens, axes=[0, 1], keepdims=0, name="meaning")
    width = positions.shape[1]
    graph.save(folder / "encoder.onnx", {"tokens": [1, "length", width]}, {"meaning": [width]})


def _save_words(graph: Graph, folder: Path) -> None:
    """Save the word table outside the graph, so that only rows in use are read.

    It is four fifths of the model.
    """
    batches = chain([graph.weight_rows(WORD_TABLE, 0, COMMON_WORDS)], rare_rows())
    parts = [quantise_rows(rows, np.iinfo(np.int8).max) for rows in batches]
    np.save(folder / "words.npy", np.concatenate([words for words, _ in parts]))
    np.save(folder / "word_scales.npy", np.concatenate([scales for _, scales in parts]))


def _layer(graph: Graph, tokens: str, layer: str) -> str:
    projections = [
        graph.linear(tokens, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
    ]
    attended = graph.linear(graph.attention(projections, HEADS), f"{layer}.attention.output.dense")
    tokens = graph.norm(graph.node("Add", tokens, attended), f"{layer}.attention.output.LayerNorm")
    hidden = graph.node("Gelu", graph.linear(tokens, f"{layer}.intermediate.dense"))
    change = graph.linear_by_token(hidden, f"{layer}.output.dense")
    return graph.norm(graph.node("Add", tokens, change), f"{layer}.output.LayerNorm")

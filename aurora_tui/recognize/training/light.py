"""Rebuilds the light classifier from labelled screens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from aurora_tui.errors import InputError
from aurora_tui.recognize.light.classifier import WEIGHTS, fusion_features, layout_features, opinions
from aurora_tui.recognize.light.shapes import Shapes, SilhouetteEncoder, shapes_of
from aurora_tui.recognize.light.weights import LEAF, Arrays, Floats, Forest, save_parts
from aurora_tui.recognize.light.wording import WordingNetwork, terms_of
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.training.examples import Example, folds
from aurora_tui.recognize.training.fitting import fit_blend, soft_targets
from aurora_tui.recognize.training.light_networks import train_autoencoder, train_wording

FOLDS = 5
LAYOUT_LEAF = 2
FUSION_LEAF = 8

TREES = 150
VOTES_A_LEAF = 255


@dataclass(frozen=True)
class _TrainingRows:
    """The inputs to train on: a row for each screen, and another for its first ranking, before OCR."""

    example: NDArray[np.intp]
    with_text: NDArray[np.bool_]
    shapes: list[Shapes]
    terms: list[Counter[str]]


def train_light(
    examples: Sequence[Example], out: Path, seed: int, progress: Progress = silent
) -> dict[str, float]:
    """Write the weights into the folder `out`. Returns each part's top-1 on apps held out in turn."""
    motifs = sorted({example.motif for example in examples})
    if len(motifs) < 2 or len(examples) < FOLDS:
        raise InputError(f"Training needs at least {FOLDS} screens and two motifs.")
    inputs = _training_rows(examples, progress)
    silhouettes = np.stack([shapes.silhouette for shapes in inputs.shapes])[inputs.with_text]
    encoder = train_autoencoder(silhouettes, seed, partial(progress, "Training the silhouette autoencoder"))
    fold = np.array(folds(examples, FOLDS, seed))[inputs.example]
    trainer = _Trainer(
        inputs, SilhouetteEncoder(encoder), soft_targets(examples, motifs)[inputs.example], seed
    )

    # The fusing forest must learn from what the two parts say of apps that they have not seen.
    layout, wording, fused = np.zeros((3, len(fold), len(motifs)), np.float32)
    for done, held in enumerate(_held_out(fold)):
        progress("Training the light classifier", done, FOLDS + 1)
        layout[held], wording[held] = trainer.ask(trainer.parts(~held), held)
    features = fusion_features(layout, wording)
    for held in _held_out(fold):
        fused[held] = _ask_forest(trainer.forest(features, ~held, FUSION_LEAF), features[held])
    blend = fit_blend(opinions(layout, wording, fused), trainer.labels)

    everything = np.ones(len(fold), bool)
    about = {"motifs": np.array(motifs), "blend": blend}
    fusion = trainer.forest(features, everything, FUSION_LEAF)
    save_parts(
        out / WEIGHTS, {"about": about, "encoder": encoder, "fusion": fusion, **trainer.parts(everything)}
    )
    progress("Training the light classifier", FOLDS + 1, FOLDS + 1)
    scores_by_part = {
        "layout": layout,
        "wording": wording,
        "fused": fused,
        "blended": opinions(layout, wording, fused) @ blend,
    }
    return {
        part: float((scores.argmax(axis=1) == trainer.labels)[inputs.with_text].mean())
        for part, scores in scores_by_part.items()
    }


class _Trainer:
    def __init__(self, inputs: _TrainingRows, encoder: SilhouetteEncoder, targets: Floats, seed: int) -> None:
        self.labels = targets.argmax(axis=1)
        self._terms = inputs.terms
        self._layouts = np.stack([layout_features(shapes, encoder) for shapes in inputs.shapes])
        self._targets = targets
        self._seed = seed

    def forest(self, features: Floats, rows: NDArray[np.bool_], leaf_size: int) -> Arrays:
        return grow_forest(features[rows], self.labels[rows], self._targets.shape[1], leaf_size, self._seed)

    def parts(self, rows: NDArray[np.bool_]) -> dict[str, Arrays]:
        worded = [row for row in np.flatnonzero(rows) if self._terms[row]] or list(np.flatnonzero(rows))
        wording = train_wording([self._terms[row] for row in worded], self._targets[worded], self._seed)
        return {"layout": self.forest(self._layouts, rows, LAYOUT_LEAF), "wording": wording}

    def ask(self, parts: dict[str, Arrays], rows: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        network = WordingNetwork(parts["wording"])
        wording = [network.chances(network.hidden(self._terms[row])) for row in np.flatnonzero(rows)]
        return _ask_forest(parts["layout"], self._layouts[rows]), np.stack(wording)


def _training_rows(examples: Sequence[Example], progress: Progress) -> _TrainingRows:
    rows = []
    for number, example in enumerate(examples):
        screen = example.screen()
        rows.append((number, True, shapes_of(screen), terms_of(screen)))
        if screen.read:
            unread = replace(screen, read=())
            rows.append((number, False, shapes_of(unread), terms_of(unread)))
        progress("Drawing silhouettes", number + 1, len(examples))
    numbers, with_text, shapes, terms = zip(*rows, strict=True)
    return _TrainingRows(np.array(numbers), np.array(with_text), list(shapes), list(terms))


def _held_out(fold: NDArray[np.intp]) -> Iterator[NDArray[np.bool_]]:
    return (fold == number for number in np.unique(fold))


def _ask_forest(arrays: Arrays, features: Floats) -> Floats:
    forest = Forest(arrays)
    return np.stack([forest.chances(row) for row in features])


def grow_forest(features: Floats, labels: NDArray[np.intp], motifs: int, leaf_size: int, seed: int) -> Arrays:
    """Fit a random forest, and return it as the arrays of a `Forest`."""
    forest = RandomForestClassifier(TREES, min_samples_leaf=leaf_size, random_state=seed)
    return flatten(forest.fit(features, labels), motifs)


def flatten(forest: Any, motifs: int) -> Arrays:
    """A scikit-learn forest as the arrays of a `Forest`."""
    trees = [estimator.tree_ for estimator in forest.estimators_]
    is_leaf = np.concatenate([tree.children_left < 0 for tree in trees])
    skip = np.concatenate([tree.children_right - np.arange(tree.node_count) for tree in trees])
    shares = np.concatenate([tree.value[:, 0] for tree in trees])[is_leaf]
    # A fold may lack a rare motif altogether.
    votes = np.zeros((len(shares), motifs), np.uint8)
    votes[:, forest.classes_] = np.round(shares * VOTES_A_LEAF)
    return {
        "roots": np.cumsum([0] + [tree.node_count for tree in trees[:-1]], dtype=np.int32),
        "feature": np.where(is_leaf, LEAF, np.concatenate([tree.feature for tree in trees])).astype(np.int16),
        "threshold": np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        "skip": np.where(is_leaf, 0, skip).astype(np.int32),
        "votes": votes,
    }

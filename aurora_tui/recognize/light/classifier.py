"""Fuses a forest on silhouettes and a network on widget sentences with a second forest."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from aurora_tui.errors import ModelError
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.light.shapes import Shapes, SilhouetteEncoder, shapes_of
from aurora_tui.recognize.light.weights import Floats, Forest, load_parts, softmax, weights_path
from aurora_tui.recognize.light.wording import WordingNetwork, terms_of
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.tuning import PART, Tuning, signature_of
from aurora_tui.screen import Screen

WEIGHTS = "light.npz"
SOURCE = "light"
FLOOR = 1e-3
"""What is added to each share of the votes, since a motif that no tree chose is still possible."""


class LightClassifier:
    """The paper's `Classifier`, which needs no download."""

    # Its look is coarse, so that screens of different apps are often near.
    least_cosine = 0.6

    def __init__(self, path: Path) -> None:
        parts = load_parts(path)
        self.name = f"{SOURCE}-{hashlib.blake2b(path.read_bytes(), digest_size=6).hexdigest()}"
        self.motifs: tuple[str, ...] = tuple(parts["about"]["motifs"].tolist())
        self._blend = parts["about"]["blend"]
        self._encoder = SilhouetteEncoder(parts["encoder"])
        self._layout = Forest(parts["layout"])
        self._wording = WordingNetwork(parts["wording"])
        self._fusion = Forest(parts["fusion"])
        self._tuning = Tuning(parts[PART]) if PART in parts else None

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Load the weights in `folder`, or else the shipped ones."""
        path = weights_path(WEIGHTS, folder)
        try:
            return cls(path)
        except KeyError:
            raise ModelError(
                f"{path} does not hold the light classifier; delete it to use the shipped weights."
            ) from None

    def rank(self, screen: Screen) -> Ranking:
        layout = self._layout.chances(layout_features(shapes_of(screen), self._encoder))
        wording = self._wording.chances(self._wording.hidden(terms_of(screen)))
        fused = self._fusion.chances(fusion_features(layout, wording))
        scores = softmax(opinions(layout, wording, fused) @ self._blend)
        ranking = Ranking.from_scores(self.motifs, scores, SOURCE)
        return self._tuning.apply(ranking, self.signature(screen)) if self._tuning else ranking

    def signature(self, screen: Screen) -> Floats:
        return signature_of(
            Appearance.of(screen).look, terms_of(replace(screen, read=())), self._wording.terms
        )

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool:
        return screen.opaque or ranking.unsure

    def embed_silhouette(self, screen: Screen) -> Floats:
        """The autoencoder's code for a screen's silhouette."""
        return self._encoder.encode(shapes_of(screen).silhouette)


def layout_features(shapes: Shapes, encoder: SilhouetteEncoder) -> Floats:
    """The layout forest's input: the silhouette's code, and the shades."""
    return np.concatenate([encoder.encode(shapes.silhouette), shapes.shades])


def fusion_features(layout: Floats, wording: Floats) -> Floats:
    """The fusing forest's input: both parts' chances, and their product, which no tree can compute."""
    agreed = softmax(np.log(layout + FLOOR) + np.log(wording + FLOOR))
    return np.concatenate([layout, wording, agreed], axis=-1)


def opinions(layout: Floats, wording: Floats, fused: Floats) -> Floats:
    """The logarithms of the three parts' chances, along the last axis, for calibration to weigh."""
    return np.asarray(np.log(np.stack([layout, wording, fused], axis=-1) + FLOOR), dtype=np.float32)

"""Ranks motifs from a screen's picture."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from aurora_tui.recognize.clip.encoder import ImageEncoder
from aurora_tui.recognize.clip.pooling import Pooling, standardised
from aurora_tui.recognize.light.arrays import Floats, load_parts, softmax
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.store.progress import Progress, silent
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.silhouette import draw_silhouette
from aurora_tui.workspace.shipped import shipped_path

WEIGHTS = "clip.npz"
SOURCE = "clip"
CACHED_PICTURES = 256


class ClipClassifier:
    def __init__(self, path: Path, encoder: ImageEncoder) -> None:
        parts = load_parts(path)
        self.name = f"{SOURCE}-{hashlib.blake2b(path.read_bytes(), digest_size=6).hexdigest()}"
        self.motifs: tuple[str, ...] = tuple(parts["about"]["motifs"].tolist())
        self._encoder = encoder
        self._pooling = Pooling(parts["pooling"])
        self._summary = lru_cache(CACHED_PICTURES)(self._summarise)

    @classmethod
    def load(
        cls,
        progress: Progress = silent,
        folder: Path | None = None,
        encoder: type[ImageEncoder] = ImageEncoder,
    ) -> Self:
        """The weights in `folder` if it has any, else the shipped ones."""
        own = folder / WEIGHTS if folder else None
        path = own if own and own.exists() else shipped_path("models") / WEIGHTS
        return cls(path, encoder.load(progress))

    def rank(self, screen: Screen) -> Ranking:
        logits = self._pooling.logits(self._summary(_picture_of(screen)))
        return Ranking.from_scores(self.motifs, softmax(logits), SOURCE)

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool:
        return False

    def embed(self, screen: Screen) -> Floats:
        """A unit vector, near those of screens that look alike."""
        summary = self._summary(_picture_of(screen))
        return summary / np.linalg.norm(summary)

    def _summarise(self, picture: Picture) -> Floats:
        return self._pooling.summary(standardised(self._encoder.encode(picture)))


def _picture_of(screen: Screen) -> Picture:
    return screen.picture or Picture.from_image(draw_silhouette(screen))

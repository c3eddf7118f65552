"""Ranks motifs by blending opinions of a screen's picture, its text and its structure."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np
from cachetools import LRUCache

from aurora_tui.errors import InputError, ModelError
from aurora_tui.recognize.clip.encoder import ImageEncoder, image_recipe
from aurora_tui.recognize.clip.opinions import Pooling, Prompts, TextFeatures, WordModel
from aurora_tui.recognize.light.weights import Arrays, Floats, load_parts, softmax, weights_path
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Picture, Screen

WEIGHTS = "clip.npz"
SOURCE = "clip"
CACHED_PICTURES = 256
READ_BELOW = 0.8
"""The best score under which OCR is done. It seldom overturns a guess that scores more."""


class ClipClassifier:
    """The default `Classifier`, on an image encoder. One thread may use it at a time."""

    def __init__(self, parts: Mapping[str, Arrays], encoder: ImageEncoder) -> None:
        self.name = f"{SOURCE}-{_digest(parts)}"
        self.motifs: tuple[str, ...] = tuple(parts["about"]["motifs"].tolist())
        self._blend = parts["about"]["blend"]
        self._blind_blend = parts["about"]["blind_blend"]
        self._encoder = encoder
        self._pooling = Pooling(parts["pooling"])
        self._prompts = Prompts(parts["prompts"])
        self._words = WordModel(parts["words"])
        self._picture_cache: LRUCache[str, Floats] = LRUCache(CACHED_PICTURES)

    @classmethod
    def load(
        cls, progress: Progress = silent, folder: Path | None = None, kind: type[ImageEncoder] = ImageEncoder
    ) -> Self:
        """Load the weights in `folder`, or else the shipped ones, and their encoder."""
        path = weights_path(WEIGHTS, folder)
        parts = load_parts(path)
        try:
            return cls(parts, _encoder_for(path, parts["about"], kind, progress))
        except KeyError:
            raise ModelError(
                f"{path} does not hold the CLIP classifier; train again, or delete it."
            ) from None

    def rank(self, screen: Screen) -> Ranking:
        from_text = TextFeatures.of(screen, self.motifs).opinions(self._words)
        if screen.picture is None:
            logits = from_text @ self._blind_blend
        else:
            logits = np.hstack([self._picture_opinions(screen.picture), from_text]) @ self._blend
        return Ranking.from_scores(self.motifs, softmax(logits), SOURCE)

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool:
        return ranking.best.score < READ_BELOW

    def _picture_opinions(self, picture: Picture) -> Floats:
        """The pooling's and the prompts' logits.

        They are cached, so that ranking again after OCR skips the encoder.
        """
        if picture.digest not in self._picture_cache:
            patches, embedding = self._encoder.encode(picture)
            self._picture_cache[picture.digest] = np.column_stack(
                [self._pooling.logits(patches), self._prompts.logits(embedding)]
            )
        return self._picture_cache[picture.digest]


def _encoder_for(weights: Path, about: Arrays, kind: type[ImageEncoder], progress: Progress) -> ImageEncoder:
    """The encoder that the weights were trained on. With any other, their rankings would be noise."""
    trained_on, own = str(about["encoder"]), str(about["encoder_path"])
    if not own:
        if trained_on != image_recipe().folder_name:
            raise ModelError(
                f"{weights} was trained on another release's encoder; train again, or delete it."
            )
        return kind.load(progress)
    try:
        encoder = kind((weights.parent / own).resolve())
    except InputError as error:
        raise ModelError(f"{weights} needs its encoder. {error}") from error
    if encoder.digest != trained_on:
        raise ModelError(f"{encoder.path} has changed since {weights} was trained on it; train again.")
    return encoder


def _digest(parts: Mapping[str, Arrays]) -> str:
    digest = hashlib.blake2b(digest_size=6)
    for arrays in parts.values():
        for array in arrays.values():
            digest.update(array.tobytes())
    return digest.hexdigest()

"""Ranks motifs by blending opinions of a screen's picture, its text and its structure."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from cachetools import LRUCache

from aurora_tui.errors import InputError, ModelError
from aurora_tui.recognize.clip.encoder import ImageEncoder, image_recipe
from aurora_tui.recognize.clip.opinions import JointModel, Pooling, Prompts, TextFeatures, WordModel
from aurora_tui.recognize.light.weights import Arrays, Floats, load_parts, softmax, weights_path
from aurora_tui.recognize.light.wording import terms_of
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.tuning import PART, Tuning, signature_of
from aurora_tui.screen import Picture, Screen

WEIGHTS = "clip.npz"
SOURCE = "clip"
CACHED_PICTURES = 256
READ_BELOW = 0.8
"""The best score under which OCR is done. It seldom overturns a guess that scores more."""
NO_LOOK = np.zeros(0, np.float32)


class _Seen(NamedTuple):
    """What is kept of a picture, so that ranking again after OCR skips the encoder."""

    opinions: Floats
    """The pooling's and the prompts' logits, a column each."""
    look: Floats


class ClipClassifier:
    """The default `Classifier`, on an image encoder. One thread may use it at a time."""

    least_cosine = 0.2

    def __init__(self, parts: Mapping[str, Arrays], encoder: ImageEncoder) -> None:
        self.name = f"{SOURCE}-{_digest(parts)}"
        self.motifs: tuple[str, ...] = tuple(parts["about"]["motifs"].tolist())
        self._blend = parts["about"]["blend"]
        self._blind_blend = parts["about"]["blind_blend"]
        self._encoder = encoder
        self._pooling = Pooling(parts["pooling"])
        self._prompts = Prompts(parts["prompts"])
        self._words = WordModel(parts["words"])
        # Weights of version 0.1.0 have no joint model, and their blend has no place for one.
        self._joint = JointModel(parts["joint"]) if "joint" in parts else None
        self._tuning = Tuning(parts[PART]) if PART in parts else None
        self._picture_cache: LRUCache[str, _Seen] = LRUCache(CACHED_PICTURES)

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
                f"{path} does not hold the CLIP classifier; delete it to use the shipped weights."
            ) from None

    def rank(self, screen: Screen) -> Ranking:
        text = TextFeatures.of(screen, self.motifs)
        if screen.picture is None:
            logits = text.opinions(self._words) @ self._blind_blend
        else:
            seen = self._see(screen.picture)
            joint = [self._joint.logits(seen.look, text.terms)] if self._joint else []
            logits = np.column_stack([seen.opinions, text.opinions(self._words), *joint]) @ self._blend
        ranking = Ranking.from_scores(self.motifs, softmax(logits), SOURCE)
        return self._tuning.apply(ranking, self.signature(screen)) if self._tuning else ranking

    def signature(self, screen: Screen) -> Floats:
        look = self._see(screen.picture).look if screen.picture else NO_LOOK
        return signature_of(look, terms_of(replace(screen, read=())), self._words.terms)

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool:
        return ranking.best.score < READ_BELOW

    def _see(self, picture: Picture) -> _Seen:
        if picture.digest not in self._picture_cache:
            features = self._encoder.encode(picture)
            opinions = [self._pooling.logits(features.patches), self._prompts.logits(features.embedding)]
            look = self._joint.look_of(features) if self._joint else NO_LOOK
            self._picture_cache[picture.digest] = _Seen(np.column_stack(opinions), look)
        return self._picture_cache[picture.digest]


def _encoder_for(weights: Path, about: Arrays, kind: type[ImageEncoder], progress: Progress) -> ImageEncoder:
    """The encoder that the weights were trained on. With any other, their rankings would be noise."""
    trained_on, own = str(about["encoder"]), str(about["encoder_path"])
    if not own:
        if trained_on != image_recipe().folder_name:
            raise ModelError(
                f"{weights} was trained on another release's encoder; delete it to use the shipped weights."
            )
        return kind.load(progress)
    try:
        encoder = kind((weights.parent / own).resolve())
    except InputError as error:
        raise ModelError(f"{weights} needs its encoder. {error}") from error
    if encoder.digest != trained_on:
        raise ModelError(
            f"{encoder.path} has changed since {weights} was trained on it; train again with --encoder."
        )
    return encoder


def _digest(parts: Mapping[str, Arrays]) -> str:
    digest = hashlib.blake2b(digest_size=6)
    for arrays in parts.values():
        for array in arrays.values():
            digest.update(array.tobytes())
    return digest.hexdigest()

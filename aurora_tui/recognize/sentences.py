"""Turns short texts, in some fifty languages, into vectors that lie close when the meanings do."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from aurora_tui.recognize.models.cache import Recipe, ensure_built
from aurora_tui.recognize.models.manifest import Progress, pinned_model, silent
from aurora_tui.recognize.models.session import open_session
from aurora_tui.recognize.models.tokenizer import SentenceTokenizer

CACHED_TEXTS = 8192
MAX_CHARACTERS = 1000


def sentence_recipe() -> Recipe:
    """How to build the pinned sentence encoder."""

    def build(sources: Mapping[str, Path], folder: Path, progress: Progress) -> None:
        from aurora_tui.recognize.models import minilm

        minilm.build(sources, folder, progress)

    return Recipe(pinned_model("sentence-encoder"), version=3, build=build)


class SentenceEncoder:
    """Turns texts into vectors, and remembers recent ones. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = SentenceTokenizer(folder)
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._word_scales = np.load(folder / "word_scales.npy")
        self._positions = np.load(folder / "positions.npy")
        # Labels are a few tokens long: waking a second thread costs more than it saves.
        self._session = open_session(folder / "encoder.onnx", threads=1)
        self._meaning = lru_cache(CACHED_TEXTS)(self._compute_meaning)

    @classmethod
    def load(cls, progress: Progress = silent) -> Self:
        """Load the pinned encoder, downloading and building it first if need be."""
        return cls(ensure_built(sentence_recipe(), progress))

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text, so that a dot product is a cosine."""
        rows = [self._meaning(text[:MAX_CHARACTERS]) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(texts), self._words.shape[1])

    def _compute_meaning(self, text: str) -> NDArray[np.float32]:
        # One text at a time: int8 ranges span a whole batch, so its neighbours would change a result.
        ids = self._tokenizer.ids(text)
        tokens = self._words[ids] * self._word_scales[ids, None] + self._positions[: len(ids)]
        meaning: NDArray[np.float32] = self._session.run(None, {"tokens": tokens[None]})[0]
        return meaning / np.linalg.norm(meaning)

"""Keeps the encoder's tokens on disk, so that only the first training pays for them."""

import io
from contextlib import suppress

import numpy as np

from aurora_tui.errors import RunError
from aurora_tui.recognize.clip.encoder import ImageEncoder, Tokens
from aurora_tui.recognize.store.cache import cache_folder
from aurora_tui.screen import Picture
from aurora_tui.workspace.files import write_atomically


class CachedEncoder(ImageEncoder):
    def encode(self, picture: Picture) -> Tokens:
        path = cache_folder() / "tokens" / self.digest / f"{picture.digest}.npy"
        try:
            tokens = np.load(path, allow_pickle=False)
        except (OSError, ValueError, EOFError):
            # Rounded before use, so that a seed gives the same weights with a cold cache and a warm one.
            tokens = super().encode(picture).astype(np.float16)
            packed = io.BytesIO()
            np.save(packed, tokens)
            with suppress(RunError):  # A cache that cannot be written only costs time.
                write_atomically(path, packed.getvalue())
        return np.asarray(tokens, dtype=np.float32)

"""Keeps the encoder's features on disk, so that only the first training pays for them."""

import io
import zipfile
from contextlib import suppress

import numpy as np

from aurora_tui.errors import RunError
from aurora_tui.recognize.clip.encoder import Features, ImageEncoder
from aurora_tui.recognize.store.cache import cache_folder
from aurora_tui.screen import Picture
from aurora_tui.workspace.files import write_atomically


class CachedEncoder(ImageEncoder):
    def encode(self, picture: Picture) -> Features:
        path = cache_folder() / "features" / self.digest / f"{picture.digest}.npz"
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as kept:
                patches, embedding = kept["patches"], kept["embedding"]
        except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
            # Rounded before use, so that a seed gives the same weights with a cold cache and a warm one.
            patches, embedding = (array.astype(np.float16) for array in super().encode(picture))
            packed = io.BytesIO()
            np.savez(packed, patches=patches, embedding=embedding)
            with suppress(RunError):  # A cache that cannot be written only costs time.
                write_atomically(path, packed.getvalue())
        return Features(patches.astype(np.float32), embedding.astype(np.float32))

"""Keep OCR results and the encoder's features on disk, so that only the first training pays for them."""

import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from aurora_tui.errors import RunError
from aurora_tui.recognize.clip.encoder import Features, ImageEncoder
from aurora_tui.recognize.models.cache import cache_folder
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ocr import ScreenReader, TextLine
from aurora_tui.recognize.training.examples import Example
from aurora_tui.screen import Picture, Screen
from aurora_tui.workspace.files import write_atomically


def read_all(examples: Sequence[Example], progress: Progress = silent) -> list[Example]:
    """The examples with their OCR lines filled in."""
    reader = ScreenReader(on_disk=True)
    read: list[Example] = []
    for example in examples:
        read.append(replace(example, lines=lines_of(example.screen(), reader)))
        progress("Reading text", len(read), len(examples))
    return read


def lines_of(screen: Screen, reader: ScreenReader) -> tuple[TextLine, ...]:
    """The whole picture's text, which serves with and without the hierarchy."""
    width, height = screen.size
    return tuple(
        TextLine(
            w.text, (w.box.left / width, w.box.top / height, w.box.right / width, w.box.bottom / height), 1
        )
        for w in reader.read(Screen(screen.size, screen.picture)).read
    )


class CachedEncoder(ImageEncoder):
    """An `ImageEncoder` that keeps each picture's features on disk."""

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

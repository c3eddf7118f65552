"""Turns a screenshot into patch tokens, with SigLIP or with a user's own CLIP image encoder."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.reading import read_text
from aurora_tui.recognize.models.cache import Recipe, ensure_built
from aurora_tui.recognize.models.manifest import Progress, pinned_model, silent
from aurora_tui.recognize.models.session import open_session
from aurora_tui.screen import Picture

LAYERS = (8, 12)
ENCODER_FILE = "encoder.onnx"
PREPROCESSOR_FILE = "preprocessor_config.json"
USUAL_SIDE = 224
CHANNELS = 3
EPSILON = 1e-9


class Features(NamedTuple):
    """What an image encoder makes of one picture."""

    patches: NDArray[np.float32]
    """A row for each patch, with the layers side by side, each at mean 0 and variance 1."""
    embedding: NDArray[np.float32]
    """The encoder's own summary, of unit length. Empty if it gives none."""


def image_recipe() -> Recipe:
    """How to build the pinned image encoder."""

    def build(sources: Mapping[str, Path], folder: Path, progress: Progress) -> None:
        from aurora_tui.recognize.models import siglip

        siglip.build(sources["model.safetensors"], LAYERS, folder / ENCODER_FILE, progress)

    return Recipe(pinned_model("image-encoder"), version=3, build=build)


@dataclass(frozen=True)
class Colours:
    """The mean and deviation by which an encoder's red, green and blue are scaled.

    The defaults are SigLIP's.
    """

    image_mean: tuple[float, ...] = (0.5, 0.5, 0.5)
    image_std: tuple[float, ...] = (0.5, 0.5, 0.5)

    @classmethod
    def beside(cls, encoder: Path) -> Self:
        """The settings in the encoder's folder or the one above, as on the hub, or else the defaults."""
        path = next(filter(Path.is_file, (f / PREPROCESSOR_FILE for f in encoder.parents[:2])), None)
        if path is None:
            return cls()
        try:
            settings = json.loads(read_text(path))
            mean, deviation = (np.full(CHANNELS, settings[key], float) for key in ("image_mean", "image_std"))
        except (ValueError, KeyError, TypeError):
            raise InputError.at(path, "image_mean and image_std must each hold three numbers") from None
        return cls(tuple(mean.tolist()), tuple(deviation.tolist()))


class ImageEncoder:
    """Any ONNX model from (1, 3, height, width) pixels to patch tokens or, failing that, to one embedding."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        self.path = path
        self.colours = Colours.beside(path)
        try:
            self._session = open_session(path, threads)
        except Exception as error:  # onnxruntime's errors share no base class.
            raise InputError.at(path, "this is not an ONNX model that onnxruntime can load") from error
        inputs = self._session.get_inputs()
        ranks = {output.name: len(output.shape) for output in self._session.get_outputs()}
        self._outputs = [name for name, rank in ranks.items() if rank in (2, 3)]
        if [(len(one.shape), one.type) for one in inputs] != [(4, "tensor(float)")] or not self._outputs:
            raise InputError.at(
                path, "an image encoder takes float32 pixels alone and gives tokens or a vector"
            )
        self._input = inputs[0].name
        height, width = (side if isinstance(side, int) else USUAL_SIDE for side in inputs[0].shape[2:])
        self.size = (width, height)

    @classmethod
    def load(cls, progress: Progress = silent) -> Self:
        """Load the pinned encoder, downloading and building it first if need be."""
        return cls(ensure_built(image_recipe(), progress) / ENCODER_FILE)

    @cached_property
    def digest(self) -> str:
        """A hash of the model and its colours, which changes whenever the tokens of a picture would."""
        with self.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
        digest.update(repr(self.colours).encode())
        return digest.hexdigest()[:16]

    def pixels(self, picture: Picture) -> NDArray[np.float32]:
        """A picture as the encoder's input."""
        # Squeezed, not cropped: the bars at the top and bottom tell screens apart best.
        image = picture.image(at_least=self.size).resize(self.size, Image.Resampling.BICUBIC)
        mean, deviation = np.array([self.colours.image_mean, self.colours.image_std], dtype=np.float32)
        scaled = np.asarray(image, dtype=np.float32) / (255 * deviation) - mean / deviation
        return np.asarray(scaled.transpose(2, 0, 1)[None])

    def encode(self, picture: Picture) -> Features:
        """The features of a picture. Raises `InputError` if the encoder fails on it."""
        pixels = self.pixels(picture)
        try:
            outputs = self._session.run(self._outputs, {self._input: pixels})
        except Exception as error:
            raise InputError.at(self.path, f"the encoder fails on pixels shaped {pixels.shape}") from error
        if not all(np.isfinite(output).all() for output in outputs):
            raise InputError.at(self.path, f"the encoder gives no finite numbers for {picture.source}")
        vectors = [output[0].astype(np.float32) for output in outputs if output.ndim == 2]
        layers = [output[0] for output in outputs if output.ndim == 3] or [vectors[0][None]]
        patches = [_standardised(layer) for layer in layers if len(layer) == len(layers[0])]
        embedding = vectors[0] if vectors else np.zeros(0, np.float32)
        return Features(np.hstack(patches), embedding / (np.linalg.norm(embedding) + EPSILON))


def _standardised(tokens: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = np.subtract(tokens, tokens.mean(axis=1, keepdims=True), dtype=np.float32)
    variance = np.einsum("pw,pw->p", centred, centred) / tokens.shape[1]
    centred /= np.sqrt(variance + EPSILON)[:, None]
    return np.asarray(centred)

"""What the light classifier sees of a screen's layout, and the autoencoder's half that embeds it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from aurora_tui.recognize.light.weights import Arrays, Floats
from aurora_tui.screen import Picture, Screen
from aurora_tui.screen.silhouette import draw_silhouette

WIDTH, HEIGHT = 32, 64
OVERSAMPLING = 4
DRAWN_SIZE = (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING)
EDGE_CONTRAST = 24
SHADE_GRID = (5, 10)
SHADE_QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95, 1)
CONVOLUTIONS = 3
KERNEL, STRIDE = 4, 2


@dataclass(frozen=True)
class Shapes:
    """A screen's layout as small grids of numbers."""

    silhouette: Floats
    """Height × width × 2: how much of each cell is a component, and how much is text."""
    shades: Floats
    """Grids of brightness, colour and detail, and their spreads.

    They show a dialog's scrim, as no silhouette does.
    """


def shapes_of(screen: Screen) -> Shapes:
    """The shapes of a screen."""
    small = _shrunk(screen.picture) if screen.picture else Image.new("RGB", DRAWN_SIZE, "white")
    _, saturation, brightness = small.convert("HSV").split()
    detail = _detail(small)
    _, green, blue = np.asarray(draw_silhouette(screen, DRAWN_SIZE)).transpose(2, 0, 1) > 0
    if screen.opaque:
        # No hierarchy says where the components are, so whatever is not flat background counts as one.
        green = (np.asarray(detail) > 0) & ~blue
    cells = np.stack([green, blue], axis=-1).reshape(HEIGHT, OVERSAMPLING, WIDTH, OVERSAMPLING, 2)
    layers = (brightness, saturation, detail)
    grids = [np.asarray(layer.resize(SHADE_GRID, Image.Resampling.BOX)).ravel() for layer in layers]
    spreads = [np.quantile(np.asarray(layer), SHADE_QUANTILES) for layer in layers[:2]]
    means = [np.asarray(layer).mean() for layer in layers]
    shades = np.concatenate([*grids, *spreads, means]) / 255
    return Shapes(cells.mean(axis=(1, 3), dtype=np.float32), shades.astype(np.float32))


@lru_cache(maxsize=4)
def _shrunk(picture: Picture) -> Image.Image:
    """The picture at the drawn size.

    It is cached: decoding is most of the cost, and OCR makes a second ranking.
    """
    return picture.image(DRAWN_SIZE).resize(DRAWN_SIZE, Image.Resampling.BOX)


def _detail(image: Image.Image) -> Image.Image:
    edges = np.asarray(image.convert("L").filter(ImageFilter.FIND_EDGES)) > EDGE_CONTRAST
    # The filter copies the outermost pixels instead of judging them.
    return Image.fromarray(np.pad(edges[1:-1, 1:-1], 1).astype(np.uint8) * 255)


class SilhouetteEncoder:
    """The encoding half of the silhouette autoencoder."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def encode(self, silhouette: Floats) -> Floats:
        """The short vector that stands for a silhouette."""
        maps = silhouette
        for layer in range(CONVOLUTIONS):
            padded = np.pad(maps, ((1, 1), (1, 1), (0, 0)))
            windows = sliding_window_view(padded, (KERNEL, KERNEL), axis=(0, 1))[::STRIDE, ::STRIDE]
            filtered = np.tensordot(windows, self._weights[f"kernel{layer}"], axes=([2, 3, 4], [1, 2, 3]))
            maps = np.maximum(filtered + self._weights[f"bias{layer}"], 0)
        code: Floats = self._weights["projection"] @ maps.transpose(2, 0, 1).ravel() + self._weights["offset"]
        return code

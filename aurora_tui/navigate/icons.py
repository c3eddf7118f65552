"""The shape of an icon, and the icons that are known by it, for buttons that have no words."""

from functools import cache

import numpy as np
from cachetools import LRUCache
from PIL import Image

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import InputError
from aurora_tui.navigate.text_head import Vector
from aurora_tui.screen import Box, Screen

ICONS_FILE = "models/icons.npz"
SIDE = 16
"""Shapes are compared at this size."""
MARGINS = (0, 0.16)
"""How much of each side of a button is left out. A round button's icon stands out only from its middle."""
MIN_CONTRAST = 40
MIN_LIKENESS = 0.85
CACHED_BUTTONS = 4096


class IconReader:
    """The reader of some of Material's icons, such as those for calling, logging out and deleting."""

    def __init__(self) -> None:
        self._labels: LRUCache[tuple[str, Box], str] = LRUCache(CACHED_BUTTONS)
        self._decoded: tuple[str, Image.Image] | None = None

    def label(self, screen: Screen, box: Box) -> str:
        """The words that the icon in a box stands for, or none."""
        key = screen.fingerprint, box
        if key not in self._labels and (image := self._image(screen)):
            self._labels[key] = icon_label(image.crop(box).convert("L"))
        return self._labels.get(key, "")

    def _image(self, screen: Screen) -> Image.Image | None:
        if screen.picture is None:
            return None
        if self._decoded is None or self._decoded[0] != screen.fingerprint:
            try:
                self._decoded = screen.fingerprint, screen.picture.image()
            except InputError:
                return None
        return self._decoded[1]


def shape_of(grey: Image.Image) -> Vector | None:
    """The ink of an icon on a plain ground, as a vector whose dot products are correlations."""
    levels = np.asarray(grey, np.float32)
    if not levels.size:
        return None
    ink = np.abs(levels - np.median(np.concatenate([levels[0], levels[-1], levels[:, 0], levels[:, -1]])))
    if ink.max() < MIN_CONTRAST:
        return None
    rows, columns = np.nonzero(ink > ink.max() / 2)
    inked = Box(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
    side = max(inked.width, inked.height)
    left, top = inked.left - (side - inked.width) // 2, inked.top - (side - inked.height) // 2
    square = Image.fromarray(ink).crop((left, top, left + side, top + side))
    small = np.asarray(square.resize((SIDE, SIDE), Image.Resampling.BILINEAR)).ravel()
    shape: Vector = small - small.mean()
    return shape / np.linalg.norm(shape) if shape.any() else None


def icon_label(button: Image.Image) -> str:
    """The words that the icon on a grey picture of a button stands for, or none."""
    labels, shapes = _known_icons()
    for margin in MARGINS:
        across, down = round(margin * button.width), round(margin * button.height)
        shape = shape_of(button.crop((across, down, button.width - across, button.height - down)))
        if shape is not None and (likeness := shapes @ shape).max() >= MIN_LIKENESS:
            return labels[likeness.argmax()]
    return ""


@cache
def _known_icons() -> tuple[list[str], Vector]:
    with np.load(shipped_path(ICONS_FILE)) as arrays:
        return arrays["labels"].tolist(), arrays["shapes"]

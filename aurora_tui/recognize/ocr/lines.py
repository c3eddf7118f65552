"""Finds and reads lines of text with the two PP-OCR networks that come in rapidocr's wheel.

rapidocr's own pipeline is made for photographs. Text on a screen is upright and sharp, so a small
detector input, plain rectangles and unpadded lines read nearly the same words in far less time.
"""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from aurora_tui.errors import ModelError

DETECTOR = "PP-OCRv6_det_small.onnx"
READER = "PP-OCRv6_rec_small.onnx"
DETECTOR_SIDE = 640
DETECTOR_STRIDE = 32
INK = 0.3
MIN_CONFIDENCE = 0.5
MIN_CORE = 2
GROWTH = 2.0
"""How far the detected core of a line is widened, in units of its area over its perimeter."""
LINE_HEIGHT = 48
LINE_STRIDE = 8
MIN_LINE_WIDTH = 32
LENGTH_BUDGET = 300
"""The length of all lines together, in line heights, past which only the start of long lines is read."""
LENGTH_CAPS = range(40, 5, -1)
MAX_LINES = 150

Fractions = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture."""


class TextLine(NamedTuple):
    """One line that OCR read."""

    text: str
    box: Fractions
    confidence: float


class LineReader:
    """The two OCR networks: one finds lines of text, and the other reads them."""

    def __init__(self, threads: int = 0) -> None:
        """With no `threads`, every core is used."""
        from aurora_tui.recognize.models.session import open_session
        from aurora_tui.recognize.ocr.int8 import quantised_model

        # Every line has its own width, so pooled buffers would only pile up.
        self._detector = open_session(_model_path(DETECTOR), threads, pooled=False)
        self._reader = open_session(quantised_model(_model_path(READER)), threads, pooled=False)
        characters = self._reader.get_modelmeta().custom_metadata_map["character"]
        self._alphabet = ["", *characters.splitlines(), " "]

    def lines(
        self, image: Image.Image, wanted: Callable[[Fractions], bool] = lambda _box: True
    ) -> tuple[TextLine, ...]:
        """The text of an RGB picture from top to bottom. Lines that are not `wanted` cost no time."""
        boxes = sorted(self._detect(image), key=lambda box: (box[1], box[0]))[:MAX_LINES]
        lengths = [(box[2] - box[0]) * image.width / ((box[3] - box[1]) * image.height) for box in boxes]
        cap = length_cap(lengths)
        sized = zip(boxes, lengths, strict=True)
        lines = (self._read(image, box, length, cap) for box, length in sized if wanted(box))
        return tuple(line for line in lines if line.text and line.confidence >= MIN_CONFIDENCE)

    def _detect(self, image: Image.Image) -> list[Fractions]:
        import cv2

        scale = DETECTOR_SIDE / max(image.size) / DETECTOR_STRIDE
        width, height = (max(round(side * scale), 1) * DETECTOR_STRIDE for side in image.size)
        small = image.resize((width, height), Image.Resampling.BILINEAR)
        ink = self._detector.run(None, {"x": _tensor(small)})[0][0, 0]
        _, owners, stats, _ = cv2.connectedComponentsWithStats((ink > INK).astype(np.uint8))
        confidence = np.bincount(owners.ravel(), ink.ravel()) / np.maximum(stats[:, cv2.CC_STAT_AREA], 1)
        boxes = []
        for (x, y, w, h, _), sure in zip(stats[1:].tolist(), confidence[1:], strict=True):
            if min(w, h) >= MIN_CORE and sure >= MIN_CONFIDENCE:
                margin = GROWTH * w * h / (2 * (w + h)) + 0.5
                left, top = max(x - margin, 0), max(y - margin, 0)
                right, bottom = min(x + w + margin, width), min(y + h + margin, height)
                boxes.append((left / width, top / height, right / width, bottom / height))
        return boxes

    def _read(self, image: Image.Image, box: Fractions, length: float, cap: int) -> TextLine:
        left, top, right, bottom = box
        end = min(left + (right - left) * min(cap / length, 1), 1)
        width = max(round(min(length, cap) * LINE_HEIGHT / LINE_STRIDE) * LINE_STRIDE, MIN_LINE_WIDTH)
        source = (left * image.width, top * image.height, end * image.width, bottom * image.height)
        strip = image.resize((width, LINE_HEIGHT), Image.Resampling.BILINEAR, source)
        chances = self._reader.run(None, {"x": _tensor(strip)})[0][0]
        best = chances.argmax(axis=1)
        # The network repeats a character while it is in view, and puts a blank between doubled letters.
        starts = (best != 0) & (np.diff(best, prepend=0) != 0)
        text = "".join(self._alphabet[index] for index in best[starts]).strip()
        return TextLine(text, box, float(chances[starts, best[starts]].mean()) if text else 0.0)


def length_cap(lengths: Sequence[float]) -> int:
    """The longest line that is read whole, so that a page of small print cannot take seconds."""
    fitting = (cap for cap in LENGTH_CAPS if sum(min(length, cap) for length in lengths) <= LENGTH_BUDGET)
    return next(fitting, LENGTH_CAPS[-1])


def _tensor(image: Image.Image) -> NDArray[np.float32]:
    blue_first = np.asarray(image, dtype=np.float32)[..., ::-1]
    return np.ascontiguousarray((blue_first / 127.5 - 1).transpose(2, 0, 1)[None], dtype=np.float32)


def _model_path(name: str) -> Path:
    package = find_spec("rapidocr")
    path = Path(package.origin).parent / "models" / name if package and package.origin else None
    if path is None or not path.is_file():
        raise ModelError(f"OCR needs {name} from the rapidocr package; reinstall aurora-tui.")
    return path

"""Encoded screenshots, kept so that a screen seen before is not drawn again."""

import base64
import re
import struct
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO

from cachetools import LRUCache
from PIL import Image

from aurora_tui.virtual.handset import Handset
from aurora_tui.virtual.wire.faults import Fault, Faults

CACHE_BYTES = 16_000_000
BASE64_LINE = re.compile(rb".{1,76}", re.DOTALL)
RGBA_8888 = 1
SRGB = 1

# The C library keeps freed memory for each thread, so drawing on every connection's would multiply it.
_drawing = ThreadPoolExecutor(1, "virtual-drawing")


class Screenshots:
    """A handset's screenshots in each encoding, with a cache of the latest ones."""

    def __init__(self, handset: Handset, faults: Faults) -> None:
        self._faults = faults
        self._handset = handset
        self._kept: LRUCache[Hashable, bytes] = LRUCache(CACHE_BYTES, len)

    def png(self) -> bytes:
        """The display as a PNG."""
        return self._cached("png", lambda image: _encode(image, "PNG", compress_level=1))

    def jpeg_base64(self, quality: int) -> bytes:
        """The display as a JPEG in base64, already quoted for JSON.

        It is in lines, as Android's `Base64.DEFAULT` writes it.
        """

        def encode(image: Image.Image) -> bytes:
            lines = BASE64_LINE.findall(base64.b64encode(_encode(image, "JPEG", quality=quality)))
            return b'"%b\\n"' % b"\\n".join(lines)

        return self._cached(quality, encode)

    def raw(self) -> bytes:
        """The display as `screencap` writes it without `-p`: a header, then RGBA pixels."""
        image = self._capture()
        return struct.pack("<4I", *image.size, RGBA_8888, SRGB) + image.convert("RGBA").tobytes()

    def _capture(self) -> Image.Image:
        if Fault.SECURE_SCREEN in self._faults:
            return Image.new("RGB", self._handset.display().size)
        return self._handset.screenshot()

    def _cached(self, encoding: Hashable, encode: Callable[[Image.Image], bytes]) -> bytes:
        key = self._handset.frame(), Fault.SECURE_SCREEN in self._faults, encoding
        if key in self._kept:
            return self._kept[key]
        data = _drawing.submit(lambda: encode(self._capture())).result()
        with suppress(ValueError):  # It is larger than the whole cache.
            self._kept[key] = data
        return data


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    encoded = BytesIO()
    image.save(encoded, kind, **options)
    return encoded.getvalue()

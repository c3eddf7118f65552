"""Encoded screenshots, kept so that a screen seen before is not drawn again."""

import base64
import re
import struct
from collections import OrderedDict
from collections.abc import Callable, Hashable
from io import BytesIO

from PIL import Image

from aurora_tui.virtual.handset import Handset
from aurora_tui.virtual.wire.faults import Fault, Faults

CACHE_BYTES = 48_000_000
BASE64_LINE = re.compile(rb".{1,76}", re.DOTALL)
RGBA_8888 = 1
SRGB = 1


class Screenshots:
    def __init__(self, handset: Handset, faults: Faults) -> None:
        self._faults = faults
        self._handset = handset
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()
        self._bytes = 0

    def png(self) -> bytes:
        return self._cached("png", lambda image: _encode(image, "PNG", compress_level=1))

    def jpeg_base64(self, quality: int) -> bytes:
        """In lines, as Android's `Base64.DEFAULT` writes it, and already quoted for JSON."""

        def encode(image: Image.Image) -> bytes:
            lines = BASE64_LINE.findall(base64.b64encode(_encode(image, "JPEG", quality=quality)))
            return b'"%b\\n"' % b"\\n".join(lines)

        return self._cached(quality, encode)

    def raw(self) -> bytes:
        image = self._capture()
        return struct.pack("<4I", *image.size, RGBA_8888, SRGB) + image.convert("RGBA").tobytes()

    def _capture(self) -> Image.Image:
        if Fault.SECURE_SCREEN in self._faults:
            return Image.new("RGB", self._handset.display().size)
        return self._handset.screenshot()

    def _cached(self, encoding: Hashable, encode: Callable[[Image.Image], bytes]) -> bytes:
        key = self._handset.frame(), Fault.SECURE_SCREEN in self._faults, encoding
        if key not in self._kept:
            self._kept[key] = encode(self._capture())
            self._bytes += len(self._kept[key])
        self._kept.move_to_end(key)
        while self._bytes > CACHE_BYTES and len(self._kept) > 1:
            self._bytes -= len(self._kept.popitem(last=False)[1])
        return self._kept[key]


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    encoded = BytesIO()
    image.save(encoded, kind, **options)
    return encoded.getvalue()

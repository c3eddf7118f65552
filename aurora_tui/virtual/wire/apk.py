"""Read the package's name, version and target SDK from an APK's binary manifest."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from zipfile import BadZipFile, ZipFile

CHUNK = struct.Struct("<HHI")
ATTRIBUTE = struct.Struct("<4xIi4xI")
"""The index of an attribute's name, the index of its text or else -1, and its number."""
STRING_POOL = 0x0001
START_ELEMENT = 0x0102
UTF8 = 0x100
MAX_MANIFEST = 5_000_000

Attributes = dict[str, str]


@dataclass(frozen=True)
class Manifest:
    """What the package manager needs to know of an APK."""

    package: str
    target_sdk: int
    version: str
    version_code: int


def read_manifest(apk: bytes) -> Manifest | None:
    """An APK's manifest; None if the data is no APK."""
    try:
        with ZipFile(BytesIO(apk)) as archive, archive.open("AndroidManifest.xml") as manifest:
            elements = dict(_elements(manifest.read(MAX_MANIFEST)))
        sdk = elements.get("uses-sdk", {})
        target = sdk.get("targetSdkVersion") or sdk.get("minSdkVersion") or 0
        root = elements["manifest"]
        version = root.get("versionName", "null"), int(root.get("versionCode", 0))
        return Manifest(root["package"], int(target), *version)
    except (BadZipFile, LookupError, EOFError, RuntimeError, ValueError, struct.error, zlib.error):
        return None


def _elements(manifest: bytes) -> Iterator[tuple[str, Attributes]]:
    strings: list[str] = []
    place = CHUNK.size
    while place < len(manifest):
        kind, header, size = CHUNK.unpack_from(manifest, place)
        if kind == STRING_POOL:
            strings = list(_strings(manifest[place : place + size], header))
        elif kind == START_ELEMENT:
            tag, start, stride, count = struct.unpack_from("<4xI3H", manifest, place + header)
            first = place + header + start
            found = (ATTRIBUTE.unpack_from(manifest, first + n * stride) for n in range(count))
            attributes = {
                strings[name]: strings[text] if text >= 0 else str(number) for name, text, number in found
            }
            yield strings[tag], attributes
        place += max(size, CHUNK.size)


def _strings(pool: bytes, header: int) -> Iterator[str]:
    count, _, flags, start = struct.unpack_from("<4I", pool, CHUNK.size)
    for offset in struct.unpack_from(f"<{count}I", pool, header):
        place = start + offset
        if flags & UTF8:
            # Two lengths come first, of one byte each unless its top bit is set.
            place += 1 + (pool[place] >> 7)
            place += 1 + (pool[place] >> 7)
            yield pool[place : pool.index(0, place)].decode(errors="replace")
        else:
            (length,) = struct.unpack_from("<H", pool, place)
            yield pool[place + 2 : place + 2 + 2 * length].decode("utf-16-le", errors="replace")

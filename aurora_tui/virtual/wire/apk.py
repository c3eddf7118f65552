"""Read the package name from an APK's binary manifest."""

import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import BadZipFile, ZipFile

CHUNK = struct.Struct("<HHI")
STRING_POOL = 0x0001
START_ELEMENT = 0x0102
UTF8 = 0x100
MAX_MANIFEST = 5_000_000


def package_name(apk: bytes) -> str | None:
    """The package name in an APK's manifest; None if the data is no APK."""
    try:
        with ZipFile(BytesIO(apk)) as archive, archive.open("AndroidManifest.xml") as manifest:
            return _root_attributes(manifest.read(MAX_MANIFEST)).get("package")
    except (BadZipFile, LookupError, EOFError, RuntimeError, ValueError, struct.error, zlib.error):
        return None


def _root_attributes(manifest: bytes) -> dict[str, str]:
    strings: list[str] = []
    place = CHUNK.size
    while True:
        kind, header, size = CHUNK.unpack_from(manifest, place)
        if kind == STRING_POOL:
            strings = list(_strings(manifest[place : place + size], header))
        elif kind == START_ELEMENT:
            start, stride, count = struct.unpack_from("<3H", manifest, place + header + 8)
            first = place + header + start
            attributes = (struct.unpack_from("<4xIi", manifest, first + n * stride) for n in range(count))
            return {strings[name]: strings[value] for name, value in attributes if value >= 0}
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
